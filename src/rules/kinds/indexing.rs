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
    const NEEDS_LINES: bool = true;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        vec![self.cell]
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure(self.cell.is_on_board(), "must be on the board")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let edge = match self.axis {
            Axis::Row => Edge::Top(self.cell.column()),
            Axis::Column => Edge::Left(self.cell.row()),
        };
        point_at(to, self.cell, &edge.line(to.shape), self.place());
    }

    fn describe(&self, _: Shape) -> Description {
        let demand = match self.axis {
            Axis::Row => Phrase::RowIndexingListed,
            Axis::Column => Phrase::ColumnIndexingListed,
        };
        Description::new(demand.with(self.place())).drawn([Mark::Shade(vec![self.cell])])
    }
}

/// The first digit seen from an edge tells in which cell of its line another digit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NumberedRoom {
    /// Where the clue stands.
    pub edge: Edge,
    /// That other digit.
    pub digit: u32,
}

impl Kind for NumberedRoom {
    const NAME: &str = "numbered room";
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let line = self.cells(to.shape);
        to.allow(line[0], |first| (first == 1) == (first == self.digit));
        point_at(to, line[0], &line, self.digit);
    }

    fn describe(&self, shape: Shape) -> Description {
        let (side, digit) = (self.edge.side(), self.digit);
        Description::new(Phrase::NumberedRoomListed.with(side).with(digit))
            .drawn([self.edge.mark(shape, digit, Frame::Tag('N'))])
            .legend(Phrase::NumberedRoom)
    }
}

/// The digit of `pointer` is the place, from 1, at which `digit` stands in a row or a column.
fn point_at(to: &mut Compiler<'_>, pointer: Cell, line: &[Cell], digit: u32) {
    let places = 1..=line.len() as u32;
    if to.shape.numbers() != places {
        to.allow(pointer, |place| places.contains(&place));
    }
    for (&target, place) in line.iter().zip(places) {
        // The line holds that digit once at most, so where it stands also settles the pointer.
        to.pairs([[pointer, target]], |a, b| (a == place) == (b == digit));
    }
}

/// The first of these cells has the digit of one of those from the third on. The second tells of which.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueIndexing(pub Vec<Cell>);

impl Kind for ValueIndexing {
    const NAME: &str = "slingshot";
    const FEWEST_CELLS: usize = 3;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        // The state is the first digit, and how many cells on it comes again.
        let step = |(wanted, left): (u32, u32), position, digit: u32| match (position, left) {
            (0, _) => Some((digit, 0)),
            (1, _) => (digit > 0).then_some((wanted, digit)),
            (_, 0) => Some((0, 0)),
            (_, 1) => (digit == wanted).then_some((0, 0)),
            _ => Some((wanted, left - 1)),
        };
        to.machine(&self.0, (0, 0), step, |(_, left)| left == 0);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::ValueIndexingListed)
    }
}
