//! Which digits two cells may hold together.

use std::fmt;

use super::{
    MAX_SIZE,
    constraint::{Mask, digits, mask_of},
};
use crate::grid::Shape;

/// A relation between the digits of a first and a second cell. They count from 1, whatever a
/// player writes for them.
///
/// ```
/// use sudoku_dlx::rules::PairTable;
///
/// let triple = PairTable::new(9, |a, b| a == 3 * b || b == 3 * a);
/// assert!(triple.allows(2, 6) && !triple.allows(2, 4));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PairTable([Mask; MAX_SIZE]);

impl PairTable {
    /// The pairs of digits from 1 to `size`, and 16 at most, for which `allows` holds.
    pub fn new(size: usize, allows: impl Fn(u32, u32) -> bool) -> Self {
        Self::from_first(1, size, &allows)
    }

    /// The pairs of the [numbers](Shape::numbers) of `shape` for which `allows` holds.
    pub(crate) fn on(shape: Shape, allows: impl Fn(u32, u32) -> bool) -> Self {
        Self::from_first(*shape.numbers().start(), shape.size(), &allows)
    }

    fn from_first(first: u32, size: usize, allows: &dyn Fn(u32, u32) -> bool) -> Self {
        let allows = |a, b| allows(a - 1 + first, b - 1 + first);
        let size = size.min(MAX_SIZE);
        let row = |first| mask_of(size, |second| allows(first, second));
        Self(std::array::from_fn(|index| if index < size { row(index as u32 + 1) } else { 0 }))
    }

    /// Whether the first cell may hold `first` while the second holds `second`.
    pub fn allows(&self, first: u32, second: u32) -> bool {
        let row = self.0.get(first.wrapping_sub(1) as usize);
        row.is_some_and(|&row| digits(row).any(|digit| digit == second))
    }

    /// Does [`PairTable::allows`] for two [numbers](Shape::numbers) of `shape`.
    pub(crate) fn allows_on(&self, shape: Shape, first: u32, second: u32) -> bool {
        let shift = 1 - shape.numbers().start();
        self.allows(first + shift, second + shift)
    }

    /// The same relation, with the cells exchanged.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (index, &row) in self.0.iter().enumerate() {
            digits(row).for_each(|second| rows[second as usize - 1] |= 1 << index);
        }
        Self(rows)
    }

    /// The digits of the second cell that go with some digit in `first`.
    #[inline]
    pub(crate) fn partners(&self, first: Mask) -> Mask {
        digits(first).fold(0, |all, digit| all | self.0[digit as usize - 1])
    }

    /// Whether it allows just the pairs of different digits up to `size`.
    pub(crate) fn says_only_differ(&self, size: usize) -> bool {
        let all = ((1_u32 << size) - 1) as Mask;
        self.0[..size].iter().enumerate().all(|(index, &row)| row == all ^ 1 << index)
    }

    /// The digits that both cells may hold at once.
    pub(crate) fn repeats(&self) -> Mask {
        self.0.iter().enumerate().fold(0, |all, (index, row)| all | row & 1 << index)
    }
}

impl fmt::Debug for PairTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = (1..).zip(self.0).flat_map(|(a, row)| digits(row).map(move |b| (a, b)));
        f.debug_set().entries(pairs).finish()
    }
}
