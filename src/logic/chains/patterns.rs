//! Locked candidates, pairs and X-wings as links of a chain.

use super::trail::Fact;
use crate::logic::{
    Position, Step,
    Technique::{self, Claiming, CommonPeers, HiddenPair, NakedPair, Pointing, XWing},
    bits::members,
    position::Tick,
    techniques::{Visit, fish, hidden_subset, locked, naked_subset},
};

/// Every step of the first kind of pattern that has any in `position`, which had none at `since`.
pub fn steps(position: &Position, since: Tick) -> Vec<Step> {
    let mut steps = Vec::new();
    for technique in [Pointing, Claiming, CommonPeers, HiddenPair, NakedPair, XWing] {
        // Pointing and claiming are one kind.
        if !steps.is_empty() && technique != Claiming {
            break;
        }
        find(position, technique, since, &mut |step| {
            steps.push(step);
            None
        });
    }
    steps
}

/// Shows `visit` the steps of one of those patterns.
#[inline]
pub fn find(position: &Position, technique: Technique, since: Tick, visit: Visit) -> Option<()> {
    match technique {
        Pointing | Claiming => locked::find(position, technique, since, visit),
        CommonPeers if position.tables().has_classic_peers => None,
        CommonPeers => locked::common_peers(position, technique, since, visit),
        HiddenPair => hidden_subset::find::<2>(position, technique, since, visit),
        NakedPair => naked_subset::find::<2>(position, technique, since, visit),
        _ => fish::find::<2>(position, technique, since, visit),
    }
}

/// The candidates of `start` that must be false for the pattern of `step` to stand.
pub fn premises(start: &Position, step: &Step) -> Vec<Fact> {
    let (tables, digits, mut premises) = (start.tables(), step.digits.bits(), Vec::new());
    let mut need = |cell, digits: u64| {
        let digits = members(start.digits(cell) & digits);
        premises.extend(digits.map(|digit| Fact::new(cell, digit, false)));
    };
    if step.technique == NakedPair {
        step.cells.iter().for_each(|&cell| need(tables.index(cell), !digits));
        return premises;
    }
    // A step with one house has no cover; the others have as many covers as bases.
    let (bases, covers) = step.houses.split_at(step.houses.len().div_ceil(2));
    for base in bases.iter().map(|&base| usize::from(base)) {
        let covered = covers.iter().fold(0, |all, &cover| all | tables.overlap(base, cover.into()));
        (tables.cells(base, tables.all() & !covered))
            .filter(|&cell| !step.cells.contains(&tables.cell_name(cell)))
            .for_each(|cell| need(cell, digits));
    }
    premises
}
