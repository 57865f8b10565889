//! Why a puzzle was not made.

use crate::cover::End;

/// Why a puzzle was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CreateError {
    /// No such puzzle exists, or none turns up with reasonable effort. The text says what can be had.
    #[error("{0}")]
    Unmet(String),
    /// An option has a value that makes no sense, or two options contradict each other.
    #[error("{0}")]
    Invalid(String),
    /// The draft has no solution, because of the clues that the text names.
    #[error("the draft has no solution: {0}")]
    NoSolution(String),
    /// The deadline or the stop flag of the [`Limits`](crate::cover::Limits) ended the search.
    #[error("{0}")]
    CutShort(End),
}

impl From<End> for CreateError {
    fn from(end: End) -> Self {
        Self::CutShort(end)
    }
}
