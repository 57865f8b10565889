//! The difficulty scale.

use std::fmt;

/// A difficulty on Sudoku Explainer's scale, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating(u8);

/// A named range of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    /// Below 1.5.
    Easy,
    /// 1.5 to 2.4.
    Medium,
    /// 2.5 to 4.9.
    Hard,
    /// 5.0 to 7.4.
    Expert,
    /// 7.5 and up.
    Extreme,
}

impl Rating {
    /// The rating `tenths / 10`.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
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

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
