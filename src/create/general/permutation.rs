//! Permutations that are computed from a number, with no table.

use crate::create::Random;

/// A random order of `0..len`.
#[derive(Clone, Debug)]
pub(super) struct Shuffle {
    len: u64,
    keys: [u64; 4],
}

impl Shuffle {
    /// The order that belongs to the run `seed`.
    pub fn new(len: u64, seed: u64) -> Self {
        let mut random = Random::new(seed, u64::MAX);
        Self { len, keys: std::array::from_fn(|_| random.bits()) }
    }

    /// The number at `position`, or `None` past the end.
    pub fn get(&self, position: u64) -> Option<u64> {
        let bits = self.len.next_power_of_two().ilog2();
        // Each step can be undone, so this permutes the numbers of that many bits. Repeating it
        // until the result is below `len` permutes those.
        let mix = |number: u64, key: &u64| {
            let number = number.wrapping_add(key >> 32).wrapping_mul(key | 1) % (1 << bits);
            number ^ number >> (bits / 2 + 1)
        };
        let next = |number: &u64| Some(self.keys.iter().fold(*number, mix));
        let start = Some(position).filter(|&position| position < self.len);
        std::iter::successors(start, next).skip(1).find(|&number| number < self.len)
    }
}

/// One of the orders of `items`. Its number is taken off `code`, as a digit in base `N` factorial.
pub(super) fn take_order<T, const N: usize>(mut items: [T; N], code: &mut usize) -> [T; N] {
    for last in 1..N {
        items.swap(last, *code % (last + 1));
        *code /= last + 1;
    }
    items
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_shuffle_has_each_number_once() {
        for len in [0, 1, 2, 3, 64, 65, 1000] {
            let shuffle = Shuffle::new(len, 7);
            let mut numbers: Vec<u64> = (0..).map_while(|position| shuffle.get(position)).collect();
            assert!(len < 64 || !numbers.is_sorted());
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..len));
        }
    }

    #[test]
    fn codes_name_distinct_orders() {
        let order = |mut code| take_order([1, 2, 3, 4], &mut code);
        assert_eq!((0..24).map(order).collect::<BTreeSet<_>>().len(), 24);
    }
}
