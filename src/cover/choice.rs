//! Which engines can take a matrix, and which of them `auto` picks.

use super::{Engine, Matrix, bitset::Bitset};

/// Bit sets may start this many times slower and still win, as they narrow on the way down.
const NARROWING_GAIN: f64 = 12.0;

/// An engine was asked for a problem that it cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {engine} engine cannot take {obstacle}; dlx and auto take every problem")]
pub struct Unsupported {
    engine: Engine,
    obstacle: &'static str,
}

impl Engine {
    /// The engine that searches `matrix` when this one is asked for.
    pub(crate) fn resolve(self, matrix: &Matrix) -> Result<Self, Unsupported> {
        let obstacle = match self {
            Self::Auto => return Ok(Self::fastest_for(matrix)),
            Self::Lanes if !Bitset::takes(matrix) => "a problem this large",
            Self::Learn if matrix.has_multiplicities() => "multiplicities",
            Self::Learn if matrix.has_colours() => "colours",
            _ => return Ok(self),
        };
        Err(Unsupported { engine: self, obstacle })
    }

    /// The faster of the engines that backtrack.
    pub(crate) fn fastest_for(matrix: &Matrix) -> Self {
        // Rough costs of a node near the root. Both engines look at each primary item: bit sets
        // a block of options at a time. Dancing links also take out, and put back, every entry of
        // every option that shares an item with the chosen one.
        let [primary, items, options, entries] = [
            matrix.primary_count(),
            matrix.item_count(),
            matrix.option_count(),
            matrix.entries().len(),
        ]
        .map(|count| count.max(1) as f64);
        let bit_sets = primary * options / 256.0;
        let links = primary + 2.0 * (entries / options).powi(2) * (entries / items);
        if bit_sets <= NARROWING_GAIN * links && Bitset::takes(matrix) {
            Self::Lanes
        } else {
            Self::Dlx
        }
    }
}
