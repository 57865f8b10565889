//! Learns from dead ends what to branch on.
//!
//! Short searches from random starts teach the prices of a [guided](crate::bitset::Guidance) tree. A
//! whole search never changes them, so its tree can be divided among threads and saved.

use crate::{
    Random,
    bitset::Bitset,
    tree::{Node, Tree},
};

/// A run starts again after this many leaves.
const LEAVES_PER_RUN: u32 = 32;

/// What makes a pivot cheap. Neither suits every problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lesson {
    /// Its branches often fail at once (Li, Yin and Li, 2021).
    FailureRates,
    /// It often runs out of options (Boussemart and others, 2004).
    Shortages,
}

pub(super) struct Trainer {
    lesson: Lesson,
    /// For each pivot, its branches that were taken and the dead ends that it was to blame for. Both
    /// start at one, so a pivot looks good until it has been tried.
    tallies: Vec<(f32, f32)>,
    random: Random,
}

impl Trainer {
    pub fn new(lesson: Lesson) -> Self {
        Self { lesson, tallies: Vec::new(), random: Random::new(lesson as u64, 1) }
    }

    /// Searches the guided nodes of `tree` for a while, and changes its prices on the way. Returns the ticks.
    pub fn run(&mut self, tree: &mut Bitset) -> u64 {
        self.tallies.resize(tree.prices().len(), (1.0, 1.0));
        tree.reset();
        // For each open fork, its pivot and the branches that it has left.
        let (mut forks, mut leaves, mut ticks) = (Vec::<(usize, u32)>::new(), 0, 0);
        loop {
            let node = tree.probe();
            ticks += tree.ticks(node).in_a_probe;
            if let (Node::Fork(width), Some(pivot)) = (node, tree.pivot()) {
                let skipped =
                    if leaves == 0 { self.random.below(width as usize) as u32 } else { 0 };
                (0..skipped).for_each(|_| tree.skip());
                forks.push((pivot, width - skipped));
            } else {
                let culprits = match (node, self.lesson) {
                    (Node::DeadEnd, Lesson::Shortages) => tree.culprits().collect(),
                    (Node::DeadEnd, Lesson::FailureRates) => {
                        Vec::from_iter(forks.last().map(|it| it.0))
                    }
                    _ => Vec::new(),
                };
                culprits.into_iter().for_each(|pivot| self.note(tree, pivot, 0.0, 1.0));
                if let Node::Fork(_) = node {
                    tree.abandon();
                }
                leaves += 1;
                while forks.pop_if(|&mut (_, left)| left == 0).is_some() {
                    tree.ascend();
                    tree.abandon();
                }
                if forks.is_empty() || leaves == LEAVES_PER_RUN {
                    return ticks;
                }
                tree.ascend();
            }
            if let Some((pivot, left)) = forks.last_mut() {
                *left -= 1;
                self.note(tree, *pivot, 1.0, 0.0);
                tree.descend();
            }
        }
    }

    fn note(&mut self, tree: &mut Bitset, pivot: usize, branches: f32, dead_ends: f32) {
        let (taken, failed) = &mut self.tallies[pivot];
        (*taken, *failed) = (*taken + branches, *failed + dead_ends);
        tree.prices()[pivot] = match self.lesson {
            Lesson::FailureRates => (*taken / *failed) * (*taken / *failed),
            Lesson::Shortages => 1.0 / *failed,
        };
    }
}
