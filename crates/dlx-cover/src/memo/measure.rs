//! The questions that a [descent](super::descent) answers: how many, and how cheap.

use num_bigint::BigUint;

use crate::OptionId;

/// What is asked about the solutions that go on from a state.
pub trait Measure {
    /// The default stands for no solution.
    type Value: Clone + Default;

    /// The value of the last state, where nothing is left to choose.
    fn finished(&self) -> Self::Value;
    /// Adds to `total` a branch that takes `option` and is worth `below` from there.
    fn include(&self, total: &mut Self::Value, option: Option<OptionId>, below: &Self::Value);
    /// The memory that `value` owns.
    fn heap_bytes(value: &Self::Value) -> usize;
}

/// The number of solutions.
pub struct Number;

impl Measure for Number {
    type Value = BigUint;

    fn finished(&self) -> BigUint {
        1_u32.into()
    }

    fn include(&self, total: &mut BigUint, _: Option<OptionId>, below: &BigUint) {
        *total += below;
    }

    fn heap_bytes(value: &BigUint) -> usize {
        // An allocator takes a header, and rounds up.
        (value.bits() as usize / 8 + 16).next_multiple_of(16).max(32)
    }
}

/// The least cost of a solution, given that of each option.
pub struct LeastCost<'c>(pub &'c [u64]);

impl LeastCost<'_> {
    pub(super) fn cost(&self, option: Option<OptionId>) -> u128 {
        option.map_or(0, |option| self.0[option as usize].into())
    }
}

impl Measure for LeastCost<'_> {
    type Value = Option<u128>;

    fn finished(&self) -> Option<u128> {
        Some(0)
    }

    fn include(&self, least: &mut Option<u128>, option: Option<OptionId>, below: &Option<u128>) {
        *least = below.map(|below| below + self.cost(option)).into_iter().chain(*least).min();
    }

    fn heap_bytes(_: &Option<u128>) -> usize {
        0
    }
}
