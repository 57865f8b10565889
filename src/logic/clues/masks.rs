//! The digits that a clue is narrowed on.

use smallvec::SmallVec;

use crate::rules::constraint::Mask;

/// For each cell of one clue, in its order, the candidates or else the digit.
pub type Masks = SmallVec<[Mask; 16]>;
