//! Depth-first search with an explicit stack, for every engine that backtracks.
//!
//! An engine is a [`Tree`]: it knows how to branch. The walk, the limits and the way back to a
//! paused search are written here, once.

use std::ops::ControlFlow;

use super::{
    Budget, End, Limits, OptionId, Outcome,
    path::{Path, Step},
};

/// The bits after the point in a [weight](Tree::take_weight). Each solution's is rounded down, so a sum
/// of fewer than 2^59 is less than a half below the true number, which is a whole one.
pub const WEIGHT_BITS: u32 = 60;

/// Is shown each solution, and says whether to go on.
pub type Visitor<'v> = dyn FnMut(&[OptionId]) -> ControlFlow<()> + 'v;

/// What a node of the tree turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Solution,
    DeadEnd,
    /// It has this many branches, one at least.
    Fork(u32),
}

/// Work that is counted, so that it is the same on every run. A tick is about a nanosecond.
#[derive(Clone, Copy, Debug)]
pub struct Ticks {
    /// What a node took.
    pub in_a_probe: u64,
    /// What it would take among its neighbours, which share some of the cost.
    pub in_a_search: u64,
}

/// A position in a search tree, with a stack of the forks above it.
///
/// The shape of the tree depends on the problem alone, never on what was searched before.
pub trait Tree {
    /// Makes the moves that the current node forces, and says what they lead to. A fork goes on
    /// the stack.
    fn expand(&mut self) -> Node;

    /// Does [`Tree::expand`] outside a [walk](Tree::walk).
    fn probe(&mut self) -> Node {
        self.expand()
    }

    /// Moves from the top fork down its next branch.
    fn descend(&mut self);

    /// Passes over the top fork's next branch, which is not its last.
    fn skip(&mut self);

    /// Moves back up to the top fork.
    fn ascend(&mut self);

    /// Takes the top fork off the stack. What follows is [`Tree::ascend`] or [`Tree::reset`].
    fn abandon(&mut self);

    /// Returns to the root, from anywhere.
    fn reset(&mut self);

    /// How much has been decided at the current node, forced moves included.
    fn level(&self) -> usize;

    /// Appends the options of the solution at the current node.
    fn solution(&self, options: &mut Vec<OptionId>);

    /// In a tree whose solutions stand for others, how many those since the last call stand for.
    fn take_weight(&mut self) -> Option<u128> {
        None
    }

    /// The rough time of the `node` that has just been expanded. It must be asked after every one.
    fn ticks(&mut self, _node: Node) -> Ticks {
        Ticks { in_a_probe: 1, in_a_search: 1 }
    }

    /// The tree as bit sets, if it is those.
    fn as_bitset(&mut self) -> Option<&mut super::bitset::Bitset> {
        None
    }

    /// Calls [`walk`]. An engine overrides this to have the loop compiled for the CPU at hand.
    fn walk(
        &mut self,
        path: &mut Path,
        limits: WalkLimits,
        visit: Option<&mut Visitor>,
    ) -> Outcome {
        walk(self, path, limits, visit)
    }
}

/// How far one call of [`walk`] may go.
#[derive(Clone, Copy, Debug)]
pub struct WalkLimits {
    nodes: u64,
    solutions: u64,
}

/// Searches on from the end of `path`, where `tree` must stand.
#[inline(always)]
pub fn walk<T: Tree + ?Sized>(
    tree: &mut T,
    path: &mut Path,
    limits: WalkLimits,
    mut visit: Option<&mut Visitor>,
) -> Outcome {
    let (mut solutions, mut work, mut options) = (0, 0, Vec::new());
    let end = loop {
        if solutions == limits.solutions {
            break End::Cutoff;
        }
        if path.spent && !backtrack(tree, path) {
            break End::Exhausted;
        }
        if work == limits.nodes {
            break End::OutOfWork;
        }
        work += 1;
        match tree.expand() {
            Node::Fork(width) => {
                path.steps.push(Step { branch: 0, end: width, width });
                tree.descend();
            }
            Node::DeadEnd => path.spent = true,
            Node::Solution => {
                path.spent = true;
                solutions += 1;
                let Some(visit) = &mut visit else { continue };
                options.clear();
                tree.solution(&mut options);
                if visit(&options).is_break() {
                    break End::Stopped;
                }
            }
        }
    };
    Outcome { solutions, end, work }
}

/// Moves to the next node that `path` has left, if there is one.
#[inline(always)]
fn backtrack<T: Tree + ?Sized>(tree: &mut T, path: &mut Path) -> bool {
    while let Some(step) = path.steps.last_mut() {
        tree.ascend();
        step.branch += 1;
        if step.branch < step.end {
            tree.descend();
            path.spent = false;
            return true;
        }
        tree.abandon();
        path.steps.pop();
    }
    false
}

/// Searches the whole tree, until the visitor or a limit ends the search.
pub fn search(tree: &mut dyn Tree, limits: &Limits, visit: &mut Visitor) -> Outcome {
    tree.reset();
    resume(tree, &mut Path::default(), limits, Some(visit), &|| false)
}

/// Walks on from the end of `path`, until a limit or `should_pause` ends the search.
pub fn resume(
    tree: &mut dyn Tree,
    path: &mut Path,
    limits: &Limits,
    mut visit: Option<&mut Visitor>,
    should_pause: &dyn Fn() -> bool,
) -> Outcome {
    let (cutoff, mut budget) = (limits.solutions.unwrap_or(u64::MAX), Budget::new(limits));
    let mut solutions = 0;
    let end = loop {
        let next = WalkLimits { nodes: budget.until_check(), solutions: cutoff - solutions };
        let walked = tree.walk(path, next, visit.as_deref_mut());
        solutions += walked.solutions;
        let checked = budget.spend(walked.work);
        if walked.end != End::OutOfWork || budget.left() == 0 {
            break walked.end;
        }
        if let Some(end) = checked.err().or_else(|| should_pause().then_some(End::Stopped)) {
            break end;
        }
    };
    Outcome { solutions, end, work: budget.spent() }
}

/// Takes `tree` to the end of `path`, unless `limits` interrupt that.
pub fn seek(tree: &mut dyn Tree, path: &Path, limits: &Limits) -> Result<(), End> {
    tree.reset();
    for step in &path.steps {
        let node = tree.probe();
        debug_assert_eq!(node, Node::Fork(step.width));
        (0..step.branch).for_each(|_| tree.skip());
        tree.descend();
        limits.check()?;
    }
    Ok(())
}
