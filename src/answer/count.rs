//! How many solutions has a puzzle?

use std::fmt;

use super::{Answer, Failure, Question, question};
use crate::{
    cover::{self, BigUint, End},
    grid::{Notation, Puzzle},
    rules::MAX_SIZE,
    solve::{Conflict, Solver},
    text::{Datum, Iss, Row, RowSink},
};

/// A plain 9x9 reaches this many solutions in about a millisecond.
const BRIEF_COUNT: u64 = 1024;
/// In a longer count, the puzzles with fewer solutions than this are still counted side by side.
const FEW: u64 = 16;

/// Asks for the number of solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    cutoff: Option<u64>,
    pub(super) notation: Notation,
}

/// The answer to [`Count`]. Its fields are `puzzle`, `solutions` and `status`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counted<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// The number. Zero is no failure.
    pub result: Result<Solutions, Failure>,
    notation: Notation,
}

/// What is known of a number of solutions. It displays as `N`, or `N+` at the cutoff.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// There are this many.
    Exact(u64),
    /// Counting stopped at this cutoff.
    AtLeast(u64),
    /// There are this many, which is more than `Exact` can hold.
    Vast(BigUint),
}

impl Count {
    /// The cutoff of `sudoku count`, `inspect` and their like, unless they are given another.
    #[doc(hidden)]
    pub const USUAL_LIMIT: u64 = 1000;

    /// Counts them all, however many.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at this many solutions, if there is a `cutoff`.
    #[must_use]
    pub fn up_to(self, cutoff: impl Into<Option<u64>>) -> Self {
        Self { cutoff: cutoff.into(), ..self }
    }

    fn is_brief(&self) -> bool {
        self.cutoff.is_some_and(|cutoff| cutoff <= BRIEF_COUNT)
    }
}

impl Question for Count {
    type Answer<'p> = Counted<'p>;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Counted<'p>> {
        let (mut solver, Self { cutoff, notation }) = (solver.clone(), *self);
        let (brief, few) = if self.is_brief() {
            (solver.count_batch(puzzles.clone(), cutoff), Vec::new())
        } else {
            (Vec::new(), solver.count_few(&Vec::from_iter(puzzles.clone()), FEW))
        };
        let found = brief.into_iter().map(Some).chain(few);
        puzzles.zip(found).map(move |(puzzle, found)| {
            let result = match found {
                Some(found) => from_outcome(found.outcome),
                None => from_big(solver.big_count(puzzle, cutoff)),
            };
            Counted { puzzle: Some(puzzle), result, notation }
        })
    }

    fn batch_len(&self, like: &Puzzle, solver: &Solver) -> usize {
        // Most puzzles stay far below the cutoff, and lanes are fast only when full. A 9x9 with 17 clues
        // or more is soon counted, whatever the cutoff.
        let shape = like.shape();
        let has_clues = 5 * like.clue_count() > shape.cell_count();
        let likely = match () {
            _ if shape.size() > 9 || like.has_marks() => self.cutoff,
            _ if has_clues && (self.is_brief() || like.is_classic()) => Some(4),
            _ if self.is_brief() && like.is_classic() => Some(FEW),
            _ => self.cutoff,
        };
        let len = |cutoff| question::batch_len(like, solver, cutoff);
        len(likely).max(len(self.cutoff))
    }

    fn refused<'p>(&self, failure: Failure) -> Counted<'p> {
        Counted { puzzle: None, result: Err(failure), notation: self.notation }
    }
}

fn from_outcome(outcome: cover::Outcome) -> Result<Solutions, Failure> {
    match outcome.end {
        End::Exhausted => Ok(Solutions::Exact(outcome.solutions)),
        End::Cutoff => Ok(Solutions::AtLeast(outcome.solutions)),
        _ => Err(Failure::unfinished(outcome)),
    }
}

fn from_big(count: cover::Count) -> Result<Solutions, Failure> {
    if count.end == End::Exhausted && count.solutions.bits() > u64::BITS.into() {
        return Ok(Solutions::Vast(count.solutions));
    }
    from_outcome(cover::Outcome { end: count.end, ..count.outcome() })
}

impl Counted<'_> {
    /// The number of solutions that were found, unless there is a failure or it is
    /// [too large](Solutions::Vast).
    pub fn solutions(&self) -> Option<u64> {
        match self.result {
            Ok(Solutions::Exact(count) | Solutions::AtLeast(count)) => Some(count),
            _ => None,
        }
    }

    /// `exact`, `limit`, or the [name](Failure::name) of the failure.
    pub fn status(&self) -> &'static str {
        match &self.result {
            Ok(Solutions::Exact(_) | Solutions::Vast(_)) => "exact",
            Ok(Solutions::AtLeast(_)) => "limit",
            Err(failure) => failure.name(),
        }
    }
}

impl Answer for Counted<'_> {
    #[inline]
    fn failure(&self) -> Option<&Failure> {
        self.result.as_ref().err()
    }

    #[inline]
    fn warning(&self) -> Option<String> {
        let puzzle = self.puzzle.filter(|_| matches!(self.result, Ok(Solutions::Exact(0))))?;
        clash(puzzle, self.notation)
    }
}

/// The warning for a puzzle with no solution, if its givens show why.
pub(super) fn clash(puzzle: &Puzzle, notation: Notation) -> Option<String> {
    Some(format!("the givens clash: {}", puzzle.violations().first()?.text(notation)))
}

/// The ISS string of a conflict, or its line if the board is too large to have one.
pub(super) fn conflict_string(conflict: &Conflict) -> String {
    match conflict.puzzle() {
        puzzle if puzzle.shape().size() <= MAX_SIZE => Iss(puzzle).to_string(),
        puzzle => puzzle.to_string(),
    }
}

impl Solutions {
    pub(super) fn datum(&self) -> Datum<'_> {
        match self {
            Self::Exact(count) | Self::AtLeast(count) => Datum::Count(*count),
            Self::Vast(count) => Datum::BigCount(count),
        }
    }
}

impl Row for Counted<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        row.put("puzzle", self.puzzle);
        row.put("solutions", self.result.as_ref().ok().map(Solutions::datum));
        row.put("status", self.status());
        row.put_boxes(super::boxes(self.puzzle));
    }
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => count.fmt(f),
            Self::Vast(count) => count.fmt(f),
            Self::AtLeast(count) => write!(f, "{count}+"),
        }
    }
}

impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.result {
            Ok(solutions) => solutions.fmt(f),
            Err(failure) => f.write_str(failure.name()),
        }
    }
}
