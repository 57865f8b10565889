//! Estimates of the number of solutions, from random probes of the search tree.
//!
//! A probe that takes one of `n` branches stands for all of them, so its *weight* is multiplied by
//! `n`. The weight with which it reaches a solution is, on average, the number of solutions (Knuth,
//! 1975). In a deep tree nearly all of that average comes from rare probes, and a sample that lacks
//! them looks far more precise than it is. So a probe that is heavy for its level is split among
//! several branches, and a light one is dropped or made heavier at random (Grassberger's pruned-enriched
//! method). Neither changes the average.

use std::{
    fmt,
    ops::{DerefMut, RangeInclusive},
};

use super::{
    Budget, End, Limits, Magnitude, Random,
    tree::{Node, Tree},
};

/// A probe is split or thinned once its weight is off from the usual by this factor.
const TOLERANCE: f64 = 2.0;
/// Fewer solutions than this are counted in place of an estimate, if a short search finds them all.
pub const FEW_SOLUTIONS: u64 = 16;
/// With no budget, probing ends at this relative error, which is trusted after so many probes.
const PRECISION: f64 = 0.005;
const MIN_PROBES: u64 = 2_000;
/// The standard error means little until the weight is spread over this many probes.
const MIN_EFFECTIVE_PROBES: f64 = 30.0;
/// An estimate is shown with six digits, so its error is never given as less than this share.
const ROUNDING: f64 = 5e-6;

/// An estimate of a number of solutions, whose expected value is the true number. It displays as
/// the estimate and its standard error: `6.6713e21 3.2e19`, after the word `rough` if it [is](Self::is_rough).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate itself.
    pub solutions: Magnitude,
    /// Its standard error. The true number is within twice this 19 times in 20.
    pub standard_error: Magnitude,
    /// The number of probes. It is 0 if the solutions were so few that they were counted.
    pub probes: u64,
    /// Whether a handful of probes carry nearly all the weight. The true number may then lie well
    /// outside the standard error, most likely above it.
    pub is_rough: bool,
}

impl Estimate {
    #[doc(hidden)]
    pub fn exact(solutions: u64) -> Self {
        let solutions = Magnitude::of(solutions as f64);
        Self { solutions, standard_error: Magnitude::ZERO, probes: 0, is_rough: false }
    }

    /// How far it can be trusted: `exact`, `estimate` or [`rough`](Self::is_rough).
    pub fn status(&self) -> &'static str {
        match self {
            Self { probes: 0, .. } => "exact",
            Self { is_rough: false, .. } => "estimate",
            Self { is_rough: true, .. } => "rough",
        }
    }

    /// What a user should be told about it, if anything.
    pub fn caveat(&self) -> Option<&'static str> {
        self.is_rough.then_some(
            "the estimate rests on few probes, and may be far too low; give it more time",
        )
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.is_rough { "rough " } else { "" };
        write!(f, "{prefix}{} {}", self.solutions, self.standard_error)
    }
}

/// A search tree that can be entered at random. It is the same on every visit.
pub trait Probed {
    /// Goes to the root.
    fn root(&mut self) -> Node;
    /// Goes down `branch` of the fork at `depth` on the way to the current node. The branches of one
    /// fork are asked for in rising order.
    fn child(&mut self, depth: usize, branch: u32) -> Node;
    /// How much has been decided at the current node, forced moves included. Probes are compared at
    /// equal levels.
    fn level(&self) -> usize;
}

/// Makes a [`Tree`], borrowed or boxed, [`Probed`].
pub struct Cursor<T> {
    pub tree: T,
    /// For each open fork, its next branch.
    next: Vec<u32>,
}

impl<T: DerefMut<Target: Tree>> Cursor<T> {
    pub fn new(tree: T) -> Self {
        Self { tree, next: Vec::new() }
    }

    fn expand(&mut self) -> Node {
        let node = self.tree.probe();
        self.next.extend(matches!(node, Node::Fork(_)).then_some(0));
        node
    }
}

impl<T: DerefMut<Target: Tree>> Probed for Cursor<T> {
    fn root(&mut self) -> Node {
        self.tree.reset();
        self.next.clear();
        self.expand()
    }

    fn child(&mut self, depth: usize, branch: u32) -> Node {
        while let Some(next) = self.next.pop() {
            if next > 0 {
                self.tree.ascend();
            }
            if self.next.len() == depth {
                (next..branch).for_each(|_| self.tree.skip());
                break;
            }
            self.tree.abandon();
        }
        self.next.push(branch + 1);
        self.tree.descend();
        self.expand()
    }

    fn level(&self) -> usize {
        self.tree.level()
    }
}

