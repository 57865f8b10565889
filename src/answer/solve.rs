//! What is a puzzle's solution, and is it the only one?

use std::{fmt, ops::ControlFlow};

use super::{Answer, Failure, Question};
use crate::{
    cover::{End, Outcome},
    grid::{Board, Puzzle},
    solve::{Found, Solver},
    text::{Entry, EntryFields, EntryRow, Row, RowSink},
};

/// Asks for a solution, and whether it is the only one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solve {
    first: bool,
}

/// The answer to [`Solve`]. Its fields are `puzzle`, `solution`, `clues` and `status`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// A solution, unless there is a failure.
    pub solution: Option<Board>,
    /// Whether there are others, or why there is none.
    pub result: Result<Uniqueness, Failure>,
    /// The [effort](Outcome::work) of the search.
    pub work: u64,
}

/// Whether a solution is the only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// It is.
    Unique,
    /// There are others.
    Several,
    /// No other was looked for.
    Unknown,
}

impl Solve {
    /// Proves that the solution is the only one. Of several, it gives the same on every run.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to stop at the first solution, without that proof.
    #[must_use]
    pub fn first(self, first: bool) -> Self {
        Self { first }
    }

    /// Shows `visit` an answer for each solution of `puzzle` as it is found, up to `cutoff`. Returns
    /// how the search ended, in an answer that holds no solution.
    pub fn each<'p>(
        puzzle: &'p Puzzle,
        cutoff: Option<u64>,
        solver: &Solver,
        visit: impl FnMut(&Solved<'p>) -> ControlFlow<()>,
    ) -> Solved<'p> {
        Listing(None).each(puzzle, cutoff, solver, visit)
    }

    fn search<'p>(self, puzzles: impl Iterator<Item = &'p Puzzle>, solver: &Solver) -> Vec<Found> {
        let mut solver = solver.clone();
        if self.first { solver.count_batch(puzzles, Some(1)) } else { solver.solve_batch(puzzles) }
    }
}

/// A head start on [`Solve::each`]. A batch finds an only solution far sooner than a search alone does.
#[doc(hidden)]
#[derive(Debug)]
pub struct Listing(Option<Found>);

impl Listing {
    /// One for each of `puzzles`.
    pub fn of<'p>(puzzles: impl Iterator<Item = &'p Puzzle>, solver: &Solver) -> Vec<Self> {
        solver.count_few(&Vec::from_iter(puzzles), 2).into_iter().map(Self).collect()
    }

    /// Does [`Solve::each`] for the `puzzle` that this is of.
    pub fn each<'p>(
        self,
        puzzle: &'p Puzzle,
        cutoff: Option<u64>,
        solver: &Solver,
        mut visit: impl FnMut(&Solved<'p>) -> ControlFlow<()>,
    ) -> Solved<'p> {
        let mut solved = Solved { puzzle: Some(puzzle), ..Solved::EMPTY };
        let mut show = |solution: Board| {
            solved.solution = Some(solution);
            visit(&solved)
        };
        let outcome = match self.0.filter(|_| cutoff != Some(0)) {
            Some(Found { outcome, solution: Some(only) }) => match show(only) {
                ControlFlow::Break(()) => Outcome { end: End::Stopped, ..outcome },
                _ if cutoff == Some(1) => Outcome { end: End::Cutoff, ..outcome },
                _ => outcome,
            },
            _ => solver.clone().each_solution(puzzle, cutoff, |solution| show(solution.clone())),
        };
        Solved::new(puzzle, None, outcome)
    }
}

