//! The solver that programs call.

use std::{ops::ControlFlow, time::Duration};

use super::general;
use crate::{
    cover::{End, Engine, Limits, Outcome, Stop},
    grid::{Board, Clash, Puzzle, Shape},
};

/// Solves and counts puzzles of any size. Keep one for many puzzles: it reuses its memory.
#[derive(Debug, Default)]
pub struct Solver {
    engine: Engine,
    timeout: Option<Duration>,
    stop: Option<Stop>,
}

/// Whether a puzzle has no, one or several solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The givens break the rules; this is the first such place.
    Clash(Clash),
    /// The givens keep the rules, but cannot be completed.
    NoSolution,
    /// This is the only solution.
    Unique(Board),
    /// This is one solution of several.
    Several(Board),
    /// The solver was stopped, or ran out of time, before it could tell.
    GaveUp,
}

/// The result of searching one puzzle up to a cutoff.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// How many solutions were found, and why the search ended.
    pub outcome: Outcome,
    /// One of them, if there was any.
    pub solution: Option<Board>,
}

impl Found {
    /// What a search of `puzzle` with a cutoff of 2 or more has shown.
    pub fn into_verdict(self, puzzle: &Puzzle) -> Verdict {
        match (self.solution, self.outcome.end) {
            (Some(solution), _) if self.outcome.solutions > 1 => Verdict::Several(solution),
            (Some(solution), End::Exhausted) => Verdict::Unique(solution),
            (None, End::Exhausted) => {
                puzzle.givens().clashes().next().map_or(Verdict::NoSolution, Verdict::Clash)
            }
            _ => Verdict::GaveUp,
        }
    }
}

impl Solver {
    /// A solver that picks its own engine and has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs every search on this engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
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

    /// Counts solutions, up to `cutoff` if there is one.
    pub fn count(&mut self, puzzle: &Puzzle, cutoff: Option<u64>) -> Found {
        let mut solution = None;
        let outcome = self.each_solution(puzzle, cutoff, |board| {
            solution.get_or_insert_with(|| board.clone());
            ControlFlow::Continue(())
        });
        Found { outcome, solution }
    }

    /// Does [`Solver::count`] for each puzzle, and much faster than one by one.
    pub fn count_batch<'p>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        cutoff: Option<u64>,
    ) -> Vec<Found> {
        puzzles.into_iter().map(|puzzle| self.count(puzzle, cutoff)).collect()
    }

    /// How many puzzles of this shape to give [`Solver::count_batch`] at a time: enough for full
    /// speed, and few enough that results come soon.
    pub fn batch_len(&self, shape: Shape, cutoff: Option<u64>) -> usize {
        let solutions_a_batch = match shape.size() {
            ..=9 => 8192,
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
        let limits = Limits { solutions: cutoff, stop: self.stop.clone(), ..Limits::none() };
        let limits = self.timeout.into_iter().fold(limits, Limits::timeout);
        general::search(puzzle, self.engine, &limits, &mut visit)
    }
}
