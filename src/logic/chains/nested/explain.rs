//! Writes a plan out as a step, by tracing it again with every reason.

use super::{
    context::Context,
    network::Network,
    outer::OuterTrail,
    ranking::{Form, Plan},
    state::{Depth, State},
};
use crate::{
    cover::End,
    logic::{
        Chain, Position, Reason, Step, Technique,
        bits::members,
        chains::{
            self, Inferences, cycle,
            tracer::Tracer,
            trail::{Fact, Trail},
        },
        step::{Argument, Proof},
    },
};

/// The nested step of this `form`, with its inner steps. It has yet to be rated.
pub fn nested(
    position: &Position,
    form: Form,
    depth: Depth,
    context: &Context,
) -> Result<Step, End> {
    let network = &Network::new(position);
    let (state, mut chains, mut steps) = (&State::new(network), Vec::new(), Vec::new());
    let trails = context.map(starts(position, form), |start, search| {
        OuterTrail::follow((network, state), network.literal(start), depth, None, (context, search))
    })?;
    for OuterTrail { mut trail, inner, .. } in trails {
        // The scale counts too few premises for an inner step that is nested itself.
        for node in 0..trail.nodes.len() {
            if let Reason::Inner(index) = trail.nodes[node].reason
                && let (step, known) = inner[usize::from(index)]
                && step.plan.technique == Technique::NestedChains
            {
                trail.rest_on_all(node, known);
            }
        }
        let mut numbers = vec![None; inner.len()];
        for end in ends(&trail, form) {
            let mut chain = trail.chain(end, position.tables());
            for link in &mut chain {
                let Reason::Inner(index) = &mut link.reason else { continue };
                let ((step, known), number) =
                    (inner[usize::from(*index)], &mut numbers[usize::from(*index)]);
                if number.is_none() {
                    let mut written =
                        write(&state_of(position, &trail, known), step.plan, context)?;
                    if step.plan.technique == Technique::NestedChains {
                        written.rating = Depth::Simple.rating(step.complexity);
                    }
                    steps.push(written);
                }
                *index = *number.get_or_insert(steps.len() as u16 - 1);
            }
            chains.push(chain);
        }
    }
    Ok(assemble(position, Plan { technique: Technique::NestedChains, form }, chains, steps))
}

/// `position` less what the first `known` nodes of `trail` make false.
fn state_of(position: &Position, trail: &Trail, known: usize) -> Position {
    let mut state = position.clone();
    for fact in trail.nodes[..known].iter().map(|node| node.fact).filter(|fact| !fact.holds) {
        state.remove(fact.cell(), fact.digit());
    }
    state
}

/// The step of `plan`.
pub fn write(
    state: &Position,
    plan @ Plan { technique, form }: Plan,
    context: &Context,
) -> Result<Step, End> {
    if technique == Technique::NestedChains {
        return nested(state, form, Depth::Simple, context);
    }
    let (mut tracer, mut chains) = (Tracer::new(state, Inferences::of(technique)), Vec::new());
    for start in starts(state, form) {
        let trail = tracer.follow(start);
        if let Form::Cycle { closer, .. } = form {
            let step = cycle::close(state, trail, ends(trail, form)[0], closer, technique);
            return Ok(step.expect("the plan is of a cycle that removes something"));
        }
        chains.extend(ends(trail, form).into_iter().map(|end| trail.chain(end, state.tables())));
    }
    Ok(assemble(state, plan, chains, Vec::new()))
}

fn assemble(position: &Position, plan: Plan, chains: Vec<Chain>, steps: Vec<Step>) -> Step {
    let (proof, conclusion, house) = match plan.form {
        Form::Cycle { .. } => unreachable!("a cycle has no one conclusion"),
        Form::Reversal { start } => (Proof::Reversal, start.opposite(), None),
        Form::Contradiction { start } => (Proof::Contradiction, start.opposite(), None),
        Form::EitherWay { end, .. } => (Proof::EitherWay, end, None),
        Form::Item { house, end, .. } => (house.map_or(Proof::Cell, |_| Proof::House), end, house),
    };
    let mut step = chains::step(plan.technique, proof, chains).concluding(position, conclusion);
    step.houses.extend(house.map(|house| house as u16));
    if let Argument::Chains { inner, .. } = &mut step.argument {
        *inner = steps;
    }
    step
}

/// The assumptions of a step of this `form`.
pub fn starts(position: &Position, form: Form) -> Vec<Fact> {
    match form {
        Form::Cycle { start, .. } | Form::Reversal { start } | Form::Contradiction { start } => {
            vec![start]
        }
        Form::EitherWay { start, .. } => vec![start, start.opposite()],
        Form::Item { start, house: None, .. } => {
            let digits = members(position.digits(start.cell()));
            digits.map(|digit| Fact::new(start.cell(), digit, true)).collect()
        }
        Form::Item { start, house: Some(house), .. } => {
            let cells = position.tables().cells(house, position.places(house, start.digit()));
            cells.map(|cell| Fact::new(cell, start.digit(), true)).collect()
        }
    }
}

/// The last nodes of the chains that `trail` gives to a step of this `form`.
pub fn ends(trail: &Trail, form: Form) -> Vec<usize> {
    let node = |fact| trail.find(fact).expect("a trail goes where its plan says");
    match form {
        Form::Cycle { last: end, .. } | Form::EitherWay { end, .. } | Form::Item { end, .. } => {
            vec![node(end)]
        }
        Form::Reversal { start } => vec![node(start.opposite())],
        Form::Contradiction { .. } => {
            let last = trail.nodes.len() - 1;
            vec![node(trail.nodes[last].fact.opposite()), last]
        }
    }
}
