//! The three rules on one node: each digit's three bands side by side in a SIMD block.
//!
//! ```text
//!   | band 0 | band 1 | band 2 | zero || band 0 | band 1 | band 2 | zero |
//!   |            digit d              ||           digit d + 1           |
//! ```
//!
//! Singles are found and applied by rows, where they are cheapest; pairing off then carries them
//! to boxes and columns.

use fearless_simd::{prelude::*, u8x16, u8x32, u32x4, u32x8};

use super::node::{BAND, COLUMN, Node, ROW};
use crate::cover::lanes::{State, compiled_for, unrolled};

/// The last cell of each row.
const ROW_ENDS: u32 = COLUMN << 8;
/// The first cell of each triad.
const TRIADS: u32 = 0o111_111_111;

/// Two digits to a vector. The ninth is paired with nothing.
type Digits<S> = [u32x8<S>; 5];

/// Propagates until nothing changes.
#[inline(never)]
pub(super) fn propagate_one<S: Simd>(simd: S, node: &mut Node) -> State {
    compiled_for!(simd, propagate(simd, node))
}

/// Every cell, in both halves.
#[inline(always)]
pub(crate) fn all_cells<S: Simd>(simd: S) -> u32x8<S> {
    u32x8::from_slice(simd, &[BAND, BAND, BAND, 0, BAND, BAND, BAND, 0])
}

#[inline(always)]
pub(crate) fn digits_of<S: Simd>(simd: S, node: &Node) -> Digits<S> {
    let zero = u32x4::splat(simd, 0);
    unrolled!(5, |pair| {
        let second =
            if pair < 4 { u32x4::from_slice(simd, &node[6 * pair + 3..][..4]) } else { zero };
        all_cells(simd) & u32x4::from_slice(simd, &node[6 * pair..][..4]).combine(second)
    })
}

#[inline(always)]
fn propagate<S: Simd>(simd: S, node: &mut Node) -> State {
    let (board, mut digits) = (all_cells(simd), digits_of(simd, node));
    loop {
        let before = digits;
        digits = unrolled!(5, |pair| pair_off_columns(pair_off_rows(digits[pair])));
        let singles =
            unrolled!(5, |pair| digits[pair] & !whole_rows(digits[pair] & (digits[pair] - COLUMN)));
        let ((is_filled, is_open), (is_claimed, is_disputed)) = (tally(&digits), tally(&singles));
        if is_any(board ^ is_filled | is_disputed) || lacks_a_digit(&digits) {
            return State::Dead;
        }
        if !is_any(is_open) && !is_any(digits_differ(&digits, &before)) {
            store(&digits, node);
            return State::Solved;
        }
        digits = unrolled!(5, |pair| place(
            digits[pair] & !is_claimed | singles[pair],
            digits[pair] & !is_open
        ));
        if !is_any(digits_differ(&digits, &before)) {
            store(&digits, node);
            return State::Stalled;
        }
    }
}

#[inline(always)]
fn pair_off_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let triads = (cells | cells >> 1 | cells >> 2) & TRIADS;
    let (one, other) = (next_box(triads), next_box(next_box(triads)));
    let kept = next_row(one & next_row(other) | next_row(one) & other);
    cells & ((kept << 3) - kept)
}

#[inline(always)]
fn pair_off_columns<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let one = next_column((cells | cells >> 9 | cells >> 18) & ROW);
    let other = next_column(one);
    let kept = next_band::<S, 1>(one) & next_band::<S, 2>(other)
        | next_band::<S, 2>(one) & next_band::<S, 1>(other);
    cells & (kept | kept << 9 | kept << 18)
}

/// Keeps only the first of `placed` in each row that has any. A second leaves its cell empty.
#[inline(always)]
fn place<S: Simd>(cells: u32x8<S>, placed: u32x8<S>) -> u32x8<S> {
    let rows = whole_rows(placed);
    // With a bit in every row, the subtraction borrows from none.
    let first = placed & !((placed | !rows) - COLUMN);
    cells & !rows | first
}

