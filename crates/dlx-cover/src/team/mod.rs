//! One search spread over several threads, with the solutions kept in search order.
//!
//! What is left of the tree is a row of *segments*, in search order. The search goes in short
//! rounds. In each, the threads work through the segments from the left; then every segment that
//! is under way is split in two. So there is always work to take, and it all happens near the left
//! edge, where its solutions can soon be delivered. Between rounds nothing runs, which makes
//! cutoffs exact and lets an iterator pause.
//!
//! A search can be told to pause after so many nodes *in search order*. Threads may have run ahead of
//! that, but nothing that they found there shows before it goes on.

mod worker;

use std::sync::{Arc, Mutex, atomic::Ordering};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use self::worker::{Round, Segment, Worker};
use super::{Limits, Matrix, OptionId, choice::Backtracker, path::Path, tree::WEIGHT_BITS};

/// Each thread copies the matrix. Fewer are used if the copies would pass this many entries.
const MAX_COPIED_ENTRIES: usize = 1 << 27;
/// Segments are not split once there are this many for each thread.
const SEGMENTS_PER_THREAD: usize = 64;
/// All segments but the first pause once they hold this many together.
const TOTAL_BACKLOG: usize = 1 << 23;

/// The threads of a search, each with its own copy of the tree.
pub(super) struct Team {
    matrix: Arc<Matrix>,
    backtracker: Backtracker,
    workers: Vec<Worker>,
    /// None is done but the last, which stays for its count of nodes.
    segments: Vec<Segment>,
    /// The [weight](crate::tree::Tree::take_weight) of the solutions that have been delivered or counted.
    weight: u128,
    /// All that have been searched.
    pub nodes: u64,
    /// The nodes after which the search pauses, if it does.
    pub pause: Option<u64>,
}

/// What there is to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Searching,
    Paused,
    Exhausted,
}

/// A count under way.
#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    rests: Vec<Path>,
    weight: u128,
    nodes: u64,
}

impl Team {
    pub fn new(matrix: Arc<Matrix>, backtracker: Backtracker) -> Self {
        Self::resume(
            matrix,
            backtracker,
            Saved { rests: vec![Path::default()], weight: 0, nodes: 0 },
        )
    }

    pub fn resume(matrix: Arc<Matrix>, backtracker: Backtracker, saved: Saved) -> Self {
        let Saved { rests, weight, nodes } = saved;
        let rests =
            rests.into_iter().map(|rest| Segment { rest: Some(rest), ..Segment::default() });
        let segments = [Segment { nodes, ..Segment::default() }].into_iter().chain(rests).collect();
        let workers = vec![Worker::default()];
        let mut team = Self { matrix, backtracker, workers, segments, weight, nodes, pause: None };
        team.drop_done_segments();
        team
    }

    pub fn save(&self) -> Saved {
        Saved { rests: self.rests().cloned().collect(), weight: self.weight, nodes: self.nodes }
    }

    pub fn set_threads(&mut self, threads: usize) {
        let copies = MAX_COPIED_ENTRIES / self.matrix.entries().len().max(1);
        self.workers.resize_with(threads.min(copies).max(1), Worker::default);
    }

