//! A change of rows, columns and digits that keeps the classic rules.

use super::{Board, Cell, Digit, Puzzle, Shape};
use crate::cover::Random;

/// A change of rows, columns and digits that keeps the classic rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disguise {
    shape: Shape,
    /// For each row and each column, the one that it comes from.
    pub(super) rows: [u8; Shape::MAX_SIZE],
    pub(super) columns: [u8; Shape::MAX_SIZE],
    pub(super) is_transposed: bool,
    /// What each value becomes. A hole stays one.
    pub(super) values: [u8; Shape::MAX_SIZE + 1],
}

impl Disguise {
    pub(crate) fn none(shape: Shape) -> Self {
        let (lines, values) = (std::array::from_fn(|i| i as u8), std::array::from_fn(|i| i as u8));
        Self { shape, rows: lines, columns: lines, is_transposed: false, values }
    }

    /// Becomes any disguise, each as likely as any other.
    pub(crate) fn shuffle(&mut self, random: &mut Random) {
        self.shuffle_cells(random);
        random.shuffle(&mut self.values[1..=self.shape.size()]);
    }

    /// Does that for the cells alone.
    pub(crate) fn shuffle_cells(&mut self, random: &mut Random) {
        let (size, high, wide) =
            (self.shape.size(), self.shape.box_rows(), self.shape.box_columns());
        shuffle_lines(&mut self.rows[..size], high, random);
        shuffle_lines(&mut self.columns[..size], wide, random);
        self.is_transposed = high == wide && random.below(2) == 1;
    }

    /// The row and the column whose contents come to these.
    #[inline]
    pub(crate) fn source(&self, row: usize, column: usize) -> (usize, usize) {
        let (row, column) = (self.rows[row].into(), self.columns[column].into());
        if self.is_transposed { (column, row) } else { (row, column) }
    }

    /// `board` in this disguise. It must be of the disguise's size.
    pub fn board(&self, board: &Board) -> Board {
        let (size, mut changed) = (self.shape.size(), Board::empty(self.shape));
        // With its size known, the loops of a 9x9 are unrolled.
        match board.as_classic() {
            Some(values) => self.change(9, values, changed.values_mut()),
            None => self.change(size, board.values(), changed.values_mut()),
        }
        changed
    }

    #[inline(always)]
    fn change(&self, size: usize, values: &[u8], changed: &mut [u8]) {
        let (down, across) = if self.is_transposed { (1, size) } else { (size, 1) };
        for (line, &row) in changed[..size * size].chunks_exact_mut(size).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                let source = usize::from(row) * down + usize::from(column) * across;
                *value = self.values[usize::from(values[source])];
            }
        }
    }

    /// Does [`Self::board`] for the givens and the pencil marks of a classic puzzle.
    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        if !puzzle.has_marks() {
            return self.board(puzzle.givens()).into();
        }
        Puzzle::with_marks(self.shape, |cell| {
            let (row, column) = self.source(cell.row(), cell.column());
            let digits = puzzle.allowed(Cell::new(row, column)).iter();
            digits.filter_map(|digit| Digit::new(self.values[usize::from(digit.get())])).collect()
        })
    }
}

/// Reorders the groups of `width` lines, and the lines within each.
fn shuffle_lines(lines: &mut [u8], width: usize, random: &mut Random) {
    for last in 1..lines.len() / width {
        let other = random.below(last + 1);
        (0..width).for_each(|line| lines.swap(last * width + line, other * width + line));
    }
    lines.chunks_exact_mut(width).for_each(|group| random.shuffle(group));
}
