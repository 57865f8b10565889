//! A puzzle as an exact-cover matrix.
//!
//! An option puts a digit in a cell. It covers four items: the cell, and that digit in the cell's
//! row, column and box. Items that the givens cover are left out, with every option that needs them.

use bitvec::bitvec;

use crate::{
    cover::{Item, Matrix, OptionId},
    grid::{Board, Cell, Digit, Puzzle, Shape},
};

/// The matrix of what a puzzle leaves open, and the way back from its solutions to boards.
pub(crate) struct Encoding<'p> {
    givens: &'p Board,
    pub matrix: Matrix,
    /// What each option does.
    pub placements: Vec<(Cell, Digit)>,
}

/// The items of the empty board that `digit` in `cell` covers, out of `4 * cell_count`.
pub(crate) fn items_of(shape: Shape, cell: Cell, digit: Digit) -> [usize; 4] {
    let houses = shape.houses_of(cell);
    let in_house = |kind: usize| {
        (kind + 1) * shape.cell_count() + houses[kind].index() * shape.size() + digit.index()
    };
    [shape.index_of(cell), in_house(0), in_house(1), in_house(2)]
}

impl<'p> Encoding<'p> {
    /// Encodes `puzzle`, or returns `None` if its givens clash.
    pub fn new(puzzle: &'p Puzzle) -> Option<Self> {
        let (shape, givens) = (puzzle.shape(), puzzle.givens());
        let mut covered = bitvec![0; 4 * shape.cell_count()];
        for item in givens.clues().flat_map(|(cell, digit)| items_of(shape, cell, digit)) {
            if covered.replace(item, true) {
                return None;
            }
        }
        let mut renumbered: Vec<Option<Item>> = vec![None; covered.len()];
        for (new, old) in covered.iter_zeros().enumerate() {
            renumbered[old] = Some(new as Item);
        }
        let mut matrix = Matrix::new(covered.count_zeros(), 0);
        let mut placements = Vec::new();
        for cell in shape.cells().filter(|&cell| givens.get(cell).is_none()) {
            for digit in puzzle.allowed(cell) {
                if let [Some(a), Some(b), Some(c), Some(d)] =
                    items_of(shape, cell, digit).map(|item| renumbered[item])
                {
                    matrix.push_option(&[a, b, c, d]);
                    placements.push((cell, digit));
                }
            }
        }
        Some(Self { givens, matrix, placements })
    }

    /// The board that a solution of the matrix stands for.
    pub fn decode(&self, options: &[OptionId]) -> Board {
        let mut board = self.givens.clone();
        for &option in options {
            let (cell, digit) = self.placements[option as usize];
            board.set(cell, Some(digit));
        }
        board
    }
}
