//! Solving and counting: a puzzle becomes an exact-cover problem, and an engine searches it.

pub(crate) mod backtrack;
mod bands;
mod circuit;
pub(crate) mod classic;
mod conflict;
mod count;
mod encoding;
mod estimate;
mod found;
mod implied;
pub(crate) mod matching;
pub(crate) mod pack;
mod parts;
pub(crate) mod plan;
pub(crate) mod probe;
mod solver;
pub(crate) mod store;
mod swaps;
mod tally;
mod theory;
pub(crate) mod verify;

pub use conflict::Conflict;
pub(crate) use encoding::Encoding;
pub use found::{Found, Verdict};
pub use solver::Solver;
