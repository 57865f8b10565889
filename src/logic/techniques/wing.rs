//! XY-wings and XYZ-wings: whichever digit a *pivot* takes, it or one of two *pincers* is Z.

use smallvec::{SmallVec, smallvec};

use super::Visit;
use crate::logic::{
    Position, Step, Technique,
    bits::{first, is_one, is_two, rest},
    position::Tick,
};

/// A wing. The step's cells are the pivot, then the pincers in the order of their other digits.
pub fn find(position: &Position, technique: Technique, since: Tick, visit: Visit) -> Option<()> {
    let pairs = position.cells_with(is_two);
    let pivots = if technique == Technique::XyWing {
        &pairs
    } else {
        &position.cells_with(|it| is_two(rest(it)))
    };
    let mut pincers: SmallVec<[_; 128]> = smallvec![0_u16; position.tables().cell_count()];
    let pincers = &mut pincers[..];
    pivots.iter().find_map(|pivot| {
        // Branch-free, to avoid mispredictions.
        let (mut count, mut is_new) = (0, position.cell_has_changed(pivot, since));
        for cell in pairs.seen_from(pivot, position.tables()) {
            let fits = is_one(position.digits(pivot) & !position.digits(cell));
            pincers[count] = cell as u16;
            count += usize::from(fits);
            is_new |= fits & position.cell_has_changed(cell, since);
        }
        let pincers = &pincers[..if is_new { count } else { 0 }];
        pincers.iter().enumerate().find_map(|(index, &left)| {
            pincers[index + 1..].iter().find_map(|&right| {
                visit(wing(position, technique, [pivot, left.into(), right.into()])?)
            })
        })
    })
}

fn wing(position: &Position, technique: Technique, mut cells: [usize; 3]) -> Option<Step> {
    let [pivot, left, right] = cells.map(|cell| position.digits(cell));
    let shared = left & right;
    if !is_one(shared) || left | right != pivot | shared {
        return None;
    }
    if left > right {
        cells.swap(1, 2);
    }
    let holders = if pivot & shared == 0 { &cells[1..] } else { &cells[..] };
    let removals = position.seen_by_all(holders, first(shared));
    (!removals.is_empty()).then(|| Step {
        cells: position.names(cells),
        removals,
        ..Step::new(technique, left | right)
    })
}
