//! Places outside the grid, from which a clue looks along a row or a column.

use super::prelude::*;

/// A place beside the grid, by the row or the column that it faces, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Edge {
    /// Left of this row.
    Left(usize),
    /// Right of this row.
    Right(usize),
    /// Above this column.
    Top(usize),
    /// Below this column.
    Bottom(usize),
}

/// Up to this size, a machine that reads a line can afford to remember which digits it has counted.
const MAX_SIZE_TO_REMEMBER: usize = 9;

impl Edge {
    /// The number of the row or the column, from 0.
    pub fn index(self) -> usize {
        let (Self::Left(index) | Self::Right(index) | Self::Top(index) | Self::Bottom(index)) =
            self;
        index
    }

    /// Whether it faces a row.
    pub fn is_row(self) -> bool {
        matches!(self, Self::Left(_) | Self::Right(_))
    }

    /// Whether it is on the right or below, so that it sees its line backwards.
    pub fn is_far(self) -> bool {
        matches!(self, Self::Right(_) | Self::Bottom(_))
    }

    /// The cells of its line, nearest first.
    pub(super) fn line(self, shape: Shape) -> Vec<Cell> {
        let index = self.index();
        let places = 0..if self.is_row() { shape.columns() } else { shape.rows() };
        let cell = |at| if self.is_row() { Cell::new(index, at) } else { Cell::new(at, index) };
        if self.is_far() { places.rev().map(cell).collect() } else { places.map(cell).collect() }
    }

    pub(super) fn normalise(self, shape: Shape) -> Result<(), Fault> {
        let (line, number) =
            (if self.is_row() { "row" } else { "column" }, self.index().saturating_add(1));
        ensure(
            self.index() < if self.is_row() { shape.rows() } else { shape.columns() },
            format_args!("names {line} {number}, which is off the {shape} board"),
        )
    }

    /// Where it looks from, as in "seen from the left".
    pub(super) fn side(self) -> Phrase {
        match self {
            Self::Left(_) => Phrase::SideLeft,
            Self::Right(_) => Phrase::SideRight,
            Self::Top(_) => Phrase::SideAbove,
            Self::Bottom(_) => Phrase::SideBelow,
        }
    }

    pub(super) fn mark(self, shape: Shape, value: u32, frame: Frame) -> Mark {
        let way = if self.is_far() { -1 } else { 1 };
        let step = if self.is_row() { (0, way) } else { (way, 0) };
        Mark::Outside { cell: self.line(shape)[0], step, value, frame }
    }
}

/// A running total of digits from one line, as a machine's state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RunningTotal {
    pub total: u32,
    used: u32,
}

/// Each half fits 16 bits, as no rule has the cells to make a larger total.
impl State for RunningTotal {
    const BITS: u32 = u32::BITS;

    fn pack(self) -> u128 {
        (self.total | self.used << 16).pack()
    }

    fn unpack(bits: u128) -> Self {
        Self { total: u32::unpack(bits) & 0xffff, used: u32::unpack(bits) >> 16 }
    }
}

impl RunningTotal {
    /// Counts `digit`, unless it is known to repeat or the total would pass `most`.
    pub fn add(self, digit: u32, most: u32, size: usize) -> Option<Self> {
        let bit = u32::from(size <= MAX_SIZE_TO_REMEMBER) << digit;
        let total = self.total + digit;
        (self.used & bit == 0 && total <= most).then_some(Self { total, used: self.used | bit })
    }
}
