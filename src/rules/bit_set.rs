//! Sets of small numbers, as wide as a vector register.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

use super::constraint::Index;
use crate::bits::members_across;

/// A set of cells on a board of up to 16x16.
pub(crate) type CellSet = BitSet;

/// A set of numbers below [`BitSet::CAPACITY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(32))]
pub(crate) struct BitSet([u64; 4]);

impl BitSet {
    pub const CAPACITY: usize = 256;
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

impl BitAnd for BitSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for BitSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for BitSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for BitSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl Not for BitSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl FromIterator<Index> for BitSet {
    fn from_iter<I: IntoIterator<Item = Index>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl From<&[Index]> for BitSet {
    fn from(cells: &[Index]) -> Self {
        cells.iter().copied().collect()
    }
}
