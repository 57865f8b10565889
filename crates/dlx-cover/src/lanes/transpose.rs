//! Turns nodes into planes and back.
//!
//! Each block of a word is transposed by itself, as a square of bits: every 8x8 square of bits by
//! masked swaps, and the square of bytes by interleaving. The first step goes node by node, so that
//! each is fetched into the cache once, and the second works in place.

use super::{Word, unrolled, word::BLOCK_BITS};

/// The planes of nodes that are `N` integers long: `planes[i][b]` holds bit `b` of each entry `i`.
pub type Planes<W, const N: usize> = [[W; 32]; N];

/// Fills `planes`, one for each bit of a node, from `nodes`, one for each lane.
#[inline(always)]
pub(super) fn slice<W: Word, const N: usize>(nodes: &[[u32; N]], planes: &mut Planes<W, N>) {
    slice_flat(nodes.as_flattened(), planes.as_flattened_mut());
}

/// Does `slice` for nodes whose length, a multiple of 4, is known only at run time.
#[inline(always)]
pub fn slice_flat<W: Word>(nodes: &[u32], planes: &mut [W]) {
    let len = planes.len() / 32;
    let nodes = &nodes[..W::LANES * len];
    for group in 0..BLOCK_BITS / 8 {
        for (block, square) in planes.chunks_exact_mut(BLOCK_BITS).enumerate() {
            let nodes = &nodes[8 * group * len + block * BLOCK_BITS / 32..];
            let rows =
                unrolled!(8, |lane| square[0].gather(&nodes[lane * len..], BLOCK_BITS * len));
            let rows = transpose_bits(rows);
            unrolled!(8, |row| square[8 * group + row] = rows[row]);
        }
    }
    transpose_bytes(planes);
}

/// The inverse of [`slice()`]. It leaves `planes` scrambled.
#[inline(always)]
pub(super) fn unslice<W: Word, const N: usize>(planes: &mut Planes<W, N>, nodes: &mut [[u32; N]]) {
    unslice_flat(planes.as_flattened_mut(), nodes.as_flattened_mut());
}

/// The inverse of [`slice_flat`].
#[inline(always)]
pub fn unslice_flat<W: Word>(planes: &mut [W], nodes: &mut [u32]) {
    let len = planes.len() / 32;
    let nodes = &mut nodes[..W::LANES * len];
    transpose_bytes(planes);
    for group in 0..BLOCK_BITS / 8 {
        for (block, square) in planes.chunks_exact(BLOCK_BITS).enumerate() {
            let nodes = &mut nodes[8 * group * len + block * BLOCK_BITS / 32..];
            let rows = transpose_bits(unrolled!(8, |row| square[8 * group + row]));
            unrolled!(8, |lane| rows[lane].scatter(&mut nodes[lane * len..], BLOCK_BITS * len));
        }
    }
}

/// Transposes each 8x8 square of bits that the same byte of these words makes.
#[inline(always)]
fn transpose_bits<W: Word>(mut rows: [W; 8]) -> [W; 8] {
    swap_bits(&mut rows, 1, 0x55);
    swap_bits(&mut rows, 2, 0x33);
    swap_bits(&mut rows, 4, 0x0f);
    rows
}

/// Transposes the bytes of every eighth word of each square.
#[inline(always)]
fn transpose_bytes<W: Word>(planes: &mut [W]) {
    for square in planes.chunks_exact_mut(BLOCK_BITS) {
        for bit in 0..8 {
            // The shuffles pair rows that are 8, 4, 2 and 1 apart, and each leaves two halves that
            // no longer meet.
            let halves: [[W; 2]; 8] =
                unrolled!(8, |row| square[8 * row + bit].zip(square[64 + 8 * row + bit]).into());
            unrolled!(2, |half| {
                let rows = unrolled!(8, |row| halves[row][half]);
                let rows = shuffle_bytes(shuffle_bytes(shuffle_bytes(rows)));
                unrolled!(8, |row| square[64 * half + 8 * row + bit] = rows[row]);
            });
        }
    }
}

/// Swaps the off-diagonal squares of side `side` within each 8x8 square of bits.
#[inline(always)]
fn swap_bits<W: Word>(rows: &mut [W; 8], side: usize, low_bits: u8) {
    unrolled!(4, |pair| {
        let upper = pair / side * 2 * side + pair % side;
        let lower = upper + side;
        let difference =
            (rows[upper].shift_down(side as u32) ^ rows[lower]) & rows[0].repeat(low_bits);
        rows[lower] = rows[lower] ^ difference;
        rows[upper] = rows[upper] ^ difference.shift_up(side as u32);
    });
}

/// A perfect shuffle. It rotates a byte's address by one bit, so log2 of the side transposes.
#[inline(always)]
fn shuffle_bytes<W: Word>(rows: [W; 8]) -> [W; 8] {
    let [(a, b), (c, d), (e, f), (g, h)] = unrolled!(4, |row| rows[row].zip(rows[row + 4]));
    [a, b, c, d, e, f, g, h]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{Kernel, Width};

    struct RoundTrip;

    impl Kernel for RoundTrip {
        fn run<W: Word>(self, zero: W) {
            let noise = |index: usize| {
                (index as u32 + 1).wrapping_mul(0x9e37_79b9).rotate_left(index as u32)
            };
            let nodes: Vec<[u32; 8]> =
                (0..W::LANES).map(|lane| std::array::from_fn(|i| noise(8 * lane + i))).collect();
            let mut planes = [[zero; 32]; 8];
            slice(&nodes, &mut planes);
            for (bit, plane) in planes.as_flattened().iter().enumerate() {
                let lanes = plane.to_bits();
                for (lane, node) in nodes.iter().enumerate() {
                    assert_eq!(
                        lanes[lane / 32] >> (lane % 32) & 1,
                        node[bit / 32] >> (bit % 32) & 1
                    );
                }
            }
            let mut back = vec![[0; 8]; W::LANES];
            unslice(&mut planes, &mut back);
            assert_eq!(back, nodes);
        }
    }

    #[test]
    fn each_plane_holds_one_bit_of_every_node_at_every_width() {
        Width::available().for_each(|width| width.run(RoundTrip));
        Width::emulate_512(RoundTrip);
    }
}
