//! Stable sorts that share their code.
//!
//! The standard library compiles 4 to 17 KB for each type and comparison that it sorts by, which
//! came to a ninth of the site's download. Here a short slice is sorted by insertion, as it is there,
//! and all longer ones by one sort of their indices. A hot sort of long slices should not use this.

use std::{cmp::Ordering, collections::BTreeSet};

/// The longest slice that is sorted by insertion.
const SHORT: usize = 20;

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > SHORT {
        let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
        return swaps.into_iter().enumerate().for_each(|(at, other)| items.swap(at, other));
    }
    for mut at in 1..items.len() {
        while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}

/// The set of `items`. `collect` would sort them first, with a sort of its own.
pub fn set<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}

/// For each index in turn, the one to swap its item with.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| compare(a, b));
    for at in 0..len {
        // An earlier swap has moved the item on.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for (len, modulus) in (0..200_u64).flat_map(|len| [(len, 3), (len, 1000)]) {
            let key = |&at: &u64| (at + len).wrapping_mul(0x9e37_79b9_7f4a_7c15) / 7 % modulus;
            let (mut ours, mut expected) = (Vec::from_iter(0..len), Vec::from_iter(0..len));
            super::by_key(&mut ours, key);
            expected.sort_by_key(key);
            assert_eq!(ours, expected);
        }
    }
}
