//! Chains under any rules: each candidate in turn is assumed true, until that contradicts itself.
//!
//! A [propagation](super::propagation) knows only three houses for each cell, so in a variant nothing
//! tells beforehand which assumptions lead somewhere.

use super::{Inferences, clue_links, graph::Graph, tracer::Tracer, trail::Trail};
use crate::{
    cover::End,
    logic::{Position, Step, Technique, step::Proof, techniques::Query},
    sort,
};

/// The longest path, and the most claims, of a contradiction that counts as short.
const SHORT_PATH: usize = 6;
const SHORT_CLAIMS: usize = 12;

/// The steps whose assumption fails, fewest nodes first. Only the first is certain to be there, unless
/// all are wanted.
pub fn steps(position: &Position, query: &Query) -> Result<Vec<Step>, End> {
    let technique = query.technique;
    let is_short = technique == Technique::ShortContradiction;
    if is_short && position.tables().clues.stated().is_empty() {
        return Ok(Vec::new());
    }
    let inferences = Inferences::of(technique);
    let digits = if inferences.cells { !0 } else { position.changed_digits(query.since) };
    let (mut tracer, mut steps) = (Tracer::new(position, inferences), Vec::new());
    let mut longest = if is_short { SHORT_PATH } else { usize::MAX };
    for assumption in Graph::of_digits(position, digits).candidates {
        query.limits.check()?;
        let trail = tracer.follow_within(assumption, longest);
        let Some(ends) = ends(trail, inferences) else { continue };
        let path = ends.iter().map(|&end| trail.nodes[end].length()).max().unwrap_or_default();
        if path > longest {
            continue;
        }
        let trail = clue_links::with_premises(position, trail, &ends);
        let chains = ends.iter().map(|&end| trail.chain(end, position.tables())).collect();
        let proof = if ends.len() == 1 { Proof::Reversal } else { Proof::Contradiction };
        let mut step = super::step(technique, proof, chains);
        if is_short {
            if step.nodes() > SHORT_CLAIMS || !step.rests_on_rules() {
                continue;
            }
            step.rating = technique.base_rating();
        }
        // A plain chain is its path. A dynamic one seldom has fewer claims with a longer path.
        if !query.wants_all {
            longest = longest.min(if inferences.dynamic { path + 1 } else { path - 1 });
        }
        steps.push(step.concluding(position, assumption.opposite()));
    }
    sort::by_key(&mut steps, Step::nodes);
    Ok(steps)
}

/// The last node of the chain that reverses the assumption, or those of two that contradict each other.
fn ends(trail: &Trail, inferences: Inferences) -> Option<Vec<usize>> {
    if !inferences.dynamic {
        return Some(vec![trail.find(trail.nodes[0].fact.opposite())?]);
    }
    let (earlier, last) = (trail.clash?, trail.nodes.len() - 1);
    Some(if earlier == 0 { vec![last] } else { vec![earlier, last] })
}
