//! Every cycle and forcing chain of a state that is the first to remove some candidate.

use smallvec::smallvec;

use super::{
    Finding, FullState, InnerSearch,
    traces::{Goal, Trace},
};
use crate::{
    logic::{
        Technique,
        chains::{
            cycle::SHORTEST,
            nested::{
                network::{Literal, for_each_in, split},
                ranking::{Form, Plan, Rank, removals},
            },
            rating,
            simple::{FAMILIES, Family},
        },
        step::List,
    },
    rules::BitSet,
};

/// From one candidate, cycles go first, then the chain from true, then that from false.
const CHAIN_ORDER: u32 = u32::MAX - 1;

fn rank(technique: Technique, nodes: usize, family: usize, start: Literal, order: u32) -> Rank {
    let (tenths, source) = (rating(technique, nodes).tenths(), start.candidate() as u16);
    Rank { tenths, complexity: nodes as u32, kind: family as u8, source, order }
}

impl InnerSearch {
    /// Ranks the cycles and forcing chains. Returns whether there are any.
    pub(super) fn rank_simple(&mut self, full @ (network, state): FullState) -> bool {
        if !self.reach.find_simple(network, state) {
            return false;
        }
        self.ranking.clear(network);
        self.traces.clear(self.reach.is_paired.iter().copied());
        let mut starts = std::mem::take(&mut self.starts);
        // Only the partner of a candidate that goes can be proved true.
        starts.clear();
        let partners = self.reach.removals.iter().flat_map(|&it| state.partners(network, it));
        starts.extend(partners.map(|(_, partner)| partner));
        starts.sort_unstable();
        starts.dedup();
        for &start in &starts {
            self.try_chains(full, Literal::new(start, false));
        }
        for index in 0..self.reach.removals.len() {
            self.try_chains(full, Literal::new(self.reach.removals[index], true));
        }
        self.reach.list_cycle_starts(network, state, &mut starts);
        for (family, techniques) in FAMILIES.iter().enumerate() {
            let longest = self.longest_cycle(techniques.cycle, self.reach.paired.len());
            for &start in starts.iter().filter(|_| longest >= SHORTEST) {
                self.try_cycles(full, family, Literal::new(start, true), longest);
            }
        }
        self.starts = starts;
        true
    }

    /// Offers the shortest chain of each family from `start` to its opposite.
    fn try_chains(&mut self, full @ (network, state): FullState, start: Literal) {
        for (family, &Family { inferences, chain, .. }) in FAMILIES.iter().enumerate() {
            let Some(technique) = chain else { continue };
            let trace = self.traces.follow(full, inferences, start, Goal::Reversal);
            let entries = self.traces.entries(trace);
            let Some(end) = entries.iter().rposition(|it| it.literal == start.opposite()) else {
                continue;
            };
            let order = CHAIN_ORDER + u32::from(!start.holds());
            let rank = rank(technique, entries[end].length.into(), family, start, order);
            self.ranking.offer(rank, removals(network, state, start.opposite()), || {
                let plan = Plan { technique, form: Form::Reversal { start: network.fact(start) } };
                Finding { plan, ends: smallvec![(trace, end)], items: List::new() }
            });
        }
    }

    /// The most nodes that a cycle of `technique` may have, and still be the first for something.
    fn longest_cycle(&self, technique: Technique, paired: usize) -> usize {
        let ranks = self.reach.removals.iter().map(|&candidate| self.ranking.rank_of(candidate));
        let last = ranks.map(|rank| (rank.tenths, rank.complexity as usize)).max();
        let lengths = (SHORTEST..=2 * paired).step_by(2);
        lengths
            .take_while(|&it| Some((rating(technique, it).tenths(), it)) <= last)
            .last()
            .unwrap_or(0)
    }

    /// Offers each cycle of one family through `start`.
    fn try_cycles(
        &mut self,
        full @ (network, state): FullState,
        family: usize,
        start: Literal,
        longest: usize,
    ) {
        let Family { inferences, cycle: technique, .. } = FAMILIES[family];
        let counts =
            |item| if item < network.graph.cells { inferences.cells } else { inferences.places };
        let closers: List<_> =
            state.partners(network, start.candidate()).filter(|it| counts(it.0)).collect();
        if closers.is_empty() {
            return;
        }
        let trace = self.traces.follow(full, inferences, start, Goal::Length(longest - 1));
        for last in 1..trace.len {
            let entry = self.traces.entries(trace)[last];
            let sees = |&(_, closer): &(usize, usize)| {
                let (block, case) = split(closer);
                network.rival_sets(block)[entry.literal.candidate()].contains(case)
            };
            if !(entry.literal.holds() && closers.iter().any(sees)) {
                continue;
            }
            let rivals = network.rivals_through(entry.literal.candidate(), inferences.cells);
            for (place, rival) in (0..).zip(rivals) {
                let Some(&(item, closer)) =
                    closers.iter().find(|it| it.1 == usize::from(rival.candidate))
                else {
                    continue;
                };
                let (closer, nodes) = (Literal::new(closer, false), usize::from(entry.length) + 1);
                let removals = self.cycle_removals(full, trace, last, closer);
                let rank = rank(technique, nodes, family, start, (last as u32) << 8 | place);
                self.ranking.offer(rank, removals.into_iter(), || {
                    let items = smallvec![item as u16, rival.item];
                    let [start, end, closer] =
                        [start, entry.literal, closer].map(|it| network.fact(it));
                    let plan = Plan { technique, form: Form::Cycle { start, last: end, closer } };
                    Finding { plan, ends: smallvec![(trace, last)], items }
                });
            }
        }
    }

    /// The candidates outside the cells of a cycle that see their digit both true and false in it.
    fn cycle_removals(
        &self,
        (network, state): FullState,
        trace: Trace,
        last: usize,
        closer: Literal,
    ) -> List<usize> {
        let (path, mut removals) =
            (self.traces.path(trace, last).map(|it| it.literal), List::new());
        if path.clone().any(|literal| literal == closer) {
            return removals;
        }
        let cycle = path.chain([closer]);
        let cell = |candidate| network.items_of(candidate)[0];
        for block in 0..network.blocks() {
            let mut seen = [BitSet::EMPTY; 2];
            for literal in cycle.clone() {
                seen[usize::from(literal.holds())] |=
                    network.rival_sets(block)[literal.candidate()];
            }
            for_each_in(block, seen[0] & seen[1] & !state.known.falsehoods(block), |candidate| {
                if cycle.clone().all(|literal| cell(literal.candidate()) != cell(candidate)) {
                    removals.push(candidate);
                }
            });
        }
        removals
    }
}
