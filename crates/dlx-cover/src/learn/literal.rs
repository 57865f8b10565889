//! Statements about one option, and what the search knows of them.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::OptionId;

/// "This option is chosen" or "this option is excluded".
///
/// ```text
///  31                      1   0
/// [          option         | excluded ]
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Literal(pub(super) u32);

impl Literal {
    #[inline]
    pub fn chosen(option: OptionId) -> Self {
        Self(option << 1)
    }

    #[inline]
    pub fn excluded(option: OptionId) -> Self {
        Self(option << 1 | 1)
    }

    pub(super) fn option(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// The status that makes this literal true.
    pub(super) fn status(self) -> Status {
        if self.0 & 1 == 0 { Status::Chosen } else { Status::Excluded }
    }

    /// Its option counted from 1, and negative if it is excluded.
    pub(crate) fn dimacs(self) -> i64 {
        (self.option() as i64 + 1) * if self.status() == Status::Chosen { 1 } else { -1 }
    }

    /// A position in tables that have an entry for each literal.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// What the search has decided about an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Chosen,
    Excluded,
    Open,
}
