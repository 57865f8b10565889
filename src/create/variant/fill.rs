//! Random full grids under any rules.
//!
//! The time of a search with random guesses has a heavy tail, so it restarts with a budget that grows.
//! A search that ends within its budget and has no grid proves there is none.

use std::ops::ControlFlow;

use crate::{
    cover::{Budget, End, Limits},
    create::{CreateError, Random},
    grid::Board,
    rules::Placement,
    solve::{
        backtrack::{Backtrack, Branching},
        store::Store,
    },
};

/// The dead ends of the first search. Each further one gets half as many again.
const FIRST_DEAD_ENDS: u64 = 30;

/// What came of looking for a grid.
pub(in crate::create) enum Filled {
    Grid(Board),
    /// There is none.
    Impossible,
    /// The budget ran out.
    Unknown,
}

/// A random grid that `empty` allows, which is left as it was. Where `digits_are_alike`, the rules
/// say only which cells differ.
pub(in crate::create) fn fill(
    empty: &mut Store,
    digits_are_alike: bool,
    most_dead_ends: u64,
    random: &mut Random,
    limits: &Limits,
) -> Result<Filled, CreateError> {
    let size = empty.geometry().digit_count();
    let (mut dead_ends, depth) = (FIRST_DEAD_ENDS, empty.depth());
    while dead_ends <= most_dead_ends {
        empty.save();
        if digits_are_alike {
            // Any grid can be renamed to have this house, so there is that much less to search.
            let mut digits = Vec::from_iter(0..size);
            random.shuffle(&mut digits);
            for (at, digit) in digits.into_iter().enumerate() {
                let cell = empty.geometry().cells_of(size / 2)[at].into();
                empty.place(Placement { cell, digit });
            }
        }
        let (mut grid, budget) = (None, &mut Budget::capped(limits, dead_ends));
        let outcome =
            Backtrack::new(empty, Branching::Random(random)).run(1, budget, &mut |found| {
                grid = Some(found.clone());
                ControlFlow::Continue(())
            });
        empty.restore_to(depth);
        match (grid, outcome.end) {
            (Some(grid), _) => return Ok(Filled::Grid(grid)),
            (None, End::Exhausted) => return Ok(Filled::Impossible),
            (None, End::OutOfWork) => dead_ends += dead_ends / 2,
            (None, end) => return Err(CreateError::CutShort(end)),
        }
    }
    Ok(Filled::Unknown)
}
