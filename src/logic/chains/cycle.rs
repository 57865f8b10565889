//! Cycles: a chain that leads from a true candidate back to itself. Its claims are then all true or
//! all false, so it removes whatever both cases rule out.

use super::{
    Inferences,
    trail::{Fact, Trail},
};
use crate::logic::{
    Candidate, Link, Position, Reason, Step, Technique,
    bits::{bit, first, is_two},
    step::{List, Proof},
};

/// The nodes of the shortest cycle.
pub const SHORTEST: usize = 4;

/// The first cycle through the assumption of `trail` that removes something.
pub fn find(position: &Position, trail: &Trail, technique: Technique) -> Option<Step> {
    let closers = closers(position, trail.nodes[0].fact, Inferences::of(technique));
    let mut truths = trail.nodes.iter().enumerate().skip(1).filter(|(_, node)| node.fact.holds);
    truths.find_map(|(last, _)| {
        closers.iter().find_map(|&closer| close(position, trail, last, closer, technique))
    })
}

/// The cycle that goes along `trail` to node `last`, and on through `closer` to the assumption, if
/// there is one and it removes something.
#[inline]
pub fn close(
    position: &Position,
    trail: &Trail,
    last: usize,
    closer: Fact,
    technique: Technique,
) -> Option<Step> {
    let reason = rules_out(position, trail.nodes[last].fact, closer)?;
    if trail.path(last).any(|fact| fact == closer) {
        return None;
    }
    let removals = removals(position, &trail.path(last).chain([closer]).collect::<List<_>>());
    (!removals.is_empty()).then(|| {
        let mut chain = trail.chain(last, position.tables());
        let premises = vec![chain.len() - 1];
        chain.push(Link { claim: closer.claim(position.tables()), reason, premises });
        Step { removals, ..super::step(technique, Proof::Cycle, vec![chain]) }
    })
}

/// The facts that make `start` true in one link.
fn closers(position: &Position, start: Fact, inferences: Inferences) -> List<Fact> {
    let (cell, digit) = (start.cell(), start.digit());
    let mut closers = List::new();
    if inferences.cells && is_two(position.digits(cell)) {
        closers.push(Fact::new(cell, first(position.digits(cell) ^ bit(digit)), false));
    }
    for membership in position.tables().memberships(cell) {
        let places = position.places(membership.house(), digit);
        if inferences.places && is_two(places) {
            let other =
                position.tables().cell(membership.house(), first(places ^ bit(membership.place())));
            closers.push(Fact::new(other, digit, false));
        }
    }
    closers
}

/// Why the candidate of `truth` rules out that of `other`, if it does.
#[inline]
fn rules_out(position: &Position, truth: Fact, other: Fact) -> Option<Reason> {
    let tables = position.tables();
    match (truth.cell() == other.cell(), truth.digit() == other.digit()) {
        (true, false) => Some(Reason::Cell),
        (false, true) if tables.sees(truth.cell(), other.cell()) => {
            let (house, _) = tables.shared_houses(&[truth.cell(), other.cell()]).next()?;
            Some(Reason::House(house as u16))
        }
        _ => None,
    }
}

/// The candidates outside the cells of `cycle` that see their digit both true and false in it.
fn removals(position: &Position, cycle: &[Fact]) -> List<Candidate> {
    let tables = position.tables();
    let mut removals = List::new();
    for truth in cycle.iter().filter(|fact| fact.holds) {
        let digit = truth.digit();
        let falsehoods = cycle.iter().filter(|fact| !fact.holds && fact.digit() == digit);
        for falsehood in falsehoods {
            for candidate in position.seen_by_all(&[truth.cell(), falsehood.cell()], digit) {
                let is_outside =
                    cycle.iter().all(|it| tables.cell_name(it.cell()) != candidate.cell);
                if is_outside && !removals.contains(&candidate) {
                    removals.push(candidate);
                }
            }
        }
    }
    removals
}
