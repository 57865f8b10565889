//! What to draw for a rule, as data that any renderer can follow.

use crate::grid::Cell;

/// One drawing on or beside the grid. None depends on colour. The walls of boxes and jigsaw regions
/// are no marks: see [`Rules::has_wall`](super::Rules::has_wall).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A tint on these cells.
    Shade(Vec<Cell>),
    /// A dashed outline, with any total in the corner of its first cell.
    Cage {
        /// The cells, in reading order.
        cells: Vec<Cell>,
        /// What they add up to.
        total: Option<u32>,
    },
    /// A dashed outline that has no total.
    TaggedCage {
        /// The cells, in reading order.
        cells: Vec<Cell>,
        /// What stands in the corner of the first: a letter, and perhaps a number, by which the rules
        /// in words name the cage.
        tag: String,
    },
    /// A dashed circle in each of these cells.
    Circles(Vec<Cell>),
    /// A grey circle in a cell whose digit is odd, or a grey square in one whose digit is even.
    Parity {
        /// The cell.
        cell: Cell,
        /// Whether it is the circle.
        is_odd: bool,
    },
    /// A thin line from the outer corner of one corner cell to that of the other.
    Diagonal([Cell; 2]),
    /// A thick line, with a bulb on its first cell.
    Thermo(Vec<Cell>),
    /// A circle or a pill, and an arrow that leaves it.
    Arrow {
        /// The cells of the circle or the pill.
        bulb: Vec<Cell>,
        /// The cells along the arrow, from the one after the bulb to the tip.
        line: Vec<Cell>,
    },
    /// A line through the cells' centres.
    Line {
        /// The cells, in order.
        cells: Vec<Cell>,
        /// What stands on the first and the last.
        ends: Ends,
        /// A letter, and perhaps a number, by which the rules in words name the line. May be empty.
        tag: String,
    },
    /// A sign on the edge between two cells.
    Edge([Cell; 2], Sign),
    /// A circle of digits on the corner that four cells share.
    Quad {
        /// The top left one of the four.
        corner: Cell,
        /// The digits, smallest first.
        digits: Vec<u32>,
    },
    /// A number outside the grid, one step back from `cell`.
    Outside {
        /// The first cell that it speaks of.
        cell: Cell,
        /// The step from the number to that cell, down and right. A diagonal one gets an arrow.
        step: (i8, i8),
        /// The number.
        value: u32,
        /// What is drawn around it.
        frame: Frame,
    },
}

/// What stands on both ends of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// Nothing.
    Plain,
    /// Circles.
    Circles,
    /// Diamonds.
    Diamonds,
}

/// A sign between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sign {
    /// A white dot, with any number in it.
    WhiteDot(Option<u32>),
    /// A black dot, with any number in it.
    BlackDot(Option<u32>),
    /// A letter.
    Letter(char),
    /// A `>` that opens towards the first cell.
    Greater,
}

/// What is drawn around a number outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// Nothing.
    Bare,
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// Nothing, but this sign stands before it.
    Tag(char),
}