    /// Those that have been delivered or counted.
    pub fn solutions(&self) -> u64 {
        ((self.weight + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS).try_into().unwrap_or(u64::MAX)
    }

    pub fn state(&self) -> State {
        let (first, pause) = (&self.segments[0], self.pause.unwrap_or(u64::MAX));
        match first.next_stamp() {
            Some(stamp) if stamp <= pause => State::Searching,
            None if first.is_done() && first.end() <= pause => State::Exhausted,
            None if first.may_reach(pause) => State::Searching,
            _ => State::Paused,
        }
    }

    /// Whether the whole tree has been searched, perhaps beyond the pause.
    pub fn is_done(&self) -> bool {
        self.segments[0].is_done()
    }

    /// The forks above the next node in search order.
    pub fn depth(&self) -> usize {
        self.rests().next().map_or(0, |rest| rest.steps.len())
    }

    /// An estimate of the share of the tree that has been searched.
    pub fn share_done(&self) -> f64 {
        (1.0 - self.rests().map(Path::share_left).sum::<f64>()).max(0.0)
    }

    /// Counts for one round. Each thread stops at so many `wanted` solutions.
    pub fn count_round(&mut self, wanted: u64, limits: &Limits) {
        self.round(limits, wanted, false);
        for segment in &mut self.segments {
            self.weight += std::mem::take(&mut segment.weight);
            segment.solutions = 0;
        }
        self.drop_done_segments();
    }

    /// Looks for solutions for one round. [`Self::next_solution`] delivers them.
    pub fn list_round(&mut self, wanted: u64, limits: &Limits) {
        // The caller may stop at any solution, so look no further ahead than it has come.
        self.round(limits, wanted.min(self.solutions() + 1), true);
        self.drop_done_segments();
    }

    /// Moves the next solution into `options`, if it has been found and lies before the pause.
    pub fn next_solution(&mut self, options: &mut Vec<OptionId>) -> bool {
        let first = &mut self.segments[0];
        if first.next_stamp().is_none_or(|stamp| stamp > self.pause.unwrap_or(u64::MAX)) {
            return false;
        }
        first.take_solution(options);
        self.weight += 1 << WEIGHT_BITS;
        if first.is_done() {
            self.drop_done_segments();
        }
        true
    }

    fn rests(&self) -> impl Iterator<Item = &Path> {
        self.segments.iter().filter_map(|segment| segment.rest.as_ref())
    }

    fn drop_done_segments(&mut self) {
        let (mut nodes, mut later) = (0, self.segments.len());
        self.segments.retain_mut(|segment| {
            (segment.lead, later) = (segment.lead + nodes, later - 1);
            let stays = !segment.is_done() || later == 0;
            nodes = if stays { 0 } else { segment.end() };
            stays
        });
    }

    fn round(&mut self, limits: &Limits, quota: u64, listing: bool) {
        self.run(&Round {
            matrix: &Arc::clone(&self.matrix),
            backtracker: &self.backtracker.clone(),
            limits,
            quota,
            listing,
            start: Instant::now(),
            someone_is_idle: false.into(),
        });

        let may_split = self.workers.len() > 1
            && self.rests().count() < SEGMENTS_PER_THREAD * self.workers.len();
        for mut segment in std::mem::take(&mut self.segments) {
            let has_run = std::mem::take(&mut segment.has_run);
            let later =
                segment.rest.as_mut().filter(|_| may_split && has_run).and_then(Path::split);
            self.segments.push(segment);
            self.segments
                .extend(later.map(|rest| Segment { rest: Some(rest), ..Segment::default() }));
        }
        self.nodes = self.segments.iter().map(Segment::end).sum();
    }

    /// Has the workers take segments from the left until the round is over.
    fn run(&mut self, round: &Round) {
        let threads = self.workers.len();
        let backlog: usize = self.segments.iter().map(|segment| segment.backlog.len()).sum();
        let reach = if backlog < TOTAL_BACKLOG { usize::MAX } else { 1 };
        // Each comes with the pause as it would be if the segments before it were done.
        let paused = self.segments.iter_mut().take(reach).scan(self.pause, |pause, segment| {
            let own = *pause;
            *pause = pause.map(|pause| pause.saturating_sub(segment.end()));
            Some((segment, own))
        });
        let mut queue = paused.filter(|(segment, pause)| round.can_advance(segment, *pause));
        // The first worker always gets the first segment, so it never has to find its place again.
        let starts: Vec<_> = self.workers.iter_mut().zip(&mut queue).collect();
        round.someone_is_idle.store(starts.len() < threads, Ordering::Relaxed);

        let queue = Mutex::new(queue);
        let work = |(worker, first): (&mut Worker, (&mut Segment, Option<u64>))| {
            let mut next = Some(first);
            while let Some((segment, pause)) = next {
                worker.advance(segment, pause, round);
                // One thread alone meets a pause exactly, as it counts each segment before the next.
                let goes_on = segment.rest.is_none() && threads > 1 && !round.is_over();
                next = goes_on.then(|| queue.lock().ok()?.next()).flatten();
            }
            round.someone_is_idle.store(true, Ordering::Relaxed);
        };
        let mut starts = starts.into_iter();
        let Some(own) = starts.next() else { return };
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
