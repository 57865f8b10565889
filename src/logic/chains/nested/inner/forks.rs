//! Every use of multiple or dynamic chains in a state that is the first to remove some candidate.

use smallvec::smallvec;

use super::{Finding, FullState, InnerSearch, traces::Goal};
use crate::logic::{
    Technique,
    chains::{
        Inferences,
        nested::{
            network::{Literal, Literals},
            ranking::{Fork, Form, Plan, Rank, Ranking, removals},
        },
    },
    step::List,
};

impl InnerSearch {
    /// Ranks the cell and region chains, in a state that [`Self::rank_simple`] has just found
    /// nothing in. Returns whether there are any.
    pub(super) fn rank_multiple(&mut self, full @ (network, state): FullState) -> bool {
        // The scale passes over an item whose first cell has only two candidates.
        let counts =
            |item| state.members(network, item).take(1).all(|it| state.in_cell_of(network, it) > 2);
        if !self.reach.find_multiple(network, state, counts) {
            return false;
        }
        self.ranking.clear(network);
        self.index.clear(network);
        self.traces.clear(self.reach.is_paired.iter().copied());
        self.reach.removals.iter().for_each(|&candidate| self.traces.want(candidate));
        for at in 0..self.reach.items.len() {
            let item = self.reach.items[at];
            for start in state.members(network, item).map(|member| Literal::new(member, true)) {
                if !self.index.has(start) {
                    let trace = self.traces.follow(full, Inferences::MIXED, start, Goal::None);
                    self.index.add(network, &self.traces, trace);
                }
            }
            self.try_fork(full, Fork::Item(item), network.graph.items[item].technique());
        }
        true
    }

    /// The dynamic chains that come first of all.
    pub fn first_dynamic(full: FullState) -> Option<Plan> {
        let mut search = Self { ranking: Ranking::new(1), ..Self::default() };
        search.rank_dynamic(full);
        search.ranking.first_for(0).map(|(_, finding)| finding.plan)
    }

    /// Adds the dynamic chains to the ranking.
    pub(super) fn rank_dynamic(&mut self, full @ (network, state): FullState) {
        self.index.clear(network);
        self.traces.clear(state.is_false.iter().map(|&is_false| !is_false));
        for candidate in (0..network.len()).filter(|&it| state.is_open(network, it)) {
            self.try_assumption(full, Literal::new(candidate, true));
            // Without a partner, that a candidate is false leads nowhere.
            if state.partners(network, candidate).next().is_some() {
                self.try_assumption(full, Literal::new(candidate, false));
            }
        }
        for fork in Fork::all(network, state) {
            if !matches!(fork, Fork::Candidate(it) if !self.index.has(Literal::new(it, false))) {
                self.try_fork(full, fork, Technique::DynamicChains);
            }
        }
    }

    /// Follows `start` by dynamic links, and offers its contradiction if it has one.
    fn try_assumption(&mut self, full @ (network, state): FullState, start: Literal) {
        let goal = self.ranking.highest_complexity().map_or(Goal::None, Goal::Length);
        let trace = self.traces.follow(full, Inferences::DYNAMIC, start, goal);
        self.index.add(network, &self.traces, trace);
        if !trace.clashes {
            return;
        }
        let last = self.traces.entries(trace)[trace.len - 1].literal;
        let mut ends = [trace.len - 1, self.index.find(start, last.opposite())];
        if !last.holds() {
            ends.reverse();
        }
        let nodes = ends.iter().map(|&end| self.index.size(full, &self.traces, trace, end)).sum();
        self.ranking.offer(
            Rank::contradiction(start, nodes),
            removals(network, state, start.opposite()),
            || {
                let form = Form::Contradiction { start: network.fact(start) };
                let ends = smallvec![(trace, ends[0]), (trace, ends[1])];
                Finding {
                    plan: Plan { technique: Technique::DynamicChains, form },
                    ends,
                    items: List::new(),
                }
            },
        );
    }

    /// Offers each fact that the traces of all the starts of `fork` reach.
    fn try_fork(&mut self, full @ (network, state): FullState, fork: Fork, technique: Technique) {
        let Self { index, traces, ranking, meetings, .. } = self;
        let starts = fork.starts(network, state);
        meetings.clear();
        Literals::for_each_common(starts.iter().map(|&it| index.literals(it)), |end| {
            meetings.push(end)
        });
        for &end in &*meetings {
            let length = |&start: &Literal| {
                traces.entries(index.trace(start))[index.find(start, end)].length
            };
            let at_least = starts.iter().map(length).map(usize::from).sum();
            let mut rank = fork.rank(network, end, index.find(starts[0], end), at_least);
            if !ranking.wants(rank, removals(network, state, end)) {
                continue;
            }
            let ends: super::Ends =
                starts.iter().map(|&it| (index.trace(it), index.find(it, end))).collect();
            if technique == Technique::DynamicChains {
                let sizes = ends.iter().map(|&(trace, end)| index.size(full, traces, trace, end));
                rank.complexity = sizes.sum::<usize>() as u32;
            }
            ranking.offer(rank, removals(network, state, end), || {
                let plan = Plan { technique, form: fork.form(network, starts[0], end) };
                let items =
                    if let Fork::Item(item) = fork { smallvec![item as u16] } else { List::new() };
                Finding { plan, ends, items }
            });
        }
    }
}
