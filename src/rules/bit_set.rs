//! Sets of small numbers, held in place.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

use super::constraint::Index;
use crate::bits::members_across;

/// A set of cells on a board of up to 16x16.
pub(crate) type CellSet = BitSet;
/// A set of any of a puzzle's cells, on the board or off it.
pub(crate) type WideSet = Bits<{ super::layers::MAX_CELLS / 64 }>;
/// As wide as a vector register.
pub(crate) type BitSet = Bits<4>;

/// A set of numbers below [`Bits::CAPACITY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(32))]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Default for Bits<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; _]);
    pub const ALL: Self = Self([!0; _]);

    #[inline(always)]
    pub fn contains(&self, member: impl Into<usize>) -> bool {
        let member = member.into();
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, member: impl Into<usize>) {
        let member = member.into();
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: Index) {
        self.0[usize::from(member / 64)] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The members, smallest first.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Index> + Clone {
        members_across(self.0).map(|cell| cell as Index)
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl<const WORDS: usize> FromIterator<Index> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = Index>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const WORDS: usize> From<&[Index]> for Bits<WORDS> {
    fn from(cells: &[Index]) -> Self {
        cells.iter().copied().collect()
    }
}
