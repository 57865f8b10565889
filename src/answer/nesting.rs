//! Whether a question goes on to nested chains, and who watches it do so.

use std::{fmt, sync::Arc};

use crate::{
    grid::Puzzle,
    logic::{NestedSearch, Position, Rating},
};

/// How far a puzzle has come, after a step of nested chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Headway {
    /// The highest rating of a step so far.
    pub rating: Rating,
    /// How many candidates the holes still have.
    pub candidates: usize,
}

#[derive(Clone, Default)]
pub(super) struct Nesting {
    pub is_on: bool,
    pub watch: Option<Arc<dyn Fn(Headway) + Send + Sync>>,
}

impl Nesting {
    pub fn search(&self) -> Option<NestedSearch> {
        self.is_on.then(|| NestedSearch::new().parallel())
    }

    /// Nested chains may take seconds, and other puzzles should not wait behind them.
    pub fn batch_len(&self, usual: usize) -> usize {
        if self.is_on { 1 } else { usual }
    }

    pub fn report(&self, position: &Position, rating: Rating) {
        let Some(watch) = &self.watch else { return };
        let holes = position.board().holes();
        let candidates = holes.map(|cell| position.candidates(cell).len()).sum();
        watch(Headway { rating, candidates });
    }
}

/// The warning for a puzzle that gets no rating of its own, though nested chains were asked for.
pub(super) fn warning(is_on: bool, puzzle: &Puzzle, rating: Rating) -> Option<String> {
    (is_on && rating == Rating::BEYOND).then(|| match is_searched(puzzle) {
        true => {
            "not even nested chains find a step, so the puzzle is harder than the scale goes".into()
        }
        false => "no nested chain was found: the search takes classic rules, up to 16x16".into(),
    })
}

/// Whether the search for nested chains takes such a puzzle. Pencil marks make no difference.
pub(super) fn is_searched(puzzle: &Puzzle) -> bool {
    NestedSearch::covers(&Position::new(puzzle))
}

impl fmt::Debug for Nesting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nesting").field("is_on", &self.is_on).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Board, Puzzle, Shape,
        rules::{AntiKnight, Rules},
    };

    #[test]
    fn only_a_variant_is_told_that_the_search_takes_classic_rules() {
        let marked = Puzzle::with_marks(Shape::CLASSIC, |_| {
            Shape::CLASSIC.digits().iter().skip(1).collect()
        });
        let rules = Rules::new(Shape::CLASSIC, [AntiKnight.into()]).unwrap();
        let variant = Puzzle::from(Board::empty(Shape::CLASSIC)).with_rules(rules);
        let told = |puzzle| warning(true, puzzle, Rating::BEYOND).unwrap();
        assert!(told(&marked).contains("the scale") && !told(&marked).contains("classic"));
        assert!(told(&variant).contains("classic rules"));
    }
}
