//! The last resort of a trail: inner steps that are nested chains themselves.

use super::{
    context::Context,
    explain,
    inner::{InnerStep, Signature},
    network::{Literal, Network},
    ranking::{Form, Plan, Ranking},
    search::OuterSearch,
    state::{Depth, State},
};
use crate::{
    cover::End,
    logic::{Position, Reason, Technique, bits::members, chains::trail::Fact},
};

/// An inner step, what it rests on, and what it is the first to remove.
pub struct Found {
    pub step: InnerStep,
    pub premises: Vec<Fact>,
    pub removals: Vec<Fact>,
}

/// The steps with simple chains inside that `now`, a state of `outer`, allows, in order.
pub fn steps(outer: &Network, now: &Position, context: &Context) -> Result<Vec<Found>, End> {
    let (network, context) = (&Network::new(now), &Context { is_parallel: false, ..*context });
    let state = &State::new(network);
    let mut ranking = Ranking::new(network.len());
    let mut search = OuterSearch::new(network, state, context);
    search.run(Depth::Simple, &mut ranking)?;
    let mut steps = Vec::new();
    ranking.for_each(|rank, &form, removals| {
        let (signature, premises) = read(outer, network, &search, form);
        let plan = Plan { technique: Technique::NestedChains, form };
        let step = InnerStep { plan, complexity: rank.complexity as usize, signature };
        let removals = removals.iter().map(|&it| network.fact(Literal::new(it, false))).collect();
        steps.extend((!premises.is_empty()).then_some(Found { step, premises, removals }));
    });
    Ok(steps)
}

/// The signature of a step, and the premises that the scale counts: those of its own true claims.
fn read(
    outer: &Network,
    network: &Network,
    search: &OuterSearch,
    form: Form,
) -> (Signature, Vec<Fact>) {
    let (mut signature, mut premises) = (Signature::default(), Vec::new());

    for start in explain::starts(network.position, form) {
        let trail = &search.trail(network.literal(start)).trail;
        for end in explain::ends(trail, form) {
            for node in trail.support(end).into_iter().map(|node| &trail.nodes[node]) {
                signature.add(Some(outer.literal(node.fact)));
                let house = match (node.reason, form) {
                    _ if !node.fact.holds => continue,
                    (Reason::Cell, _) => None,
                    (Reason::House(house), _) => Some(house.into()),
                    (_, Form::Item { house, .. }) => house,
                    _ => continue,
                };
                premises.extend(lost(outer.position, network.position, node.fact, house));
            }
            signature.add(None);
        }
    }
    (signature, premises)
}

/// The rivals of `truth` in `house`, or else in its cell, that `start` has and `now` has not.
fn lost(start: &Position, now: &Position, truth: Fact, house: Option<usize>) -> Vec<Fact> {
    let (cell, digit) = (truth.cell(), truth.digit());
    match house {
        Some(house) => {
            let places = start.places(house, digit) & !now.places(house, digit);
            start.tables().cells(house, places).map(|it| Fact::new(it, digit, false)).collect()
        }
        None => {
            let digits = start.digits(cell) & !now.digits(cell);
            members(digits).map(|it| Fact::new(cell, it, false)).collect()
        }
    }
}
