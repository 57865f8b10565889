//! The bivalue universal grave.
//!
//! If every hole had two candidates, and each of those two places in each house, then any solution
//! would have a twin that takes the other candidate everywhere. So where a few *extras* are all
//! that keeps a position from being such a grave, one of them is true.

use super::Visit;
use crate::{
    grid::Digit,
    logic::{
        Candidate, Position, Step, Technique,
        bits::{bit, count, first, is_one, is_two, members, rest, select},
        position::Tick,
        step::{Argument, Escape, List},
    },
};

/// The most digits in a type 3 subset.
const LARGEST_SUBSET: usize = 6;

/// A grave of type 1, 2, 4 or 3. The step's cells are those with extras, and types 3 and 4 have a
/// house.
pub fn find(position: &Position, _: Technique, _: Tick, visit: Visit) -> Option<()> {
    let grave = Grave::of(position)?;
    if let [cell] = grave.cells[..] {
        let removals = position.candidates_in([cell], !grave.all_extras);
        return visit(grave.step(Escape::OneCell, 0, removals)?);
    }
    let one_digit = is_one(grave.all_extras).then(|| {
        grave.step(Escape::OneDigit, 1, position.seen_by_all(&grave.cells, first(grave.all_extras)))
    });
    let mut houses = position.tables().shared_houses(&grave.cells);
    (one_digit.flatten().and_then(&mut *visit))
        .or_else(|| visit(grave.locked(houses.clone().next()?.0)?))
        .or_else(|| houses.find_map(|(house, places)| visit(grave.naked(house, places)?)))
}

struct Grave<'a> {
    position: &'a Position,
    /// The cells with extras.
    cells: Vec<usize>,
    /// The extras of every cell.
    extras: Vec<u64>,
    all_extras: u64,
}

impl<'a> Grave<'a> {
    fn of(position: &'a Position) -> Option<Self> {
        let tables = position.tables();
        let is_crowded = |cell| rest(rest(position.digits(cell))) != 0;
        // The crowded cells are those with extras. A step needs them to share a digit or a house.
        let cells = position.cells_with(|it| rest(rest(it)) != 0).to_vec();
        let shared = cells.iter().fold(!0, |all, &cell| all & position.digits(cell));
        if cells.is_empty() || (shared == 0 && tables.shared_houses(&cells).next().is_none()) {
            return None;
        }
        let items = (0..tables.house_count()).flat_map(|house| {
            members(position.tally(house).missing).map(move |digit| (house, digit))
        });
        // A digit with a place too many gives away its extra, if just one cell can spare it.
        let mut extras = vec![0; tables.cell_count()];
        for (house, digit) in items.clone() {
            let places = position.places(house, digit);
            if !is_two(places) {
                let crowded = select(places, |place| is_crowded(tables.cell(house, place)));
                if count(places & !crowded) > 2 {
                    return None;
                }
                if is_one(crowded) {
                    extras[tables.cell(house, first(crowded))] |= bit(digit);
                }
            }
        }
        let kept = |cell: usize| position.digits(cell) & !extras[cell];
        let is_grave = (0..tables.cell_count())
            .all(|cell| position.digits(cell) == 0 || is_two(kept(cell)))
            && items.into_iter().all(|(house, digit)| {
                let keeps = |place| kept(tables.cell(house, place)) & bit(digit) != 0;
                matches!(count(select(position.places(house, digit), keeps)), 0 | 2)
            });
        let all_extras = cells.iter().fold(0, |all, &cell| all | extras[cell]);
        is_grave.then_some(Self { position, cells, extras, all_extras })
    }

    /// Type 4: of two cells in `house`, one holds a digit that has no other place there.
    fn locked(&self, house: usize) -> Option<Step> {
        let position = self.position;
        let [a, b] = self.cells[..] else { return None };
        let common = position.digits(a) & position.digits(b) & !self.all_extras;
        if !is_one(common) {
            return None;
        }
        let lost = |cell: usize| position.candidates_in([cell], !(self.extras[cell] | common));
        let by = Escape::Locked(Digit::from_index(first(common)));
        Some(self.step(by, 1, [a, b].into_iter().flat_map(lost).collect())?.in_houses([house]))
    }

    /// Type 3: the extras, at `places` in `house`, act as one cell of a naked subset.
    fn naked(&self, house: usize, places: u64) -> Option<Step> {
        let others = (house, self.position.tally(house).open & !places);
        (2..=LARGEST_SUBSET).filter(|_| !is_one(self.all_extras)).find_map(|size| {
            self.position.naked_with(others, (self.all_extras, 0), size, |by, removals| {
                Some(self.step(by, size, removals)?.in_houses([house]))
            })?
        })
    }

    /// The step that makes these `removals`, if there are any. It rates `added` tenths above type 1.
    fn step(&self, by: Escape, added: usize, removals: List<Candidate>) -> Option<Step> {
        let position = self.position;
        let extras =
            self.cells.iter().flat_map(|&cell| position.candidates_in([cell], self.extras[cell]));
        let mut step = Step::new(Technique::BivalueUniversalGrave, self.all_extras);
        step.rating = step.rating.plus(added);
        step.cells = position.names(self.cells.iter().copied());
        step.argument = Argument::Escape { extras: extras.collect(), by };
        (!removals.is_empty()).then_some(Step { removals, ..step })
    }
}
