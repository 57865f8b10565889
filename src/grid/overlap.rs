//! Boards of several 9x9 grids that share boxes, and the gaps between those grids.

use super::{Board, Cell, Shape};

/// The side of each grid.
pub(crate) const SIDE: usize = 9;
/// A large board with this many givens, and none above 9, is no such board by chance.
const TELLING_GIVENS: usize = 20;

/// One of the 9x9 grids of a board that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subgrid {
    /// What a player calls it, between "the" and "grid".
    pub name: &'static str,
    /// Its top left cell.
    pub corner: Cell,
}

/// In the reading order of their corners.
pub(crate) const SAMURAI: [Subgrid; 5] = [
    Subgrid { name: "top-left", corner: Cell::new(0, 0) },
    Subgrid { name: "top-right", corner: Cell::new(0, 12) },
    Subgrid { name: "centre", corner: Cell::new(6, 6) },
    Subgrid { name: "bottom-left", corner: Cell::new(12, 0) },
    Subgrid { name: "bottom-right", corner: Cell::new(12, 12) },
];

impl Subgrid {
    pub fn contains(self, cell: Cell) -> bool {
        cell.row().wrapping_sub(self.corner.row()) < SIDE
            && cell.column().wrapping_sub(self.corner.column()) < SIDE
    }

    /// Where a `cell` of a 9x9 lies on the whole board.
    pub fn place(self, cell: Cell) -> Cell {
        Cell::new(self.corner.row() + cell.row(), self.corner.column() + cell.column())
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Shape::CLASSIC.cells().map(move |cell| self.place(cell))
    }
}

impl Shape {
    /// The grids of a board that has several. Any other has none.
    #[inline]
    pub(crate) fn subgrids(self) -> &'static [Subgrid] {
        if self.has_gaps() { &SAMURAI } else { &[] }
    }

    /// Whether `cell` lies within the rows and columns but takes no digit, as between the grids of a
    /// [samurai](Shape::SAMURAI).
    #[inline]
    pub fn is_gap(self, cell: Cell) -> bool {
        self.has_gaps()
            && self.contains(cell)
            && !self.subgrids().iter().any(|it| it.contains(cell))
    }

    /// Whether `cell` lies on this board, and is no [gap](Shape::is_gap).
    pub fn is_live(self, cell: Cell) -> bool {
        self.contains(cell) && !self.is_gap(cell)
    }

    /// The cells that take a digit, in reading order.
    pub fn live_cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().filter(move |&cell| !self.is_gap(cell))
    }

    /// The number of cells that take a digit.
    #[inline]
    pub fn live_count(self) -> usize {
        if self.has_gaps() { 369 } else { self.cell_count() }
    }

    /// Whether a square of this `side` could be overlapping grids, if it has so many `givens` and
    /// none is above 9. A large board that lacks three of its digits has no single solution.
    pub(crate) fn may_overlap(side: usize, givens: usize) -> bool {
        side > SIDE && side.is_multiple_of(3) && givens >= TELLING_GIVENS
    }
}

impl Board {
    /// The 9x9 board that one of its grids is.
    pub(crate) fn subgrid(&self, grid: Subgrid) -> Self {
        let mut values = [0; SIDE * SIDE];
        for (value, cell) in values.iter_mut().zip(grid.cells()) {
            *value = self.values()[self.shape().index_of(cell)];
        }
        Self::classic(values)
    }

    /// Whether it is one large board whose cells alone would pass for overlapping grids.
    #[doc(hidden)]
    #[inline]
    pub fn looks_overlapped(&self) -> bool {
        let shape = self.shape();
        shape.is_regular()
            && shape.size() > SIDE
            && self.values().iter().all(|&value| usize::from(value) <= SIDE)
            && Shape::may_overlap(shape.size(), self.clue_count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_live_cells_are_as_many_as_stated() {
        for shape in [Shape::SAMURAI, Shape::CLASSIC] {
            assert_eq!(shape.live_cells().count(), shape.live_count());
        }
        assert!(Shape::SAMURAI.is_gap(Cell::new(5, 9)) && Shape::SAMURAI.is_live(Cell::new(6, 9)));
    }
}
