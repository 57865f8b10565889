//! What plain chains can remove from a state, without the chains themselves.
//!
//! A plain chain goes on from a false candidate only if that has a partner, and few have. So it is
//! enough to know, for each of those, the set of candidates that are false if it is.

use fearless_simd::{Level, dispatch};

use super::{
    network::{Network, for_each_in, split},
    state::State,
};
use crate::rules::BitSet;

#[derive(Default)]
pub struct Reach {
    /// The candidates that have a partner.
    pub paired: Vec<usize>,
    pub is_paired: Vec<bool>,
    /// Each candidate with each of its partners.
    pairs: Vec<[u16; 2]>,
    /// Each `[a, b]` of paired candidates where, if `a` is false, its partner makes `b` false.
    links: Vec<[u16; 2]>,
    /// For each block and then each paired candidate, what is false if it is.
    if_false: Vec<BitSet>,
    /// For each candidate, what in one block is false if it is true.
    if_true: Vec<BitSet>,
    /// For each item, what in one block is false whichever member is true.
    by_item: Vec<BitSet>,
    /// The candidates that the last search removes, perhaps more than once.
    pub removals: Vec<usize>,
    /// The items whose chains do so, perhaps more than once.
    pub items: Vec<usize>,
}

impl Reach {
    /// Finds the `removals` of cycles and forcing chains. Returns whether there are any.
    pub fn find_simple(&mut self, network: &Network, state: &State) -> bool {
        dispatch!(Level::new(), _simd => {
            self.link(network, state);
            self.removals.clear();
            self.if_false.resize(network.blocks() * network.len(), BitSet::EMPTY);
            for block in 0..network.blocks() {
                let reversed = self.close(network, block) & !state.known.falsehoods(block);
                for_each_in(block, reversed, |candidate| self.removals.push(candidate));
            }
        });
        !self.removals.is_empty()
    }

    #[inline(always)]
    fn link(&mut self, network: &Network, state: &State) {
        let Self { paired, is_paired, pairs, links, .. } = self;
        pairs.clear();
        is_paired.clear();
        is_paired.resize(network.len(), false);
        for (item, members) in state.items.iter().enumerate().filter(|it| it.1.count() == 2) {
            let one = state.members(network, item).next().expect("the item has two members");
            let other = members.without(one).last();
            pairs.extend([[one as u16, other as u16], [other as u16, one as u16]]);
            (is_paired[one], is_paired[other]) = (true, true);
        }
        paired.clear();
        paired.extend((0..network.len()).filter(|&candidate| is_paired[candidate]));
        // Branch-free, to avoid mispredictions: each link is written, and only some are kept.
        let room = pairs.iter().map(|pair| network.rivals(pair[1].into()).len()).sum();
        links.resize(room, [0; 2]);
        let mut kept = 0;
        for &[candidate, partner] in &*pairs {
            for rival in network.rivals(partner.into()) {
                links[kept] = [candidate, rival.candidate];
                let goes_on = is_paired[usize::from(rival.candidate)];
                kept += usize::from(goes_on & (rival.candidate != candidate));
            }
        }
        links.truncate(kept);
    }

    /// Fills in `if_false` for `block`. Returns the candidates there that are false if they are true.
    #[inline(always)]
    fn close(&mut self, network: &Network, block: usize) -> BitSet {
        let if_false = &mut self.if_false[block * network.len()..][..network.len()];
        let rivals = network.rival_sets(block);
        self.paired.iter().for_each(|&candidate| if_false[candidate] = BitSet::EMPTY);
        for &[candidate, partner] in &self.pairs {
            if_false[usize::from(candidate)] |= rivals[usize::from(partner)];
        }
        loop {
            let mut news = BitSet::EMPTY;
            for &[from, to] in &self.links {
                let (known, found) = (if_false[usize::from(from)], if_false[usize::from(to)]);
                news |= found & !known;
                if_false[usize::from(from)] = known | found;
            }
            if news.is_empty() {
                return self
                    .paired
                    .iter()
                    .fold(BitSet::EMPTY, |all, &it| all | rivals[it] & if_false[it]);
            }
            self.links.reverse();
        }
    }

    /// After [`Self::find_simple`] has found nothing, finds the `removals` of cell and region chains
    /// from the `items` that pass `counts`. Returns whether there are any.
    pub fn find_multiple(
        &mut self,
        network: &Network,
        state: &State,
        counts: impl Fn(usize) -> bool,
    ) -> bool {
        self.items.clear();
        dispatch!(Level::new(), _simd => {
            for block in 0..network.blocks() {
                self.meet(network, state, block);
                let (left, mut removed) = (!state.known.falsehoods(block), BitSet::EMPTY);
                for (item, (&found, members)) in self.by_item.iter().zip(&state.items).enumerate() {
                    if !(found & left).is_empty() && members.count() > 2 && counts(item) {
                        removed |= found & left;
                        self.items.push(item);
                    }
                }
                for_each_in(block, removed, |candidate| self.removals.push(candidate));
            }
        });
        !self.removals.is_empty()
    }

    /// Fills in `by_item` for `block`.
    #[inline(always)]
    fn meet(&mut self, network: &Network, state: &State, block: usize) {
        let Self { paired, if_false, if_true, by_item, .. } = self;
        if_true.clear();
        if_true.extend_from_slice(network.rival_sets(block));
        for &candidate in &*paired {
            let found = if_false[block * network.len() + candidate];
            for rival in network.rivals(candidate) {
                if_true[usize::from(rival.candidate)] |= found;
            }
        }
        by_item.clear();
        by_item.resize(state.items.len(), BitSet::ALL);
        let candidates = network.graph.items_of.iter().zip(&*if_true).zip(&state.is_false);
        for ((items, &found), &is_false) in candidates {
            let found = found | [BitSet::EMPTY, BitSet::ALL][usize::from(is_false)];
            for &item in items {
                by_item[usize::from(item)] = by_item[usize::from(item)] & found;
            }
        }
    }

    /// After [`Self::find_simple`], lists every candidate that is on a cycle with a removal, and
    /// perhaps some more.
    pub fn list_cycle_starts(&self, network: &Network, state: &State, starts: &mut Vec<usize>) {
        let if_false =
            |block: usize, candidate: usize| self.if_false[block * network.len() + candidate];
        starts.clear();
        for &[before, closer] in &self.links {
            let ((block, case), closer) = (split(before.into()), usize::from(closer));
            if if_false(block, closer).contains(case) {
                // What a cycle removes is false whichever end of one of its links is.
                let removes = |start: usize, block| {
                    let both = if_false(block, start) & if_false(block, closer);
                    !(both & !state.known.falsehoods(block)).is_empty()
                };
                let is_detour =
                    |start| state.partners(network, before.into()).any(|it| it.1 != start);
                let partners = state.partners(network, closer).map(|(_, start)| start);
                starts.extend(partners.filter(|&start| {
                    is_detour(start) && (0..network.blocks()).any(|block| removes(start, block))
                }));
            }
        }
        starts.sort_unstable();
        starts.dedup();
    }
}
