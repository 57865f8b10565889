//! The difficulty scale.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use crate::grid::{ParseError, named::named};

/// No chain rates higher, in tenths, however long it is.
pub(super) const HIGHEST: u8 = 120;

/// A difficulty on Sudoku Explainer's scale, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating(u8);

named! {
    /// A named range of ratings.
    #[derive(PartialOrd, Ord)]
    pub enum Level: "level" {
        /// Below 1.5.
        Easy = "easy",
        /// 1.5 to 2.4.
        Medium = "medium",
        /// 2.5 to 4.9.
        Hard = "hard",
        /// 5.0 to 7.4.
        Expert = "expert",
        /// 7.5 and up.
        Extreme = "extreme",
    }
}

const BEYOND_NAME: &str = "9.5+";

impl Rating {
    /// The rating of a board that is full already.
    pub const ZERO: Self = Self(0);
    /// The rating of a puzzle that needs nested chains, unless they are searched for and solve it. It
    /// shows as `9.5+`, and is above all others.
    pub const BEYOND: Self = Self(u8::MAX);

    /// The rating `tenths / 10`.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating times ten; 255 for [`Rating::BEYOND`].
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// Whether it is [`Rating::BEYOND`], whose number is only a lower bound.
    pub fn is_floor(self) -> bool {
        self == Self::BEYOND
    }

    /// This rating raised by some tenths.
    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0.saturating_add(tenths as u8))
    }

    /// The level that this rating falls in.
    pub const fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            50..75 => Level::Expert,
            75.. => Level::Extreme,
        }
    }
}

/// The rating as a number, which has no room for the `+` of `9.5+`.
impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        if rating.is_floor() { 9.5 } else { Self::from(rating.0) / 10.0 }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BEYOND => f.write_str(BEYOND_NAME),
            Self(tenths) => write!(f, "{}.{}", tenths / 10, tenths % 10),
        }
    }
}

impl FromStr for Rating {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text == BEYOND_NAME {
            return Ok(Self::BEYOND);
        }
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let is_number = whole.starts_with(|c: char| c.is_ascii_digit()) && tenth.len() == 1;
        let tenths = format!("{whole}{tenth}").parse().ok();
        tenths.filter(|&tenths| is_number && tenths <= HIGHEST).map(Self).ok_or_else(|| {
            ParseError::new(
                "a rating is a number up to 12 with at most one decimal, such as 4.2, or 9.5+",
            )
        })
    }
}

impl Level {
    /// The ratings that fall in this level.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = match self {
            Self::Easy => (0, 14),
            Self::Medium => (15, 24),
            Self::Hard => (25, 49),
            Self::Expert => (50, 74),
            Self::Extreme => (75, u8::MAX),
        };
        Rating(lowest)..=Rating(highest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_read_back_and_lie_in_their_level() {
        for rating in (0..=HIGHEST).map(Rating).chain([Rating::BEYOND]) {
            assert_eq!(rating.to_string().parse(), Ok(rating));
            for &level in Level::ALL {
                assert_eq!(level.ratings().contains(&rating), level == rating.level());
            }
        }
        assert_eq!("7".parse(), Ok(Rating(70)));
        assert_eq!("Hard".parse(), Ok(Level::Hard));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", ".", ".5", "4.", "4.25", "+4", "-1", "4.x", "12.1", "99", "9.6+", "é"] {
            let error = text.parse::<Rating>().unwrap_err();
            assert!(error.to_string().starts_with("a rating is"), "{text}");
        }
    }
}
