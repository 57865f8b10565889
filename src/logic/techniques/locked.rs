//! Locked candidates: a digit's places in one house, the *base*, all lie in another, the *cover*.
//! Pointing has a region as its base, and claiming any other house.

use super::Visit;
use crate::logic::{
    Position, Step, Technique,
    bits::{bit, first, is_one, members, select},
    position::Tick,
    step::List,
    tables::{Crossings, Kind, Tables},
};

/// A digit that is locked, and has places elsewhere in the cover.
struct Lock {
    digit: usize,
    base: usize,
    cover: usize,
    /// The places in the cover that lose the digit.
    victims: u64,
}

/// Pointing or claiming. The step's houses are the base and the cover.
pub fn find(position: &Position, technique: Technique, since: Tick, visit: Visit) -> Option<()> {
    locks(position, technique == Technique::Pointing, since, since, |lock| {
        let mut step = lock.step(position, technique);
        let victims = position.tables().cells(lock.cover, lock.victims);
        step.removals = position.candidates_in(victims, bit(lock.digit));
        visit(step)
    })
}

/// Pointing or claiming that leaves a hidden single in a third house, which the step lists last.
pub fn direct(position: &Position, technique: Technique, since: Tick, visit: Visit) -> Option<()> {
    let tables = position.tables();
    // An old lock will do, if the third house has changed.
    locks(position, technique == Technique::DirectPointing, Tick::default(), since, |lock| {
        let victims = tables.cells(lock.cover, lock.victims);
        let houses = victims.flat_map(|victim| tables.memberships(victim)).map(|it| it.house());
        let mut thirds = houses.filter(|&house| lock.may_lead_to(house, tables));
        thirds.find_map(|third| {
            let lost = tables.overlap(third, lock.cover) & !tables.overlap(third, lock.base);
            let left = position.places(third, lock.digit) & !lost;
            if !is_one(left) {
                return None;
            }
            let placement = Some(tables.candidate(tables.cell(third, first(left)), lock.digit));
            visit(Step { placement, ..lock.step(position, technique) }.in_houses([third]))
        })
    })
}

/// The candidates that see each place for their digit in a house, by whatever rules.
pub fn common_peers(
    position: &Position,
    technique: Technique,
    since: Tick,
    visit: Visit,
) -> Option<()> {
    let (tables, digits) = (position.tables(), position.changed_digits(since));
    let holders = |digit| position.cells_with(|own| own & bit(digit) != 0);
    let holders = Vec::from_iter(members(digits).map(|digit| (digit, holders(digit))));
    position.changed_houses(tables.houses(), since).find_map(|house| {
        let tally = position.tally(house);
        let mut open = holders.iter().filter(|it| tally.missing & !tally.lone & bit(it.0) != 0);
        open.find_map(|&(digit, ref holders)| {
            let cells = || tables.cells(house, position.places(house, digit));
            if !holders.any_sees_all(cells(), tables) {
                return None;
            }
            let cells: List<usize> = cells().collect();
            let removals = position.seen_by_all(&cells, digit);
            if removals.is_empty() {
                return None;
            }
            let step = Step::new(technique, bit(digit)).in_houses([house]);
            visit(Step { cells: position.names(cells), removals, ..step })
        })
    })
}

#[inline]
fn locks(
    position: &Position,
    pointing: bool,
    base_since: Tick,
    digit_since: Tick,
    mut visit: impl FnMut(Lock) -> Option<()>,
) -> Option<()> {
    let (tables, digits) = (position.tables(), position.changed_digits(digit_since));
    for &Crossings { base, ref covers } in &tables.crossings[usize::from(!pointing)] {
        if !position.house_has_changed(base, base_since) {
            continue;
        }
        let tally = position.tally(base);
        let locked = select(digits & tally.missing & !tally.lone, |digit| {
            let places = position.places(base, digit);
            covers.get(first(places)).is_some_and(|(_, covered)| places & !covered == 0)
        });
        for digit in members(locked) {
            let (cover, _) = covers[first(position.places(base, digit))];
            let victims = position.places(cover, digit) & !tables.overlap(cover, base);
            if victims != 0 && visit(Lock { digit, base, cover, victims }).is_some() {
                return Some(());
            }
        }
    }
    None
}

impl Lock {
    /// Whether a single in `third` counts as direct: it is a region or a line as the base is. The scale
    /// does not go from a row through a box to a column, or the other way round.
    #[inline]
    fn may_lead_to(&self, third: usize, tables: &Tables) -> bool {
        match (tables.kinds[self.base], tables.kinds[third]) {
            (Kind::Row, Kind::Column) | (Kind::Column, Kind::Row) => {
                !tables.is_classic && !tables.is_box(self.cover)
            }
            (base, third) => (base == Kind::Region) == (third == Kind::Region),
        }
    }

    fn step(&self, position: &Position, technique: Technique) -> Step {
        let cells = position.tables().cells(self.base, position.places(self.base, self.digit));
        let step = Step::new(technique, bit(self.digit)).in_houses([self.base, self.cover]);
        Step { cells: position.names(cells), ..step }
    }
}
