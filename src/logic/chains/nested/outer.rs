//! Follows one assumption with patterns and inner steps as links.

use super::{
    context::Context,
    deepest,
    inner::{InnerSearch, InnerStep},
    network::{Literal, Literals, Network},
    state::{Depth, FullState},
};
use crate::{
    cover::End,
    logic::{
        Reason, Step, Technique,
        chains::{
            Inferences, patterns,
            tracer::Tracer,
            trail::{Fact, Trail},
        },
        position::Tick,
        tables::{Kind, Tables},
    },
    sort,
};

/// A trail whose links may be inner steps.
pub struct OuterTrail {
    pub trail: Trail,
    /// The steps that [`Reason::Inner`] refers to, each with the number of nodes in its state.
    pub inner: Vec<(InnerStep, usize)>,
    /// The facts that were found before any contradiction.
    pub literals: Literals,
}

impl OuterTrail {
    /// Follows `assumption` until it contradicts itself or runs dry, or else has all that is `wanted`.
    pub fn follow(
        (network, position): FullState,
        assumption: Literal,
        depth: Depth,
        wanted: Option<&Literals>,
        (context, search): (&Context, &mut InnerSearch),
    ) -> Result<Self, End> {
        let mut tracer = Tracer::new(network.position, Inferences::DYNAMIC);
        tracer.follow(network.fact(assumption));
        let (mut state, mut inner) = (position.clone(), Vec::new());
        let (mut known, mut without_patterns) = (0, network.position.now());
        loop {
            let is_dry = tracer.resume();
            let nodes = tracer.trail().consistent();
            for literal in nodes[known..].iter().map(|node| network.literal(node.fact)) {
                if literal.holds() {
                    state.known.insert(literal);
                } else {
                    state.remove(network, literal.candidate());
                }
            }
            known = nodes.len();
            if !is_dry || wanted.is_some_and(|wanted| state.known.covers(wanted)) {
                break;
            }
            context.limits.check()?;
            if learn_patterns(network, &mut tracer, without_patterns) {
                continue;
            }
            without_patterns = tracer.now().now();
            let mut learn = |tracer: &mut Tracer, step, premises: &[Fact], removals: &[Fact]| {
                let reason = Reason::Inner(inner.len() as u16);
                inner.push((step, known));
                removals.iter().for_each(|&fact| tracer.learn(fact, reason, premises));
            };
            search.run((network, &state), depth, |step, premises, removals| {
                learn(&mut tracer, step, premises, removals);
            });
            if depth == Depth::Nested && tracer.trail().nodes.len() == known {
                for found in deepest::steps(network, tracer.now(), context)? {
                    learn(&mut tracer, found.step, &found.premises, &found.removals);
                }
            }
            if tracer.trail().nodes.len() == known {
                break;
            }
        }
        Ok(Self { trail: tracer.into_trail(), inner, literals: state.known })
    }

    /// The last nodes of the two chains of its contradiction, if it has one.
    pub fn clash(&self) -> Option<[usize; 2]> {
        self.trail.clash.map(|earlier| [earlier, self.trail.nodes.len() - 1])
    }
}

/// The nodes of the chains that end in `ends`, plus the complexity of each distinct inner step.
pub fn complexity<'a>(ends: impl Iterator<Item = (&'a OuterTrail, usize)>) -> usize {
    let (mut total, mut counted) = (0, Vec::new());
    for (outer, end) in ends {
        for node in outer.trail.support(end) {
            total += 1;
            if let Reason::Inner(index) = outer.trail.nodes[node].reason
                && let (step, _) = &outer.inner[usize::from(index)]
                && !counted.contains(&step.signature)
            {
                counted.push(step.signature);
                total += step.complexity;
            }
        }
    }
    total
}

/// Teaches `tracer` the first kind of pattern that has appeared `since`. Returns whether any has.
fn learn_patterns(network: &Network, tracer: &mut Tracer, since: Tick) -> bool {
    let mut steps = patterns::steps(tracer.now(), since);
    sort::by_key(&mut steps, |step| order(step, network.position.tables()));
    for step in &mut steps {
        let premises = patterns::premises(network.position, step);
        sort::ascending(&mut step.removals);
        for (cell, digit) in step.removals.iter().filter_map(|&it| network.position.locate(it)) {
            tracer.learn(Fact::new(cell, digit, false), Reason::Pattern(step.technique), &premises);
        }
    }
    !steps.is_empty()
}

/// The scale goes through locked candidates and X-wings by their houses, and only then by digit.
fn order(step: &Step, tables: &Tables) -> impl Ord + use<> {
    let by_houses = |first: usize, second: usize| {
        let is_row =
            step.houses[..2].iter().any(|&house| tables.kinds[usize::from(house)] == Kind::Row);
        Some((step.technique, is_row, step.houses[first], step.houses[second]))
    };
    match step.technique {
        Technique::Pointing | Technique::Claiming => by_houses(0, 1),
        Technique::XWing => by_houses(1, 0),
        _ => None,
    }
}
