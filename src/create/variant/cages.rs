//! The cages of a killer, such that it has one solution with no given.
//!
//! The grid is cut at random. Where that does not prove the solution, a few cages are cut anew.

use super::{
    partition::Cutter,
    shapes::{any_of, cells_of, only},
    totals::{MAX_CAGE_LEN, sets_like, total},
};
use crate::{
    cover::{End, Engine},
    create::{Context, CreateError, Random},
    rules::{Cage, CellSet, Placement, Rule, constraint::Index},
    solve::{
        probe::{Finding, Probe},
        store::{Filter, Store},
    },
};

/// Changes to the cages of one grid, for each of its cells, before it is given up.
const CHANGES_PER_CELL: usize = 8;

/// How far some cages are from proving their solution.
#[derive(Clone, Copy)]
struct Distance {
    /// The candidates that deduction leaves in open cells.
    candidates: usize,
    /// The cells in which another solution differs, or else the open ones.
    cells: CellSet,
}

/// The empty board under the rules of `empty`, and under cages for the cutter's grid that leave no
/// other solution, as a search of so many `dead_ends` proves. It is `None` if no such cages turn up.
pub(super) fn draw(
    cutter: &Cutter<'_>,
    mut empty: Store,
    dead_ends: u64,
    random: &mut Random,
    context: &Context<'_>,
) -> Result<Option<Store>, CreateError> {
    let probe = Probe::new(Engine::Auto, Some(dead_ends), context.limits);
    let shape = cutter.grid.shape();
    let board = CellSet::from_iter((0..=Index::MAX).take(shape.cell_count()));
    let (mut best, mut distance) = (Vec::new(), Distance { candidates: usize::MAX, cells: board });
    for _ in 0..CHANGES_PER_CELL * shape.cell_count() {
        context.check()?;
        let mut cages = best.clone();
        let cell = any_of(distance.cells, random).expect("some cell is unproved");
        let patch = if best.is_empty() { board } else { cutter.neighbours.around(only(cell)) };
        let free = cutter.dissolve(&mut cages, patch | only(cell));
        if !cutter.cut(&mut cages, free, random) {
            continue;
        }
        empty.save();
        cages.iter().for_each(|&cells| empty.add_filter(cage(cutter, cells)));
        add_innies(cutter, &cages, &mut empty);
        let found = measure(cutter, &mut empty, distance, &probe);
        empty.restore();
        if let Some(less) = found? {
            (best, distance) = (cages, less);
        }
        if distance.cells.is_empty() {
            let rule = |&cells: &CellSet| {
                let total = Some(total(cutter.digits(cells)) as u32);
                Rule::from(Cage { total, cells: cells_of(shape, cells) })
            };
            let rules = empty.rules().with_all(best.iter().map(rule));
            let mut caged = Store::new(&rules.expect("the cages suit the board"));
            add_innies(cutter, &best, &mut caged);
            caged.guide = empty.guide;
            return Ok(Some(caged));
        }
    }
    Ok(None)
}

fn cage(cutter: &Cutter<'_>, cells: CellSet) -> Filter {
    let sets = sets_like(cutter.grid.shape().size(), cutter.digits(cells));
    Filter::Cage(cells.iter().collect(), sets.into())
}

/// Gives `empty` one more cage in each house: the cells that the `cages` inside it leave. Then it
/// propagates.
fn add_innies(cutter: &Cutter<'_>, cages: &[CellSet], empty: &mut Store) {
    for at in 0..empty.geometry().houses().len() {
        let house = CellSet::from(empty.geometry().cells_of(at));
        let inside = cages.iter().filter(|&&cage| (cage - house).is_empty());
        let rest = inside.fold(house, |rest, &cage| rest - cage);
        if rest != house && (1..=MAX_CAGE_LEN).contains(&rest.len()) {
            empty.add_filter(cage(cutter, rest));
        }
    }
    let is_consistent = empty.propagate();
    debug_assert!(is_consistent, "the cages come from a solution");
}

/// The distance that `state` leaves, unless it is more than `before`. It uses `state` up.
fn measure(
    cutter: &Cutter<'_>,
    state: &mut Store,
    before: Distance,
    probe: &Probe,
) -> Result<Option<Distance>, End> {
    let (grid, all) = (cutter.grid, 0..cutter.grid.values().len());
    let candidates = all.clone().map(|cell| state.open_digits(cell).len()).sum();
    if candidates > before.candidates {
        return Ok(None);
    }
    let mut budget = probe.budget();
    while !state.is_full() {
        let item = state.narrowest();
        let cell =
            state.geometry().option(item, state.options(item).trailing_zeros() as usize).cell;
        let finding = probe.run_within(state, &[Placement::of(grid, cell)], &mut budget)?;
        let is_unproved: &dyn Fn(&usize) -> bool = match &finding {
            Finding::Spare => continue,
            Finding::Needed(other) => &|&cell| other.values()[cell] != grid.values()[cell],
            Finding::Undecided => &|&cell| state.is_open(cell),
        };
        let cells = all.filter(is_unproved).map(|cell| cell as Index).collect();
        return Ok(Some(Distance { candidates, cells }));
    }
    Ok(Some(Distance { candidates, cells: CellSet::EMPTY }))
}
