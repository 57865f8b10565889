//! Boards that go with a puzzle whose shape is known. Their text cannot tell a shape that is not
//! regular: it may have any number of cells, and 0 may be a digit.

use super::{buffer::folded, cells::FEWEST, chars::*, item::Item};
use crate::{
    grid::{Board, Shape},
    text::error::{ReadError, quoted},
};

/// The board of this `shape` that `text` spells, with a symbol or a number for each cell.
pub fn board(shape: Shape, text: &[u8]) -> Result<Board, ReadError> {
    let (text, count) = (folded(text), shape.cell_count());
    let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'.';
    let mut cells =
        Vec::from_iter(text.split(|&own| !is_symbol(own)).filter(|own| !own.is_empty()));
    if cells.len() != count {
        cells = cells.into_iter().flat_map(|word| word.chunks(1)).collect();
    }
    if cells.len() != count {
        return Err(fault!("{} cells, but a {shape} board has {count}", cells.len()));
    }
    let (mut board, (first, last)) = (Board::empty(shape), shape.numbers().into_inner());
    for (cell, text) in shape.cells().zip(cells) {
        let number = match text {
            &[symbol] => char::from(symbol).to_digit(36),
            _ => text.number().and_then(|own| own.try_into().ok()),
        };
        let digit = number.and_then(|own| shape.digit_of(own));
        if digit.is_none() && number != Some(0) && text != b"." && !text.is_null() {
            return Err(fault!("'{}' in {cell} is outside {first} to {last}", quoted(text)));
        }
        board.set(cell, digit);
    }
    Ok(board)
}

impl Item {
    /// The shape of its puzzle, if its cells alone do not tell that.
    pub fn irregular_shape(&self) -> Option<Shape> {
        self.givens().map(Board::shape).filter(|shape| !shape.is_told_by_cells())
    }

    /// Gives a puzzle on such a board the solution among `texts`. One that is much too short for a
    /// board, such as a count, states none.
    pub fn state_irregular_solution(&mut self, texts: impl Iterator<Item: AsRef<[u8]>>) {
        let Some(shape) = self.irregular_shape() else { return };
        let is_meant =
            |text: &[u8]| text.len() >= shape.cell_count().min(FEWEST) && !text.is_null();
        let boards =
            texts.filter(|own| is_meant(own.as_ref())).map(|own| board(shape, own.as_ref()));
        let stated = boards.min_by_key(Result::is_err).map(|own| own.map_err(|it| it.to_string()));
        self.beside.solution = self.beside.solution.take().or(stated);
    }
}
