//! Tables and bit tests that the parts of a dig share.

/// `by_cell!(f)` is `[f(0), f(1), ..., f(80)]`, for constants, where `array::from_fn` cannot run.
macro_rules! by_cell {
    ($entry:ident) => {{
        let mut table = [$entry(0); 81];
        let mut cell = 1;
        while cell < 81 {
            table[cell] = $entry(cell);
            cell += 1;
        }
        table
    }};
}

pub(super) use by_cell;

/// The top bit of each of the nine-bit `sets` that is empty. `starts` has the lowest bit of each. Any
/// of a set's other bits carries into the top one.
#[inline(always)]
pub(super) fn empty_sets(sets: u64, starts: u64) -> u64 {
    let others = 0xff * starts;
    !(((sets & others) + others) | sets) & starts << 8
}
