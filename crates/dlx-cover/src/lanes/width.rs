//! The choice of word, made at run time.

use std::fmt;

use fearless_simd::{Level, dispatch, prelude::*, u32x4};

use super::{Word, word::baseline};

/// How many searches run at once: one for each bit of a word.
///
/// Every width gives the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Width {
    /// SSE2 on x86, NEON on Arm, `simd128` in WebAssembly, and plain integers elsewhere.
    Bits128 = 128,
    /// AVX2.
    Bits256 = 256,
    /// AVX-512.
    Bits512 = 512,
}

/// Evaluates an expression with the instructions of `simd`. That reaches only as far as calls are
/// inlined, so a function that stays out of line needs this again.
#[doc(hidden)]
#[macro_export]
macro_rules! compiled_for {
    ($simd:expr, $work:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}

/// Work that is written once for every word.
pub trait Kernel {
    /// Does the work. Mark it `#[inline(always)]`, or it misses the word's instruction set.
    fn run<W: Word>(self, zero: W);
}

impl Width {
    /// Every width that this CPU has, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Bits128, Self::Bits256, Self::Bits512];
        all.into_iter().filter(|&width| width <= Self::native())
    }

    /// The width of this CPU's largest registers.
    pub fn native() -> Self {
        match dispatch!(Level::new(), simd => register_bits(simd)) {
            512.. => Self::Bits512,
            256.. => Self::Bits256,
            _ => Self::Bits128,
        }
    }

    /// The number of lanes.
    pub const fn lanes(self) -> usize {
        self as usize
    }

    /// Runs `kernel` on words of this width, or on the widest there are if the CPU lacks it.
    pub fn run(self, kernel: impl Kernel) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        match (self, Level::new().as_avx2(), Level::new().as_avx512()) {
            (Self::Bits512, _, Some(avx512)) => {
                return start(fearless_simd::u32x16::splat(avx512, 0), kernel);
            }
            (Self::Bits256 | Self::Bits512, Some(avx2), _) => {
                return start(fearless_simd::u32x8::splat(avx2, 0), kernel);
            }
            _ => {}
        }
        start(u32x4::splat(baseline(), 0), kernel);
    }

    /// Runs `kernel` on 512-bit words made of narrower registers, so that any CPU can test them.
    #[doc(hidden)]
    pub fn emulate_512(kernel: impl Kernel) {
        start(fearless_simd::u32x16::splat(baseline(), 0), kernel);
    }
}

impl Default for Width {
    fn default() -> Self {
        Self::native()
    }
}

/// Shows, for example, `256 bits`.
impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bits", self.lanes())
    }
}

fn register_bits<S: Simd>(_: S) -> usize {
    8 * S::u8s::LEN
}

fn start<W: Word>(zero: W, kernel: impl Kernel) {
    compiled_for!(zero.simd(), kernel.run(zero));
}
