//! The nodes of one search tree that are yet to be searched.

use super::{
    build::{Bit, Circuit},
    order::Order,
};
use crate::{bits::members, cover::Random, grid::Board, solve::store::Store};

/// This does not depend on the width of a word, so that every width searches the same tree.
pub(super) const NODES_A_ROUND: usize = 512;

/// A node is a bit for each option, and then an integer for a note. On the stack, that is one more than
/// the item whose option was just guessed, if one was. After a sweep it holds these flags, and below
/// them one more than the item to branch on, if any is open.
pub(super) const IS_ALIVE: usize = 31;
pub(super) const WAS_FULL: usize = 30;

pub(super) struct Tree<'c> {
    pub circuit: &'c Circuit,
    pub order: Order<'c>,
    /// The integers in a node.
    pub node_len: usize,
    /// How many nodes have been searched.
    pub searched: u64,
    /// The nodes, end to end.
    stack: Vec<u32>,
    /// The sample of the current level, until the first descent is over.
    sample: Option<Sample>,
    /// An estimate of the number of nodes, on the levels that the sample has reached.
    size: f64,
}

/// The nodes on top of the stack, each of which stands for `weight` on its level.
struct Sample {
    /// The length of the stack below them.
    base: usize,
    weight: f64,
    random: Random,
}

impl<'c> Tree<'c> {
    pub fn new(circuit: &'c Circuit, root: &Store, order: Order<'c>, seed: u64) -> Self {
        let node_len = (circuit.bit_count.div_ceil(32) as usize + 1).next_multiple_of(4);
        let (size, mut stack) = (circuit.size, vec![!0; node_len]);
        for bit in (0..size * circuit.cell_count)
            .filter(|bit| root.options(bit / size) >> (bit % size) & 1 == 0)
        {
            clear(&mut stack, bit as Bit);
        }
        // Every cell of a node needs a digit. A gap is in no house, so any will do.
        for bit in root.geometry().gaps().map(|gap| usize::from(gap) * size) {
            stack[bit / 32] |= 1 << (bit % 32);
        }
        stack[node_len - 1] = 0;
        let sample = Sample { base: 0, weight: 1.0, random: Random::new(seed, 0) };
        Self { circuit, order, node_len, searched: 0, stack, sample: Some(sample), size: 1.0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn is_sampling(&self) -> bool {
        self.sample.is_some()
    }

    /// An estimate of the nodes yet to be searched.
    pub fn left(&self) -> u64 {
        (self.size as u64).saturating_sub(self.searched).max(self.searched / 2)
    }

    /// Moves the nodes of the next round to the start of `nodes`, and returns their number.
    pub fn take(&mut self, nodes: &mut [u32]) -> usize {
        let base = self.sample.as_ref().map_or(0, |sample| sample.base);
        let len = nodes.len().min(self.stack.len() - base);
        let rest = self.stack.len() - len;
        nodes[..len].copy_from_slice(&self.stack[rest..]);
        self.stack.truncate(rest);
        self.searched += (len / self.node_len) as u64;
        len / self.node_len
    }

    /// Pushes the children of a node that has been swept. Returns whether it is a solution.
    #[inline(always)]
    pub fn expand(&mut self, node: &mut [u32]) -> bool {
        let note = std::mem::take(&mut node[self.node_len - 1]);
        let item = (note as usize % (1 << WAS_FULL)).checked_sub(1);
        if note >> IS_ALIVE == 0 {
            return false;
        } else if item.is_none() && note >> WAS_FULL & 1 != 0 {
            return true;
        }
        // A board that filled up during the last sweep has yet to be checked by a whole one.
        self.stack.extend_from_slice(node);
        if let Some(item) = item {
            let options = &self.circuit.items[item];
            let guess = *options.iter().find(|&&bit| has(node, bit)).expect("the item is open");
            let refuted = self.stack.len() - self.node_len;
            clear(&mut self.stack[refuted..], guess);
            options.iter().filter(|&&bit| bit != guess).for_each(|&bit| clear(node, bit));
            node[self.node_len - 1] = item as u32 + 1;
            self.stack.extend_from_slice(node);
        }
        false
    }

    /// Ends a round. In the first descent, it draws the next sample from the children of the last.
    pub fn end_round(&mut self) {
        self.order.end_round();
        let (Some(sample), len) = (&mut self.sample, self.node_len) else { return };
        let count = (self.stack.len() - sample.base) / len;
        self.size += sample.weight * count as f64;
        if count == 0 {
            self.sample = None;
        }
        let Some(sample) = self.sample.as_mut().filter(|_| count > NODES_A_ROUND) else { return };
        sample.weight *= count as f64 / NODES_A_ROUND as f64;
        for left in (NODES_A_ROUND..count).rev() {
            let (first, others) = self.stack[sample.base..].split_at_mut(len);
            if let Some(other) = sample.random.below(left + 1).checked_sub(1) {
                first.swap_with_slice(&mut others[other * len..][..len]);
            }
            sample.base += len;
        }
    }

    pub fn board(&self, node: &[u32]) -> Board {
        let (size, mut board) = (self.circuit.size, self.circuit.blank.clone());
        let bits = node
            .iter()
            .zip((0..).step_by(32))
            .flat_map(|(&word, start)| members(word).map(move |bit| start + bit));
        let values = board.values_mut();
        let end = size * values.len();
        for bit in bits.take_while(|&bit| bit < end) {
            values[bit / size] = (bit % size) as u8 + 1;
        }
        self.circuit.gaps.iter().for_each(|&gap| values[usize::from(gap)] = 0);
        board
    }
}

#[inline(always)]
fn has(node: &[u32], bit: Bit) -> bool {
    node[bit as usize / 32] >> (bit % 32) & 1 != 0
}

#[inline(always)]
fn clear(node: &mut [u32], bit: Bit) {
    node[bit as usize / 32] &= !(1 << (bit % 32));
}