impl Question for Solve {
    type Answer<'p> = Solved<'p>;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Solved<'p>> {
        let found = self.search(puzzles.clone(), solver);
        puzzles.zip(found).map(|(puzzle, found)| Solved::new(puzzle, found.solution, found.outcome))
    }

    /// One answer is changed in place: to move each takes longer than to write it out.
    #[inline(always)]
    fn ask_each<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
        mut visit: impl FnMut(&Solved<'p>) -> Option<()>,
    ) -> Option<()> {
        let (mut all, mut solved) = (self.search(puzzles.clone(), solver), Solved::EMPTY);
        for (puzzle, found) in puzzles.zip(&mut all) {
            match (&mut solved.solution, found.solution.as_ref().and_then(Board::as_classic)) {
                // The writer loads the values as they are stored here, so it need not wait for them.
                (Some(own), Some(values)) if own.as_classic().is_some() => {
                    own.values_mut().copy_from_slice(values);
                }
                (own, _) => *own = found.solution.take(),
            }
            solved.conclude(puzzle, found.outcome);
            visit(&solved)?;
        }
        // Only 9x9 boards are left, which own no memory. To drop them would mean fetching each again.
        all.into_iter().for_each(std::mem::forget);
        Some(())
    }

    fn refused<'p>(&self, failure: Failure) -> Solved<'p> {
        Solved { result: Err(failure), ..Solved::EMPTY }
    }
}

/// What a search for the solutions of `puzzle` has shown.
#[inline]
pub(super) fn uniqueness(puzzle: &Puzzle, outcome: Outcome) -> Result<Uniqueness, Failure> {
    match (outcome.solutions, outcome.end) {
        (1, End::Exhausted) => Ok(Uniqueness::Unique),
        (0, End::Exhausted) => Err(Failure::no_solution(puzzle)),
        (..=1, End::Cutoff) => Ok(Uniqueness::Unknown),
        (_, End::Exhausted | End::Cutoff) => Ok(Uniqueness::Several),
        _ => Err(Failure::unfinished(outcome)),
    }
}

/// The solution that a search of `puzzle` up to two has `found`, if it is the only one.
pub(super) fn only(puzzle: &Puzzle, found: &Found) -> Result<Board, Failure> {
    let is_unique = uniqueness(puzzle, found.outcome)? == Uniqueness::Unique;
    found.solution.clone().filter(|_| is_unique).ok_or(Failure::Several)
}

impl<'p> Solved<'p> {
    const EMPTY: Self =
        Self { puzzle: None, solution: None, result: Ok(Uniqueness::Unknown), work: 0 };

    #[inline]
    fn new(puzzle: &'p Puzzle, solution: Option<Board>, outcome: Outcome) -> Self {
        let mut solved = Self { solution, ..Self::EMPTY };
        solved.conclude(puzzle, outcome);
        solved
    }

    /// Makes this the answer for `puzzle`, whose solution it holds already.
    #[inline(always)]
    fn conclude(&mut self, puzzle: &'p Puzzle, outcome: Outcome) {
        (self.puzzle, self.work) = (Some(puzzle), outcome.work);
        match (uniqueness(puzzle, outcome), &mut self.result) {
            // One byte changes. To copy the whole result would stall on the stores that made it.
            (Ok(new), Ok(old)) => *old = new,
            (Ok(new), Err(_)) => self.result = Ok(new),
            (Err(failure), _) => (self.solution, self.result) = (None, Err(failure)),
        }
    }

    /// `unique`, `several`, `solved` where that is not known, or the [name](Failure::name) of the
    /// failure.
    #[inline]
    pub fn status(&self) -> &'static str {
        match &self.result {
            Ok(Uniqueness::Unique) => "unique",
            Ok(Uniqueness::Several) => "several",
            Ok(Uniqueness::Unknown) => "solved",
            Err(failure) => failure.name(),
        }
    }

    /// The answer as a [`Writer`](crate::text::Writer) takes it, for the formats that draw boards.
    #[inline]
    pub fn entry(&self) -> Entry<'_> {
        let entry = self.puzzle.map(Entry::with_marks).unwrap_or_default();
        entry.solution(self.solution.as_ref()).status(self.status())
    }
}

impl Answer for Solved<'_> {
    #[inline]
    fn failure(&self) -> Option<&Failure> {
        self.result.as_ref().err()
    }

    #[inline]
    fn warning(&self) -> Option<String> {
        matches!(self.result, Ok(Uniqueness::Several))
            .then(|| "the puzzle has several solutions; this is one of them".into())
    }
}

impl Row for Solved<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        EntryRow(&self.entry(), EntryFields { status: true, ..EntryFields::default() }).fields(row);
    }
}

impl fmt::Display for Solved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.solution {
            Some(solution) => solution.fmt(f),
            None => f.write_str(self.status()),
        }
    }
}
