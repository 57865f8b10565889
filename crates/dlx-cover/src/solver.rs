//! The solver that programs call.

use std::{fmt, io, ops::ControlFlow, path::Path};

use num_bigint::BigUint;

use super::{
    BuildError, Cheapest, Count, End, Engine, Estimate, Limits, OptionId, Outcome, Progress,
    Solutions,
    choice::Backtracker,
    label::{Label, Labels},
    searcher::Searcher,
};

/// Finds, lists, counts and draws the solutions of one [`Problem`](super::Problem), as often as it
/// is asked.
///
/// A solution is the labels `L` of its options, in the order those were added. Solutions come in an
/// order that depends on the problem and the engine, and not on the number of threads.
pub struct Solver<'p, O, L = &'p O> {
    pub(super) searcher: Searcher<'p>,
    pub(super) labels: Labels<'p, O, L>,
}

/// A [`Solver`] that borrows nothing, and names options by their index.
///
/// ```
/// let problem = dlx_cover::read("a b \n a \n b \n a b".as_bytes(), |_| ())?;
/// let solutions = problem.owned_solver().into_iter();
/// drop(problem);
/// let all: Vec<_> = std::thread::spawn(|| solutions.collect()).join().unwrap();
/// assert_eq!(all, [vec![0, 1], vec![2]]);
/// # Ok::<(), dlx_cover::ReadError>(())
/// ```
#[doc(hidden)]
pub type OwnedSolver = Solver<'static, (), usize>;

