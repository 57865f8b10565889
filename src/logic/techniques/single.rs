//! Singles: a digit with one place in a house, or a cell with one candidate.

use super::Visit;
use crate::logic::{
    Position, Step, Technique,
    bits::{first, is_one, members, rest},
    position::Tick,
    tables::Kind,
};

/// A last cell or a hidden single, as `technique` says. The step's house is where it is alone.
pub fn hidden(position: &Position, technique: Technique, _: Tick, visit: Visit) -> Option<()> {
    let tables = position.tables();
    let houses =
        if technique == Technique::HiddenSingleBox { tables.regions() } else { tables.houses() };
    let mut houses = houses.iter().copied().filter(|&house| {
        let tally = position.tally(house);
        tally.lone != 0 && (technique != Technique::LastCell || is_one(tally.open))
    });
    houses.find_map(|house| {
        members(position.tally(house).lone).find_map(|digit| {
            let cell = only_place(position, house, digit);
            visit(Step::single(technique, tables.candidate(cell, digit)).in_houses([house]))
        })
    })
}

/// A naked single.
pub fn naked(position: &Position, _: Technique, _: Tick, visit: Visit) -> Option<()> {
    let tables = position.tables();
    (0..tables.cell_count()).filter(|&cell| is_one(position.digits(cell))).find_map(|cell| {
        let placed = tables.candidate(cell, first(position.digits(cell)));
        visit(Step::single(Technique::NakedSingle, placed))
    })
}

/// Places hidden singles, without making steps, for as long as they can add nothing to the
/// techniques used so far. The order of singles never changes where they lead.
pub fn fill(position: &mut Position, is_used: impl Fn(Technique) -> bool) {
    // Some rungs for clues come before hidden singles, and would go uncounted.
    if !is_used(Technique::LastCell) || !position.tables().clues.stated().is_empty() {
        return;
    }
    let in_regions = is_used(Technique::HiddenSingleBox);
    let in_all = in_regions && is_used(Technique::HiddenSingleLine);
    let mut placed = true;
    while std::mem::take(&mut placed) {
        for house in 0..position.tables().house_count() {
            while position.tally(house).lone != 0
                && (in_all
                    || (in_regions && position.tables().kinds[house] == Kind::Region)
                    || rest(position.tally(house).open) == 0)
            {
                let digit = first(position.tally(house).lone);
                position.place(only_place(position, house, digit), digit);
                placed = true;
            }
        }
    }
}

/// The cell of a `digit` that has one place in `house`.
#[inline]
fn only_place(position: &Position, house: usize, digit: usize) -> usize {
    position.tables().cell(house, first(position.places(house, digit)))
}
