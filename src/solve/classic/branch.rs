//! Where to guess.

use fearless_simd::{prelude::*, u32x4, u32x8};

use super::{
    hint::LOOSE_BOXES,
    node::{BAND, BOX, COLUMN, HINT, NODE_LEN, Node, ROW, UNSPLIT},
};
use crate::{
    bits::members,
    cover::lanes::{Later, unrolled},
};

/// Splits a node that has an open cell. `now` keeps one digit in the chosen cell, and the node with the
/// others is pushed on `later`.
///
/// If a second cell is chosen, `now` is split again. Where there are many solutions, that saves a fifth
/// of the nodes. The two parts that are left are seldom searched, so they wait as one for [`resume`].
#[inline(always)]
pub(crate) fn branch<S: Simd>(simd: S, now: &mut Node, later: Later<'_, NODE_LEN>) {
    split(simd, chosen(simd, now), now, later);
}

/// Does [`branch`] with no second cell, and so needs no [`resume`]. That is quicker where half of the
/// searches find no solution.
#[inline(always)]
pub(crate) fn branch_once<S: Simd>(simd: S, now: &mut Node, later: Later<'_, NODE_LEN>) {
    split(simd, (chosen(simd, now).0, None), now, later);
}

/// The positions of the cells to branch on.
#[inline(always)]
fn chosen<S: Simd>(simd: S, node: &Node) -> (u32, Option<u32>) {
    match node[HINT].to_le_bytes() {
        [0, ..] => choose(simd, node),
        [first, 0, ..] => (hinted(first), None),
        [first, second, ..] => (hinted(first), Some(hinted(second))),
    }
}

#[inline(always)]
fn split<S: Simd>(
    simd: S,
    (first, second): (u32, Option<u32>),
    now: &mut Node,
    mut later: Later<'_, NODE_LEN>,
) {
    let (guess, rest) = (Guess::new(simd, now, first), later.push());
    *rest = *now;
    if let Some(second) = second {
        rest[HINT] = now[HINT] | (first | second << 7) << UNSPLIT;
        Guess::new(simd, now, second).make(now);
    } else {
        rest[guess.entry] = now[guess.entry] ^ guess.bit;
    }
    guess.make(now);
}

/// If `now` stands for two parts that a [`branch`] left, keeps the first and pushes the other.
#[inline(always)]
pub(crate) fn resume<S: Simd>(simd: S, now: &mut Node, mut later: Later<'_, NODE_LEN>) {
    let positions = now[HINT] >> UNSPLIT;
    if positions == 0 {
        return;
    }
    let [first, second] = unrolled!(2, |at| Guess::new(simd, now, positions >> (7 * at) & 127));
    let (hint, rest) = (now[HINT] ^ positions << UNSPLIT, later.push());
    *rest = *now;
    (rest[HINT], rest[first.entry]) = (hint, now[first.entry] ^ first.bit);
    now[HINT] = hint;
    now[second.entry] ^= second.bit;
    first.make(now);
}

/// That a cell has its lowest digit.
struct Guess {
    /// The cell, as a set of its band's.
    bit: u32,
    /// The entry of that digit, and the entries of its others.
    entry: usize,
    others: u64,
}

impl Guess {
    /// The guess at `position`, which is `32 * band + bit`.
    #[inline(always)]
    fn new<S: Simd>(simd: S, node: &Node, position: u32) -> Self {
        // The last two parts overlap.
        let [a, b, c, d] = unrolled!(4, |part| {
            let start = [0, 8, 16, NODE_LEN - 8][part];
            let entries = u32x8::from_slice(simd, &node[start..][..8]);
            (entries << (31 - position % 32)).cast_signed().simd_lt(0).to_bitmask() << start
        });
        let entries = (a | b | c | d) & FIRST_BAND << (position / 32);
        let entry = entries.trailing_zeros() as usize;
        Self { bit: 1 << (position % 32), entry, others: entries & (entries - 1) }
    }

    #[inline(always)]
    fn make(&self, node: &mut Node) {
        members(self.others).for_each(|entry| node[entry] ^= self.bit);
    }
}

/// The entries of a node that belong to the first band.
const FIRST_BAND: u64 = 0o111_111_111;

/// The position of a cell of the [`HINT`].
#[inline(always)]
fn hinted(hint: u8) -> u32 {
    static POSITIONS: [u8; 256] = {
        let (mut positions, mut cell) = ([0; 256], 0);
        while cell < 81 {
            positions[16 * (cell / 9 + 1) + cell % 9] = (cell / 27 * 32 + cell % 27) as u8;
            cell += 1;
        }
        positions
    };
    POSITIONS[usize::from(hint)].into()
}

/// Picks the cells to branch on, as the [hint](super::hint) does, so that a puzzle has one tree.
///
/// Of the cells with the fewest digits, it takes the one that sees the most open cells, counting
/// those with two digits twice: a guess there spreads furthest. On hard puzzles that halves the tree.
/// Of equals it takes the first.
#[inline(always)]
fn choose<S: Simd>(simd: S, node: &Node) -> (u32, Option<u32>) {
    let [_, open_cells, over_two] = more_than(simd, node);
    let (open, pairs) = (pack(open_cells), pack(open_cells & !over_two));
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
            best = best.max(score << 7 | (127 - position as u32));
        }
    }
    let first = 127 - best % 128;
    let is_parted = boxes_with(open_cells) <= 9 - 3 && boxes_with(over_two) >= LOOSE_BOXES;
    (first, if is_parted { distant(pairs, first) } else { None })
}

/// The number of boxes that hold any of these `cells`.
#[inline(always)]
fn boxes_with<S: Simd>(cells: u32x4<S>) -> usize {
    let columns = cells | cells >> 9 | cells >> 18;
    let [low, high] = pack((columns | columns >> 1 | columns >> 2) & 0o111);
    (low | high << 1).count_ones() as usize
}

/// The last of some [packed](pack) `cells` that is in neither the band nor the stack of `position`.
#[inline(always)]
fn distant([low, high]: [u64; 2], position: u32) -> Option<u32> {
    let stack = u128::from(BOX << (position % 32 % 9 / 3 * 3));
    let near = u128::from(BAND) << (position / 32 * 32) | stack | stack << 32 | stack << 64;
    ((u128::from(low) | u128::from(high) << 64) & !near).checked_ilog2()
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
