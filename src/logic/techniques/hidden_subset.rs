//! Hidden pairs, triples and quads: some digits have as many places in a house between them.

use super::Visit;
use crate::logic::{
    Position, Step, Technique,
    bits::{Pigeonhole, count, first, is_one, members, rest},
    position::Tick,
};

/// A hidden subset of `SIZE` digits.
pub fn find<const SIZE: usize>(
    position: &Position,
    technique: Technique,
    since: Tick,
    visit: Visit,
) -> Option<()> {
    // With fewer holes, the others make a naked subset, no larger, that does the same.
    subsets(position, SIZE, 2 * SIZE + 1, since, |subset| {
        let cells = position.tables().cells(subset.house, subset.places);
        let removals = position.candidates_in(cells, !subset.digits);
        if removals.is_empty() {
            return None;
        }
        visit(Step { removals, ..subset.step(position, technique) })
    })
}

/// A hidden subset that leaves another digit one place in the same house.
pub fn direct<const SIZE: usize>(
    position: &Position,
    technique: Technique,
    since: Tick,
    visit: Visit,
) -> Option<()> {
    let tables = position.tables();
    subsets(position, SIZE, SIZE + 1, since, |subset| {
        let left = |digit| position.places(subset.house, digit) & !subset.places;
        let mut digits = members(position.tally(subset.house).missing).filter(|&d| is_one(left(d)));
        digits.find_map(|digit| {
            let cell = tables.cell(subset.house, first(left(digit)));
            let placement = Some(tables.candidate(cell, digit));
            visit(Step { placement, ..subset.step(position, technique) })
        })
    })
}

struct Subset {
    house: usize,
    digits: u64,
    places: u64,
}

#[inline]
fn subsets<T>(
    position: &Position,
    size: usize,
    fewest_holes: usize,
    since: Tick,
    mut visit: impl FnMut(Subset) -> Option<T>,
) -> Option<T> {
    position.changed_houses(position.tables().houses(), since).find_map(|house| {
        let missing = position.tally(house).missing;
        let pool = if size == 2 { position.paired_digits(house) } else { missing };
        if (count(missing) < fewest_holes) | (rest(pool) == 0) {
            return None;
        }
        Pigeonhole { size, set_of: |digit| position.places(house, digit) }
            .find(pool, |digits, places| visit(Subset { house, digits, places }))
    })
}

impl Subset {
    fn step(&self, position: &Position, technique: Technique) -> Step {
        let mut step = Step::new(technique, self.digits);
        step.cells = position.names(position.tables().cells(self.house, self.places));
        step.in_houses([self.house])
    }
}
