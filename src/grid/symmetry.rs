//! Symmetries of a puzzle's pattern of clues.

use std::iter;

use super::{Cell, Shape, named::named};

named! {
    /// A movement of the board that takes every clue to a clue.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Symmetry: "symmetry" {
        /// Clues stand anywhere.
        #[default]
        None = "none",
        /// A half turn, as in most newspapers.
        Rotate180 = "rotate180",
        /// A quarter turn.
        Rotate90 = "rotate90",
        /// Left and right swapped.
        Mirror = "mirror",
        /// Top and bottom swapped.
        Flip = "flip",
        /// Reflection in the diagonal that starts at the top left.
        Diagonal = "diagonal",
    }
}

impl Symmetry {
    /// What a menu calls it.
    #[doc(hidden)]
    pub const fn title(self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Rotate180 => "Half turn",
            Self::Rotate90 => "Quarter turn",
            Self::Mirror => "Mirror",
            Self::Flip => "Flip",
            Self::Diagonal => "Diagonal",
        }
    }

    /// Whether the movement takes the board to itself. Some need a square.
    pub(crate) fn fits(self, shape: Shape) -> bool {
        shape.rows() == shape.columns() || !matches!(self, Self::Rotate90 | Self::Diagonal)
    }

    /// Where the movement takes `cell`, on a board that it [fits](Self::fits).
    pub(crate) fn image(self, shape: Shape, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (from_bottom, from_right) = (shape.rows() - 1 - row, shape.columns() - 1 - column);
        match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(from_bottom, from_right),
            Self::Rotate90 => Cell::new(column, from_bottom),
            Self::Mirror => Cell::new(row, from_right),
            Self::Flip => Cell::new(from_bottom, column),
            Self::Diagonal => Cell::new(column, row),
        }
    }

    /// `cell` and the cells that must be clues whenever it is one: one, two or four in all.
    pub(crate) fn orbit(self, shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        iter::successors(Some(cell), move |&last| {
            Some(self.image(shape, last)).filter(|&next| next != cell)
        })
    }

    /// Every orbit once, in the reading order of their first cells.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let leads = |&cell: &Cell| self.orbit(shape, cell).all(|other| cell <= other);
        shape.live_cells().filter(leads).map(|cell| self.orbit(shape, cell).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_partition_the_board() {
        for (&symmetry, orbit_count) in Symmetry::ALL.iter().zip([81, 41, 21, 45, 45, 45]) {
            let orbits = symmetry.orbits(Shape::CLASSIC);
            let mut cells = orbits.concat();
            cells.sort_unstable();
            assert_eq!(orbits.len(), orbit_count);
            assert!(cells.into_iter().eq(Shape::CLASSIC.cells()));
        }
    }
}
