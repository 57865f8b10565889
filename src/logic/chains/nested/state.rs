//! A position less the candidates that an assumption has made false.

use super::network::{Literal, Literals, Network};

/// What a trail searches its state for. Each is tried only if all before it give no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Cycles and forcing chains.
    Simple,
    /// Those, or else cell and region chains.
    Multiple,
    /// Dynamic chains.
    Dynamic,
    /// Those, or else nested chains with simple ones inside.
    Nested,
}

/// How many members an item has left, and the sum of their numbers, which names the last one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Members(u32);

impl Members {
    #[inline(always)]
    fn only(candidate: usize) -> u32 {
        (candidate as u32) << 8 | 1
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0 & 0xff) as usize
    }

    #[inline(always)]
    pub fn without(self, candidate: usize) -> Self {
        Self(self.0 - Self::only(candidate))
    }

    /// The member of an item that has one.
    #[inline(always)]
    pub fn last(self) -> usize {
        (self.0 >> 8) as usize
    }

    /// The same with a count that never falls to one, for an item that has its true member.
    #[inline(always)]
    pub fn settled(self) -> Self {
        Self(self.0 | 0x80)
    }
}

/// A state, and the position that it comes from.
pub type FullState<'a> = (&'a Network<'a>, &'a State);

#[derive(Clone)]
pub struct State {
    /// What is known beyond the position.
    pub known: Literals,
    /// Whether each candidate is false.
    pub is_false: Vec<bool>,
    pub items: Vec<Members>,
}

impl State {
    /// The position itself.
    pub fn new(network: &Network) -> Self {
        let members = |item| Members(network.members(item).map(Members::only).sum());
        Self {
            known: Literals::none(network),
            is_false: vec![false; network.len()],
            items: (0..network.graph.items.len()).map(members).collect(),
        }
    }

    /// Takes out a candidate that is not false yet.
    #[inline(always)]
    pub fn remove(&mut self, network: &Network, candidate: usize) {
        debug_assert!(!self.is_false[candidate]);
        self.is_false[candidate] = true;
        self.known.insert(Literal::new(candidate, false));
        for item in network.items_of(candidate) {
            self.items[item] = self.items[item].without(candidate);
        }
    }

    /// The members that `item` has left.
    #[inline(always)]
    pub fn members<'a>(
        &'a self,
        network: &'a Network,
        item: usize,
    ) -> impl Iterator<Item = usize> + Clone + use<'a> {
        network.members(item).filter(|&member| !self.is_false[member])
    }

    /// The number of candidates left in the cell of `candidate`.
    #[inline(always)]
    pub fn in_cell_of(&self, network: &Network, candidate: usize) -> usize {
        self.items[network.items_of(candidate)[0]].count()
    }

    /// Whether `candidate` is neither false nor alone in its cell.
    #[inline(always)]
    pub fn is_open(&self, network: &Network, candidate: usize) -> bool {
        !self.is_false[candidate] && self.in_cell_of(network, candidate) > 1
    }

    /// Each item that `candidate` shares with just one other, and that *partner*.
    #[inline(always)]
    pub fn partners(
        &self,
        network: &Network,
        candidate: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        let items = network.items_of(candidate).into_iter();
        let pairs = items.filter(|&item| self.items[item].count() == 2);
        pairs.map(move |item| (item, self.items[item].without(candidate).last()))
    }
}
