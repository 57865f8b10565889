//! The fewest digits of the solution to give, before singles fill the board.
//!
//! Sets of one cell are tried, then of two, and so on. Once a cell has failed, so has every cell that
//! singles fill from it: giving that one could do no more.

use crate::{
    cover::{Budget, End, Limits},
    grid::{Board, Puzzle},
    rules::Placement,
    solve::store::{Store, Strength},
};

/// The work that one puzzle may take, in units of some nanoseconds: about a second.
const WORK: u64 = 1 << 27;

/// The size of the backdoor of a puzzle whose only solution this is, and whether that is only a floor.
pub(super) fn find(puzzle: &Puzzle, solution: &Board, limits: &Limits) -> Result<(u64, bool), End> {
    let mut store = Store::of(puzzle, Strength::Plain).expect("the puzzle has a solution");
    store.propagate();
    let cells = solution.values().len();
    let holes = Vec::from_iter((0..cells).filter(|&cell| store.is_open(cell)));
    let cost = match store.rules().constraints().count() {
        0 => cells,
        constraints => 16 * cells.max(store.geometry().houses().len() + constraints),
    };
    let mut trials = Trials { store, solution, budget: Budget::capped(limits, WORK / cost as u64) };
    for size in 1..=holes.len() as u64 {
        match trials.any_fills(size, holes.clone()) {
            Ok(false) => {}
            Ok(true) => return Ok((size, false)),
            Err(End::OutOfWork) => return Ok((size, true)),
            Err(end) => return Err(end),
        }
    }
    debug_assert!(holes.is_empty());
    Ok((0, false))
}

struct Trials<'a> {
    store: Store,
    solution: &'a Board,
    /// Counts the digits that are given.
    budget: Budget<'a>,
}

impl Trials<'_> {
    /// Whether singles fill the board from some `size` of these `holes`.
    fn any_fills(&mut self, size: u64, mut holes: Vec<usize>) -> Result<bool, End> {
        while let Some(cell) = holes.pop() {
            self.budget.spend(1)?;
            self.store.save();
            self.store.place(Placement::of(self.solution, cell));
            self.store.propagate();
            holes.retain(|&cell| self.store.is_open(cell));
            if self.store.is_full() || size > 1 && self.any_fills(size - 1, holes.clone())? {
                return Ok(true);
            }
            self.store.restore();
        }
        Ok(false)
    }
}
