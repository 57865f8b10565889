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

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        let last = shape.size() - 1;
        let column = |row| if *self == Self::Falling { row } else { last - row };
        (0..=last).map(|row| Cell::new(row, column(row))).collect()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.distinct(&self.cells(to.shape));
    }

    fn describe(&self, shape: Shape) -> Description {
        let cells = self.cells(shape);
        Description::new("it must hold each digit once")
            .drawn([Mark::Diagonal([cells[0], cells[cells.len() - 1]])])
            .legend("Each marked diagonal holds every digit once.")
    }
}
