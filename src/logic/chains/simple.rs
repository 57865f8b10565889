//! Cycles and forcing chains: one line of inferences, each resting on the one before alone.
//!
//! A forcing chain leads from an assumption to its opposite; for cycles, see [`cycle`].

use super::{
    Inferences, cycle,
    graph::Graph,
    leads::{Leads, Start},
    links::Links,
    rating,
    tracer::Tracer,
    trail::Trail,
};
use crate::{
    cover::{End, Limits},
    logic::{Position, Rating, Step, Technique, step::Proof, techniques::Query},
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
pub(super) type Cost = (Rating, usize);

pub(super) const ANY_COST: Cost = (Rating::BEYOND, 0);

pub(super) fn cost(technique: Technique, nodes: usize) -> Cost {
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
    let links = Links::new(position);
    let (mut leads, mut best, mut lowest) = (Leads::new(&links), None, ANY_COST);
    for family in &FAMILIES {
        if cost(family.cycle, cycle::SHORTEST) >= lowest {
            continue;
        }
        let mut tracer = None;
        for Start { fact: start, proof, nodes } in leads.starts(family, lowest, limits)? {
            limits.check()?;
            let tracer = tracer
                .get_or_insert_with(|| Tracer::without_dead_ends(position, family.inferences));
            let step = match family.chain.filter(|_| proof == Proof::Reversal) {
                Some(technique) => {
                    reversal(position, tracer.follow_within(start, nodes), technique)
                }
                None => {
                    let lengths = (nodes..=leads.longest_cycle).step_by(2);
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
        if !family.inferences.cells && best.is_none() {
            position.one_digit_failure.set(position.now());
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
