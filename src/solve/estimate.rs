//! Estimates of a puzzle's number of solutions.

use std::ops::ControlFlow;

use super::{
    Solver,
    backtrack::{Backtrack, Branching},
    count::interchangeable_digits,
    matching,
    plan::Plan,
};
use crate::{
    cover::{
        End, Estimate,
        estimate::{Cursor, FEW_SOLUTIONS, estimate},
    },
    grid::Puzzle,
};

/// The dead ends that the search for few solutions may meet.
const WORK_FOR_FEW: u64 = 2_000;
/// With no time limit, probes visit at most this many nodes.
const DEFAULT_NODES: u64 = 1 << 21;

impl Solver {
    /// Estimates the number of solutions from random probes, for as long as the time limit allows.
    /// With none, it ends at an error of 0.5% or after some seconds' work.
    ///
    /// Fails, with the reason why it ended, if it is stopped or no probe has reached a solution.
    pub fn estimate(&mut self, puzzle: &Puzzle, seed: u64) -> Result<Estimate, End> {
        let (limits, is_classic) = (&self.limits(None), puzzle.is_classic());
        let narrowed = Plan::default().load(puzzle).and_then(|mut store| {
            let holds = if is_classic { matching::narrow(&mut store) } else { store.propagate() };
            holds.then_some(store)
        });
        let Some(mut store) = narrowed else { return Ok(Estimate::exact(0)) };
        // With four digits unused the solutions are not few, and on a large board even one is slow.
        if !is_classic || interchangeable_digits(&store).iter().all(|class| class.len() < 4) {
            let short = limits.clone().solutions(FEW_SOLUTIONS).work(WORK_FOR_FEW);
            let few = self.plan.search(puzzle, &short, &mut |_| ControlFlow::Continue(()));
            if few.end == End::Exhausted {
                return Ok(Estimate::exact(few.solutions));
            }
        }
        // A variant's clues cut across the houses, so filling those in turn runs into dead ends.
        let branching = if is_classic { Branching::HouseByHouse } else { Branching::Narrowest };
        let mut tree = Backtrack::new(&mut store, branching);
        estimate(&mut Cursor::new(&mut tree), seed, DEFAULT_NODES, limits)
    }
}
