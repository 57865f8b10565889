//! Counts the solutions of 9x9 puzzles, as jobs for the `lanes` driver.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::{
    branch,
    node::{self, HINT, NODE_LEN, Node, PAIRED},
    sweep::Triads,
};
use crate::{
    cover::{
        End, Limits, Outcome,
        lanes::{self, Jobs, Kernel, Next, Word},
    },
    grid::{Board, Puzzle, Shape},
    solve::{Found, backtrack::Visit},
};

/// The branches of one puzzle between two looks at its limits. Few puzzles take this many, and to
/// charge every branch to a budget would cost 3% of a batch.
const BRANCHES_A_CHECK: u64 = 1024;

/// Appends a [`Found`] for each puzzle. Work is counted in branches, and its limit applies afresh
/// after each solution. A variant, or a puzzle of another size, is out of work at once.
pub(in crate::solve) struct Counting<'a, 'v> {
    pub puzzles: &'a [&'a Puzzle],
    pub limits: &'a Limits,
    pub sharing: Sharing,
    pub visit: Option<Visit<'v>>,
    pub found: &'a mut Vec<Found>,
}

/// How one puzzle's tree may be shared among lanes, which decides the solution that is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solve) enum Sharing {
    /// With lanes that have no puzzle left. Any solution will do.
    Idle,
    /// Likewise, but a search that meets the cutoff must give the solution that it would find first
    /// if it ran alone. Where that is not known, it ends out of work.
    KeepingOrder,
    /// With all lanes, from the start. Any solution will do.
    All,
}

impl Kernel for Counting<'_, '_> {
    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let slots = vec![Slot::default(); self.puzzles.len().min(W::LANES)];
        let most = if self.sharing == Sharing::All { usize::MAX } else { self.puzzles.len() };
        lanes::search::<W, Triads<W>, _, NODE_LEN>(
            zero,
            &mut Running { simd: zero.simd(), task: self, slots },
            most,
        );
    }
}

struct Running<'a, 'v, S> {
    simd: S,
    task: Counting<'a, 'v>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The puzzle's place in the results.
    index: usize,
    /// The work done when the last solution was found.
    last_success: u64,
    /// Whether the solution that is kept is the first in the tree.
    has_first: bool,
}

impl<S: Simd> Jobs<NODE_LEN> for Running<'_, '_, S> {
    const IS_EAGER: bool = false;
    const PASSES: usize = 4;

    #[inline(always)]
    fn next(&mut self, slot: usize, root: &mut Node) -> Next {
        while let Some(puzzle) = self.task.puzzles.split_off_first() {
            let is_classic = puzzle.shape() == Shape::CLASSIC && puzzle.is_classic();
            let end = if is_classic { End::Exhausted } else { End::OutOfWork };
            self.slots[slot] = Slot { index: self.task.found.len(), ..Slot::default() };
            self.task
                .found
                .push(Found { outcome: Outcome { solutions: 0, end, work: 0 }, solution: None });
            if is_classic {
                node::from_puzzle(self.simd, puzzle, root);
                return Next::Job;
            }
        }
        Next::Done
    }

    #[inline(always)]
    fn branch(&mut self, slot: usize, now: &mut Node, later: &mut Node) -> ControlFlow<()> {
        let (slot, limits) = (self.slots[slot], self.task.limits);
        let outcome = &mut self.task.found[slot.index].outcome;
        outcome.work += 1;
        if outcome.work.is_multiple_of(BRANCHES_A_CHECK) {
            let is_stuck = limits.work.is_some_and(|most| outcome.work - slot.last_success > most);
            if let Some(end) = limits.check().err().or(is_stuck.then_some(End::OutOfWork)) {
                outcome.end = end;
                return ControlFlow::Break(());
            }
        }
        branch::branch(self.simd, now, later);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn solved(&mut self, slot: usize, solution: &Node, is_leading: bool) -> ControlFlow<()> {
        let slot = &mut self.slots[slot];
        let Found { outcome, solution: first } = &mut self.task.found[slot.index];
        outcome.solutions += 1;
        slot.last_success = outcome.work;
        if first.is_none() || (is_leading && !slot.has_first) || self.task.visit.is_some() {
            // Alone, a search that had done this much work might have stalled.
            slot.has_first =
                is_leading && self.task.limits.work.is_none_or(|most| outcome.work <= most);
            let board = first.get_or_insert_with(|| Board::classic([0; 81]));
            node::to_board(self.simd, solution, board);
            if self.task.visit.as_mut().is_some_and(|visit| visit(board).is_break()) {
                outcome.end = End::Stopped;
                return ControlFlow::Break(());
            }
        }
        // A second solution that is only to be counted need not be found.
        let wants_second = self.task.limits.solutions == Some(2) && self.task.visit.is_none();
        if wants_second && is_leading && solution[HINT] >> PAIRED & 1 == 1 {
            outcome.solutions = 2;
        }
        if self.task.limits.solutions.is_some_and(|cutoff| outcome.solutions >= cutoff) {
            outcome.end = if self.task.sharing == Sharing::KeepingOrder && !slot.has_first {
                End::OutOfWork
            } else {
                End::Cutoff
            };
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
