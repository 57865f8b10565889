//! Locked candidates, pairs and X-wings as links of a chain.

use super::trail::Fact;
use crate::logic::{
    Position, Step,
    Technique::{Claiming, HiddenPair, NakedPair, Pointing, XWing},
    position::Tick,
    techniques::{fish, hidden_subset, locked, naked_subset},
};

/// Every step of the first kind of pattern that has any in `position`, which had none at `since`.
pub fn steps(position: &Position, since: Tick) -> Vec<Step> {
    let mut steps = Vec::new();
    let keep = |steps: &mut Vec<Step>, step| {
        steps.push(step);
        None::<()>
    };
    locked::find(position, Pointing, since, |step| keep(&mut steps, step));
    locked::find(position, Claiming, since, |step| keep(&mut steps, step));
    if steps.is_empty() {
        hidden_subset::find(position, HiddenPair, 2, since, |step| keep(&mut steps, step));
    }
    if steps.is_empty() {
        naked_subset::find(position, NakedPair, 2, since, |step| keep(&mut steps, step));
    }
    if steps.is_empty() {
        fish::find(position, XWing, 2, since, |step| keep(&mut steps, step));
    }
    steps
}

/// The candidates of `start` that must be false for the pattern of `step` to stand.
pub fn premises(start: &Position, step: &Step) -> Vec<Fact> {
    let shape = start.geometry.shape;
    let mut premises = Vec::new();
    let mut need = |cell, digits| {
        let digits = (start.candidates(cell) & digits).iter();
        premises.extend(digits.map(|digit| Fact::new(shape.index_of(cell), digit.index(), false)));
    };
    if step.technique == NakedPair {
        step.cells.iter().for_each(|&cell| need(cell, shape.digits() - step.digits));
    } else {
        // A hidden pair has one house and no cover; the others have as many covers as bases.
        let (bases, covers) = step.houses.split_at(step.houses.len().div_ceil(2));
        let is_covered = |cell| shape.houses_of(cell).iter().any(|house| covers.contains(house));
        (bases.iter().flat_map(|&base| shape.cells_of(base)))
            .filter(|&cell| !(start.candidates(cell) & step.digits).is_empty())
            .filter(|&cell| !step.cells.contains(&cell) && !is_covered(cell))
            .for_each(|cell| need(cell, step.digits));
    }
    premises
}
