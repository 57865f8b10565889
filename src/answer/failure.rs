//! Why a puzzle gets no answer.

use std::fmt;

use crate::{
    cover::{End, Outcome},
    grid::{Notation, Puzzle},
    rules::{Unsupported, Violation},
    text::ReadError,
};

/// Why a puzzle gets no answer, or only part of one. It displays the cause as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// It has no solution. If the givens break a rule themselves, this is the first such place.
    NoSolution(Option<Box<Violation>>),
    /// It has several solutions, and the question needs exactly one.
    Several,
    /// A limit or the stop flag ended the work, after this many solutions were found.
    CutShort(End, u64),
    /// The budget of an estimate ran out while it was [rough](crate::cover::Estimate::is_rough).
    Rough,
    /// The question, the engine or the reader cannot take such a puzzle, for this reason.
    Unsupported(String),
    /// The record is no puzzle.
    Unreadable,
}

impl Failure {
    /// The words that keep the place of the answer, and fill a `status` field.
    pub fn name(&self) -> &'static str {
        match self {
            Self::NoSolution(_) => "no solution",
            Self::Several => "several solutions",
            Self::CutShort(End::Stopped, _) => "stopped",
            Self::CutShort(..) => "timeout",
            Self::Rough => "rough",
            Self::Unsupported(_) => "unsupported",
            Self::Unreadable => "unreadable",
        }
    }

    /// Whether the solver's stop flag ended the work.
    pub fn is_stopped(&self) -> bool {
        matches!(self, Self::CutShort(End::Stopped, _))
    }

    /// The cause as it displays, with cells named in this way.
    pub fn text(&self, notation: Notation) -> String {
        match self {
            Self::NoSolution(Some(fault)) => {
                format!("no solution, as the givens clash: {}", fault.text(notation))
            }
            _ => self.to_string(),
        }
    }

    #[cold]
    pub(super) fn no_solution(puzzle: &Puzzle) -> Self {
        Self::NoSolution(puzzle.violations().into_iter().next().map(Box::new))
    }

    /// The failure of a search that was cut short.
    #[cold]
    pub(super) fn unfinished(outcome: Outcome) -> Self {
        Self::CutShort(outcome.end, outcome.solutions)
    }
}

/// The failure of work that ended before it was done.
impl From<End> for Failure {
    fn from(end: End) -> Self {
        Self::CutShort(end, 0)
    }
}

impl From<Unsupported> for Failure {
    fn from(cause: Unsupported) -> Self {
        Self::Unsupported(cause.to_string())
    }
}

/// The failure that keeps the place of a record that the reader refused.
impl From<&ReadError> for Failure {
    fn from(error: &ReadError) -> Self {
        match error.cut_short() {
            Some(end) => end.into(),
            None if error.is_unsupported() => Self::Unsupported(error.to_string()),
            None => Self::Unreadable,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution(Some(_)) => f.write_str(&self.text(Notation::default())),
            Self::NoSolution(None) => {
                f.write_str("no solution: the givens keep the rules, but cannot be completed")
            }
            Self::Several => {
                f.write_str("the puzzle has several solutions, so logic cannot solve it")
            }
            Self::CutShort(End::Stopped, _) => f.write_str("stopped"),
            Self::CutShort(End::OutOfWork, _) => f.write_str("gave up before reaching a solution"),
            Self::CutShort(_, 0) => f.write_str("timed out"),
            Self::CutShort(_, 1) => f.write_str("timed out after 1 solution"),
            Self::CutShort(_, u64::MAX) => {
                write!(f, "timed out after {} solutions or more", u64::MAX)
            }
            Self::CutShort(_, solutions) => write!(f, "timed out after {solutions} solutions"),
            Self::Rough => f.write_str(
                "the estimate rests on few probes, and may be far too low; give it more time",
            ),
            Self::Unsupported(reason) => f.write_str(reason),
            Self::Unreadable => f.write_str("the record is no puzzle"),
        }
    }
}

impl std::error::Error for Failure {}
