//! Where an assumption leads, without the way there.
//!
//! A trail must find its facts in the scale's order, which is slow. The set of them is the same in
//! any order, so it can be had quickly, and most trails then prove to be of no use. An outline may
//! hold more than the trail would, but never less.

use super::{
    network::{Literal, Network, for_each_in},
    reach::Reach,
    state::{Depth, State},
};
use crate::rules::BitSet;

#[derive(Clone)]
pub struct Outline {
    state: State,
    /// Whether the assumption may contradict itself. Then it may lead to any fact.
    may_clash: bool,
}

impl Outline {
    /// What plain links make of `assumption` in `position`.
    pub fn new(network: &Network, position: &State, assumption: Literal) -> Self {
        let mut outline = Self { state: position.clone(), may_clash: false };
        let candidate = assumption.candidate();
        if assumption.holds() {
            let rivals = network.rivals(candidate).iter();
            outline.remove(network, rivals.map(|rival| rival.candidate.into()));
        } else {
            outline.remove(network, [candidate]);
        }
        outline
    }

    /// The state that the assumption leads to, unless it may contradict itself.
    pub fn state(&self) -> Option<&State> {
        (!self.may_clash).then_some(&self.state)
    }

    /// Goes on with the links of `depth`, until they find no more.
    pub fn deepen(&mut self, network: &Network, position: &State, depth: Depth, reach: &mut Reach) {
        self.may_clash |= depth > Depth::Multiple;
        while !self.may_clash {
            if depth == Depth::Simple && self.remove_locked(network, position) {
                continue;
            }
            // Chains find all that pairs and X-wings do, and region chains all that locked candidates do.
            let state = &self.state;
            if !(reach.find_simple(network, state)
                || depth == Depth::Multiple && reach.find_multiple(network, state, |_| true))
            {
                break;
            }
            self.remove(network, reach.removals.iter().copied());
        }
    }

    /// Removes what sees all of a digit's places in a house. Returns whether anything does.
    fn remove_locked(&mut self, network: &Network, position: &State) -> bool {
        let (state, mut removals) = (&self.state, Vec::new());
        for block in 0..network.blocks() {
            let (rivals, mut locked) = (network.rival_sets(block), BitSet::EMPTY);
            for item in network.graph.cells..state.items.len() {
                if (state.items[item] != position.items[item]) & (state.items[item].count() > 2) {
                    locked |=
                        state.members(network, item).fold(BitSet::ALL, |all, it| all & rivals[it]);
                }
            }
            for_each_in(block, locked & !state.known.falsehoods(block), |it| removals.push(it));
        }
        self.remove(network, removals.iter().copied());
        !removals.is_empty()
    }

    /// Takes out `candidates`, and the rivals of whatever that leaves alone in an item.
    fn remove(&mut self, network: &Network, candidates: impl IntoIterator<Item = usize>) {
        let (state, mut pending) = (&mut self.state, Vec::from_iter(candidates));
        while let Some(candidate) = pending.pop() {
            if state.is_false[candidate] {
                continue;
            }
            state.remove(network, candidate);
            for item in network.items_of(candidate) {
                let members = state.items[item];
                if members.count() == 0 {
                    self.may_clash = true;
                    return;
                }
                if members.count() == 1
                    && state.known.insert_new(Literal::new(members.last(), true))
                {
                    let rivals = network.rivals(members.last()).iter();
                    pending.extend(rivals.map(|rival| usize::from(rival.candidate)));
                }
            }
        }
    }
}
