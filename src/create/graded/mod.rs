//! Makes puzzles to a difficulty.
//!
//! ```text
//!                          too hard: ease
//! start -> grade -> refine too easy: deepen   -> on target? -> puzzle
//!   ^        ^             clues: deepen, pad        | no
//!   |        '------ vary <------ near miss ---------|
//!   '-------------------------------- far off -------'
//! ```
//!
//! Whatever the search does, a puzzle is given out only after the [rater](crate::logic::Rater) has rated just that
//! puzzle, or what [singles](sieve) make of it, and only with the clues of one that is known to have a single solution.

mod effort;
mod fresh;
mod grader;
mod refine;
pub(super) mod refusal;
mod search;
mod sieve;
pub(super) mod starts;
mod target;

pub(super) use self::{
    grader::Grader,
    search::GradedSearch,
    target::{Fit, Target},
};
