//! Dynamic chains: what an assumption rules out stays out, so a link may rest on several others.

use super::{
    Inferences, graph::Graph, meeting::Shortest, nested, refutation, tracer::Tracer, trail::Trail,
};
use crate::{
    cover::End,
    logic::{Position, Step, Technique, bits::is_two, techniques::Query},
};

/// The dynamic chains that have the fewest nodes, or else the shortest to each conclusion.
pub fn steps(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    // Links by clues are costly, so a variant compares trails only if none contradicts itself.
    if !position.tables().is_classic {
        let steps = refutation::steps(position, query)?;
        if !steps.is_empty() {
            return Ok(steps);
        }
    }
    let Query { technique, limits, .. } = *query;
    if technique == Technique::DynamicChains && !query.wants_all && nested::suits_traces(position) {
        return nested::first_dynamic_step(position, limits).map(Vec::from_iter);
    }
    let (graph, inferences) = (Graph::new(position), Inferences::of(technique));
    let mut shortest = Shortest::new(position, query);
    let mut tracer = Tracer::new(position, inferences);
    let mut trails: Vec<Trail> = Vec::with_capacity(graph.candidates.len());
    for &candidate in &graph.candidates {
        limits.check()?;
        // Without patterns, paths grow in step, and one longer than the best argument is of no use.
        let longest = if inferences.patterns { usize::MAX } else { shortest.nodes() };
        let if_true = tracer.follow_within(candidate, longest).clone();
        let if_false = tracer.follow_within(candidate.opposite(), longest);
        shortest.try_contradiction(&if_true, technique);
        shortest.try_contradiction(if_false, technique);
        // With two candidates, the chains from the cell say the same.
        if !is_two(position.digits(candidate.cell())) {
            shortest.try_either_way(&if_true, if_false, technique);
        }
        trails.push(if_true);
    }
    let mut branches = Vec::new();
    for item in graph.items.iter().filter(|item| graph.members(item).len() > 1) {
        limits.check()?;
        branches.clear();
        branches.extend(graph.members(item).map(|member| &trails[member]));
        shortest.try_item(item, &branches, technique);
    }
    Ok(shortest.into_steps())
}
