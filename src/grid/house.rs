//! Rows, columns and boxes.

use std::fmt;

use super::Cell;

/// A group of cells that must hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct House {
    kind: HouseKind,
    index: u8,
}

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row, counted from the top.
    Row,
    /// A column, counted from the left.
    Column,
    /// A box, counted in reading order.
    Box,
}

impl HouseKind {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];
}

impl House {
    /// The house of this kind at `index`, counted from 0.
    ///
    /// # Panics
    /// If the index is over 255.
    pub const fn new(kind: HouseKind, index: usize) -> Self {
        assert!(index <= u8::MAX as usize, "no board is that large");
        Self { kind, index: index as u8 }
    }

    /// Whether this is a row, a column or a box.
    pub const fn kind(self) -> HouseKind {
        self.kind
    }

    /// The position among the houses of its kind, from 0.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// Shows `row 3`, `column C` or `box 5`.
impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            HouseKind::Row => write!(f, "row {}", self.index() + 1),
            HouseKind::Column => write!(f, "column {}", Cell::new(0, self.index()).column_name()),
            HouseKind::Box => write!(f, "box {}", self.index() + 1),
        }
    }
}
