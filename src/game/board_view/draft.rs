//! The board of a setter's draft.

use super::{BoardView, Highlight, Ink};
use crate::{
    answer::{Inspected, Solutions},
    grid::{Board, Cell, Puzzle},
    rules::Rule,
};

impl BoardView {
    /// Givens that are typed onto a `blank` puzzle, which has only rules and pencil marks.
    ///
    /// # Panics
    /// If the board is smaller than the puzzle.
    pub fn of_draft(givens: &Board, blank: &Puzzle) -> Self {
        let mut view = Self::of_board(givens, blank);
        view.ink(givens.clues().map(|(cell, _)| cell), Ink::Given);
        view
    }

    /// Marks the digits in `cells` as wrong, and points at those of the cells that have none.
    pub fn show_clash(&mut self, cells: &[Cell]) {
        self.ink(cells.iter().copied(), Ink::Wrong);
        let holes = Vec::from_iter(cells.iter().copied().filter(|&it| self.digit(it).is_none()));
        self.highlight(holes, Highlight::Clash);
    }

    /// Marks the givens, pencil marks and rules of the puzzle of a [`Conflict`](crate::solve::Conflict).
    pub fn show_conflict(&mut self, conflict: &Puzzle) {
        let (shape, rules) = (conflict.shape(), conflict.rules());
        // A jigsaw is on every cell.
        let drawn = rules.list().iter().filter(|rule| !matches!(rule, Rule::Jigsaw(_)));
        let ruled = drawn.flat_map(|rule| rule.cells(shape)).filter(|cell| cell.is_on_board());
        self.highlight(ruled, Highlight::Clash);
        let narrowed = shape.live_cells().filter(|&cell| conflict.allowed(cell) != shape.digits());
        self.show_clash(&Vec::from_iter(narrowed));
    }

    /// Shows in each hole the digit that all solutions have there, or else its true candidates as notes.
    /// If they are [counted](crate::answer::Inspect::counts), the pattern is those that leave one solution.
    pub fn show_candidates(&mut self, inspected: &Inspected<'_>) {
        let shape = self.shape();
        for (cell, &digits) in shape.cells().zip(inspected.candidates.iter().flatten()) {
            let counts = inspected.candidate_counts.as_ref().map(|it| &it[shape.index_of(cell)]);
            let view = self.at(cell);
            if digits.len() > 1 {
                (view.notes, view.highlight) = (digits, Some(Highlight::Differs));
                let counted = shape.digits().iter().zip(counts.into_iter().flatten());
                view.pattern =
                    counted.filter(|it| *it.1 == Solutions::Exact(1)).map(|it| it.0).collect();
            } else if view.digit.is_none() {
                view.placed = digits.single();
            }
        }
    }

    /// Points at the digits of `finished` that this board lacks.
    pub fn show_additions(&mut self, finished: &Board) {
        for (cell, digit) in finished.clues() {
            let view = self.at(cell);
            if view.digit.is_none() {
                (view.placed, view.highlight) = (Some(digit), Some(Highlight::Focus));
            }
        }
    }
}
