//! Digits that point at a place in their line.

use super::prelude::*;

/// The digit in a cell tells where, in its row or its column, the number of its own place stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Indexing {
    /// Whether the digit names a row or a column.
    pub axis: Axis,
    /// The cell.
    pub cell: Cell,
}

/// What the digit of an [`Indexing`] cell names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Axis {
    /// A `v` in row `r` puts `r` in row `v` of its column.
    Row,
    /// A `v` in column `c` puts `c` in column `v` of its row.
    Column,
}

impl Indexing {
    /// The number of the cell's own row or column, from 1.
    fn place(self) -> u32 {
        1 + if self.axis == Axis::Row { self.cell.row() } else { self.cell.column() } as u32
    }
}

impl Kind for Indexing {
    const NAME: &str = "indexing cell";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        vec![self.cell]
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        for at in 0..to.size() {
            let target = match self.axis {
                Axis::Row => Cell::new(at, self.cell.column()),
                Axis::Column => Cell::new(self.cell.row(), at),
            };
            // The line holds that number once, so where it stands also settles the digit.
            to.pairs([[self.cell, target]], |a, b| (a == at as u32 + 1) == (b == self.place()));
        }
    }

    fn describe(&self, _: Shape) -> Description {
        let (named, line) =
            if self.axis == Axis::Row { ("row", "column") } else { ("column", "row") };
        let target = format!("the {named} where {} stands in its {line}", self.place());
        Description::new(format!("its digit must be the number of {target}"))
            .drawn([Mark::Shade(vec![self.cell])])
    }
}
