//! Whether chains still hold in a position that has more candidates than the one they were found in.

use super::{clue_links, patterns, trail::Fact};
use crate::logic::{
    Chain, Claim, Link, Position, Reason, Step,
    bits::{is_two, members},
    position::Tick,
    step::{Argument, Proof},
};

/// Whether each link of `step` follows in `position`, and its chains still cover every case there.
/// Nested chains never do.
pub fn stands(position: &Position, step: &Step) -> bool {
    let Argument::Chains { proof, chains, .. } = &step.argument else { return false };
    let is_open = |candidate| position.locate(candidate).is_some();
    if !chains.iter().flatten().all(|link| is_open(link.claim.candidate))
        || !step.removals.iter().all(|&removal| is_open(removal))
    {
        return false;
    }
    let start = fact(position, chains[0][0].claim);
    let covers_every_case = match proof {
        Proof::Cell => position.digits(start.cell()).count_ones() as usize == chains.len(),
        Proof::House => {
            position.places(step.houses[0].into(), start.digit()).count_ones() as usize
                == chains.len()
        }
        Proof::Cycle => {
            let end = fact(position, chains[0][chains[0].len() - 1].claim);
            let cells = [start.cell(), end.cell()];
            let mut houses = position.tables().shared_houses(&cells);
            match cells[0] == cells[1] {
                true => is_two(position.digits(cells[0])),
                false => houses.any(|(house, _)| is_two(position.places(house, start.digit()))),
            }
        }
        Proof::Reversal | Proof::EitherWay | Proof::Contradiction => true,
    };
    covers_every_case
        && chains.iter().all(|chain| chain.iter().all(|link| follows(position, chain, link)))
}

fn fact(position: &Position, Claim { candidate, holds }: Claim) -> Fact {
    Fact::new(position.tables().index(candidate.cell), candidate.digit.index(), holds)
}

fn follows(position: &Position, chain: &Chain, link: &Link) -> bool {
    let (tables, own) = (position.tables(), fact(position, link.claim));
    let (cell, digit) = (own.cell(), own.digit());
    let premises = || link.premises.iter().map(|&at| fact(position, chain[at].claim));
    let is_denied = |cell, digit| premises().any(|it| it == Fact::new(cell, digit, false));
    match link.reason {
        Reason::Assumption => true,
        Reason::Inner(_) => false,
        Reason::Cell | Reason::House(_) if !own.holds => true,
        Reason::Cell => members(position.digits(cell)).all(|it| it == digit || is_denied(cell, it)),
        Reason::House(house) => {
            let mut places = tables.cells(house.into(), position.places(house.into(), digit));
            places.all(|it| it == cell || is_denied(it, digit))
        }
        Reason::Pattern(technique) => {
            let mut now = position.clone();
            for premise in premises() {
                if now.has(premise.cell(), premise.digit()) {
                    now.remove(premise.cell(), premise.digit());
                }
            }
            let mut removes_it =
                |step: Step| step.removals.contains(&link.claim.candidate).then_some(());
            patterns::find(&now, technique, Tick::default(), &mut removes_it).is_some()
        }
        Reason::Rule(_) | Reason::Implied(_) => {
            let is_rival =
                |it: Fact| it.holds && it.digit() == digit && tables.sees(it.cell(), cell);
            let near = premises().take(1).chain([own]).flat_map(|it| tables.clues.on(it.cell()));
            let mut clues = near.filter(|&&number| tables.clues.reason(number) == link.reason);
            (!own.holds && premises().any(is_rival))
                || clues.any(|&number| {
                    let clue = &tables.clues.all()[number];
                    let mut masks = clue_links::supposing(position, clue, own.opposite());
                    premises().for_each(|premise| clue_links::impose(clue, &mut masks, premise));
                    !clue.glance(&mut masks)
                })
        }
    }
}
