//! A solution to dig a puzzle out of.

use super::{Created, recipe::MAX_SMALL_SIZE, singles::Singles};
use crate::{grid::Board, rules::Rules, solve::store::Store};

/// A full grid and the rules that it obeys.
pub(super) struct FullGrid {
    pub solution: Board,
    /// The board with no clue.
    pub empty: Store,
    /// The same board in a quicker form, if its rules say only which cells differ.
    pub singles: Option<Singles>,
    /// The cells whose digits are known to leave no other solution, if the rules were drawn for some.
    pub givens: Option<Vec<usize>>,
    /// The cells in which a given would hide a mark, such as an arrowhead, or let a grid of a
    /// samurai be finished alone.
    pub barred: Vec<usize>,
}

impl FullGrid {
    pub fn classic(solution: Board) -> Self {
        let empty = Store::new(&Rules::classic(solution.shape()));
        // A smaller board is dug too soon to repay the tables.
        let suits = solution.shape().size() > MAX_SMALL_SIZE;
        let singles = suits.then(|| Singles::new(&solution, empty.geometry())).flatten();
        Self { empty, singles, solution, givens: None, barred: Vec::new() }
    }

    /// `empty` must be propagated.
    pub fn variant(solution: Board, empty: Store) -> Self {
        let suits = empty.filter_count() == 0;
        let singles = suits.then(|| Singles::new(&solution, empty.geometry())).flatten();
        Self { solution, singles, empty, givens: None, barred: Vec::new() }
    }

    /// The puzzle that has these `givens`, which must leave no other solution.
    pub fn created(&self, givens: Board) -> Created {
        Created::new(self.empty.puzzle(givens), self.solution.clone())
    }
}
