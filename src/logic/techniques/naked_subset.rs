//! Naked pairs, triples and quads: some cells of a house have as many candidates between them.

use super::Visit;
use crate::logic::{
    Position, Step, Technique,
    bits::{Pigeonhole, count},
    position::Tick,
};

/// A naked subset of `SIZE` cells.
pub fn find<const SIZE: usize>(
    position: &Position,
    technique: Technique,
    since: Tick,
    visit: Visit,
) -> Option<()> {
    let tables = position.tables();
    position.changed_houses(tables.houses(), since).find_map(|house| {
        let open = position.tally(house).open;
        // With fewer holes, the others make a smaller hidden subset that does the same.
        if count(open) < 2 * SIZE {
            return None;
        }
        let set_of = |place| position.digits(tables.cell(house, place));
        Pigeonhole { size: SIZE, set_of }.find(open, |places, digits| {
            let removals = position.candidates_in(tables.cells(house, open & !places), digits);
            if removals.is_empty() {
                return None;
            }
            let mut step = Step::new(technique, digits);
            step.cells = position.names(tables.cells(house, places));

            visit(Step { removals, ..step }.in_houses([house]))
        })
    })
}
