//! Turns nodes into planes and back.
//!
//! Each block of a word is transposed by itself, as a square of bits: first every 8x8 square of
//! bits by masked swaps, then the square of bytes by interleaving.

use super::{Word, unrolled};

/// The planes of nodes that are `N` integers long: `planes[i][b]` holds bit `b` of each entry `i`.
pub(crate) type Planes<W, const N: usize> = [[W; 32]; N];

/// The largest [`Word::BLOCK_BITS`].
const MAX_BLOCK_BITS: usize = 128;

/// Room for one square between the two steps.
pub(super) struct Transposer<W>([W; MAX_BLOCK_BITS]);

impl<W: Word> Transposer<W> {
    pub fn new(zero: W) -> Self {
        Self([zero; MAX_BLOCK_BITS])
    }

    /// Fills `planes`, one for each bit of a node, from `nodes`, one for each lane.
    #[inline(always)]
    pub fn slice<const N: usize>(&mut self, nodes: &[[u32; N]], planes: &mut Planes<W, N>) {
        let (any, nodes) = (self.0[0], &nodes.as_flattened()[..W::LANES * N]);
        for (block, planes) in planes.as_flattened_mut().chunks_exact_mut(W::BLOCK_BITS).enumerate()
        {
            let nodes = &nodes[block * W::BLOCK_BITS / 32..];
            self.square(
                #[inline(always)]
                |lane| any.gather(&nodes[lane * N..], W::BLOCK_BITS * N),
                #[inline(always)]
                |bit, plane| planes[bit] = plane,
            );
        }
    }

    /// The inverse of [`Transposer::slice`].
    #[inline(always)]
    pub fn unslice<const N: usize>(&mut self, planes: &Planes<W, N>, nodes: &mut [[u32; N]]) {
        let nodes = &mut nodes.as_flattened_mut()[..W::LANES * N];
        for (block, planes) in planes.as_flattened().chunks_exact(W::BLOCK_BITS).enumerate() {
            let nodes = &mut nodes[block * W::BLOCK_BITS / 32..];
            self.square(
                #[inline(always)]
                |bit| planes[bit],
                #[inline(always)]
                |lane, blocks| blocks.scatter(&mut nodes[lane * N..], W::BLOCK_BITS * N),
            );
        }
    }

    #[inline(always)]
    fn square(&mut self, get: impl Fn(usize) -> W, mut put: impl FnMut(usize, W)) {
        let bytes = W::BLOCK_BITS / 8;
        for group in 0..bytes {
            let mut rows = unrolled!(8, |bit| get(8 * group + bit));
            swap_bits(&mut rows, 1, 0x55);
            swap_bits(&mut rows, 2, 0x33);
            swap_bits(&mut rows, 4, 0x0f);
            unrolled!(8, |bit| self.0[bit * bytes + group] = rows[bit]);
        }
        // The shuffles pair rows that are 8, 4, 2 and 1 apart, and each leaves two halves that no
        // longer meet. So after the first, eight registers are enough.
        for bit in 0..8 {
            let rows = &self.0[bit * bytes..][..bytes];
            unrolled!(2, |half| if 8 * half < bytes {
                let rows = unrolled!(8, |row| match (bytes, half) {
                    (8, _) => rows[row],
                    (_, 0) => rows[row].zip(rows[row + 8]).0,
                    _ => rows[row].zip(rows[row + 8]).1,
                });
                let rows = shuffle_bytes(shuffle_bytes(shuffle_bytes(rows)));
                unrolled!(8, |row| put(8 * (8 * half + row) + bit, rows[row]));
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
    use crate::cover::lanes::{Kernel, Width};

    struct RoundTrip;

    impl Kernel for RoundTrip {
        fn run<W: Word>(self, zero: W) {
            let noise = |index: usize| {
                (index as u32 + 1).wrapping_mul(0x9e37_79b9).rotate_left(index as u32)
            };
            let nodes: Vec<[u32; 8]> =
                (0..W::LANES).map(|lane| std::array::from_fn(|i| noise(8 * lane + i))).collect();
            let (mut transposer, mut planes) = (Transposer::new(zero), [[zero; 32]; 8]);
            transposer.slice(&nodes, &mut planes);
            for (bit, plane) in planes.as_flattened().iter().enumerate() {
                let mut lanes = [0; 16];
                plane.scatter(&mut lanes, W::BLOCK_BITS / 32);
                for (lane, node) in nodes.iter().enumerate() {
                    assert_eq!(
                        lanes[lane / 32] >> (lane % 32) & 1,
                        node[bit / 32] >> (bit % 32) & 1
                    );
                }
            }
            let mut back = vec![[0; 8]; W::LANES];
            transposer.unslice(&planes, &mut back);
            assert_eq!(back, nodes);
        }
    }

    #[test]
    fn each_plane_holds_one_bit_of_every_node_at_every_width() {
        Width::available().for_each(|width| width.run(RoundTrip));
        Width::emulate_512(RoundTrip);
    }
}
