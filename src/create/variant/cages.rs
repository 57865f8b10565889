//! The cages of a killer, such that it has one solution with no given.
//!
//! The grid is cut at random. Where that does not prove the solution, a few cages are cut anew.

use std::ops::RangeInclusive;

use super::{
    Caging,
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
/// Each change leaves fewer candidates. Where many must be left, a fresh grid is better after this many.
const CHANGES_WITH_A_FLOOR: usize = 24;

/// How far some cages are from proving their solution.
#[derive(Clone, Copy)]
struct Distance {
    /// The candidates that deduction leaves in open cells.
    candidates: usize,
    /// The cells in which another solution differs, or else the open ones.
    cells: CellSet,
}

/// The empty board under the rules of `empty`, and under cages for the cutter's grid that leave no
/// other solution, as a search within the `caging` proves. It is `None` if no such cages turn up.
pub(super) fn draw(
    cutter: &Cutter<'_>,
    mut empty: Store,
    caging: Caging,
    random: &mut Random,
    context: &Context<'_>,
) -> Result<Option<Store>, CreateError> {
    let probe = Probe::new(Engine::Auto, Some(caging.dead_ends), context.limits);
    let shape = cutter.grid.shape();
    let board = CellSet::from_iter((0..=Index::MAX).take(shape.cell_count()));
    let (mut best, mut distance) = (Vec::new(), Distance { candidates: usize::MAX, cells: board });
    let changes = match caging.fewest_candidates {
        0 => CHANGES_PER_CELL * shape.cell_count(),
        _ => CHANGES_WITH_A_FLOOR,
    };
    for _ in 0..changes {
        context.check()?;
        let mut cages = best.clone();
        let cell = any_of(distance.cells, random).expect("some cell is unproved");
        let patch = if best.is_empty() { board } else { cutter.neighbours.around(only(cell)) };
        let free = cutter.dissolve(&mut cages, patch | only(cell));
        if !cutter.cut(&mut cages, free, random) {
            continue;
        }
        let depth = empty.depth();
        empty.save();
        cages.iter().for_each(|&cells| empty.add_filter(cage(cutter, cells)));
        add_innies(cutter, &cages, &mut empty);
        let found =
            measure(cutter, &mut empty, caging.fewest_candidates..=distance.candidates, &probe);
        empty.restore_to(depth);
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

/// The distance that `state` leaves, if its candidates are within the `wanted` range. It uses `state` up,
/// and may leave states saved.
fn measure(
    cutter: &Cutter<'_>,
    state: &mut Store,
    wanted: RangeInclusive<usize>,
    probe: &Probe,
) -> Result<Option<Distance>, End> {
    let (grid, all) = (cutter.grid, 0..cutter.grid.values().len());
    let candidates = all.clone().map(|cell| state.open_digits(cell).len()).sum();
    if !wanted.contains(&candidates) {
        return Ok(None);
    }
    let cells_where = |test: &dyn Fn(usize) -> bool| {
        CellSet::from_iter(all.clone().filter(|&cell| test(cell)).map(|cell| cell as Index))
    };
    let (open, mut guesses) = (cells_where(&|cell| state.is_open(cell)), Vec::new());
    while !state.is_full() {
        let item = state.narrowest();
        let cell =
            state.geometry().option(item, state.options(item).trailing_zeros() as usize).cell;
        guesses.push(Placement::of(grid, cell));
        state.save();
        state.place(Placement::of(grid, cell));
        state.propagate();
    }
    // The last guesses are probed first: their searches are short, and another solution is seldom far.
    let mut budget = probe.budget();
    for guess in guesses.into_iter().rev() {
        state.restore();
        let cells = match probe.run_within(state, &[guess], &mut budget)? {
            Finding::Spare => continue,
            Finding::Needed(other) => {
                cells_where(&|cell| other.values()[cell] != grid.values()[cell])
            }
            Finding::Undecided => open,
        };
        return Ok(Some(Distance { candidates, cells }));
    }
    Ok(Some(Distance { candidates, cells: CellSet::EMPTY }))
}
