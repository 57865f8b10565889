//! The formats that boards are written in, and what each cannot hold.

use std::fmt;

use crate::{cover::End, grid::Shape};

/// A way to write boards. Every one reads back as the same puzzle, boxes included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of numbers separated by spaces, with `0` for a hole.
    Grid,
    /// One board a line: `1` to `9` and then `A` to `Z`, with `.` for a hole. Sizes up to 35.
    /// A variant is its [ISS string](super::Iss).
    Line,
    /// A box-drawing frame, for people.
    Pretty,
    /// A header, then one puzzle a row.
    Csv,
    /// One JSON object a line.
    Jsonl,
    /// Rows of numbers separated by commas, with nothing for a hole.
    Comma,
    /// One link a line, at which SudokuPad opens the puzzle. Sizes up to 16. It holds what is known
    /// [about](super::About) the puzzle, and its solution if it has just one. A solution by itself is
    /// written as a [line](Format::Line).
    Link,
}

/// The format cannot hold the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The board is too large for [`Format::Line`].
    #[error("the line format ends at size 35, so a {0} board needs the grid format")]
    Line(Shape),
    /// The puzzle is too large to have its pencil marks written, or is a samurai.
    #[error("pencil marks can be written for one grid of up to size 35, but this is a {}", .0.title())]
    Marks(Shape),
    /// The puzzle is a variant, and the format holds only digits.
    #[error("the {0} format would lose the puzzle's rules; line, pretty, csv and jsonl keep them")]
    Rules(Format),
    /// The puzzle's board is not regular, and would read back as another.
    #[error("the {0} format cannot hold a {board}; line, pretty, csv and jsonl can", board = .1.title())]
    Board(Format, Shape),
    /// The puzzle has a rule of this name, for which a link has no room.
    #[error("a link cannot hold this puzzle's {0}; line, pretty, csv and jsonl keep it")]
    Link(&'static str),
    /// The board is too large for [`Format::Link`].
    #[error("links end at size 16, so a {0} board needs another format")]
    LinkSize(Shape),
    /// A [`Format::Link`] would be too long to read back.
    #[error(
        "the link would unpack to more than 1,048,576 characters; shorten the text, or use another format"
    )]
    LinkLength,
    /// A limit of the writer's [solver](super::Writer::solver) ended the search for a link's solution.
    #[error("the search for the link's solution was cut short")]
    Unsolved(End),
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Grid, Self::Line, Self::Pretty, Self::Csv, Self::Jsonl, Self::Comma, Self::Link];

    /// A line where that can hold a board of this shape, and otherwise a grid.
    #[inline]
    pub fn plain(shape: Shape) -> Self {
        if Self::Line.fits(shape) { Self::Line } else { Self::Grid }
    }

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Line => "line",
            Self::Pretty => "pretty",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Comma => "comma",
            Self::Link => "link",
        }
    }

    /// Whether this is `csv` or `jsonl`, which have named fields.
    #[inline]
    pub const fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }

    /// The size of the largest board that can be written in this format.
    #[inline]
    pub const fn largest_size(self) -> usize {
        match self {
            // Nine figures and 26 letters.
            Self::Line => 35,
            Self::Link => crate::rules::MAX_SIZE,
            _ => Shape::MAX_SIZE,
        }
    }

    /// Whether boards of this shape can be written in this format.
    #[inline]
    pub fn fits(self, shape: Shape) -> bool {
        shape.size() <= self.largest_size()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
