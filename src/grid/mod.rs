//! Boards: shapes, cells, digits and symmetries.

mod board;
mod canon;
mod cell;
mod clash;
mod digit;
mod disguise;
mod error;
pub(crate) mod named;
mod notation;
pub(crate) mod overlap;
mod shape;
mod symmetry;
pub(crate) mod words;

pub use board::Board;
pub use canon::{Canonical, Classes};
pub use cell::Cell;
pub use digit::{Digit, DigitSet};
#[doc(hidden)]
pub use disguise::Disguise;
pub use error::{ParseError, PuzzleError};
pub use notation::Notation;
pub use shape::Shape;
pub use symmetry::Symmetry;

#[doc(no_inline)]
pub use crate::rules::Puzzle;