impl<'p, O, L: Label<'p, O>> Solver<'p, O, L> {
    pub(super) fn new(searcher: Searcher<'p>, labels: &'p [O]) -> Self {
        Self { searcher, labels: Labels::new(labels) }
    }

    /// Searches with this engine, unless it cannot take the problem. Only [`Engine::Auto`] remembers
    /// subproblems; the others count by visiting each solution.
    pub fn engine(mut self, engine: Engine) -> Result<Self, BuildError> {
        Backtracker::of(engine, &self.searcher.matrix)?;
        self.searcher.settings.engine = engine;
        Ok(self)
    }

    /// Says whether to take needless options and items out before searching. That changes no solution.
    /// Otherwise [`Engine::Auto`] does so once a search proves long, and other engines never do.
    #[must_use]
    pub fn preprocess(mut self, preprocesses: bool) -> Self {
        self.searcher.settings.preprocesses = Some(preprocesses);
        self
    }

    /// Spreads each search over the threads of the current rayon pool.
    ///
    /// [`Engine::Learn`], a search with a [work limit](Limits::work), remembering, estimates and
    /// the search for the cheapest solution still use one thread.
    #[must_use]
    pub fn parallel(mut self) -> Self {
        self.searcher.settings.is_parallel = true;
        self
    }

    /// Lets remembered subproblems take at most so many bytes, in place of 1 GiB. Too little
    /// costs time, and never changes a count.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.searcher.settings.memory = bytes;
        self
    }

    /// Calls `report` on the calling thread many times a second while a search runs.
    #[must_use]
    pub fn on_progress(mut self, report: impl FnMut(Progress) + Send + 'p) -> Self {
        self.searcher.on_progress = Box::new(report);
        self
    }

    /// The engine that searches: never [`Engine::Auto`], but the one that did most for its last search.
    pub fn chosen_engine(&self) -> Engine {
        self.searcher.engine()
    }

    /// The first solution, if there is any.
    pub fn first(&mut self) -> Option<Vec<L>> {
        self.solutions().next()
    }

    /// All solutions. The search goes on only as they are asked for.
    pub fn solutions(&mut self) -> Solutions<'_, 'p, O, L> {
        Solutions::new(self)
    }

    /// Shows each solution to `visit`, on the calling thread, until it or a limit ends the search.
    pub fn search(
        &mut self,
        limits: &Limits,
        visit: impl FnMut(&[L]) -> ControlFlow<()>,
    ) -> Outcome {
        self.searcher.search(limits, &mut self.labels.show(visit))
    }

    /// The number of solutions, or [`u64::MAX`] if there are more. See [`Self::big_count`].
    pub fn count(&mut self) -> u64 {
        self.count_within(&Limits::none()).solutions
    }

    /// Counts solutions until a limit ends the search. [`u64::MAX`] is always a cutoff.
    pub fn count_within(&mut self, limits: &Limits) -> Outcome {
        self.big_count_within(limits).outcome()
    }

    /// The number of solutions, however large.
    ///
    /// ```
    /// // Any of 100 options may be chosen or not.
    /// let text = format!("0:100|any{}", "\nany".repeat(100));
    /// let problem = dlx_cover::read(text.as_bytes(), |_| ())?;
    /// assert_eq!(problem.solver().big_count(), (1_u128 << 100).into());
    /// # Ok::<(), dlx_cover::ReadError>(())
    /// ```
    pub fn big_count(&mut self) -> BigUint {
        self.big_count_within(&Limits::none()).solutions
    }

    /// Does [`Self::big_count`] until a limit ends it. Under a [work limit](Limits::work) nothing is
    /// remembered.
    pub fn big_count_within(&mut self, limits: &Limits) -> Count {
        self.searcher.count(limits)
    }

    /// Does [`Self::big_count_within`], and saves how far it has come in the file `checkpoint`: every
    /// second or so, and when it ends. If the file is there, it goes on from that. Work is not limited.
    ///
    /// Fails if the file cannot be written, or holds anything but this engine's count of this problem.
    pub fn big_count_saved(&mut self, limits: &Limits, checkpoint: &Path) -> io::Result<Count> {
        self.searcher.count_saved(limits, checkpoint)
    }

    /// Estimates the number of solutions from random probes. The time or the work of `limits` is
    /// its budget; with neither, it ends at an error of 0.5% or after some seconds' work.
    ///
    /// Fails, with the reason why it ended, if it is stopped or no probe has reached a solution.
    pub fn estimate(&mut self, seed: u64, limits: &Limits) -> Result<Estimate, End> {
        self.searcher.estimate(seed, limits)
    }

    /// A solution drawn uniformly from all, if there is any. This takes as long as a count or two if that
    /// remembers subproblems, and otherwise up to a count and a listing of all solutions.
    pub fn random(&mut self, seed: u64) -> Option<Vec<L>> {
        let mut drawn = None;
        self.searcher.sample(seed, &Limits::none().solutions(1), &mut |options| {
            drawn = Some(self.labels.of(options).collect());
            ControlFlow::Continue(())
        });
        drawn
    }

    /// Shows `visit` solutions that are each drawn uniformly from all, so that one may come twice.
    /// [`Limits::solutions`] says how many. It ends as [`End::Exhausted`] only if there is none.
    ///
    /// A seed gives the same draws on any number of threads.
    pub fn sample(
        &mut self,
        seed: u64,
        limits: &Limits,
        visit: impl FnMut(&[L]) -> ControlFlow<()>,
    ) -> Outcome {
        self.searcher.sample(seed, limits, &mut self.labels.show(visit))
    }

    /// The least total `cost` of any solution's options, and a solution that has it.
    ///
    /// ```
    /// use dlx_cover::{self as cover, OptionLine};
    ///
    /// let problem = cover::read("a b \n a b |9 \n a |3 \n b |4".as_bytes(), |_| ())?;
    /// let (cost, solution) = problem.solver().cheapest(OptionLine::cost).unwrap();
    /// assert_eq!((cost, solution.len()), (7, 2));
    /// # Ok::<(), cover::ReadError>(())
    /// ```
    pub fn cheapest(&mut self, cost: impl FnMut(L) -> u64) -> Option<(u128, Vec<L>)> {
        self.cheapest_within(&Limits::none(), cost).best
    }

    /// Does [`Self::cheapest`] until the time, the work or the stop flag of `limits` ends it. With
    /// [`Limits::solutions`] it finds so many of the cheapest, and otherwise one.
    pub fn cheapest_within(&mut self, limits: &Limits, cost: impl FnMut(L) -> u64) -> Cheapest<L> {
        let found = self.searcher.cheapest(&self.costs(cost), limits);
        found.map(|mut options| self.labels.of(&mut options).collect())
    }

    /// Does [`Self::cheapest_within`] with a `checkpoint`, as [`Self::big_count_saved`] does.
    pub fn cheapest_saved(
        &mut self,
        limits: &Limits,
        cost: impl FnMut(L) -> u64,
        checkpoint: &Path,
    ) -> io::Result<Cheapest<L>> {
        let found = self.searcher.cheapest_saved(&self.costs(cost), limits, checkpoint)?;
        Ok(found.map(|mut options| self.labels.of(&mut options).collect()))
    }

    fn costs(&self, cost: impl FnMut(L) -> u64) -> Vec<u64> {
        let mut options = Vec::from_iter(0..self.searcher.matrix.option_count() as OptionId);
        self.labels.of(&mut options).map(cost).collect()
    }
}

impl<O, L> fmt::Debug for Solver<'_, O, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.searcher.settings).finish_non_exhaustive()
    }
}
