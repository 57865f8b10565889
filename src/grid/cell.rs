//! A position on a board, and its name.

use std::{fmt, str::FromStr};

use super::{Notation, ParseError};

/// A position on a board. Its name is a column letter and a row number, as in a spreadsheet.
///
/// ```
/// use sudoku_dlx::Cell;
///
/// assert_eq!(Cell::new(4, 2).to_string(), "C5");
/// assert_eq!("ab30".parse(), Ok(Cell::new(29, 27)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// 0 for the board.
    layer: u8,
    row: u8,
    column: u8,
}

const LETTERS: usize = 26;

impl Cell {
    /// The cell in `row` and `column`, both counted from 0.
    ///
    /// # Panics
    /// If either is over 255.
    pub const fn new(row: usize, column: usize) -> Self {
        assert!(row <= u8::MAX as usize && column <= u8::MAX as usize, "no board is that large");
        Self { layer: 0, row: row as u8, column: column as u8 }
    }

    /// The cell at the same place on a layer of [extra cells](crate::rules::Var), or for 0 on the board.
    #[must_use]
    pub const fn on_layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    /// Its layer of extra cells, or 0 for the board.
    pub const fn layer(self) -> u8 {
        self.layer
    }

    /// Whether it is no extra cell.
    pub const fn is_on_board(self) -> bool {
        self.layer == 0
    }

    /// The cell so many rows down and columns right, on the same layer, if that can be named.
    pub(crate) fn moved(self, down: isize, right: isize) -> Option<Self> {
        let add = |from: usize, step| u8::try_from(from.checked_add_signed(step)?).ok();
        Some(Self { row: add(self.row(), down)?, column: add(self.column(), right)?, ..self })
    }

    /// The row, counted from 0 at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// Whether the two cells share an edge.
    pub const fn touches(self, other: Self) -> bool {
        self.layer == other.layer
            && self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }

    /// Whether the two share an edge or a corner.
    pub(crate) fn is_near(self, other: Self) -> bool {
        self.row().abs_diff(other.row()).max(self.column().abs_diff(other.column())) == 1
    }

    /// The name of the cell's column: `A` to `Z`, then `AA`, `AB` and so on.
    pub fn column_name(self) -> String {
        let letter = |index: usize| char::from(b'A' + index as u8);
        let first = (self.column() / LETTERS).checked_sub(1).map(letter);
        first.into_iter().chain([letter(self.column() % LETTERS)]).collect()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Notation::A1.cell(*self))
    }
}

/// Reads a name in any [`Notation`], in either case.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let name = name.to_ascii_lowercase();
        let error = || ParseError::new("a cell is a column letter and a row number, such as C5");
        let (row, column) = by_numbers(&name).or_else(|| by_letters(&name)).ok_or_else(error)?;
        let from_zero = |position: usize| u8::try_from(position.checked_sub(1)?).ok();
        match (from_zero(row), from_zero(column)) {
            (Some(row), Some(column)) => Ok(Self { layer: 0, row, column }),
            _ => Err(error()),
        }
    }
}

/// The row and column of `r5c3`, from 1.
fn by_numbers(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    number(row).zip(number(column))
}

/// The row and column of `c5`, from 1.
fn by_letters(name: &str) -> Option<(usize, usize)> {
    let (letters, row) =
        name.split_at(name.bytes().take(2).take_while(u8::is_ascii_lowercase).count());
    let add = |sum, letter: u8| sum * LETTERS + usize::from(letter - b'a') + 1;
    Some((number(row)?, letters.bytes().fold(0, add)))
}

fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;

    #[test]
    fn every_name_reads_back() {
        for cell in Shape::of_size(49).unwrap().cells() {
            assert_eq!(cell.to_string().parse(), Ok(cell));
            for notation in Notation::ALL {
                assert_eq!(notation.cell(cell).parse(), Ok(cell));
            }
        }
    }

    #[test]
    fn other_text_is_refused() {
        for name in ["", "5", "c", "c0", "c+5", "5c", "zz1", "abc1", "c999", "é1", "r0c1", "r1c"] {
            assert!(name.parse::<Cell>().is_err(), "{name}");
        }
    }
}