/// The rows that hold any of `cells`.
#[inline(always)]
fn whole_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let ends = (((cells & (BAND ^ ROW_ENDS)) + (BAND ^ ROW_ENDS)) | cells) & ROW_ENDS;
    (ends << 1) - (ends >> 8)
}

/// The rows, the columns and the boxes that hold any of `cells`.
#[inline(always)]
pub(crate) fn whole_houses<S: Simd>(cells: u32x8<S>) -> [u32x8<S>; 3] {
    let in_band = cells | next_row(cells) | next_row(next_row(cells));
    let columns = in_band | next_band::<S, 1>(in_band) | next_band::<S, 2>(in_band);
    let boxes = (in_band | in_band >> 1 | in_band >> 2) & TRIADS;
    [whole_rows(cells), columns, (boxes << 3) - boxes]
}

/// Moves each triad's neighbour in the next box into its place. The next three functions do the same
/// for rows, columns and bands.
#[inline(always)]
fn next_box<S: Simd>(triads: u32x8<S>) -> u32x8<S> {
    triads >> 3 & 0o011_011_011 | triads << 6 & 0o100_100_100
}

#[inline(always)]
fn next_row<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    (cells >> 9 | cells << 18) & BAND
}

#[inline(always)]
fn next_column<S: Simd>(columns: u32x8<S>) -> u32x8<S> {
    columns >> 1 & 0o333 | columns << 2 & 0o444
}

#[inline(always)]
fn next_band<S: Simd, const STEP: usize>(cells: u32x8<S>) -> u32x8<S> {
    let bytes = const {
        let mut bytes = [0; 16];
        let mut byte = 0;
        while byte < 16 {
            bytes[byte] = if byte < 12 { (byte + 4 * STEP) % 12 } else { byte } as u8;
            byte += 1;
        }
        bytes
    };
    cells.swizzle_dyn_within_blocks(u8x32::block_splat(u8x16::from_slice(cells.simd, &bytes)))
}

/// The cells that hold at least one digit and at least two, in both halves of a vector.
#[inline(always)]
fn tally<S: Simd>(digits: &Digits<S>) -> (u32x8<S>, u32x8<S>) {
    let (mut once, mut twice) = (digits[0] | digits[1], digits[0] & digits[1]);
    unrolled!(3, |rest| (once, twice) = (once | digits[2 + rest], twice | once & digits[2 + rest]));
    (once | swap_halves(once), twice | swap_halves(twice) | once & swap_halves(once))
}

#[inline(always)]
pub(crate) fn swap_halves<S: Simd>(vector: u32x8<S>) -> u32x8<S> {
    let (low, high) = vector.split();
    high.combine(low)
}

/// Whether some band has no place for some digit. Pairing off empties a band that lacks a digit in
/// any row, box or column.
#[inline(always)]
fn lacks_a_digit<S: Simd>(digits: &Digits<S>) -> bool {
    let ninth = digits[4].split().0;
    let least = digits[0].min(digits[1]).min(digits[2].min(digits[3])).min(ninth.combine(ninth));
    least.simd_eq(0).to_bitmask() & 0b0111_0111 != 0
}

#[inline(always)]
fn digits_differ<S: Simd>(ours: &Digits<S>, theirs: &Digits<S>) -> u32x8<S> {
    let [a, b, c, d, e] = unrolled!(5, |pair| ours[pair] ^ theirs[pair]);
    a | b | c | d | e
}

#[inline(always)]
pub(crate) fn is_any<S: Simd>(cells: u32x8<S>) -> bool {
    !cells.simd_eq(0).all_true()
}

/// Each digit's zero is overwritten by the next digit, and the last clears the node's hint.
#[inline(always)]
fn store<S: Simd>(digits: &Digits<S>, node: &mut Node) {
    unrolled!(9, |digit| {
        let (low, high) = digits[digit / 2].split();
        [low, high][digit % 2].store_slice(&mut node[3 * digit..][..4]);
    });
}
