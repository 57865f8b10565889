//! A place in a search tree, and the part of the tree that is left to search from there.

use serde::{Deserialize, Serialize};

/// The way from the root to one node. What is left is that node's subtree, and at each fork above
/// it the later branches up to that step's `end`.
///
/// A path holds only branch numbers, so any copy of the tree can follow it. That is how a search
/// is paused, divided and handed to another thread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Path {
    pub steps: Vec<Step>,
    /// Whether the node at the end has been searched already.
    pub spent: bool,
}

/// The branch taken at one fork. Always `branch < end <= width`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub branch: u32,
    /// Branches from this one on belong to other paths.
    pub end: u32,
    /// How many branches the fork has.
    pub width: u32,
}

impl Step {
    fn branches_left(self) -> u32 {
        self.end - self.branch - 1
    }
}

impl Path {
    /// Gives away the later half of the untried branches nearest the root: all that comes last.
    pub fn split(&mut self) -> Option<Self> {
        let depth = self.steps.iter().position(|step| step.branches_left() > 0)?;
        let mut steps = self.steps[..=depth].to_vec();
        steps[depth].branch = steps[depth].end - steps[depth].branches_left().div_ceil(2);
        self.steps[depth].end = steps[depth].branch;
        Some(Self { steps, spent: false })
    }

    /// Whether `other` leads to the same node, and agrees on whether that has been searched.
    pub fn same_place(&self, other: &Self) -> bool {
        let branch = |step: &Step| step.branch;
        self.spent == other.spent
            && self.steps.iter().map(branch).eq(other.steps.iter().map(branch))
    }

    /// The share of the whole tree that is left, if the branches of each fork were of one size.
    pub fn share_left(&self) -> f64 {
        let last_node = if self.spent { 0.0 } else { 1.0 };
        self.steps.iter().rev().fold(last_node, |below, step| {
            (below + f64::from(step.branches_left())) / f64::from(step.width)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_divides_what_is_left() {
        let step = |branch, width| Step { branch, end: width, width };
        let mut path = Path { steps: vec![step(1, 2), step(1, 4), step(0, 2)], spent: true };
        assert_eq!(path.share_left(), 5.0 / 16.0);

        let shares = std::iter::from_fn(|| path.split()).map(|rest| rest.share_left());
        assert_eq!(shares.collect::<Vec<_>>(), [2.0 / 16.0, 2.0 / 16.0, 1.0 / 16.0]);
        assert_eq!(path.share_left(), 0.0);
    }
}
