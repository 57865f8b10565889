//! The machine word that holds one bit of every lane.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64, u32x4, u32x8, u32x16};

use super::unrolled;

/// A word is made of *blocks* of this many bits, within which bytes can be shuffled cheaply.
pub(super) const BLOCK_BITS: usize = 128;

/// A word of 128 to 512 lanes. Holding one proves that the CPU can compute with it.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const LANES: usize;

    /// The instruction set that this word needs.
    type Simd: Simd;

    fn simd(self) -> Self::Simd;

    /// The word with `pattern` in every byte.
    fn repeat(self, pattern: u8) -> Self;

    /// Shifts bits towards the top of their byte. What crosses into another byte is unspecified.
    fn shift_up(self, bits: u32) -> Self;

    /// Shifts bits towards the bottom of their byte, likewise.
    fn shift_down(self, bits: u32) -> Self;

    /// Interleaves the bytes of two words, block by block: the low halves, then the high halves.
    fn zip(self, other: Self) -> (Self, Self);

    /// The word whose block `b` is the start of `blocks[b * stride..]`.
    fn gather(self, blocks: &[u32], stride: usize) -> Self;

    /// The inverse of [`Word::gather`].
    fn scatter(self, blocks: &mut [u32], stride: usize);

    /// Lane `n` as bit `n % 32` of entry `n / 32`. The entries past the last lane are zero.
    #[inline(always)]
    fn to_bits(self) -> [u32; 16] {
        let mut bits = [0; 16];
        self.scatter(&mut bits, BLOCK_BITS / 32);
        bits
    }

    /// The bits of `self` that `other` lacks.
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self & !other
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
type Baseline = fearless_simd::Fallback;
#[cfg(target_arch = "aarch64")]
type Baseline = fearless_simd::Neon;
#[cfg(target_arch = "x86_64")]
type Baseline = fearless_simd::Sse2;
#[cfg(target_feature = "simd128")]
type Baseline = fearless_simd::WasmSimd128;

/// The instruction set that every CPU of the target has.
#[inline(always)]
pub(super) fn baseline() -> Baseline {
    #[cfg(not(any(
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_feature = "simd128"
    )))]
    return Baseline::new();
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::baseline().as_neon().expect("NEON is part of AArch64");
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::baseline().as_sse2().expect("SSE2 is part of x86-64");
    #[cfg(target_feature = "simd128")]
    return fearless_simd::Level::baseline().as_wasm_simd128().expect("the build has simd128");
}

/// The methods that read the same at every SIMD width.
macro_rules! vector_basics {
    () => {
        const LANES: usize = 32 * <Self as SimdBase<S>>::LEN;

        type Simd = S;

        #[inline(always)]
        fn simd(self) -> S {
            self.simd
        }

        #[inline(always)]
        fn repeat(self, pattern: u8) -> Self {
            Self::splat(self.simd, u32::from_le_bytes([pattern; 4]))
        }

        #[inline(always)]
        fn shift_up(self, bits: u32) -> Self {
            self << bits
        }

        #[inline(always)]
        fn shift_down(self, bits: u32) -> Self {
            self >> bits
        }
    };
}

impl<S: Simd> Word for u32x4<S> {
    vector_basics!();

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let (low, high) = self.bitcast::<u8x16<S>>().interleave(other.bitcast::<u8x16<S>>());
        (low.bitcast(), high.bitcast())
    }

    #[inline(always)]
    fn gather(self, blocks: &[u32], _stride: usize) -> Self {
        Self::from_slice(self.simd, &blocks[..4])
    }

    #[inline(always)]
    fn scatter(self, blocks: &mut [u32], _stride: usize) {
        self.store_slice(&mut blocks[..4]);
    }
}

/// A word of several blocks, which is gathered and scattered half by half.
macro_rules! two_halves {
    ($word:ident, $bytes:ident) => {
        impl<S: Simd> Word for $word<S> {
            vector_basics!();

            #[inline(always)]
            fn zip(self, other: Self) -> (Self, Self) {
                // The compiler turns each half of this into one unpack instruction.
                let is_odd = Self::splat(self.simd, 0xff00_ff00);
                let low = $bytes::block_splat(u8x16::from_slice(
                    self.simd,
                    &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7],
                ));
                let [low, high] = unrolled!(2, |half| {
                    let doubled = low + 8 * half as u8;
                    self.swizzle_dyn_within_blocks(doubled).minus(is_odd)
                        | other.swizzle_dyn_within_blocks(doubled) & is_odd
                });
                (low, high)
            }

            #[inline(always)]
            fn gather(self, blocks: &[u32], stride: usize) -> Self {
                let (half, second) = (self.split().0, Self::LANES / BLOCK_BITS / 2 * stride);
                Word::gather(half, blocks, stride).combine(Word::gather(
                    half,
                    &blocks[second..],
                    stride,
                ))
            }

            #[inline(always)]
            fn scatter(self, blocks: &mut [u32], stride: usize) {
                let (halves, second) = (self.split(), Self::LANES / BLOCK_BITS / 2 * stride);
                Word::scatter(halves.0, blocks, stride);
                Word::scatter(halves.1, &mut blocks[second..], stride);
            }
        }
    };
}

two_halves!(u32x8, u8x32);
two_halves!(u32x16, u8x64);
