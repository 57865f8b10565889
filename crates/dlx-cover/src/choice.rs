//! Which algorithms can take a matrix, and which of them `auto` picks.

use super::{
    BuildError, End, Engine, Limits, Matrix, bitset::Bitset, dlx::Dlx, team::Team, tree::Tree,
};

/// Bit sets may start this many times slower and still win, as they narrow on the way down.
const NARROWING_GAIN: f64 = 12.0;
/// Beyond this many options, even copying a node for each branch of the root is slow.
const MAX_BITSET_OPTIONS: usize = 1 << 17;

/// The lengths of a short and a long trial of backtracking, in nodes.
const TRIAL_NODES: [u64; 2] = [4_000, 16_000];
/// Backtracking is too slow if it finds no solution, and the long trial adds less than this share
/// of the tree for each primary item: more items make slower nodes. The whole would take hours.
const MIN_TRIAL_SHARE: f64 = 1e-9;

/// A way to run Algorithm X on a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backtracker {
    Dlx,
    /// What [`Engine::Lanes`] stands for on a general matrix.
    Bitset,
}

impl Backtracker {
    /// The one that serves `engine`. Fails if that engine cannot take `matrix`.
    pub fn of(engine: Engine, matrix: &Matrix) -> Result<Self, BuildError> {
        let obstacle = match engine {
            Engine::Auto => return Ok(Self::fastest_for(matrix)),
            Engine::Lanes if Bitset::takes(matrix) => return Ok(Self::Bitset),
            Engine::Lanes => "a problem this large",
            Engine::Dlx | Engine::Learn => return Ok(Self::Dlx),
        };
        Err(BuildError::Unsupported { engine, obstacle })
    }

    pub fn fastest_for(matrix: &Matrix) -> Self {
        // Rough costs of a node near the root. Both look at each primary item: bit sets a block of
        // options at a time. Dancing links also take out, and put back, the entries that a choice
        // rules out.
        let [primary, options] =
            [matrix.primary_count(), matrix.option_count()].map(|count| count.max(1) as f64);
        let bit_sets = primary * options / 256.0;
        let links = primary + 2.0 * matrix.entries_per_choice();
        let suits =
            bit_sets <= NARROWING_GAIN * links && matrix.option_count() <= MAX_BITSET_OPTIONS;
        if suits && Bitset::takes(matrix) { Self::Bitset } else { Self::Dlx }
    }

    /// The name by which a user asks for it.
    pub fn engine(self) -> Engine {
        match self {
            Self::Dlx => Engine::Dlx,
            Self::Bitset => Engine::Lanes,
        }
    }

    pub fn tree(self, matrix: &Matrix) -> Box<dyn Tree + Send> {
        match self {
            Self::Dlx => Box::new(Dlx::new(matrix)),
            Self::Bitset => Box::new(Bitset::new(matrix)),
        }
    }
}

/// Gives backtracking a short trial, and says whether it is so slow that learning is the better bet.
pub(super) fn should_learn(matrix: &Matrix, team: &mut Team, limits: &Limits) -> Result<bool, End> {
    // Branches near the root may fail at once, so the pace tells more than the share itself.
    let mut shares = [0.0; 2];
    for (nodes, share) in TRIAL_NODES.into_iter().zip(&mut shares) {
        match team.count_alone(&limits.clone().solutions(1).work(nodes)).end {
            End::OutOfWork => *share = team.share_done(),
            End::Exhausted | End::Cutoff => return Ok(false),
            interruption => return Err(interruption),
        }
    }
    Ok(shares[1] - shares[0] < MIN_TRIAL_SHARE * matrix.primary_count() as f64)
}
