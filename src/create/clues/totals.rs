//! The sets of digits that a cage's total allows.

use std::sync::OnceLock;

use crate::{
    bits::members,
    rules::{
        MAX_SIZE,
        constraint::{Index, Mask, digit_sets},
    },
    solve::store::Filter,
};

/// The most cells in a cage.
pub(in crate::create) const MAX_CAGE_LEN: usize = 5;

/// What `digits` add up to.
fn total(digits: Mask) -> usize {
    members(digits).map(|digit| digit + 1).sum()
}

/// Every set of digits up to `size` that has as many as `digits`, and the same total.
pub(in crate::create) fn sets_like(size: usize, digits: Mask) -> &'static [Mask] {
    const TOTALS: usize = MAX_CAGE_LEN * MAX_SIZE;
    static BY_SIZE: [OnceLock<Vec<Vec<Mask>>>; MAX_SIZE + 1] = [const { OnceLock::new() }; _];
    let table = BY_SIZE[size].get_or_init(|| {
        let sets = |at: usize| digit_sets(size, at / TOTALS, (at % TOTALS) as i64);
        (0..(MAX_CAGE_LEN + 1) * TOTALS).map(sets).collect()
    });
    &table[digits.count_ones() as usize * TOTALS + total(digits)]
}

/// The filter of a cage on these `cells`, which hold different digits in `grid`.
pub(in crate::create) fn cage_filter(size: usize, cells: &[Index], grid: &[u8]) -> Filter {
    let digits = cells.iter().fold(0, |all, &cell| all | 1 << (grid[usize::from(cell)] - 1));
    Filter::Cage(cells.into(), sets_like(size, digits).into())
}
