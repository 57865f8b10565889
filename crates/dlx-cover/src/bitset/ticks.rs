//! The time that a node takes, from counts that are the same on every run.

use std::mem::take;

use super::{Bitset, bits::WORD_BITS};
use crate::tree::{Node, Ticks};

/// The ticks of a node, of starting on a mask, of one word of it, and of looking for a colour.
const NODE: f64 = 50.0;
const READ: f64 = 3.5;
const WORD: f64 = 0.35;
const CHECK: f64 = 4.0;
/// The guide takes this much more to start on a mask.
const GUIDED_READ: f64 = 8.0;
/// In a single word: the ticks of a node, and of looking at an item.
const WORD_NODE: f64 = 25.0;
const WORD_READ: f64 = 1.6;
/// The ticks of looking at one option for its orbit.
const IMAGE: u64 = 2;
/// What a probe adds to each node.
const PROBING: f64 = 150.0;
/// A search's tables are about this many times as wide as their live options need.
const SLACK: f64 = 1.6;

impl Bitset {
    pub(super) fn node_ticks(&mut self, node: Node) -> Ticks {
        let (matrix, full) = (&self.stack.matrix, self.table.width as f64);
        let parent = self.forks.iter().nth_back(usize::from(matches!(node, Node::Fork(_))));
        let root = (0, (matrix.option_count(), matrix.primary_count()));
        let (chosen, (live, open)) = parent.map_or(root, |fork| (fork.chosen, fork.size));
        let moves = (self.stack.chosen.len() - chosen) as f64;
        let narrow = (SLACK * live as f64 / WORD_BITS as f64 + 3.0).min(full);
        let scanned = open as f64 * (0.3 * moves + 0.3);
        let chosen_masks = moves * matrix.entries().len() as f64 / root.1.0.max(1) as f64;

        let guided = self.guide.as_mut().filter(|guide| guide.reads > 0).map(|guide| {
            let checks = guide.domains.as_mut().map_or(0, |domains| take(&mut domains.checks));
            let fixed =
                take(&mut guide.reads) as f64 * (READ + GUIDED_READ) + checks as f64 * CHECK;
            (fixed, take(&mut guide.words) as f64 / full + chosen_masks)
        });
        let (fixed, masks) = guided.unwrap_or_else(|| {
            let masks = scanned + chosen_masks;
            (masks * READ, masks)
        });
        let at = |width: f64| NODE + fixed + masks * width * WORD;
        let fits_a_word = self.fits_a_word((live, open));
        let in_a_search = if fits_a_word { WORD_NODE + scanned * WORD_READ } else { at(narrow) };
        let orbits = self.orbits.as_mut().map_or(0, |orbits| {
            let weighed = usize::from(node == Node::Solution)
                * (self.stack.chosen.len() * orbits.depth() + 8);
            IMAGE * (take(&mut orbits.work) + weighed as u64)
        });
        Ticks {
            in_a_probe: (PROBING + at(full)) as u64 + orbits,
            in_a_search: in_a_search as u64 + orbits,
        }
    }
}
