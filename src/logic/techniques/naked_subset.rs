//! Naked pairs, triples and quads: some cells of a house have as many candidates between them.

use crate::logic::{
    Position, Step, Technique,
    bits::{Pigeonhole, count},
    position::Tick,
};

/// A naked subset of `size` cells.
#[inline]
pub fn find<T>(
    position: &Position,
    technique: Technique,
    size: usize,
    since: Tick,
    mut visit: impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    let geometry = position.geometry;
    position.changed_houses(geometry.all_houses(), since).find_map(|house| {
        let open = position.tally(house).open;
        // With fewer holes, the others make a smaller hidden subset that does the same.
        if count(open) < 2 * size {
            return None;
        }
        let set_of = |place| position.digits(geometry.cell(house, place));
        Pigeonhole { size, set_of }.find(open, |places, digits| {
            let removals = position.candidates_in(geometry.cells(house, open & !places), digits);
            if removals.is_empty() {
                return None;
            }
            let mut step = Step::new(technique, digits);
            step.cells = position.names(geometry.cells(house, places));
            step.houses.push(geometry.house_name(house));
            visit(Step { removals, ..step })
        })
    })
}
