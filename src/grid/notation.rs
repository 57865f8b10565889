//! The two ways to name cells.

use super::{Cell, named::named};

named! {
    /// How cells and columns are named. Whatever names one in words takes a notation, and displays in
    /// the default one.
    ///
    /// ```
    /// use sudoku_dlx::{Cell, grid::Notation};
    ///
    /// assert_eq!(Notation::A1.cell(Cell::new(4, 2)), "C5");
    /// assert_eq!(Notation::R1c1.cell(Cell::new(4, 2)), "r5c3");
    /// ```
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Notation: "notation" {
        /// A column letter and a row number, as in a spreadsheet: `C5`.
        #[default]
        A1 = "a1",
        /// A row number and a column number, as on the players' forums: `r5c3`.
        R1c1 = "r1c1",
    }
}

impl Notation {
    /// The name of `cell`.
    pub fn cell(self, cell: Cell) -> String {
        let (row, column) = (self.row(cell.row()), self.column(cell.column()));
        let place = match self {
            Self::A1 => column + &row,
            Self::R1c1 => row + &column,
        };
        if cell.is_on_board() { place } else { format!("extra cell {place}") }
    }

    /// The label beside the row at `index` in a diagram: `5` or `r5`.
    pub fn row(self, index: usize) -> String {
        match self {
            Self::A1 => format!("{}", index + 1),
            Self::R1c1 => format!("r{}", index + 1),
        }
    }

    /// The label above the column at `index` in a diagram: `C` or `c3`.
    pub fn column(self, index: usize) -> String {
        match self {
            Self::A1 => Cell::new(0, index).column_name(),
            Self::R1c1 => format!("c{}", index + 1),
        }
    }
}
