//! Small sets as words: digits, places in a house, or lines.

pub(super) use crate::bits::members;

/// The set that holds `member` alone.
#[inline]
pub(super) const fn bit(member: usize) -> u64 {
    1 << member
}

/// The smallest member of a set that is not empty.
#[inline]
pub(super) const fn first(set: u64) -> usize {
    set.trailing_zeros() as usize
}

/// The number of members.
#[inline]
pub(super) const fn count(set: u64) -> usize {
    set.count_ones() as usize
}

/// The set without its smallest member.
#[inline]
pub(super) const fn rest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

/// The members from the `nth` smallest on, counted from 1.
#[inline]
fn from_nth(set: u64, nth: usize) -> u64 {
    (1..nth).fold(set, |set, _| rest(set))
}

/// Whether the set has exactly one member.
#[inline]
pub(super) const fn is_one(set: u64) -> bool {
    (set != 0) & (rest(set) == 0)
}

/// Whether the set has exactly two members.
#[inline]
pub(super) const fn is_two(set: u64) -> bool {
    is_one(rest(set))
}

/// The members of `set` that pass `test`.
#[inline]
pub(super) fn select(set: u64, test: impl Fn(usize) -> bool) -> u64 {
    members(set).fold(0, |kept, member| kept | u64::from(test(member)) << member)
}

/// A search for `size` sets that hold `size` members between them. Naked subsets, hidden subsets
/// and fish are all this search, over cells, digits and lines.
pub(super) struct Pigeonhole<F> {
    pub size: usize,
    /// The set that each index stands for.
    pub set_of: F,
}

impl<F: Fn(usize) -> u64> Pigeonhole<F> {
    /// Shows `visit` each choice of indices from `pool` with the union of their sets, until it
    /// returns something. Sets of one member are singles, and are left out.
    #[inline]
    pub fn find<T>(&self, pool: u64, visit: impl FnMut(u64, u64) -> Option<T>) -> Option<T> {
        let pool = select(pool, |index| match (self.size, (self.set_of)(index)) {
            (2, set) => is_two(set),
            (size, set) => (2..=size).contains(&count(set)),
        });
        self.complete(0, self.size, pool, visit)
    }

    /// Like [`Self::find`], when all but `wanted` sets are chosen already and hold `union`.
    #[inline]
    pub fn complete<T>(
        &self,
        union: u64,
        wanted: usize,
        pool: u64,
        mut visit: impl FnMut(u64, u64) -> Option<T>,
    ) -> Option<T> {
        if wanted > 0 && from_nth(pool, wanted) == 0 {
            return None;
        }
        self.extend(0, union, wanted, pool, &mut visit)
    }

    fn extend<T>(
        &self,
        chosen: u64,
        union: u64,
        wanted: usize,
        pool: u64,
        visit: &mut impl FnMut(u64, u64) -> Option<T>,
    ) -> Option<T> {
        if wanted == 0 {
            return if count(union) == self.size { visit(chosen, union) } else { None };
        }
        // The largest index is chosen first, so it must leave enough below it.
        for index in members(from_nth(pool, wanted)) {
            let union = union | (self.set_of)(index);
            let fits = |other| count(union | (self.set_of)(other)) <= self.size;
            let pool = if wanted > 1 { select(pool & (bit(index) - 1), fits) } else { 0 };
            if (wanted == 1 || from_nth(pool, wanted - 1) != 0)
                && let found @ Some(_) =
                    self.extend(chosen | bit(index), union, wanted - 1, pool, visit)
            {
                return found;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pigeonholes_are_those_that_trying_every_choice_finds() {
        let sets = [0b00011, 0b00110, 0b00101, 0b11000, 0b00011, 0b01001, 0b10000, 0b11111];
        let union = |chosen: u64| members(chosen).fold(0, |union, index| union | sets[index]);
        for size in 2..=4 {
            let mut found = Vec::new();
            Pigeonhole { size, set_of: |index: usize| sets[index] }.find(0xff, |chosen, _| {
                found.push(chosen);
                None::<()>
            });
            let expected = (0..=0xff).filter(|&chosen| {
                count(chosen) == size && count(union(chosen)) == size && chosen & bit(6) == 0
            });
            assert_eq!(found, expected.collect::<Vec<_>>());
            assert!(!found.is_empty());
        }
    }
}
