//! Whether two digits could swap places without a clue. That proves it needed, with no search.
//!
//! Take the cells that hold digit `a` or digit `b`, and link those that share a house. Swapping the
//! digits within one connected group gives another full grid, so every group needs a clue.
//!
//! Each row holds one cell of each digit, so a group is a set of rows. Columns and boxes each link
//! the rows by a permutation, which is a byte shuffle: a few of those find the group.

use fearless_simd::{prelude::*, u8x16};

use super::singles::Clues;
use crate::cover::lanes::unrolled;

/// Steps along each kind of link. A group that is still growing after them is hardly ever free of
/// clues, and is left to the search.
const STEPS: usize = 2;

/// A byte for each of nine houses, in a SIMD block: by digit, then for columns and for boxes.
type Table = [[[u8; 16]; 2]; 9];

/// Where each digit of a grid stands.
#[repr(align(32))]
pub(super) struct Swaps {
    /// The column of its cell in each row, and the box.
    house_in_row: Table,
    /// The row of its cell in each column, and in each box.
    row_in_house: Table,
}

impl Swaps {
    pub const EMPTY: Self = {
        // The seven spare bytes of a block lead only to one another.
        let tables = [[[15; 16]; 2]; 9];
        Self { house_in_row: tables, row_in_house: tables }
    };

    #[inline(always)]
    pub fn begin(&mut self, values: &[u8; 81]) {
        for (row, values) in values.chunks_exact(9).enumerate() {
            unrolled!(9, |column| {
                let (digit, area) = (usize::from(values[column] - 1), row / 3 * 3 + column / 3);
                unrolled!(2, |kind| {
                    let house = [column, area][kind];
                    self.house_in_row[digit][kind][row] = house as u8;
                    self.row_in_house[digit][kind][house] = row as u8;
                });
            });
        }
    }

    /// Whether the clue `digit` in `cell` is the only clue of some group.
    #[inline(always)]
    pub fn is_possible<S: Simd>(&self, simd: S, cell: usize, digit: usize, clues: &Clues) -> bool {
        let block = |bytes: &[u8; 16]| u8x16::from_slice(simd, bytes);
        let houses = unrolled!(2, |kind| block(&self.house_in_row[digit][kind]));
        let rows_with_digit = clues.rows_with(digit) ^ 1 << (cell / 9);
        let (mut rivals, mut is_possible) = (clues.rival_digits(cell), false);
        while rivals != 0 {
            let rival = rivals.trailing_zeros() as usize;
            rivals &= rivals - 1;
            let links = unrolled!(2, |kind| block(&self.row_in_house[rival][kind])
                .swizzle_dyn_within_blocks(houses[kind]));
            let mut group = block(&ONLY[cell / 9]);
            for _ in 0..STEPS {
                group |= group.swizzle_dyn_within_blocks(links[0]);
                group |= group.swizzle_dyn_within_blocks(links[1]);
            }
            let next = group.swizzle_dyn_within_blocks(links[0])
                | group.swizzle_dyn_within_blocks(links[1]);
            let (rows, given) = (top_bits(group), rows_with_digit | clues.rows_with(rival));
            is_possible |= rows ^ top_bits(next) | rows & given == 0;
        }
        is_possible
    }
}

#[inline(always)]
fn top_bits<S: Simd>(bytes: u8x16<S>) -> u32 {
    bytes.cast_signed().simd_lt(0).to_bitmask() as u32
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
