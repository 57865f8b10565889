//! The live options of a 9x9 search.
//!
//! A set of cells is three integers, one for each band, whose low 27 bits run in reading order:
//!
//! ```text
//!    0  1  2 |  3  4  5 |  6  7  8
//!    9 10 11 | 12 13 14 | 15 16 17
//!   18 19 20 | 21 22 23 | 24 25 26
//! ```

use fearless_simd::{mask8x32, prelude::*, u8x32, u32x4};

use crate::{
    cover::lanes::unrolled,
    grid::{Puzzle, Shape},
};

/// The integers in a [`Node`].
pub(crate) const NODE_LEN: usize = 28;

/// Entry `3 * digit + band` holds the cells of that band that may take that digit, both from 0.
/// Their spare bits are zero. The last entry is the [`HINT`].
pub(crate) type Node = [u32; NODE_LEN];

/// The entry in which a sweep leaves the cell to branch on, and in the next byte perhaps a second. Each
/// is `16 * (row + 1) + column`, or 0 where no choice was made. The bits above hold [`PAIRED`].
pub(super) const HINT: usize = 27;

/// The bit of the [`HINT`] that a sweep sets in a node that stalls with two digits in every open
/// cell, and that the nodes below it may keep.
///
/// With no single left, each digit then has two places in each house that lacks it. So the digits
/// that any solution leaves out make a second one.
pub(super) const PAIRED: usize = 16;

/// The bit of the [`HINT`] from which a node on a stack may hold the positions of two guesses, in seven
/// bits each. It then stands for the solutions that break either.
pub(super) const UNSPLIT: usize = 17;

/// A set of cells.
pub(crate) type Cells = [u32; 3];

/// Every cell of a band.
pub(crate) const BAND: u32 = (1 << 27) - 1;
/// The top row of a band.
pub(crate) const ROW: u32 = 0o777;
/// The left column of a band.
pub(crate) const COLUMN: u32 = 0o001_001_001;
/// The left box of a band.
pub(crate) const BOX: u32 = 0o007_007_007;

/// Where the 32 values that hold each band start. The last are taken from further back, so that
/// they stay inside the board.
const WINDOWS: [usize; 3] = [0, 27, 49];

/// Writes the node of a board with these values.
#[inline(always)]
pub(crate) fn from_values<S: Simd>(simd: S, values: &[u8; 81], node: &mut Node) {
    let bands = u32x4::from_slice(simd, &[BAND, BAND, BAND, 0]);
    // For each bit of a value, the cells that lack it.
    let lacking = unrolled!(4, |bit| {
        let [a, b, c] = unrolled!(3, |band| {
            let values = u8x32::from_slice(simd, &values[WINDOWS[band]..][..32]);
            (values & (1 << bit)).simd_eq(0).to_bitmask() as u32 >> (27 * band - WINDOWS[band])
        });
        u32x4::from_slice(simd, &[a, b, c, 0])
    });
    let holes = lacking[0] & lacking[1] & lacking[2] & lacking[3];
    // Each store's last integer is overwritten by the next, and the last of all clears the hint.
    unrolled!(9, |digit| {
        let [a, b, c, d] = unrolled!(4, |bit| if (digit + 1) >> bit & 1 == 0 {
            lacking[bit]
        } else {
            !lacking[bit]
        });
        ((a & b & (c & d) | holes) & bands).store_slice(&mut node[3 * digit..][..4]);
    });
}

/// Writes the node of a 9x9 puzzle, pencil marks included.
#[inline(always)]
pub(crate) fn from_puzzle<S: Simd>(simd: S, puzzle: &Puzzle, node: &mut Node) {
    match puzzle.givens().as_classic() {
        Some(values) if !puzzle.has_marks() => from_values(simd, values, node),
        _ => *node = from_marks(puzzle),
    }
}

#[cold]
fn from_marks(puzzle: &Puzzle) -> Node {
    let mut node = [0; NODE_LEN];
    for (index, cell) in Shape::CLASSIC.cells().enumerate() {
        for digit in puzzle.allowed(cell) {
            node[3 * digit.index() + index / 27] |= 1 << (index % 27);
        }
    }
    node
}

/// Writes the node whose solutions agree with `solution` outside `holes`, except that they have
/// another digit in the cell that is this `bit` of this `band`.
#[inline(always)]
pub(crate) fn other_than<S: Simd>(
    simd: S,
    solution: &Node,
    holes: Cells,
    (band, bit): (usize, u32),
    digit: usize,
    node: &mut Node,
) {
    let [a, b, c] = unrolled!(3, |at| holes[at] | (u32::from(at == band) * bit));
    let holes = u32x4::from_slice(simd, &[a, b, c, 0]);
    // Each store's last integer is overwritten by the next, and the last of all clears the hint.
    unrolled!(9, |digit| (u32x4::from_slice(simd, &solution[3 * digit..][..4]) | holes)
        .store_slice(&mut node[3 * digit..][..4]));
    node[3 * digit + band] ^= bit;
}

/// These `values`, with 0 in the `holes`.
#[inline(always)]
pub(crate) fn without<S: Simd>(simd: S, values: &[u8; 81], holes: Cells) -> [u8; 81] {
    let mut left = [0; 81];
    unrolled!(3, |band| {
        let window = u8x32::from_slice(simd, &values[WINDOWS[band]..][..32]);
        in_window(simd, holes, band)
            .select(u8x32::splat(simd, 0), window)
            .store_slice(&mut left[WINDOWS[band]..][..32]);
    });
    left
}

/// Which values of a band's [window](WINDOWS) are among `cells`. Those past the band are not.
#[inline(always)]
fn in_window<S: Simd>(simd: S, cells: Cells, band: usize) -> mask8x32<S> {
    // The last window starts with five cells of the band before.
    mask8x32::from_bitmask(simd, [cells[0], cells[1], cells[2] << 5 | cells[1] >> 22][band].into())
}

/// The values of a node that has one digit left in each cell.
#[inline(always)]
pub(crate) fn to_values<S: Simd>(simd: S, node: &Node) -> [u8; 81] {
    /// For each cell, the byte of a [set](Cells) that has it, and then its bit there.
    static PLACES: [[u8; 96]; 2] = {
        let (mut places, mut cell) = ([[0; 96]; 2], 0);
        while cell < 81 {
            places[0][cell] = (cell / 27 * 4 + cell % 27 / 8) as u8;
            places[1][cell] = 1 << (cell % 27 % 8);
            cell += 1;
        }
        places
    };
    // For each bit of a value, the cells that have it.
    let having = unrolled!(4, |bit| {
        let mut cells = u32x4::splat(simd, 0);
        unrolled!(9, |digit| if (digit + 1) >> bit & 1 == 1 {
            cells |= u32x4::from_slice(simd, &node[3 * digit..][..4]);
        });
        cells.combine(cells).bitcast::<u8x32<S>>()
    });
    let mut values = [0; 96];
    unrolled!(3, |part| {
        let [bytes, bits] =
            unrolled!(2, |at| u8x32::from_slice(simd, &PLACES[at][32 * part..][..32]));
        let [a, b, c, d] = unrolled!(4, |bit| (having[bit].swizzle_dyn_within_blocks(bytes)
            & bits)
            .simd_eq(bits)
            .select(u8x32::splat(simd, 1 << bit), u8x32::splat(simd, 0)));
        (a | b | c | d).store_slice(&mut values[32 * part..][..32]);
    });
    *values.first_chunk().expect("96 is more than 81")
}
