//! Where to guess.

use fearless_simd::{prelude::*, u32x4, u32x8};

use super::node::{BOX, COLUMN, HINT, NODE_LEN, Node, ROW};
use crate::{bits::members, cover::lanes::unrolled};

/// Splits a node that has an open cell. `now` keeps one digit in the chosen cell, and `later`
/// becomes the node with the others.
#[inline(always)]
pub(crate) fn branch<S: Simd>(simd: S, now: &mut Node, later: &mut Node) {
    let position = match now[HINT] as u8 {
        0 => choose(simd, now),
        hint => usize::from(HINTED[usize::from(hint)]),
    };
    let (band, bit) = (position / 32, 1 << (position % 32));
    // Copying the node also finds the entries that have the cell. The last two parts overlap.
    let [a, b, c, d] = unrolled!(4, |part| {
        let start = [0, 8, 16, NODE_LEN - 8][part];
        let entries = u32x8::from_slice(simd, &now[start..][..8]);
        entries.store_slice(&mut later[start..][..8]);
        (entries << (31 - position as u32 % 32)).cast_signed().simd_lt(0).to_bitmask() << start
    });
    let entries = (a | b | c | d) & FIRST_BAND << band;
    let first = entries.trailing_zeros() as usize;
    later[first] = now[first] ^ bit;
    for entry in members(entries & (entries - 1)) {
        now[entry] ^= bit;
    }
}

/// The entries of a node that belong to the first band.
const FIRST_BAND: u64 = 0o111_111_111;

/// The position that each hint stands for.
static HINTED: [u8; 256] = {
    let mut positions = [0; 256];
    let mut cell = 0;
    while cell < 81 {
        positions[16 * (cell / 9 + 1) + cell % 9] = (cell / 27 * 32 + cell % 27) as u8;
        cell += 1;
    }
    positions
};

/// Picks the cell to branch on, as `32 * band + bit`.
///
/// Of the cells with the fewest digits, it takes the one that sees the most open cells, counting
/// those with two digits twice: a guess there spreads furthest. On hard puzzles that halves the tree.
/// Of equals it takes the first, as the [hint](super::hint) does, so that a puzzle has one tree.
#[inline(always)]
fn choose<S: Simd>(simd: S, node: &Node) -> usize {
    let [_, open, over_two] = more_than(simd, node);
    let (open, pairs) = (pack(open), pack(open & !over_two));
    let choices = if pairs == [0; 2] { fewest(simd, node) } else { pairs };
    let last_band = open[1] | pairs[1] << 32;

    // The score is kept above the position, so that one maximum finds both.
    let mut best = 0;
    for (half, choices) in choices.into_iter().enumerate() {
        for bit in members(choices) {
            let position = 64 * half + bit;
            let [low, high] = PEERS[position];
            let score = (open[0] & low).count_ones()
                + (pairs[0] & low).count_ones()
                + (last_band & high).count_ones();
            best = best.max((score as usize) << 7 | (127 - position));
        }
    }
    127 - best % 128
}

/// Entry `n` holds the cells with more than `n` digits.
#[inline(always)]
fn more_than<S: Simd, const N: usize>(simd: S, node: &Node) -> [u32x4<S>; N] {
    let mut counts = [u32x4::splat(simd, 0); N];
    unrolled!(9, |digit| {
        let mut carry = u32x4::from_slice(simd, &node[3 * digit..][..4]);
        for count in &mut counts {
            (*count, carry) = (*count | carry, *count & carry);
        }
    });
    counts
}

/// The cells with the fewest digits, where none has two.
#[inline(always)]
fn fewest<S: Simd>(simd: S, node: &Node) -> [u64; 2] {
    let [_, open, _, over_three] = more_than(simd, node);
    let triples = pack(open & !over_three);
    if triples == [0; 2] { pack(open) } else { triples }
}

/// A set of cells with bands 0 and 1 in one integer, and band 2 in another.
#[inline(always)]
fn pack<S: Simd>(bands: u32x4<S>) -> [u64; 2] {
    [u64::from(bands[0]) | u64::from(bands[1]) << 32, bands[2].into()]
}

/// For each position, the other cells of its row, column and box, [packed](pack). Band 2 stands
/// twice, to be counted in two sets at once.
static PEERS: [[u64; 2]; 128] = {
    let mut peers = [[0; 2]; 128];
    let mut cell = 0;
    while cell < 81 {
        let (band, bit) = (cell / 27, cell % 27);
        let mut seen = [(COLUMN << (bit % 9)) as u64; 3];
        seen[band] = ((ROW << (bit / 9 * 9) | BOX << (bit % 9 / 3 * 3)) & !(1 << bit)) as u64;
        peers[32 * band + bit] = [seen[0] | seen[1] << 32, seen[2] | seen[2] << 32];
        cell += 1;
    }
    peers
};
