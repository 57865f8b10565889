//! Cell and region forcing chains: plain chains from every member of an item end alike.

use super::{
    Inferences,
    graph::{Graph, Item},
    meeting::Shortest,
    propagation::Propagation,
    tracer::Tracer,
    trail::Trail,
};
use crate::{
    cover::{End, Limits},
    logic::{Position, Step, bits::is_two, techniques::Query},
    rules::BitSet,
};

/// The cell or region forcing chains that have the fewest nodes, or else the shortest to each conclusion.
pub fn steps(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    let graph = Graph::new(position);
    let items: Vec<&Item> = if position.tables().is_classic && !query.wants_all {
        let Some(item) = best_item(position, &graph, query.limits)? else { return Ok(Vec::new()) };
        vec![item]
    } else {
        graph.items.iter().filter(|item| graph.members(item).len() > 1).collect()
    };
    let mut shortest = Shortest::new(position, query);
    let mut tracer = Tracer::new(position, Inferences::MIXED);
    for item in items {
        query.limits.check()?;
        let starts = graph.members(item).map(|member| graph.candidates[member]);
        let trails: Vec<Trail> = starts.map(|start| tracer.follow(start).clone()).collect();
        shortest.try_item(item, &Vec::from_iter(&trails), item.technique());
    }
    Ok(shortest.into_steps())
}

/// The first item whose chains meet in the fewest nodes.
///
/// A plain chain holds backwards too. So this assumes the opposite of each conclusion, and looks
/// for an item whose members then all turn false: how soon each does is the length of its chain.
fn best_item<'w>(
    position: &Position,
    graph: &'w Graph,
    limits: &Limits,
) -> Result<Option<&'w Item>, End> {
    // The scale passes over an item whose first cell has only two candidates.
    let counts = |item: &Item| {
        graph
            .members(item)
            .take(1)
            .all(|first| !is_two(position.digits(graph.candidates[first].cell())))
    };
    let items: Vec<&Item> = graph.items.iter().filter(|item| counts(item)).collect();
    let mut best = (usize::MAX, usize::MAX);
    for holds in [true, false] {
        for propagation in Propagation::all(graph, Inferences::MIXED, holds) {
            limits.check()?;
            let rounds = falsehoods_by_round(propagation, holds);
            let nodes = |member: usize, case: u16| {
                let late = rounds.iter().take_while(|round| !round[member].contains(case)).count();
                1 + usize::from(holds) + 2 * late
            };
            let last = &rounds[rounds.len() - 1];
            for (index, item) in items.iter().enumerate() {
                let emptied =
                    graph.members(item).fold(BitSet::ALL, |all, member| all & last[member]);
                for case in emptied.iter() {
                    best = best.min((graph.members(item).map(|it| nodes(it, case)).sum(), index));
                }
            }
        }
    }
    Ok(items.get(best.1).copied())
}

/// Runs `propagation` to its end. Each round is two links further on than the one before.
fn falsehoods_by_round(mut propagation: Propagation, holds: bool) -> Vec<Vec<BitSet>> {
    if holds {
        propagation.follow_truths();
    }
    let mut rounds = vec![propagation.falsehoods.clone()];
    while propagation.follow_falsehoods() {
        propagation.follow_truths();
        rounds.push(propagation.falsehoods.clone());
    }
    rounds
}
