//! The formats that boards are written in.

use std::fmt;

use crate::grid::Shape;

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

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Grid, Self::Line, Self::Pretty, Self::Csv, Self::Jsonl, Self::Comma, Self::Link];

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
