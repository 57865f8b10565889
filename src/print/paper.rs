//! Paper sizes, and how many puzzles share a page.

use super::drawing::{MM, Rect};

/// A size of paper, held upright.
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
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter, Self::A5];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
            Self::A5 => "a5",
        }
    }

    pub(super) fn sheet(self) -> Rect {
        let (width, height) = match self {
            Self::A4 => (210.0 * MM, 297.0 * MM),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (148.0 * MM, 210.0 * MM),
        };
        Rect { left: 0.0, top: 0.0, width, height }
    }
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PerPage {
    /// One, as wide as the page.
    One,
    /// One above the other.
    Two,
    /// Two rows of two.
    Four,
    /// Three rows of two.
    Six,
}

impl PerPage {
    /// Every choice, fewest first.
    pub const ALL: &[Self] = &[Self::One, Self::Two, Self::Four, Self::Six];

    /// The number, as the command line takes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::One => "1",
            Self::Two => "2",
            Self::Four => "4",
            Self::Six => "6",
        }
    }
}
