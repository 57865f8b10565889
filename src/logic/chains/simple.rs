//! Cycles and forcing chains: one line of inferences, each resting on the one before alone.
//!
//! A forcing chain leads from an assumption to its opposite; for cycles, see [`cycle`].

use super::{
    Rules, cycle,
    lanes::Lanes,
    rating,
    sweep::Sweep,
    tracer::Tracer,
    trail::{Fact, Trail},
    web::Web,
};
use crate::{
    cover::{End, Limits},
    logic::{Position, Rating, Step, Technique, ladder::check, step::Proof},
};

/// A choice of links, and what its cycles and chains are called.
struct Family {
    rules: Rules,
    cycle: Technique,
    chain: Option<Technique>,
}

const FAMILIES: [Family; 3] = [
    Family { rules: Rules::X, cycle: Technique::XCycle, chain: Some(Technique::ForcingXChain) },
    Family { rules: Rules::Y, cycle: Technique::YCycle, chain: None },
    Family {
        rules: Rules::MIXED,
        cycle: Technique::MixedCycle,
        chain: Some(Technique::ForcingChain),
    },
];

/// The rating and then the nodes of a cycle or chain. Lower is better.
type Cost = (Rating, usize);

fn cost(technique: Technique, nodes: usize) -> Cost {
    (rating(technique, nodes), nodes)
}

/// The cycle or chain of the lowest cost. Ties go to the first family, then to the first start.
pub fn find(position: &Position, limits: &Limits) -> Result<Option<Step>, End> {
    let web = Web::new(position);
    let (mut best, mut lowest) = (None, (Rating::BEYOND, 0));
    for family in &FAMILIES {
        if cost(family.cycle, cycle::SHORTEST) >= lowest {
            continue;
        }
        let leads = Leads::gather(&web, family, lowest, limits)?;
        let mut tracer = None;
        for (start, proof) in leads.starts() {
            check(limits)?;
            let tracer = tracer.get_or_insert_with(|| Tracer::new(position, family.rules));
            let step = match family.chain.filter(|_| proof == Proof::Reversal) {
                Some(technique) => {
                    reversal(position, tracer.follow_within(start, leads.bound.1), technique)
                }
                None => {
                    let lengths = (cycle::SHORTEST..=leads.longest_cycle).step_by(2);
                    let longest = lengths.take_while(|&it| cost(family.cycle, it) < lowest).last();
                    let Some(longest) = longest else { continue };
                    let trail = tracer.follow_within(start, longest - 1);
                    cycle::find(position, trail, family.rules, family.cycle)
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

/// The forcing chain of `trail`, if that reaches the opposite of its assumption.
fn reversal(position: &Position, trail: &Trail, technique: Technique) -> Option<Step> {
    let conclusion = trail.nodes[0].fact.opposite();
    let chain = trail.chain(trail.find(conclusion)?, position.geometry);
    Some(super::step(technique, Proof::Reversal, vec![chain]).concluding(position, conclusion))
}

/// What sweeps tell of where the best cycle or chain of one family starts.
struct Leads<'a> {
    web: &'a Web,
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
    torn: Vec<bool>,
}

impl<'a> Leads<'a> {
    fn gather(web: &'a Web, family: &'a Family, bound: Cost, limits: &Limits) -> Result<Self, End> {
        let none = vec![false; web.candidates.len()];
        let (returns, torn) = (none.clone(), none);
        let mut leads = Self { web, family, bound, longest_cycle: 0, chain: None, returns, torn };
        for sweep in Sweep::all(web, family.rules, true) {
            check(limits)?;
            leads.run(sweep);
        }
        Ok(leads)
    }

    fn run(&mut self, mut sweep: Sweep) {
        let mut in_reach = Vec::new();
        for nodes in (2..).step_by(2) {
            sweep.follow_truths();
            self.note_chains(&sweep, nodes);
            if cost(self.family.cycle, nodes) > self.bound {
                break;
            }
            self.longest_cycle = self.longest_cycle.max(nodes);
            in_reach.clone_from(&sweep.truths);
            if !sweep.follow_falsehoods() {
                break;
            }
        }
        let reversed = sweep.reversed();
        for (torn, clashes) in self.torn.iter_mut().zip(sweep.clashes()) {
            *torn |= clashes & reversed != Lanes::NONE;
        }
        // Nothing is torn unless a candidate is reversed, here or in another batch.
        let batch = sweep.batch.clone();
        if reversed != Lanes::NONE || batch.len() < self.returns.len() {
            for lane in sweep.returning(in_reach).iter() {
                self.returns[batch.start + lane] = true;
            }
        }
    }

    /// Takes in the chains of `nodes` nodes that `sweep` has just completed.
    fn note_chains(&mut self, sweep: &Sweep, nodes: usize) {
        let Some(cost) = self.family.chain.map(|chain| cost(chain, nodes)) else { return };
        if cost > self.bound {
            return;
        }
        for lane in sweep.reversed().iter() {
            let number = sweep.batch.start + lane;
            // If its last link but one is a partner, the same chain can start with that one false.
            let partners = self.web.partners(number, self.family.rules);
            let partners = partners.filter(|&partner| sweep.truths[partner].contains(lane));
            let starts = partners.map(|partner| self.web.candidates[partner].opposite());
            let rival = self.chain.filter(|_| cost == self.bound);
            self.chain =
                starts.chain([self.web.candidates[number]]).chain(rival).min_by_key(|it| it.rank());
            self.bound = cost;
        }
    }

    /// The assumptions to follow, in the order that settles ties, and what to look for from each.
    fn starts(&self) -> Vec<(Fact, Proof)> {
        let numbers =
            (0..self.torn.len()).filter(|&number| self.returns[number] & self.torn[number]);
        let mut starts: Vec<_> =
            numbers.map(|it| (self.web.candidates[it], Proof::Cycle)).collect();
        starts.extend(self.chain.map(|start| (start, Proof::Reversal)));
        starts.sort_by_key(|(start, _)| start.rank());
        starts
    }
}
