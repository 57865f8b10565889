//! Digits and sets of them.

use std::{
    fmt,
    iter::Map,
    num::NonZeroU8,
    ops::{BitAnd, BitOr, Sub},
};

use super::Shape;
use crate::bits::{Members, members};

/// A number from 1 to 49 that a cell can hold. Where a board's numbers start at 0, a player writes
/// [one less](Shape::number_of).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, or `None` for 0 and for anything over 49.
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() as usize <= Shape::MAX_SIZE => Some(Self(value)),
            _ => None,
        }
    }

    /// The digit `index + 1`.
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Shape::MAX_SIZE);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The value, from 1.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The value less one.
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }

    /// The digit as one character, `1` to `9` and then `A` to `Z`. Digits over 35 have none.
    pub fn symbol(self) -> Option<char> {
        char::from_digit(self.get().into(), 36).map(|symbol| symbol.to_ascii_uppercase())
    }
}

/// Shows the value in decimal.
impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits, such as a cell's candidates.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u64);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: Self = Self(0);

    /// The set that holds digit `i + 1` where bit `i` is set.
    pub(crate) const fn from_bits(bits: u64) -> Self {
        debug_assert!(bits >> Shape::MAX_SIZE == 0);
        Self(bits)
    }

    /// The set as a word whose bit `i` stands for digit `i + 1`.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set of this digit alone.
    pub const fn only(digit: Digit) -> Self {
        Self(1 << digit.index())
    }

    /// Whether the set holds `digit`.
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 != 0
    }

    /// Adds `digit`.
    pub const fn insert(&mut self, digit: Digit) {
        self.0 |= Self::only(digit).0;
    }

    /// Takes `digit` out.
    pub const fn remove(&mut self, digit: Digit) {
        self.0 &= !Self::only(digit).0;
    }

    /// The number of digits.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set's digit, if it has exactly one.
    pub fn single(self) -> Option<Digit> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }

    /// The digits, smallest first.
    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        members(self.0).map(Digit::from_index)
    }
}

impl BitAnd for DigitSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for DigitSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for DigitSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().map(Self::only).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Map<Members<u64>, fn(usize) -> Digit>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}
