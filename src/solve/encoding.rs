//! What is open on a board, as a matrix for the engines that know nothing of Sudoku.

use std::ops::ControlFlow;

use super::candidates::{Candidates, Placement};
use crate::{
    cover::{Item, Matrix, OptionId},
    grid::Board,
};

/// The matrix of the open items and options, and the way back from its solutions to boards.
pub(crate) struct Encoding {
    pub matrix: Matrix,
    /// What each option does.
    placements: Vec<Placement>,
    /// The digits that were placed already.
    board: Board,
}

impl Encoding {
    pub fn new(candidates: &Candidates) -> Self {
        let mut item_count = 0;
        let number = |is_open| {
            item_count += Item::from(is_open);
            item_count.wrapping_sub(1)
        };
        let renumbered: Vec<Item> = candidates.open_items().map(number).collect();
        let (mut matrix, mut placements) = (Matrix::new(item_count as usize, 0), Vec::new());
        for cell in 0..candidates.shape().cell_count() {
            for digit in candidates.open_digits(cell) {
                let placement = Placement { cell, digit: digit.index() };
                matrix.push_option(&candidates.items(placement).map(|(item, _)| renumbered[item]));
                placements.push(placement);
            }
        }
        let mut board = Board::empty(candidates.shape());
        candidates.write_to(&mut board);
        Self { matrix, placements, board }
    }

    /// The option that makes `placement`, if that was open.
    pub fn option(&self, placement: Placement) -> Option<OptionId> {
        self.placements.binary_search(&placement).ok().map(|option| option as OptionId)
    }

    /// Turns a visitor of boards into one of the matrix's solutions.
    pub fn decoding(
        &self,
        mut visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> impl FnMut(&[OptionId]) -> ControlFlow<()> {
        let mut board = self.board.clone();
        move |options| {
            let values = board.values_mut();
            for &option in options {
                let Placement { cell, digit } = self.placements[option as usize];
                values[cell] = digit as u8 + 1;
            }
            visit(&board)
        }
    }
}
