//! Cycles and forcing chains: one line of inferences, each resting on the one before alone.
//!
//! A forcing chain leads from an assumption to its opposite; for cycles, see [`cycle`].

use super::{
    Inferences, cycle,
    graph::Graph,
    propagation::Propagation,
    rating,
    tracer::Tracer,
    trail::{Fact, Trail},
};
use crate::{
    cover::{End, Limits},
    logic::{Position, Rating, Step, Technique, step::Proof, techniques::Query},
    rules::BitSet,
    sort,
};

/// A choice of links, and what its cycles and chains are called.
pub(super) struct Family {
    pub inferences: Inferences,
    pub cycle: Technique,
    pub chain: Option<Technique>,
}

pub(super) const FAMILIES: [Family; 3] = [
    Family {
        inferences: Inferences::X,
        cycle: Technique::XCycle,
        chain: Some(Technique::ForcingXChain),
    },
    Family { inferences: Inferences::Y, cycle: Technique::YCycle, chain: None },
    Family {
        inferences: Inferences::MIXED,
        cycle: Technique::MixedCycle,
        chain: Some(Technique::ForcingChain),
    },
];

/// The rating and then the nodes of a cycle or chain. Lower is better.
type Cost = (Rating, usize);

fn cost(technique: Technique, nodes: usize) -> Cost {
    (rating(technique, nodes), nodes)
}

/// Cycles and forcing chains of every family.
pub fn steps(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    if query.wants_all {
        all(position, query.limits)
    } else {
        find(position, query.limits).map(Vec::from_iter)
    }
}

/// The cycle or chain of the lowest cost. Ties go to the first family, then to the first start.
fn find(position: &Position, limits: &Limits) -> Result<Option<Step>, End> {
    let graph = Graph::new(position);
    let (mut best, mut lowest) = (None, (Rating::BEYOND, 0));
    for family in &FAMILIES {
        if cost(family.cycle, cycle::SHORTEST) >= lowest {
            continue;
        }
        let leads = Leads::gather(&graph, family, lowest, limits)?;
        let mut tracer = None;
        for (start, proof) in leads.starts() {
            limits.check()?;
            let tracer = tracer.get_or_insert_with(|| Tracer::new(position, family.inferences));
            let step = match family.chain.filter(|_| proof == Proof::Reversal) {
                Some(technique) => {
                    reversal(position, tracer.follow_within(start, leads.bound.1), technique)
                }
                None => {
                    let lengths = (cycle::SHORTEST..=leads.longest_cycle).step_by(2);
                    let longest = lengths.take_while(|&it| cost(family.cycle, it) < lowest).last();
                    let Some(longest) = longest else { continue };
                    let trail = tracer.follow_within(start, longest - 1);
                    cycle::find(position, trail, family.cycle)
                }
            };
            let cost_of = |step: &Step| (step.rating, step.chains()[0].len());
            if let Some(step) = step.filter(|step| cost_of(step) < lowest) {
                (lowest, best) = (cost_of(&step), Some(step));
            }
        }
    }
    Ok(best)
}

/// The shortest forcing chain of each family from each assumption, and a cycle through each.
fn all(position: &Position, limits: &Limits) -> Result<Vec<Step>, End> {
    let (graph, mut steps) = (Graph::new(position), Vec::new());
    for family in &FAMILIES {
        let mut tracer = Tracer::new(position, family.inferences);
        for &start in &graph.candidates {
            limits.check()?;
            let trail = tracer.follow(start);
            steps.extend(cycle::find(position, trail, family.cycle));
            if let Some(technique) = family.chain {
                steps.extend(reversal(position, trail, technique));
                steps.extend(reversal(position, tracer.follow(start.opposite()), technique));
            }
        }
    }
    Ok(steps)
}

/// The forcing chain of `trail`, if that reaches the opposite of its assumption.
fn reversal(position: &Position, trail: &Trail, technique: Technique) -> Option<Step> {
    let conclusion = trail.nodes[0].fact.opposite();
    let chain = trail.chain(trail.find(conclusion)?, position.tables());
    Some(super::step(technique, Proof::Reversal, vec![chain]).concluding(position, conclusion))
}

