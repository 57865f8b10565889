//! Whether a board solves a puzzle.

use std::ops::ControlFlow;

use super::{
    plan::Plan,
    store::{Store, Strength},
};
use crate::{
    cover::{Budget, End, Limits},
    grid::{Board, Puzzle},
    rules::{Rules, constraint::Constraint},
};

impl Puzzle {
    /// Whether `board` is full, keeps the givens and the marks, and obeys the rules. If those add
    /// extra cells that the board does not fill, it searches for digits for them, with no time limit.
    /// [`Check`](crate::answer::Check) has one.
    pub fn is_solved_by(&self, board: &Board) -> bool {
        if self.is_classic() {
            return self.is_classically_solved_by(board);
        }
        self.is_filled_by(board)
            && self.rules().violations(board).is_empty()
            && can_fill_extras(&self.rules(), board, &Limits::none()) == Ok(true)
    }

    /// The same for a classic puzzle, which takes no search.
    pub(crate) fn is_classically_solved_by(&self, board: &Board) -> bool {
        if self.has_marks() {
            return self.is_filled_by(board) && board.is_solved();
        }
        // Branch-free, so that it is done with SIMD.
        let pairs = self.givens().values().iter().zip(board.values());
        let is_kept =
            pairs.fold(true, |all, (&given, &value)| all & ((given == 0) | (given == value)));
        board.shape() == self.shape() && is_kept && board.is_solved()
    }

    fn is_filled_by(&self, board: &Board) -> bool {
        let fits = |cell| board.get(cell).is_some_and(|digit| self.allowed(cell).contains(digit));
        board.shape() == self.shape() && self.shape().live_cells().all(fits)
    }
}

/// Whether the extra cells can be filled, given a full `board` that breaks none of the `rules` on its
/// face, and any extra digits that it has. Fails if the limits end the search.
pub(crate) fn can_fill_extras(rules: &Rules, board: &Board, limits: &Limits) -> Result<bool, End> {
    let (first, count) = (board.values().len(), rules.layers().shown_count());
    if first == count {
        return Ok(true);
    }
    let puzzle = Puzzle::from(board.clone()).with_rules(rules.clone());
    let Some(mut store) = Store::of(&puzzle, Strength::Strong) else { return Ok(false) };
    for (cell, &value) in (first..count).zip(board.extras()).filter(|it| *it.1 != 0) {
        store.add(&Constraint::Allowed(cell as u16, 1 << (value - 1)));
    }
    let (budget, visit) = (&mut Budget::new(limits), &mut |_: &Board| ControlFlow::Continue(()));
    match Plan::default().search_store(&mut store, 1, budget, visit).end {
        End::Cutoff => Ok(true),
        End::Exhausted => Ok(false),
        end => Err(end),
    }
}
