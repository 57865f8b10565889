//! Paper sizes.

use std::str::FromStr;

use super::{
    Length,
    drawing::{MM, Rect},
    length,
};
use crate::grid::ParseError;

/// A size of paper. It parses from its name, or from a trim size such as `6x9in` or `148x210mm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 14 inches.
    Legal,
    /// The size that the pages of a bound book are cut to.
    Trim {
        /// Across a page.
        width: Length,
        /// Along the spine.
        height: Length,
    },
}

impl Paper {
    pub(super) fn sheet(self) -> Rect {
        let (width, height) = match self {
            Self::A4 => (210.0 * MM, 297.0 * MM),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (148.0 * MM, 210.0 * MM),
            Self::Legal => (612.0, 1008.0),
            Self::Trim { width, height } => (width.points(), height.points()),
        };
        Rect { left: 0.0, top: 0.0, width, height }
    }
}

impl FromStr for Paper {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let named =
            [("a4", Self::A4), ("letter", Self::Letter), ("a5", Self::A5), ("legal", Self::Legal)];
        if let Some((_, paper)) = named.into_iter().find(|it| it.0.eq_ignore_ascii_case(text)) {
            return Ok(paper);
        }
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            // The width need not repeat the height's unit.
            let unit = height.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
            let has_unit = width.trim_end().ends_with(char::is_alphabetic);
            let width = format!("{width}{}", if has_unit { "" } else { unit });
            length::micrometres(&width).zip(length::micrometres(height))
        });
        let expected = "expected a4, a5, letter, legal, or a trim size such as 6x9in or 148x210mm";
        let (width, height) = sides.ok_or_else(|| ParseError::new(expected))?;
        Ok(Self::Trim { width: Length::of(width)?, height: Length::of(height)? })
    }
}
