//! Why text does not name a value, and why values do not make a puzzle.

use std::fmt::Display;

use super::{Cell, Shape, shape::nearest_sizes};

/// The text is not a cell, a level, a length or whatever else was asked for. It displays what is
/// expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    #[doc(hidden)]
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

/// Why there is no such shape, board or set of rules. Rules that merely cannot be kept are no error:
/// they have no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The size is prime or out of range.
    #[error("no Sudoku has size {0}: sizes run from 4 to 49 and must split into boxes; {nearest}", nearest = nearest_sizes(*.0))]
    Size(usize),
    /// A side of the box is under 2, or the box holds too many cells.
    #[error(
        "no Sudoku has {0}x{1} boxes: each side must be at least 2, and a box holds at most 49 cells"
    )]
    Boxes(usize, usize),
    /// No board has these rows, columns, digits and regions, for this reason.
    #[error("there is no such board: {0}")]
    Outline(&'static str),
    /// A board has too many or too few values.
    #[error("{found} cells, a {shape} puzzle needs {}", shape.cell_count())]
    CellCount {
        /// The shape that was asked for.
        shape: Shape,
        /// The number of values given.
        found: usize,
    },
    /// A value is larger than the board's size.
    #[error("{value} in {cell} is outside 1 to {}", shape.size())]
    Value {
        /// The shape that was asked for.
        shape: Shape,
        /// Where the value stands.
        cell: Cell,
        /// The value.
        value: u8,
    },
    /// A board has a digit in a [gap](Shape::is_gap).
    #[error("{0} lies outside the grids, so it takes no digit")]
    Gap(Cell),
    /// A [samurai](Shape::SAMURAI) was to have a rule of this name.
    #[error("a samurai takes no further rules, so it can have no {0}")]
    SamuraiRule(&'static str),
    /// The board is not of a size that has a canonical form here.
    #[error("only 4x4, 6x6 and 9x9 boards have a canonical form, and this one is {0}")]
    NoCanonicalForm(Shape),
    /// The board is larger than 16x16, and has a variant's rules.
    #[error("variants run at sizes 4 to 16, but the board is {0}")]
    VariantSize(Shape),
    /// There are more rules than this limit.
    #[error("too many rules: the limit is {0}")]
    TooManyRules(usize),
    /// The rules would take more memory than any real puzzle does.
    #[error("the rules are too large: together they pass the limit on what they may compile to")]
    RulesTooLarge,
    /// A rule is malformed, or does not suit the board.
    #[error("the {rule} {fault}")]
    MalformedRule {
        /// The rule's [name](crate::rules::Rule::name).
        rule: &'static str,
        /// What is wrong with it.
        fault: String,
    },
    /// The rules were to be written as exact cover, and would take more entries than this.
    #[error("these rules make an exact-cover matrix of more than {0} entries, which is the limit")]
    MatrixTooLarge(usize),
}
