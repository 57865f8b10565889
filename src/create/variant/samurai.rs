//! Makes a samurai a true one, of which no grid can be finished alone.
//!
//! In each grid, some cells that hold two digits could swap them, and only a neighbouring grid tells
//! which way round they go. While none of those is given, that grid has two solutions by itself.

use crate::{
    create::{Random, singles::Consequences},
    grid::{Board, Cell, Digit, Symmetry, overlap::Subgrid},
    rules::Placement,
    solve::store::Store,
};

/// Each swap is the shortest of this many, which leaves the most cells free to be given.
const DRAWS: usize = 12;
/// The sets of swaps that are tried on one solution.
const TRIES: usize = 8;

/// Cells in which to give nothing, such that singles find their digits from all the others.
/// `empty` is left as it was.
pub(super) fn barred(
    solution: &Board,
    symmetry: Symmetry,
    empty: &mut Store,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let shape = solution.shape();
    (0..TRIES).find_map(|_| {
        let swaps = shape.subgrids().iter().flat_map(|&grid| short_swap(solution, grid, random));
        let barred =
            swaps.flat_map(|cell| symmetry.orbit(shape, cell)).map(|it| shape.index_of(it));
        let barred = Vec::from_iter(barred);
        let rest =
            shape.live_cells().map(|it| shape.index_of(it)).filter(|it| !barred.contains(it));
        empty.save();
        empty.give(rest.map(|cell| Placement::of(solution, cell)));
        let is_full = empty.is_full();
        empty.restore();
        is_full.then_some(barred)
    })
}

/// A swap in `grid` that reaches into a box that it shares.
fn short_swap(solution: &Board, grid: Subgrid, random: &mut Random) -> Vec<Cell> {
    let shape = solution.shape();
    let is_shared =
        |&cell: &Cell| shape.subgrids().iter().any(|&it| it != grid && it.contains(cell));
    let shared = Vec::from_iter(grid.cells().filter(is_shared));
    let draw = |_| {
        let start = shared[random.below(shared.len())];
        let own = solution.get(start).map_or(0, Digit::index);
        let other = (own + 1 + random.below(shape.size() - 1)) % shape.size();
        let holds =
            |&cell: &Cell| solution.get(cell).is_some_and(|it| [own, other].contains(&it.index()));
        let mut rest = Vec::from_iter(grid.cells().filter(|&cell| cell != start).filter(holds));
        // A cell takes with it each that has the other digit in one of its houses.
        let (mut swap, mut next) = (vec![start], 0);
        while let Some(&cell) = swap.get(next) {
            swap.extend(rest.extract_if(.., |it| {
                it.row() == cell.row()
                    || it.column() == cell.column()
                    || shape.box_of(*it) == shape.box_of(cell)
            }));
            next += 1;
        }
        swap
    };
    (0..DRAWS).map(draw).min_by_key(Vec::len).unwrap_or_default()
}
