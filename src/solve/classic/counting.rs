//! Counts the solutions of 9x9 puzzles, as jobs for the `lanes` driver.

use std::{mem, ops::ControlFlow};

use fearless_simd::Simd;

use super::{
    branch,
    node::{self, HINT, NODE_LEN, Node, PAIRED},
    sweep::Triads,
};
use crate::{
    cover::{
        End, Limits, Outcome,
        lanes::{self, Jobs, Kernel, Later, Next, Word},
    },
    grid::{Board, Puzzle, Shape},
    solve::{Found, backtrack::Visit, found::unsearched},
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
        let slots = Vec::with_capacity(self.puzzles.len().min(W::LANES));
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

/// One puzzle's search. The outcome is kept here until it ends, as reading the results misses the cache.
#[derive(Clone, Copy)]
struct Slot {
    /// The puzzle's place in the results.
    index: usize,
    outcome: Outcome,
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
        if let Some(ended) = self.slots.get(slot) {
            self.task.found[ended.index].outcome = ended.outcome;
        }
        while let Some(puzzle) = self.task.puzzles.split_off_first() {
            let (index, outcome) = (self.task.found.len(), unsearched(End::Exhausted));
            self.task.found.push(Found { outcome: unsearched(End::OutOfWork), solution: None });
            if puzzle.shape() == Shape::CLASSIC && puzzle.is_classic() {
                let begun = Slot { index, outcome, last_success: 0, has_first: false };
                match self.slots.get_mut(slot) {
                    Some(ended) => *ended = begun,
                    // The driver opens its slots in order.
                    None => self.slots.push(begun),
                }
                node::from_puzzle(self.simd, puzzle, root);
                return Next::Job;
            }
        }
        Next::Done
    }

    #[inline(always)]
    fn branch(
        &mut self,
        slot: usize,
        now: &mut Node,
        later: Later<'_, NODE_LEN>,
    ) -> ControlFlow<()> {
        let (Slot { outcome, last_success, .. }, limits) =
            (&mut self.slots[slot], self.task.limits);
        outcome.work += 1;
        if outcome.work.is_multiple_of(BRANCHES_A_CHECK) {
            let is_stuck = limits.work.is_some_and(|most| outcome.work - *last_success > most);
            if let Some(end) = limits.check().err().or(is_stuck.then_some(End::OutOfWork)) {
                outcome.end = end;
                return ControlFlow::Break(());
            }
        }
        branch::branch(self.simd, now, later);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn resume(&mut self, now: &mut Node, later: Later<'_, NODE_LEN>) {
        branch::resume(self.simd, now, later);
    }

    /// A node with a second cell to branch on most often has many solutions, so one lane finds enough.
    #[inline(always)]
    fn is_worth_sharing(node: &Node) -> bool {
        node[HINT].to_le_bytes()[1] == 0
    }

    #[inline(always)]
    fn solved(&mut self, slot: usize, solution: &Node, is_leading: bool) -> ControlFlow<()> {
        let Slot { index, outcome, last_success, has_first } = &mut self.slots[slot];
        outcome.solutions += 1;
        *last_success = outcome.work;
        if outcome.solutions == 1 || (is_leading && !*has_first) || self.task.visit.is_some() {
            // Alone, a search that had done this much work might have stalled.
            *has_first =
                is_leading && self.task.limits.work.is_none_or(|most| outcome.work <= most);
            let kept = &mut self.task.found[*index].solution;
            // A 9x9 board owns no memory.
            mem::forget(kept.replace(Board::classic(node::to_values(self.simd, solution))));
            if let (Some(visit), Some(board)) = (&mut self.task.visit, kept)
                && visit(board).is_break()
            {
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
            outcome.end = if self.task.sharing == Sharing::KeepingOrder && !*has_first {
                End::OutOfWork
            } else {
                End::Cutoff
            };
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
