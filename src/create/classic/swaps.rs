//! Whether some cells could swap their digits without a clue. That proves it needed, with no search.
//!
//! Take the cells that hold digit `a` or digit `b`, and link those that share a house. Swapping the
//! digits within one connected group gives another full grid, so every group needs a clue. The same
//! goes for two rows of a band, or two columns of a stack: link the cells that face each other and
//! those that hold one digit, and swap those that face each other.
//!
//! A group has two cells at each of some of nine *positions*: rows for two digits, and places along
//! them for two lines. Links permute the positions, which is a byte shuffle, and a few of those
//! label each position with the least of its group.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::{
    clues::{Clue, Clues, EACH},
    tables::empty_sets,
};
use crate::{
    cover::lanes::unrolled,
    solve::classic::node::{BAND, ROW},
};

/// A byte for each position. The last seven fill a SIMD block, and no position leads to them.
type Block = [u8; 16];

/// Each position as a group by itself.
const ALONE: Block = [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0];

/// The steps along each kind of link after which the groups of two digits are most often whole.
const USUAL_STEPS: usize = 3;

/// The labels of all the groups of a grid.
pub(super) struct Labels {
    /// By both digits. A digit and itself make one group, which proves nothing.
    of_digits: [[Block; 9]; 9],
    /// For each row and the [`next`], and then for those columns. One block more lets four be loaded.
    of_lines: [[Block; 10]; 2],
}

/// The groups that one clue is in.
#[derive(Clone, Copy)]
pub(super) struct Swaps {
    /// For each of the first eight digits, a set of rows, as in [`Clues::rows_with`].
    rows: [u64; 2],
    /// Seven sets of nine bits: for each row of its band and the [`next`], a set of columns; the same
    /// on the transpose; and the rows for the ninth digit. The clue is not in the group of the
    /// two other lines, but that is never without one.
    rest: u64,
}

/// The lowest bit of each set in [`Swaps::rest`].
const EACH_OF_REST: u64 = 0o001_001_001_001_001_001_001;
/// Its sets for the last line of a band, and of a stack.
const LAST_LINES: u64 = 0o777_000_000_777_000_000;

/// The line after this one, in a circle of three.
#[inline(always)]
const fn next(line: usize) -> usize {
    [1, 2, 0, 4, 5, 3, 7, 8, 6][line]
}

impl Labels {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, values: &[u8; 81]) -> Self {
        // By value: the column of its cell in each row, and the box; and the inverses of those.
        let [mut house_in_row, mut row_in_house] = [[[[0; 16]; 16]; 2]; 2];
        // For each row and each column: its values, and the position of each value.
        let [mut value_at, mut position_of] = [[[[0; 16]; 2]; 9]; 2];
        for (row, values) in values.as_chunks::<9>().0.iter().enumerate() {
            value_at[row][0][..9].copy_from_slice(values);
            unrolled!(9, |column| {
                let (value, area) = (usize::from(values[column] % 16), row / 3 * 3 + column / 3);
                unrolled!(2, |kind| {
                    let house = [column, area][kind];
                    house_in_row[kind][value][row] = house as u8;
                    row_in_house[kind][value][house] = row as u8;
                });
                value_at[column][1][row] = values[column];
                position_of[row][0][value] = column as u8;
                position_of[column][1][value] = row as u8;
            });
        }
        let mut labels = Self { of_digits: [[[0; _]; _]; _], of_lines: [[[0; _]; _]; _] };
        for line in 0..9 {
            let both = |blocks: &[Block; 2]| u8x32::from_slice(simd, blocks.as_flattened());
            let mut link =
                both(&position_of[next(line)]).swizzle_dyn_within_blocks(both(&value_at[line]));
            let mut least = u8x32::block_splat(u8x16::from_slice(simd, &ALONE));
            // Each step goes twice as far as the last.
            unrolled!(4, |_step| {
                least = least.min(least.swizzle_dyn_within_blocks(link));
                link = link.swizzle_dyn_within_blocks(link);
            });
            let (rows, columns) = least.split();
            unrolled!(2, |side| [rows, columns][side]
                .store_slice(&mut labels.of_lines[side][line]));
        }
        for digit in 0..9 {
            // With the four that follow it in a circle, each pair of digits comes up once.
            let rivals = unrolled!(4, |step| (digit + 1 + step) % 9);
            let links = unrolled!(2, |kind| {
                let [a, b, c, d] =
                    unrolled!(4, |at| u8x16::from_slice(simd, &row_in_house[kind][rivals[at] + 1]));
                let houses = u8x16::from_slice(simd, &house_in_row[kind][digit + 1]);
                a.combine(b)
                    .combine(c.combine(d))
                    .swizzle_dyn_within_blocks(u8x64::block_splat(houses))
            });
            let (low, high) = least_linked(links).split();
            let ((a, b), (c, d)) = (low.split(), high.split());
            unrolled!(4, |at| {
                [a, b, c, d][at].store_slice(&mut labels.of_digits[digit][rivals[at]]);
                [a, b, c, d][at].store_slice(&mut labels.of_digits[rivals[at]][digit]);
            });
        }
        labels
    }

    /// The groups of the clue `digit` in `cell`.
    #[inline(always)]
    pub fn swaps<S: Simd>(&self, simd: S, cell: usize, digit: usize) -> Swaps {
        let (row, column, of_digits) = (cell / 9, cell % 9, &self.of_digits[digit]);
        let [low, high] = unrolled!(2, |half| groups(simd, &of_digits[4 * half..][..4], row));
        let [across, down] = unrolled!(2, |side| {
            let (line, position) = [(row, column), (column, row)][side];
            let sets = groups(simd, &self.of_lines[side][line / 3 * 3..][..4], position);
            let [a, b, c] = unrolled!(3, |at| sets >> (7 * at) & u64::from(ROW) << (9 * at));
            a | b | c
        });
        let ninth = u64::from(group(simd, &of_digits[8], row));
        Swaps { rows: [low, high], rest: across | down << 27 | ninth << 54 }
    }
}

