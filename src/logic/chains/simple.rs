//! Cycles and forcing chains: one line of inferences, each resting on the one before alone.
//!
//! A forcing chain leads from an assumption to its opposite. A cycle leads from a true candidate
//! back to itself, so its claims are all true or all false, and it removes what both cases rule out.

use super::{
    Rules, rating,
    sweep::{Lanes, Sweep},
    tracer::Tracer,
    trail::{Fact, Trail},
    web::Web,
};
use crate::{
    cover::{End, Limits},
    logic::{
        Candidate, Link, Position, Rating, Reason, Step, Technique,
        bits::{bit, first, is_two},
        geometry::AROUND,
        ladder::check,
        step::{List, Proof},
    },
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
    let mut search = Search { position, best: None, cost: (Rating::BEYOND, 0) };
    for family in &FAMILIES {
        let (starts, bound) = suspects(&web, family, search.cost, limits)?;
        if starts.is_empty() {
            continue;
        }
        let fits = |&nodes: &usize| cost(family.cycle, nodes) <= bound;
        let longest =
            (4..=2 * web.candidates.len()).step_by(2).take_while(fits).last().unwrap_or(0);
        let mut tracer = Tracer::new(position, family.rules);
        for start in starts {
            check(limits)?;
            search.start_at(start, family, &mut tracer, longest);
        }
    }
    Ok(search.best)
}

/// The candidates at which a cycle or chain of the lowest cost may start, and a bound on that cost.
///
/// Whatever a cycle removes, a chain with two more nodes removes too. Assuming that candidate true
/// makes it false, and on the way makes everything in the cycle or chain both true and false.
fn suspects(
    web: &Web,
    family: &Family,
    mut bound: Cost,
    limits: &Limits,
) -> Result<(Vec<Fact>, Cost), End> {
    let mut suspects = Vec::new();
    if cost(family.cycle, 4) > bound {
        return Ok((suspects, bound));
    }
    for mut sweep in Sweep::all(web, family.rules, true) {
        check(limits)?;
        let mut reversed = Lanes::NONE;
        for nodes in (2..).step_by(2) {
            sweep.follow_truths();
            reversed = sweep.reversed();
            if let Some(chain) = family.chain.filter(|_| reversed != Lanes::NONE) {
                bound = bound.min(cost(chain, nodes));
            }
            if cost(family.cycle, nodes) > bound || !sweep.follow_falsehoods() {
                break;
            }
        }
        let clashes = web.candidates.iter().zip(sweep.clashes());
        suspects.extend(clashes.filter(|it| it.1 & reversed != Lanes::NONE).map(|it| *it.0));
    }
    suspects.sort_unstable();
    suspects.dedup();
    Ok((suspects, bound))
}

struct Search<'a> {
    position: &'a Position,
    best: Option<Step>,
    cost: Cost,
}

impl Search<'_> {
    /// Tries the cycles through `start`, then the chain from it, then the chain from its opposite.
    fn start_at(&mut self, start: Fact, family: &Family, tracer: &mut Tracer, longest: usize) {
        let closers = self.closers(start, family.rules);
        let trail = tracer.follow_within(start, longest);
        if !closers.is_empty() {
            self.try_cycles(trail, &closers, family);
        }
        if let Some(technique) = family.chain {
            self.try_chain(trail, technique);
            if !closers.is_empty() {
                self.try_chain(tracer.follow_within(start.opposite(), longest), technique);
            }
        }
    }

    /// The facts that make `start` true in one link.
    fn closers(&self, start: Fact, rules: Rules) -> List<Fact> {
        let (position, cell, digit) = (self.position, start.cell(), start.digit());
        let mut closers = List::new();
        if rules.cells && is_two(position.digits(cell)) {
            closers.push(Fact::new(cell, first(position.digits(cell) ^ bit(digit)), false));
        }
        for seat in AROUND.map(|kind| position.geometry.seats(cell)[kind]) {
            let places = position.places(seat.house(), digit);
            if rules.places && is_two(places) {
                let other = position.geometry.cell(seat.house(), first(places ^ bit(seat.place())));
                closers.push(Fact::new(other, digit, false));
            }
        }
        closers
    }

    fn try_chain(&mut self, trail: &Trail, technique: Technique) {
        let conclusion = trail.nodes[0].fact.opposite();
        let Some(end) = trail.find(conclusion) else { return };
        let cost = cost(technique, trail.nodes[end].length());
        if cost < self.cost {
            let chain = trail.chain(end, self.position.geometry);
            let step = super::step(technique, Proof::Reversal, vec![chain]);
            (self.best, self.cost) = (Some(step.concluding(self.position, conclusion)), cost);
        }
    }

    /// Tries to close a cycle from each true fact of `trail`, through each of `closers`.
    fn try_cycles(&mut self, trail: &Trail, closers: &[Fact], family: &Family) {
        let geometry = self.position.geometry;
        for (index, node) in trail.nodes.iter().enumerate().skip(1).filter(|it| it.1.fact.holds) {
            for &closer in closers {
                let Some(reason) = self.rules_out(node.fact, closer) else { continue };
                let cost = cost(family.cycle, node.length() + 1);
                if cost >= self.cost || trail.path(index).any(|fact| fact == closer) {
                    continue;
                }
                let cycle: List<Fact> = trail.path(index).chain([closer]).collect();
                let removals = self.removals(&cycle);
                if !removals.is_empty() {
                    let mut chain = trail.chain(index, geometry);
                    let premises = vec![chain.len() - 1];
                    chain.push(Link { claim: closer.claim(geometry), reason, premises });
                    let step = super::step(family.cycle, Proof::Cycle, vec![chain]);
                    (self.best, self.cost) = (Some(Step { removals, ..step }), cost);
                }
            }
        }
    }

    /// Why the candidate of `truth` rules out that of `other`, if it does.
    fn rules_out(&self, truth: Fact, other: Fact) -> Option<Reason> {
        let geometry = self.position.geometry;
        match (truth.cell() == other.cell(), truth.digit() == other.digit()) {
            (true, false) => Some(Reason::Cell),
            (false, true) => {
                let (house, _) = geometry.shared_houses(&[truth.cell(), other.cell()]).next()?;
                Some(Reason::House(geometry.house_name(house)))
            }
            _ => None,
        }
    }

    /// The candidates outside the cells of `cycle` that see their digit both true and false in it.
    fn removals(&self, cycle: &[Fact]) -> List<Candidate> {
        let (position, geometry) = (self.position, self.position.geometry);
        let mut removals = List::new();
        for truth in cycle.iter().filter(|fact| fact.holds) {
            let digit = truth.digit();
            let falsehoods = cycle.iter().filter(|fact| !fact.holds && fact.digit() == digit);
            position.rivals(truth.cell(), digit).for_each(|rival| {
                let candidate = geometry.candidate(rival, digit);
                if falsehoods.clone().any(|fact| geometry.sees(fact.cell(), rival))
                    && cycle.iter().all(|fact| fact.cell() != rival)
                    && !removals.contains(&candidate)
                {
                    removals.push(candidate);
                }
            });
        }
        removals
    }
}
