//! Dynamic chains: what an assumption rules out stays out, so a link may rest on several others.

use super::{Rules, meeting::Shortest, tracer::Tracer, trail::Trail, web::Web};
use crate::{
    cover::{End, Limits},
    logic::{Position, Step, Technique, bits::is_two, ladder::check},
};

/// The dynamic chains that have the fewest nodes, with patterns inside if `technique` has them.
pub fn find(
    position: &Position,
    technique: Technique,
    limits: &Limits,
) -> Result<Option<Step>, End> {
    let web = Web::new(position);
    let rules = Rules { patterns: technique == Technique::DynamicChainsPlus, ..Rules::DYNAMIC };
    let (mut tracer, mut shortest) = (Tracer::new(position, rules), Shortest::new(position));
    let mut trails: Vec<Trail> = Vec::with_capacity(web.candidates.len());
    for &candidate in &web.candidates {
        check(limits)?;
        // Without patterns, paths grow in step, and one longer than the best argument is of no use.
        let longest = if rules.patterns { usize::MAX } else { shortest.nodes() };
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
    for item in &web.items {
        check(limits)?;
        branches.clear();
        branches.extend(web.members(item).map(|member| &trails[member]));
        shortest.try_item(item, &branches, technique);
    }
    Ok(shortest.into_step())
}
