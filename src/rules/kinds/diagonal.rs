//! The long diagonals.

use super::prelude::*;

/// A long diagonal, which holds each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Diagonal {
    /// From the top left to the bottom right.
    Falling,
    /// From the bottom left to the top right.
    Rising,
}

impl Kind for Diagonal {
    const NAME: &str = "diagonal";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        let last = shape.rows() - 1;
        let column = |row| if *self == Self::Falling { row } else { last - row };
        (0..=last).map(|row| Cell::new(row, column(row))).collect()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_square(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.distinct(&self.cells(to.shape));
    }

    fn describe(&self, shape: Shape) -> Description {
        let cells = self.cells(shape);
        Description::of_house([Phrase::Diagonal, Phrase::ShortDiagonal], cells.len(), shape)
            .drawn([Mark::Diagonal([cells[0], cells[cells.len() - 1]])])
    }
}
