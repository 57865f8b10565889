//! Exact cover: choose options so that each primary item is covered once, and each secondary item
//! at most once. Nothing here knows of Sudoku.

pub(crate) mod dlx;
mod engine;
pub(crate) mod learn;
mod limits;
mod matrix;
mod path;
mod tree;

pub use engine::Engine;
pub use limits::{End, Limits, Outcome, Stop};
pub(crate) use matrix::{Colour, Item, Matrix, Multiplicity, OptionId};
