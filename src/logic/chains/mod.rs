//! Chains: assume that a candidate is true or false, and follow what that forces.
//!
//! The scale asks for the *shortest* argument on the board, and following every assumption in turn
//! to find it is slow. So the work is split in two. [`leads`] or a [`propagation`] follow hundreds of
//! assumptions at once, one to a bit, and learn which lead somewhere. A [`tracer`] then follows only those,
//! and leaves a [`trail`] of reasons from which the step is written. In a variant the same tracer follows
//! every assumption, in search of a [`refutation`], and goes through peers and [clues](clue_links) too.

mod clue_links;
mod cycle;
pub(super) mod dynamic;
mod graph;
mod leads;
mod links;
mod meeting;
pub(super) mod multiple;
pub(super) mod nested;
pub(super) mod nishio;
mod patterns;
mod propagation;
mod recheck;
pub(super) mod refutation;
pub(super) mod simple;
mod tours;
mod tracer;
mod trail;

pub(super) use self::recheck::stands;
use self::trail::Fact;
use super::{
    Chain, Position, Rating, Step, Technique,
    rating::HIGHEST,
    step::{Argument, Proof},
};

/// Which inferences a chain may use. That a true candidate rules its digit out of its peers is
/// always allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Inferences {
    /// A cell holds exactly one digit, and the stated clues hold.
    cells: bool,
    /// A digit's last place in a house is true.
    places: bool,
    /// Candidates that are found false stay out, so a link may rest on several others.
    dynamic: bool,
    /// Locked candidates, pairs and X-wings count as links, and so does pointing from a clue.
    patterns: bool,
    /// The implied clues hold too.
    implied: bool,
}

impl Inferences {
    const MIXED: Self =
        Self { cells: true, places: true, dynamic: false, patterns: false, implied: false };
    const X: Self = Self { cells: false, ..Self::MIXED };
    const Y: Self = Self { places: false, ..Self::MIXED };
    const NISHIO: Self = Self { dynamic: true, ..Self::X };
    const DYNAMIC: Self = Self { dynamic: true, ..Self::MIXED };

    /// Those that a step of `technique` may use.
    fn of(technique: Technique) -> Self {
        match technique {
            Technique::XCycle | Technique::ForcingXChain => Self::X,
            Technique::YCycle => Self::Y,
            Technique::Nishio => Self::NISHIO,
            Technique::DynamicChains => Self::DYNAMIC,
            Technique::ShortContradiction => Self { patterns: true, ..Self::DYNAMIC },
            Technique::DynamicChainsPlus => Self { patterns: true, implied: true, ..Self::DYNAMIC },
            _ => Self::MIXED,
        }
    }
}

/// The rating of a use of `technique` with this many nodes.
fn rating(technique: Technique, nodes: usize) -> Rating {
    technique.base_rating().plus(tenths_for(nodes)).min(Rating::from_tenths(HIGHEST))
}

/// What length adds: a tenth for each of 4, 6, 8, 12, 16, 24, ... that `nodes - 2` exceeds.
fn tenths_for(nodes: usize) -> usize {
    let thresholds = (0..).map(|index| (4 + index % 2 * 2) << (index / 2));
    thresholds.take_while(|threshold| nodes > threshold + 2).count()
}

/// The step that `chains` make, as yet with no effect. Its cells are those that they pass through.
pub(super) fn step(technique: Technique, proof: Proof, chains: Vec<Chain>) -> Step {
    let mut step = Step::new(technique, 0);
    for candidate in chains.iter().flatten().map(|link| link.claim.candidate) {
        step.digits.insert(candidate.digit);
        if !step.cells.contains(&candidate.cell) {
            step.cells.push(candidate.cell);
        }
    }
    step.rating = rating(technique, chains.iter().map(Vec::len).sum());
    step.argument = Argument::Chains { proof, chains, inner: Vec::new() };
    step
}

impl Step {
    /// This step with the effect of making `fact` so.
    fn concluding(mut self, position: &Position, fact: Fact) -> Self {
        let candidate = fact.claim(position.tables()).candidate;
        if fact.holds {
            self.placement = Some(candidate);
        } else {
            self.removals.push(candidate);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_threshold() {
        let cases = [(4, 70), (6, 70), (7, 71), (8, 71), (10, 72), (14, 73), (15, 74), (131, 81)];
        for (nodes, tenths) in cases {
            assert_eq!(rating(Technique::ForcingChain, nodes).tenths(), tenths, "{nodes} nodes");
        }
    }
}
