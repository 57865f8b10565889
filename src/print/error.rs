//! Why a book or a picture does not fit.

use std::io;

use super::drawing::MM;

/// Why a book or a picture does not fit. Lengths are in points.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The margins and the gutter leave too little of the page.
    #[error(
        "the margins and gutter leave {:.0} by {:.0} mm of the page, and at least {:.0} mm each \
         way is needed",
        .width.max(0.0) / MM, .height.max(0.0) / MM, (.needed / MM).ceil()
    )]
    #[non_exhaustive]
    Margins {
        /// The width that is left.
        width: f32,
        /// The height that is left.
        height: f32,
        /// The least that each may be.
        needed: f32,
    },
    /// A title is too long to head a page or to open a chapter.
    #[error("the title {0:?} is too long for the page")]
    Title(String),
    /// A grid gets too little room.
    #[error(
        "{} {number} does not fit at {per_page} to a page: its grid would be {:.0} mm wide, and \
         needs {:.0} mm{}{}",
        if *.is_solution { "solution" } else { "puzzle" },
        (.width.max(0.0) / MM).floor(), (.needed / MM).ceil(), for_type(*.least_type), for_notes(*.notes, *.width)
    )]
    #[non_exhaustive]
    Grid {
        /// The number that the book gives the puzzle.
        number: u64,
        /// Whether it is the solution that does not fit.
        is_solution: bool,
        /// How many grids share its page.
        per_page: usize,
        /// The width that it would have.
        width: f32,
        /// The height of the text under it.
        notes: f32,
        /// The least width that it needs.
        needed: f32,
        /// The size of the smallest type that the book allows.
        least_type: f32,
    },
    /// A text has characters that the fonts cannot set.
    #[error("cannot print {what}: {cause}")]
    #[non_exhaustive]
    Characters {
        /// Which text, such as `this title`.
        what: String,
        /// The characters, and what is wrong with them.
        cause: String,
    },
    /// The symbols are too few or too many.
    #[error("there are {count} symbols, and the largest board that takes them has {digits} digits")]
    #[non_exhaustive]
    Symbols {
        /// How many there are.
        count: usize,
        /// How many are needed.
        digits: usize,
    },
    /// Symbols are given to a chapter that the book does not have.
    #[error("no chapter is called {0:?}")]
    Chapter(String),
    /// A picture is too narrow for its cells.
    #[error("the grid needs a width of {:.0} mm or more", .needed / MM)]
    #[non_exhaustive]
    Narrow {
        /// The least width.
        needed: f32,
    },
    /// A picture has too few or too many pixels.
    #[error("a side of the picture would be {0} pixels, and must be from 16 to 10000")]
    Pixels(u64),
}

fn for_type(size: f32) -> String {
    if size > 0.0 { format!(" for type of {size} points") } else { String::new() }
}

fn for_notes(height: f32, grid: f32) -> String {
    if height > grid {
        format!(", as the text under it takes {:.0} mm", height / MM)
    } else {
        String::new()
    }
}

impl From<LayoutError> for io::Error {
    fn from(error: LayoutError) -> Self {
        Self::new(io::ErrorKind::InvalidInput, error)
    }
}
