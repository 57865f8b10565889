//! What a generator gives.

use crate::{
    grid::{Board, Puzzle},
    logic::Rating,
};

/// A new puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Created {
    /// The givens, with the rules of any variants.
    pub puzzle: Puzzle,
    /// The full grid.
    pub solution: Board,
    /// The difficulty, if the recipe asked for one.
    pub rating: Option<Rating>,
}

impl Created {
    #[inline]
    pub(super) fn new(puzzle: impl Into<Puzzle>, solution: Board) -> Self {
        Self { puzzle: puzzle.into(), solution, rating: None }
    }

    pub(super) fn rated(self, rating: Rating) -> Self {
        Self { rating: Some(rating), ..self }
    }
}
