//! XY-wings and XYZ-wings: whichever digit a *pivot* takes, it or one of two *pincers* is Z.

use crate::logic::{
    Position, Step, Technique,
    bits::{count, first, is_one, is_two},
    step::List,
};

/// A wing. The step's cells are the pivot, then the pincers in the order of their other digits.
pub fn find(position: &Position, technique: Technique) -> Option<Step> {
    let geometry = position.geometry;
    let pivot_size = if technique == Technique::XyWing { 2 } else { 3 };
    let mut pivots =
        geometry.all_cells().filter(|&cell| count(position.digits(cell)) == pivot_size);
    pivots.find_map(|pivot| {
        let own = position.digits(pivot);
        let is_pincer = |digits: u64| is_two(digits) & is_one(own & !digits);
        let pincers: List<usize> =
            position.open_peers(pivot).filter(|&cell| is_pincer(position.digits(cell))).collect();
        pincers.iter().enumerate().find_map(|(index, &left)| {
            pincers[index + 1..]
                .iter()
                .find_map(|&right| wing(position, technique, [pivot, left, right]))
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
