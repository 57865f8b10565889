//! Nishio: an assumption about one digit leaves no way to place the rest of that digit.

use super::{
    Inferences, graph::Graph, meeting::Shortest, propagation::Propagation, tracer::Tracer,
    trail::Fact,
};
use crate::{
    cover::End,
    logic::{Position, Step, Technique, techniques::Query},
    rules::BitSet,
    sort,
};

/// The contradiction on one digit that has the fewest nodes, or else the shortest from each assumption.
pub fn steps(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    let graph = Graph::of_digits(position, position.changed_digits(query.since));
    let assumptions = match query.wants_all {
        true => graph.candidates.iter().flat_map(|&it| [it, it.opposite()]).collect(),
        false => failing(&graph, query)?,
    };
    if assumptions.is_empty() {
        return Ok(Vec::new());
    }
    let mut shortest = Shortest::new(position, query);
    let mut tracer = Tracer::new(position, Inferences::NISHIO);
    for assumption in assumptions {
        query.limits.check()?;
        shortest.try_contradiction(tracer.follow(assumption), Technique::Nishio);
    }
    Ok(shortest.into_steps())
}

/// The assumptions that end in a contradiction, in the order that breaks ties.
fn failing(graph: &Graph, query: &Query) -> Result<Vec<Fact>, End> {
    let mut assumptions = Vec::new();
    for mut propagation in Propagation::all(graph, Inferences::NISHIO, true) {
        query.limits.check()?;
        propagation.follow_truths();
        while propagation.follow_falsehoods() {
            propagation.follow_truths();
        }
        let failed = propagation.clashes().fold(BitSet::EMPTY, |all, cases| all | cases);
        for number in failed.iter().map(|case| propagation.assumed.start + usize::from(case)) {
            assumptions.push(graph.candidates[number]);
            // Assuming the other of a pair false comes to the same, perhaps by a shorter way.
            let partners = graph.partners(number, Inferences::NISHIO);
            assumptions.extend(partners.map(|partner| graph.candidates[partner].opposite()));
        }
    }
    sort::by_key(&mut assumptions, |fact| fact.rank());
    Ok(assumptions)
}