/// Probes `tree` until the time or the work of `limits` is spent. If they bound neither, it stops
/// once the estimate is precise or `default_nodes` have been visited.
///
/// Fails if it is stopped, or if no probe has reached a solution.
pub fn estimate(
    tree: &mut dyn Probed,
    seed: u64,
    default_nodes: u64,
    limits: &Limits,
) -> Result<Estimate, End> {
    let has_budget = limits.deadline.is_some() || limits.work.is_some();
    let mut budget =
        if has_budget { Budget::new(limits) } else { Budget::capped(limits, default_nodes) };
    let (mut probes, mut sample) = (Probes::new(seed), Sample::default());
    let end = loop {
        if let (Node::Solution, weight) = probes.step(tree) {
            sample.add(weight);
        }
        // A probe that is cut short counts for what it has found by then.
        let spent = budget.spend(1);
        if probes.is_between() || spent.is_err() {
            sample.close();
            if let Err(end) = spent {
                break end;
            } else if !has_budget
                && sample.count >= MIN_PROBES
                && sample.relative_error() <= PRECISION
            {
                break End::OutOfWork;
            }
        }
    };
    let solutions = sample.mean();
    if end == End::Stopped || solutions == Magnitude::ZERO {
        return Err(end);
    }
    Ok(Estimate {
        solutions,
        standard_error: solutions * Magnitude::of(sample.relative_error().max(ROUNDING)),
        probes: sample.count,
        is_rough: sample.effective() < MIN_EFFECTIVE_PROBES,
    })
}

/// What each probe has made of some sum over the nodes of a tree.
#[derive(Default)]
pub(super) struct Sample {
    pub count: u64,
    /// The sum of the probes' results, and of their squares.
    sum: Magnitude,
    squares: Magnitude,
    /// The result of the probe that is under way.
    open: Magnitude,
}

impl Sample {
    pub fn add(&mut self, value: Magnitude) {
        self.open = self.open + value;
    }

    /// Ends a probe.
    pub fn close(&mut self) {
        let found = std::mem::take(&mut self.open);
        (self.sum, self.squares) = (self.sum + found, self.squares + found * found);
        self.count += 1;
    }

    pub fn mean(&self) -> Magnitude {
        self.sum / Magnitude::of(self.count as f64)
    }

    /// How many probes of equal weight would be as precise as these.
    fn effective(&self) -> f64 {
        (self.sum * self.sum / self.squares).to_f64()
    }

    /// The standard error, as a share of the mean. It is infinite while that is zero.
    pub fn relative_error(&self) -> f64 {
        let count = self.count as f64;
        let variance = (count / self.effective() - 1.0) / (count - 1.0);
        if self.count == 1 { 1.0 } else { variance.abs().sqrt() }
    }
}

/// Probes of one tree, a node at a time. One probe includes all that it was split into.
pub(super) struct Probes {
    random: Random,
    count: u64,
    /// For each level, the weight of the branches of the first fork at or past it on each way down.
    weights: Vec<Magnitude>,
    pending: Vec<Branch>,
}

/// A branch that is still to be taken.
struct Branch {
    /// The depth and the level of its fork.
    depth: usize,
    level: usize,
    number: u32,
    weight: Magnitude,
}

impl Probes {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed, 0), count: 0, weights: Vec::new(), pending: Vec::new() }
    }

    /// Whether the next step starts a probe.
    pub fn is_between(&self) -> bool {
        self.pending.is_empty()
    }

    /// Visits the next node. Returns what it is, and how many it stands for.
    pub fn step(&mut self, tree: &mut dyn Probed) -> (Node, Magnitude) {
        let (node, depth, first_level, weight) = match self.pending.pop() {
            Some(next) => {
                (tree.child(next.depth, next.number), next.depth + 1, next.level + 1, next.weight)
            }
            None => {
                self.count += 1;
                (tree.root(), 0, 0, Magnitude::of(1.0))
            }
        };
        if let Node::Fork(width) = node {
            self.split(depth, first_level..=tree.level(), width, weight);
        }
        (node, weight)
    }

    /// Draws the branches of a fork that the probe takes, each as likely as any other. The probe has
    /// passed these `levels` since its last fork.
    fn split(
        &mut self,
        depth: usize,
        levels: RangeInclusive<usize>,
        width: u32,
        weight: Magnitude,
    ) {
        let (level, total) = (*levels.end(), weight * Magnitude::of(width.into()));
        self.weights.resize(self.weights.len().max(level + 1), Magnitude::ZERO);
        levels.for_each(|level| self.weights[level] = self.weights[level] + total);
        let ratio = (total * Magnitude::of(self.count as f64) / self.weights[level]).to_f64();
        let expected = match ratio {
            TOLERANCE.. => ratio.floor().min(width.into()),
            _ => (ratio * TOLERANCE).min(1.0),
        };
        // Evenly spaced from a random start, so that no branch comes twice.
        let (start, share) = (self.random.fraction(), total / Magnitude::of(expected));
        let spacing = f64::from(width) / expected;
        let branches = (0..expected.ceil() as u32).rev().map(|n| (start + f64::from(n)) * spacing);
        let branches = branches.map(|branch| branch as u32).filter(|&branch| branch < width);
        self.pending.extend(branches.map(|number| Branch { depth, level, number, weight: share }));
    }
}
