//! A puzzle as an exact-cover problem in Knuth's DLX text format.

use std::fmt;

use crate::grid::{Cell, Digit, House, HouseKind, Puzzle};

/// Displays a puzzle's whole exact-cover matrix, with no line end after it.
///
/// The items are `r3c5` for a cell, and `r3d7`, `c5d7` and `b2d7` for a digit in a row, a column
/// and a box. There is an option for each digit that a cell itself allows, so the problem has the
/// same solutions as the puzzle.
///
/// ```
/// use sudoku_dlx::text::Dlx;
///
/// let text = Dlx(&"1..4..1..1..4..1".parse()?).to_string();
/// assert_eq!(text.lines().nth(2), Some("r1c1 r1d1 c1d1 b1d1"));
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dlx<'p>(pub &'p Puzzle);

impl fmt::Display for Dlx<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.0.shape();
        writeln!(f, "| {shape} Sudoku with {} clues", self.0.givens().clue_count())?;
        let in_houses = shape
            .houses()
            .flat_map(|house| shape.digits().iter().map(move |digit| digit_item(house, digit)));
        f.write_str(&shape.cells().map(cell_item).chain(in_houses).collect::<Vec<_>>().join(" "))?;
        for cell in shape.cells() {
            for digit in self.0.allowed(cell) {
                let in_houses = shape.houses_of(cell).map(|house| digit_item(house, digit));
                write!(f, "\n{} {}", cell_item(cell), in_houses.join(" "))?;
            }
        }
        Ok(())
    }
}

fn cell_item(cell: Cell) -> String {
    format!("r{}c{}", cell.row() + 1, cell.column() + 1)
}

fn digit_item(house: House, digit: Digit) -> String {
    let kind = match house.kind() {
        HouseKind::Row => 'r',
        HouseKind::Column => 'c',
        HouseKind::Box => 'b',
    };
    format!("{kind}{}d{digit}", house.index() + 1)
}
