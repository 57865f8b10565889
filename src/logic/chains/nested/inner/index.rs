//! Looks facts up in traces, and walks the chains that end in them.

use super::{
    FullState,
    traces::{Trace, Traces},
};
use crate::logic::chains::nested::network::{Literal, Literals, Network};

const UNTRACED: u16 = u16::MAX;

#[derive(Default)]
pub struct Index {
    /// For each assumption, the number of its row.
    row_of: Vec<u16>,
    /// A trace, and the facts that it found before any contradiction.
    rows: Vec<(Trace, Literals)>,
    /// For each row and each of those facts, the index of its entry. The rest is stale.
    indices: Vec<u16>,
    /// For each entry of any trace, the nodes of its chain, or 0 until they are counted.
    sizes: Vec<u16>,
    chain: Vec<u16>,
    is_met: Vec<bool>,
}

impl Index {
    pub fn clear(&mut self, network: &Network) {
        self.row_of.clear();
        self.row_of.resize(2 * network.len(), UNTRACED);
        self.rows.clear();
        self.sizes.clear();
    }

    #[inline]
    pub fn add(&mut self, network: &Network, traces: &Traces, trace: Trace) {
        let (row, width, entries) = (self.rows.len(), self.row_of.len(), traces.entries(trace));
        if self.indices.len() < (row + 1) * width {
            self.indices.resize((row + 1) * width, 0);
        }
        let (indices, mut literals) = (&mut self.indices[row * width..], Literals::none(network));
        for (index, entry) in (0..).zip(&entries[..trace.len - usize::from(trace.clashes)]) {
            indices[entry.literal.index()] = index;
            literals.insert(entry.literal);
        }
        self.row_of[entries[0].literal.index()] = row as u16;
        self.rows.push((trace, literals));
    }

    #[inline]
    pub fn has(&self, start: Literal) -> bool {
        self.row_of[start.index()] != UNTRACED
    }

    #[inline]
    fn row(&self, start: Literal) -> usize {
        self.row_of[start.index()].into()
    }

    #[inline]
    pub fn trace(&self, start: Literal) -> Trace {
        self.rows[self.row(start)].0
    }

    #[inline]
    pub fn literals(&self, start: Literal) -> &Literals {
        &self.rows[self.row(start)].1
    }

    /// The index of `literal` in the trace of `start`, which must have it.
    #[inline]
    pub fn find(&self, start: Literal, literal: Literal) -> usize {
        debug_assert!(self.literals(start).contains(literal));
        self.indices[self.row(start) * self.row_of.len() + literal.index()].into()
    }

    /// The number of nodes in the chain that ends in entry `end`.
    #[inline]
    pub fn size(&mut self, full: FullState, traces: &Traces, trace: Trace, end: usize) -> usize {
        let entry = traces.entries(trace)[end];
        // A false fact adds only itself to the chain of its parent, which its siblings share.
        let is_leaf = !entry.literal.holds() && end != 0;
        let end = if is_leaf { entry.parent.into() } else { end };
        if self.sizes.len() < trace.start + trace.len {
            self.sizes.resize(trace.start + trace.len, 0);
        }
        if self.sizes[trace.start + end] == 0 {
            self.sizes[trace.start + end] = self.chain(full, traces, trace, end).len() as u16;
        }
        usize::from(self.sizes[trace.start + end]) + usize::from(is_leaf)
    }

    /// The indices of the entries that `end` rests on, breadth first from itself: the premise that
    /// fired a link, and then its others.
    pub fn chain(
        &mut self,
        (network, state): FullState,
        traces: &Traces,
        trace: Trace,
        end: usize,
    ) -> &[u16] {
        let (entries, mut chain) = (traces.entries(trace), std::mem::take(&mut self.chain));
        let mut is_met = std::mem::take(&mut self.is_met);
        is_met.clear();
        is_met.resize(end + 1, false);
        chain.clear();
        chain.push(end as u16);
        let mut turn = 0;
        while let Some(&index) = chain.get(turn) {
            turn += 1;
            let entry = entries[usize::from(index)];
            let mut meet = |index: usize| {
                if !std::mem::replace(&mut is_met[index], true) {
                    chain.push(index as u16);
                }
            };
            if index == 0 {
                continue;
            }
            meet(entry.parent.into());
            if entry.literal.holds() && state.items[usize::from(entry.item)].count() > 2 {
                let others = state.members(network, entry.item.into());
                for other in others.filter(|&other| other != entry.literal.candidate()) {
                    meet(self.find(entries[0].literal, Literal::new(other, false)));
                }
            }
        }
        (self.chain, self.is_met) = (chain, is_met);
        &self.chain
    }
}