impl Swaps {
    /// Whether `clue`, whose groups these are, is the only one of `clues` in any. Branch-free, since the
    /// result cannot be predicted.
    #[inline(always)]
    pub fn need(&self, clue: &Clue, clues: &Clues) -> bool {
        let own = clues.rows_with[usize::from(clue.digit / 4)] >> (clue.digit % 4 * 16);
        let own = own & u64::from(ROW) ^ 1 << clue.row;
        let [a, b] = unrolled!(2, |at| empty_sets(
            self.rows[at] & (clues.rows_with[at] | (own * EACH)),
            EACH
        ));
        let [across, down] = unrolled!(2, |side| {
            let (band, bit) = clue.place(side);
            u64::from(BAND ^ bit ^ clues.holes[side][band])
        });
        let lines = across | down << 27;
        let in_pairs = lines | lines >> 9 & !LAST_LINES | lines << 18 & LAST_LINES;
        (a | b)
            + empty_sets(self.rest & (in_pairs | (clues.rows_with[2] | own) << 54), EACH_OF_REST)
            != 0
    }
}

/// For each position of each block, the least that the `links` lead to.
#[inline(always)]
fn least_linked<S: Simd>(links: [u8x64<S>; 2]) -> u8x64<S> {
    let mut least = u8x64::block_splat(u8x16::from_slice(links[0].simd, &ALONE));
    let far = links[0].swizzle_dyn_within_blocks(links[0]);
    for step in 1.. {
        let before = least;
        unrolled!(3, |at| least =
            least.min(least.swizzle_dyn_within_blocks([links[0], far, links[1]][at])));
        if step > USUAL_STEPS && least.simd_eq(before).all_true() {
            break;
        }
    }
    least
}

/// Does [`group`] for four blocks, and gives each sixteen bits. Those above the ninth mean nothing.
#[inline(always)]
fn groups<S: Simd>(simd: S, blocks: &[Block], position: usize) -> u64 {
    let labels = u8x64::from_slice(simd, blocks.as_flattened());
    labels
        .simd_eq(labels.swizzle_dyn_within_blocks(u8x64::splat(simd, position as u8)))
        .to_bitmask()
}

/// The positions that have the label of `position`.
#[inline(always)]
fn group<S: Simd>(simd: S, labels: &Block, position: usize) -> u32 {
    u8x16::from_slice(simd, labels).simd_eq(labels[position]).to_bitmask() as u32 & ROW
}
