//! One search spread over several threads, with the solutions kept in search order.
//!
//! What is left of the tree is a row of *parts*, in search order. The search goes in short rounds.
//! In each, the threads work through the parts from the left; then every part that is under way is
//! split in two. So there is always work to take, and it all happens near the left edge, where its
//! solutions can soon be handed on. Between rounds nothing runs, which makes cutoffs exact and
//! lets an iterator rest.

mod worker;

use std::{
    sync::{Mutex, atomic::Ordering},
    time::Instant,
};

use self::worker::{Part, Round, Worker};
use super::{End, Engine, Limits, Matrix, OptionId, Outcome, path::Path};

/// Each thread copies the matrix. Fewer are used if the copies would pass this many entries.
const MAX_COPIED_ENTRIES: usize = 1 << 27;
/// Parts are not split once there are this many for each thread.
const PARTS_PER_THREAD: usize = 64;
/// All parts but the first rest once they hold this many together.
const TOTAL_BACKLOG: usize = 1 << 23;

/// The threads of a search, each with its own copy of the tree. It can search many times.
pub(crate) struct Team<'m> {
    matrix: &'m Matrix,
    engine: Engine,
    workers: Vec<Worker<'m>>,
    parts: Vec<Part>,
    /// The solutions that have been handed on, and all work done.
    solutions: u64,
    work: u64,
    /// What cut the search short, if anything has.
    interruption: Option<End>,
}

impl<'m> Team<'m> {
    /// A team for [`Engine::Lanes`], or else for [`Engine::Dlx`].
    pub fn new(matrix: &'m Matrix, engine: Engine) -> Self {
        let (workers, parts) = (Vec::new(), Vec::new());
        Self { matrix, engine, workers, parts, solutions: 0, work: 0, interruption: None }
    }

    /// Begins a new search.
    pub fn start(&mut self, threads: usize) {
        let copies = MAX_COPIED_ENTRIES / self.matrix.entries().len().max(1);
        self.workers.resize_with(threads.min(copies).max(1), Worker::default);
        self.parts = vec![Part { rest: Some(Path::default()), ..Part::default() }];
        (self.solutions, self.work, self.interruption) = (0, 0, None);
    }

    /// The search so far, as if it were stopped now.
    pub fn outcome(&self, limits: &Limits) -> Outcome {
        let end = self.end(limits).unwrap_or(End::Stopped);
        Outcome { solutions: self.solutions, end, work: self.work }
    }

    /// Why the search is over, if it is.
    pub fn end(&self, limits: &Limits) -> Option<End> {
        if self.wanted(limits) == 0 {
            Some(End::Cutoff)
        } else {
            self.interruption.or(self.parts.iter().all(Part::is_done).then_some(End::Exhausted))
        }
    }

    /// An estimate of the share of the tree that has been searched.
    pub fn share_done(&self) -> f64 {
        let rests = self.parts.iter().filter_map(|part| part.rest.as_ref());
        (1.0 - rests.map(Path::share_left).sum::<f64>()).max(0.0)
    }

    /// Counts for one round.
    pub fn count_round(&mut self, limits: &Limits) {
        let wanted = self.wanted(limits);
        self.round(limits, wanted, false);
        let found: u64 =
            self.parts.iter_mut().map(|part| std::mem::take(&mut part.solutions)).sum();
        self.solutions += found.min(wanted);
    }

    /// Looks for solutions for one round. [`Self::next_solution`] hands them on.
    pub fn list_round(&mut self, limits: &Limits) {
        // The caller may stop at any solution, so look no further ahead than it has come.
        self.round(limits, self.wanted(limits).min(self.solutions + 1), true);
    }

    /// Moves the next solution into `options`, if it has been found and is wanted.
    pub fn next_solution(&mut self, limits: &Limits, options: &mut Vec<OptionId>) -> bool {
        // After an interruption no gap will be filled, so there is no need to wait at one.
        let (wanted, waits) = (self.wanted(limits), self.interruption.is_none());
        let next =
            self.parts.iter_mut().find(|part| part.solutions > 0 || waits && !part.is_done());
        let Some(part) = next.filter(|_| wanted > 0) else { return false };
        let Some(len) = part.backlog.pop_front() else { return false };
        options.clear();
        options.extend(part.backlog.drain(..len as usize));
        part.solutions -= 1;
        self.solutions += 1;
        true
    }

    fn wanted(&self, limits: &Limits) -> u64 {
        limits.solutions.unwrap_or(u64::MAX) - self.solutions
    }

    fn round(&mut self, limits: &Limits, quota: u64, listing: bool) {
        self.parts.retain(|part| !part.is_done());
        let work = limits.work.map(|budget| budget - self.work);
        let limits = &Limits { work, ..limits.clone() };
        self.run(&Round {
            matrix: self.matrix,
            engine: self.engine,
            limits,
            quota,
            listing,
            start: Instant::now(),
            someone_is_idle: false.into(),
        });

        let may_split = self.workers.len() > 1
            && self.parts.iter().filter(|part| part.rest.is_some()).count()
                < PARTS_PER_THREAD * self.workers.len();
        for mut part in std::mem::take(&mut self.parts) {
            let turn = part.turn.take();
            self.work += turn.map_or(0, |turn| turn.work);
            if turn.is_some_and(|turn| turn.end == End::OutOfWork) {
                self.interruption = Some(End::OutOfWork);
            }
            let rest = part.rest.as_mut().filter(|_| may_split && turn.is_some());
            let later = rest.and_then(Path::split);
            self.parts.push(part);
            self.parts.extend(later.map(|rest| Part { rest: Some(rest), ..Part::default() }));
        }
        if self.parts.iter().any(|part| part.rest.is_some()) {
            self.interruption = self.interruption.or_else(|| limits.interruption());
        }
    }

    /// Has the workers take parts from the left until the round is over.
    fn run(&mut self, round: &Round<'_, 'm>) {
        let threads = self.workers.len();
        let backlog: usize = self.parts.iter().map(|part| part.backlog.len()).sum();
        let reach = if backlog < TOTAL_BACKLOG { usize::MAX } else { 1 };
        let mut queue = self.parts.iter_mut().take(reach).filter(|part| round.can_advance(part));
        // The first worker always gets the first part, so it never has to find its place again.
        let starts: Vec<_> = self.workers.iter_mut().zip(&mut queue).collect();
        round.someone_is_idle.store(starts.len() < threads, Ordering::Relaxed);

        let queue = Mutex::new(queue);
        let work = |(worker, first): (&mut Worker<'m>, &mut Part)| {
            let mut next = Some(first);
            while let Some(part) = next {
                worker.advance(part, round);
                let goes_on = part.rest.is_none() && !round.is_over();
                next = goes_on.then(|| queue.lock().ok()?.next()).flatten();
            }
            round.someone_is_idle.store(true, Ordering::Relaxed);
        };
        let mut starts = starts.into_iter();
        let own = starts.next().expect("the first part can always advance");
        // A search on one thread must not start rayon's pool.
        if starts.len() == 0 {
            return work(own);
        }
        rayon::in_place_scope(|scope| {
            starts.for_each(|start| scope.spawn(|_| work(start)));
            work(own);
        });
    }
}
