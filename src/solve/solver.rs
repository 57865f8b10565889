//! The solver that programs call.

use std::{ops::ControlFlow, time::Duration};

use web_time::Instant;

use super::{
    Found, Verdict, classic::Sharing, count::LISTED_SOLUTIONS, found::unsearched, pack, plan::Plan,
};
use crate::{
    cover::{End, Engine, Limits, Outcome, Stop, Width},
    grid::{Board, Puzzle, Shape},
};

/// Solves and counts puzzles of any size.
///
/// ```
/// use sudoku_dlx::{Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = "24.......23....1".parse()?;
/// let Verdict::Unique(solution) = Solver::new().solve(&puzzle) else { panic!("it has one") };
/// assert_eq!(solution.to_string(), "2413314212344321");
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) plan: Plan,
    timeout: Option<Duration>,
    stop: Option<Stop>,
}

impl Solver {
    /// A solver that picks its own engine and has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs every search on this engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { plan: Plan { engine, ..self.plan }, ..self }
    }

    /// Runs the `lanes` engine on words of this width, if the CPU has it, in place of its widest.
    #[must_use]
    pub fn width(self, width: Width) -> Self {
        Self { plan: Plan { width, ..self.plan }, ..self }
    }

    /// Gives up on a puzzle after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up on every puzzle once `stop` is raised.
    #[must_use]
    pub fn stop_on(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Finds a solution, and checks whether it is the only one.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Verdict {
        self.count(puzzle, Some(2)).into_verdict(puzzle)
    }

    /// Counts solutions, up to `cutoff` if there is one. [`u64::MAX`] is always a cutoff; for more,
    /// see [`Solver::big_count`].
    pub fn count(&mut self, puzzle: &Puzzle, cutoff: Option<u64>) -> Found {
        let limits = self.limits(cutoff.or(Some(u64::MAX)));
        if cutoff.is_some_and(|cutoff| cutoff <= LISTED_SOLUTIONS) {
            return self.plan.count(puzzle, &limits);
        }
        let (count, solution) = self.count_within(puzzle, &limits);
        Found { outcome: count.outcome(), solution }
    }

    /// Does [`Solver::count`] for a classic 9x9 with no pencil marks, up to a small `cutoff`. A program
    /// that solves no others links far less this way, which matters in WebAssembly.
    #[doc(hidden)]
    pub fn count_classic(puzzle: &Puzzle, cutoff: u64) -> Found {
        Plan::default().count_classic(puzzle, cutoff)
    }

    /// Does [`Solver::count`] for each puzzle. That is several times faster than one by one up to
    /// 12x12, where they share rules that say only which cells differ.
    /// Where a puzzle has several solutions, which one is returned may depend on the other puzzles.
    pub fn count_batch<'p>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        cutoff: Option<u64>,
    ) -> Vec<Found> {
        self.search_batch(&Vec::from_iter(puzzles), cutoff, Sharing::Idle)
    }

    /// What the lanes or a pack find for each puzzle that has fewer solutions than a small `cutoff`. It
    /// searches no puzzle alone, so it is brief.
    pub(crate) fn count_few(&self, puzzles: &[&Puzzle], cutoff: u64) -> Vec<Option<Found>> {
        let skip = |_: &Puzzle| Found { outcome: unsearched(End::OutOfWork), solution: None };
        let all = self.plan.count_batch(puzzles, self.limits(Some(cutoff)), Sharing::Idle, skip);
        all.into_iter()
            .map(|found| (found.outcome.end == End::Exhausted).then_some(found))
            .collect()
    }

    fn search_batch(
        &mut self,
        puzzles: &[&Puzzle],
        cutoff: Option<u64>,
        sharing: Sharing,
    ) -> Vec<Found> {
        self.plan.count_batch(puzzles, self.limits(cutoff), sharing, |it| self.count(it, cutoff))
    }

    /// Does [`Solver::count_batch`] with a cutoff of 2, which tells no, one and several solutions
    /// apart. Each solution is the one that [`Solver::solve`] gives.
    pub fn solve_batch<'p>(&mut self, puzzles: impl IntoIterator<Item = &'p Puzzle>) -> Vec<Found> {
        self.search_batch(&Vec::from_iter(puzzles), Some(2), Sharing::KeepingOrder)
    }

    /// How many puzzles of this shape to give [`Solver::count_batch`] at a time: enough for full
    /// speed, and few enough that results come soon.
    pub fn batch_len(&self, shape: Shape, cutoff: Option<u64>) -> usize {
        let solutions_a_batch = match shape.size() {
            9 if self.plan.has_lanes() => 8192,
            ..=9 => 1024,
            ..=pack::MAX_SIZE if self.plan.has_lanes() => 256,
            _ => 1,
        };
        cutoff.map_or(1, |cutoff| (solutions_a_batch / cutoff.max(2)).max(1) as usize)
    }

    /// Shows each solution to `visit`, until it or `cutoff` ends the search.
    pub fn each_solution(
        &mut self,
        puzzle: &Puzzle,
        cutoff: Option<u64>,
        mut visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> Outcome {
        self.plan.list(puzzle, &self.limits(cutoff), &mut visit)
    }

    pub(crate) fn limits(&self, cutoff: Option<u64>) -> Limits {
        let limits = Limits { solutions: cutoff, stop: self.stop.clone(), ..Limits::none() };
        self.timeout.into_iter().fold(limits, Limits::timeout)
    }

    /// This solver, with the time that `limits` have left.
    pub(crate) fn until(&self, limits: &Limits) -> Self {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        Self { timeout: limits.deadline.map(left), ..self.clone() }
    }
}
