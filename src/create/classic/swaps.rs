//! Whether two digits could swap places without a clue. That proves it needed, with no search.
//!
//! Take the cells that hold digit `a` or digit `b`, and link those that share a house. Swapping the
//! digits within one connected group gives another full grid, so every group needs a clue.
//!
//! Each row holds one cell of each digit, so a group is a set of rows. Columns and boxes each link
//! the rows by a permutation, which is a byte shuffle: one SIMD block tests one digit `b`.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::singles::Clues;
use crate::cover::lanes::unrolled;

/// Steps along each kind of link. A group that is still growing after them is hardly ever free of
/// clues, and is left to the search.
const STEPS: usize = 2;

/// A byte for each of nine houses, in a SIMD block for each digit. A spare block evens the count.
type Table = [[u8; 16]; 10];

/// Where each digit of a grid stands.
pub(super) struct Swaps {
    /// The column of its cell in each row, and the box.
    house_in_row: [Table; 2],
    /// The row of its cell in each column, and in each box.
    row_in_house: [Table; 2],
}

impl Swaps {
    pub const EMPTY: Self = {
        // The seven spare bytes of a block lead only to one another.
        let tables = [[[15; 16]; 10]; 2];
        Self { house_in_row: tables, row_in_house: tables }
    };

    #[inline(always)]
    pub fn begin(&mut self, values: &[u8; 81]) {
        for (row, values) in values.chunks_exact(9).enumerate() {
            unrolled!(9, |column| {
                let (digit, area) = (usize::from(values[column] - 1), row / 3 * 3 + column / 3);
                unrolled!(2, |kind| {
                    let house = [column, area][kind];
                    self.house_in_row[kind][digit][row] = house as u8;
                    self.row_in_house[kind][digit][house] = row as u8;
                });
            });
        }
    }

    /// Whether `digit` in the hole `cell` belongs to a group with no clue.
    #[inline(always)]
    pub fn is_possible<S: Simd>(&self, simd: S, cell: usize, digit: usize, clues: &Clues) -> bool {
        let twice = |block: &[u8; 16]| u8x32::block_splat(u8x16::from_slice(simd, block));
        let houses = unrolled!(2, |kind| twice(&self.house_in_row[kind][digit]));
        let start = twice(&ONLY[cell / 9]);
        let rows_with = clues.rows_with();
        let mut free_groups = 0;
        unrolled!(5, |pair| {
            let links = unrolled!(2, |kind| {
                let rows = &self.row_in_house[kind].as_flattened()[32 * pair..][..32];
                u8x32::from_slice(simd, rows).swizzle_dyn_within_blocks(houses[kind])
            });
            let mut group = start;
            for _ in 0..STEPS {
                group |= group.swizzle_dyn_within_blocks(links[0]);
                group |= group.swizzle_dyn_within_blocks(links[1]);
            }
            let beyond = group.swizzle_dyn_within_blocks(links[0])
                | group.swizzle_dyn_within_blocks(links[1]);
            let (rows, next_rows) = (top_bits(group), top_bits(beyond));
            unrolled!(2, |half| if let Some(&given) = rows_with.get(2 * pair + half) {
                let (rows, next_rows) =
                    ((rows >> (16 * half)) as u16, (next_rows >> (16 * half)) as u16);
                let is_free = (rows ^ next_rows | rows & (given | rows_with[digit])) == 0;
                free_groups |= u32::from(is_free) << (2 * pair + half);
            });
        });
        // A digit swapped with itself changes nothing.
        free_groups & !(1 << digit) != 0
    }
}

#[inline(always)]
fn top_bits<S: Simd>(bytes: u8x32<S>) -> u64 {
    bytes.cast_signed().simd_lt(0).to_bitmask()
}

/// Each row alone, as a group.
static ONLY: [[u8; 16]; 9] = {
    let mut groups = [[0; 16]; 9];
    let mut row = 0;
    while row < 9 {
        groups[row][row] = u8::MAX;
        row += 1;
    }
    groups
};
