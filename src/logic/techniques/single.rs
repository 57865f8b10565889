//! Singles: a digit with one place in a house, or a cell with one candidate.

use crate::logic::{
    Position, Step, Technique, TechniqueSet,
    bits::{first, is_one, rest},
    geometry::BOX,
};

/// A last cell or a hidden single, as `technique` says. The step's house is where it is alone.
pub fn hidden(position: &Position, technique: Technique) -> Option<Step> {
    let geometry = position.geometry;
    let mut houses = if technique == Technique::HiddenSingleBox {
        geometry.houses(BOX)
    } else {
        geometry.all_houses()
    };
    let house = houses.find(|&house| {
        let tally = position.tally(house);
        tally.lone != 0 && (technique != Technique::LastCell || is_one(tally.open))
    })?;
    let (cell, digit) = first_lone(position, house);
    let mut step = Step::single(technique, geometry.candidate(cell, digit));
    step.houses.push(geometry.house_name(house));
    Some(step)
}

/// A naked single.
pub fn naked(position: &Position) -> Option<Step> {
    let geometry = position.geometry;
    let cell = geometry.all_cells().find(|&cell| is_one(position.digits(cell)))?;
    let placed = geometry.candidate(cell, first(position.digits(cell)));
    Some(Step::single(Technique::NakedSingle, placed))
}

/// Places hidden singles, without making steps, for as long as they can add nothing to the
/// techniques `used` so far. The order of singles never changes where they lead.
pub fn fill(position: &mut Position, used: TechniqueSet) {
    if !used.contains(Technique::LastCell) {
        return;
    }
    let geometry = position.geometry;
    let free_houses = match [Technique::HiddenSingleBox, Technique::HiddenSingleLine]
        .map(|technique| used.contains(technique))
    {
        [false, _] => 0..0,
        [true, false] => geometry.houses(BOX),
        [true, true] => geometry.all_houses(),
    };
    let mut placed = true;
    while std::mem::take(&mut placed) {
        for house in geometry.all_houses() {
            while position.tally(house).lone != 0
                && (free_houses.contains(&house) || rest(position.tally(house).open) == 0)
            {
                let (cell, digit) = first_lone(position, house);
                position.place(cell, digit);
                placed = true;
            }
        }
    }
}

/// The cell and digit of a hidden single that `house` is known to have.
#[inline]
fn first_lone(position: &Position, house: usize) -> (usize, usize) {
    let digit = first(position.tally(house).lone);
    (position.geometry.cell(house, first(position.places(house, digit))), digit)
}
