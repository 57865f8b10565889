//! The ways to backtrack, and which of them suits a matrix.

use serde::{Deserialize, Serialize};

use super::{
    BuildError, Engine, Matrix,
    bitset::{Bitset, Guidance},
    dlx::Dlx,
    tree::Tree,
};

/// Bit sets may start this many times slower and still win, as they narrow on the way down.
const NARROWING_GAIN: f64 = 12.0;
/// Beyond this many options, even copying a node for each branch of the root is slow.
const MAX_BITSET_OPTIONS: usize = 1 << 17;

/// A way to run Algorithm X on a matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Backtracker {
    Dlx,
    /// What [`Engine::Lanes`] stands for on a general matrix.
    Bitset,
    Guided(Guidance),
}

impl Backtracker {
    /// The one that serves `engine`. Fails if that engine cannot take `matrix`.
    pub fn of(engine: Engine, matrix: &Matrix) -> Result<Self, BuildError> {
        match engine {
            Engine::Auto => Ok(Self::fastest_for(matrix)),
            Engine::Lanes if Bitset::takes(matrix) => Ok(Self::Bitset),
            Engine::Lanes => {
                Err(BuildError::Unsupported { engine, obstacle: "a problem this large" })
            }
            Engine::Dlx | Engine::Learn => Ok(Self::Dlx),
        }
    }

    pub fn fastest_for(matrix: &Matrix) -> Self {
        let suits = Self::Bitset.root_ticks(matrix)
            <= NARROWING_GAIN * Self::Dlx.root_ticks(matrix)
            && matrix.option_count() <= MAX_BITSET_OPTIONS;
        if suits && Bitset::takes(matrix) { Self::Bitset } else { Self::Dlx }
    }

    /// The rough time of a node near the root. Both look at each primary item: bit sets a block of
    /// options at a time. Dancing links also take out, and put back, the entries that a choice rules out.
    pub fn root_ticks(&self, matrix: &Matrix) -> f64 {
        let [primary, options] =
            [matrix.primary_count(), matrix.option_count()].map(|count| count.max(1) as f64);
        match self {
            Self::Dlx => primary + 2.0 * matrix.entries_per_choice(),
            _ => primary * options / 256.0,
        }
    }

    /// The rough time of making its tree.
    pub fn setup_ticks(&self, matrix: &Matrix) -> u64 {
        let words = if *self == Self::Dlx { 0 } else { Bitset::words(matrix) };
        (15 * matrix.entries().len() + 2 * words) as u64
    }

    /// The name by which a user asks for it.
    pub fn engine(&self) -> Engine {
        if *self == Self::Dlx { Engine::Dlx } else { Engine::Lanes }
    }

    pub fn tree(&self, matrix: &Matrix) -> Box<dyn Tree + Send> {
        match self {
            Self::Dlx => Box::new(Dlx::new(matrix)),
            Self::Bitset => Box::new(Bitset::new(matrix)),
            Self::Guided(guidance) => Box::new(Bitset::guided(matrix, guidance)),
        }
    }
}
