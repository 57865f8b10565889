//! Cell and region forcing chains: plain chains from every member of an item end alike.

use super::{
    Rules,
    lanes::Lanes,
    meeting::Shortest,
    sweep::Sweep,
    tracer::Tracer,
    trail::Trail,
    web::{Item, Web},
};
use crate::{
    cover::{End, Limits},
    logic::{Position, Step, Technique, bits::is_two, ladder::check},
};

/// The cell or region forcing chains that have the fewest nodes.
pub fn find(position: &Position, limits: &Limits) -> Result<Option<Step>, End> {
    let web = Web::new(position);
    let Some(item) = best_item(position, &web, limits)? else { return Ok(None) };
    let mut tracer = Tracer::new(position, Rules::MIXED);
    let trails: Vec<Trail> =
        web.members(item).map(|member| tracer.follow(web.candidates[member]).clone()).collect();
    let technique = if item.house.is_some() {
        Technique::RegionForcingChains
    } else {
        Technique::CellForcingChains
    };
    let mut shortest = Shortest::new(position);
    shortest.try_item(item, &trails.iter().collect::<Vec<_>>(), technique);
    Ok(shortest.into_step())
}

/// The first item whose chains meet in the fewest nodes.
///
/// A plain chain holds backwards too. So this assumes the opposite of each conclusion, and looks
/// for an item whose members then all turn false: how soon each does is the length of its chain.
fn best_item<'w>(
    position: &Position,
    web: &'w Web,
    limits: &Limits,
) -> Result<Option<&'w Item>, End> {
    // The scale passes over an item whose first cell has only two candidates.
    let counts = |item: &Item| {
        web.members(item)
            .take(1)
            .all(|first| !is_two(position.digits(web.candidates[first].cell())))
    };
    let items: Vec<&Item> = web.items.iter().filter(|item| counts(item)).collect();
    let mut best = (usize::MAX, usize::MAX);
    for holds in [true, false] {
        for sweep in Sweep::all(web, Rules::MIXED, holds) {
            check(limits)?;
            let rounds = falsehoods_by_round(sweep, holds);
            let nodes = |member: usize, lane| {
                let late = rounds.iter().take_while(|round| !round[member].contains(lane)).count();
                1 + usize::from(holds) + 2 * late
            };
            let last = &rounds[rounds.len() - 1];
            for (index, item) in items.iter().enumerate() {
                let emptied = web.members(item).fold(Lanes::ALL, |all, member| all & last[member]);
                for lane in emptied.iter() {
                    best = best.min((web.members(item).map(|it| nodes(it, lane)).sum(), index));
                }
            }
        }
    }
    Ok(items.get(best.1).copied())
}

/// Runs `sweep` to its end. Each round is two links further on than the one before.
fn falsehoods_by_round(mut sweep: Sweep, holds: bool) -> Vec<Vec<Lanes>> {
    if holds {
        sweep.follow_truths();
    }
    let mut rounds = vec![sweep.falsehoods.clone()];
    while sweep.follow_falsehoods() {
        sweep.follow_truths();
        rounds.push(sweep.falsehoods.clone());
    }
    rounds
}
