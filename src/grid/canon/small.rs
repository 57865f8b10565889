//! The form of a 4x4 or a 6x6, by the search for 9x9.
//!
//! Each box is laid in a corner of a 9x9's box. The lines that are added are empty, so the search
//! moves them to the front of their band or stack, where they change no comparison.

use super::{Lines, search};
use crate::grid::{Board, Disguise, Shape};

/// Whether boards of this shape fit.
pub(super) fn fits(shape: Shape) -> bool {
    shape.is_regular() && matches!((shape.box_rows(), shape.box_columns()), (2, 2 | 3) | (3, 2))
}

/// A disguise that gives the board its form.
pub(super) fn disguise(board: &Board) -> Disguise {
    let shape = board.shape();
    let (high, wide) = (shape.box_rows(), shape.box_columns());
    let spread = |line: usize, width: usize| line / width * 3 + line % width;
    let mut lines: Lines = [[0; 9]; 18];
    for (cell, digit) in board.clues() {
        let (row, column) = (spread(cell.row(), high), spread(cell.column(), wide));
        (lines[row][column], lines[9 + column][row]) = (digit.get(), digit.get());
    }
    let large = search::smallest(&lines, high == wide).1.disguise();

    let mut small = Disguise::none(shape);
    (small.is_transposed, small.values) = (large.is_transposed, large.values);
    for (order, large, width) in
        [(&mut small.rows, large.rows, high), (&mut small.columns, large.columns, wide)]
    {
        let line_at =
            |&at: &u8| (0..shape.size()).find(|&line| spread(line, width) == usize::from(at));
        for (place, line) in order.iter_mut().zip(large[..9].iter().filter_map(line_at)) {
            *place = line as u8;
        }
    }
    small
}