/// What propagations tell of where the best cycle or chain of one family starts.
struct Leads<'a> {
    graph: &'a Graph,
    family: &'a Family,
    /// No cycle or chain that costs more is wanted.
    bound: Cost,
    /// The most nodes that a cycle within the bound may have.
    longest_cycle: usize,
    /// The first start of a chain that costs as much as the bound.
    chain: Option<Fact>,
    /// For each candidate, whether assuming it true may lead back to it.
    returns: Vec<bool>,
    /// For each candidate, whether one that turns out false makes it both true and false.
    ///
    /// What a cycle removes, a chain with two more nodes removes too, and that chain's assumption
    /// reaches the whole cycle in both directions. So no other candidate is in a useful cycle.
    conflicted: Vec<bool>,
}

impl<'a> Leads<'a> {
    fn gather(
        graph: &'a Graph,
        family: &'a Family,
        bound: Cost,
        limits: &Limits,
    ) -> Result<Self, End> {
        let none = vec![false; graph.candidates.len()];
        let (returns, conflicted) = (none.clone(), none);
        let mut leads =
            Self { graph, family, bound, longest_cycle: 0, chain: None, returns, conflicted };
        for propagation in Propagation::all(graph, family.inferences, true) {
            limits.check()?;
            leads.run(propagation);
        }
        Ok(leads)
    }

    fn run(&mut self, mut propagation: Propagation) {
        let mut in_reach = Vec::new();
        for nodes in (2..).step_by(2) {
            propagation.follow_truths();
            self.note_chains(&propagation, nodes);
            if cost(self.family.cycle, nodes) > self.bound {
                break;
            }
            self.longest_cycle = self.longest_cycle.max(nodes);
            in_reach.clone_from(&propagation.truths);
            if !propagation.follow_falsehoods() {
                break;
            }
        }
        let reversed = propagation.reversed();
        for (conflicted, clashes) in self.conflicted.iter_mut().zip(propagation.clashes()) {
            *conflicted |= clashes & reversed != BitSet::EMPTY;
        }
        // Nothing is conflicted unless a candidate is reversed, here or in another propagation.
        let assumed = propagation.assumed.clone();
        if reversed != BitSet::EMPTY || assumed.len() < self.returns.len() {
            for case in propagation.returning(in_reach).iter().map(usize::from) {
                self.returns[assumed.start + case] = true;
            }
        }
    }

    /// Takes in the chains of `nodes` nodes that `propagation` has just completed.
    fn note_chains(&mut self, propagation: &Propagation, nodes: usize) {
        let Some(cost) = self.family.chain.map(|chain| cost(chain, nodes)) else { return };
        if cost > self.bound {
            return;
        }
        for case in propagation.reversed().iter().map(usize::from) {
            let number = propagation.assumed.start + case;
            // If its last link but one is a partner, the same chain can start with that one false.
            let partners = self.graph.partners(number, self.family.inferences);
            let partners = partners.filter(|&partner| propagation.truths[partner].contains(case));
            let starts = partners.map(|partner| self.graph.candidates[partner].opposite());
            let rival = self.chain.filter(|_| cost == self.bound);
            self.chain = starts
                .chain([self.graph.candidates[number]])
                .chain(rival)
                .min_by_key(|it| it.rank());
            self.bound = cost;
        }
    }

    /// The assumptions to follow, in the order that settles ties, and what to look for from each.
    fn starts(&self) -> Vec<(Fact, Proof)> {
        let numbers = (0..self.conflicted.len())
            .filter(|&number| self.returns[number] & self.conflicted[number]);
        let mut starts: Vec<_> =
            numbers.map(|it| (self.graph.candidates[it], Proof::Cycle)).collect();
        starts.extend(self.chain.map(|start| (start, Proof::Reversal)));
        sort::by_key(&mut starts, |(start, _)| start.rank());
        starts
    }
}
