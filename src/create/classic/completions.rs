//! Finds every clue that would give a 9x9 board exactly one solution.
//!
//! Each candidate could be given in turn, and the solutions counted to two. But two solutions rule
//! out all the candidates that they share, so most never need a search. Which those are depends on
//! the lanes; the clues that are found do not.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use crate::{
    bits::members,
    cover::lanes::{self, Jobs, Kernel, Later, Next, Sweep, Width, Word, compiled_for},
    rules::Placement,
    solve::classic::{
        branch::{branch, resume},
        node::{self, NODE_LEN, Node},
        sweep::Triads,
    },
};

/// The entries of a node that hold candidates.
const ENTRIES: usize = 27;

/// For each of `boards`, which must have solutions, the clues that leave it just one. They come in
/// a fixed order.
pub(super) fn completions(boards: &[[u8; 81]]) -> Vec<Vec<Placement>> {
    let mut found = vec![Vec::new(); boards.len()];
    Width::native().run(Completing { boards, found: &mut found });
    found.iter_mut().for_each(|clues| clues.sort_unstable());
    found
}

struct Completing<'b> {
    boards: &'b [[u8; 81]],
    found: &'b mut [Vec<Placement>],
}

impl Kernel for Completing<'_> {
    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let (count, propagate_one) = (self.boards.len(), Triads::<W>::propagate_one);
        let simd = zero.simd();
        let mut roots = vec![[0; NODE_LEN]; count];
        for (root, values) in roots.iter_mut().zip(self.boards) {
            node::from_values(simd, values, root);
            propagate_one(simd, root);
        }
        let slots = vec![Slot::default(); count.min(W::LANES)];
        let mut jobs = Running { simd, roots, found: self.found, begun: 0, slots };
        lanes::search::<W, Triads<W>, _, NODE_LEN>(zero, &mut jobs, count);
    }
}

/// Each job counts the solutions of one board with one candidate given.
struct Running<'b, S> {
    simd: S,
    roots: Vec<Node>,
    found: &'b mut [Vec<Placement>],
    begun: usize,
    slots: Vec<Slot>,
}

/// The work on one board.
#[derive(Clone, Default)]
struct Slot {
    place: usize,
    /// The candidates that may yet prove to have one solution.
    untested: Node,
    /// The candidates of all the solutions so far.
    seen: Node,
    /// The candidate of the job, as an entry of a node and a bit.
    candidate: Option<(usize, usize)>,
    /// How many solutions it is known to have, up to two, and the first that the job found.
    solutions: u8,
    first: Node,
}

impl<S: Simd> Running<'_, S> {
    #[inline(always)]
    fn advance(&mut self, slot: usize, root: &mut Node) -> Next {
        let Some(slot) = self.slots.get_mut(slot) else { return Next::Done };
        if let Some((entry, bit)) = slot.candidate.take() {
            let clue = Placement { cell: entry % 3 * 27 + bit, digit: entry / 3 };
            match std::mem::take(&mut slot.solutions) {
                0 => self.roots[slot.place][entry] &= !(1 << bit),
                1 => self.found[slot.place].push(clue),
                _ => {}
            }
        }
        loop {
            // Those that no solution has shown yet lead to the most different solutions.
            let first = |cells: &dyn Fn(usize) -> u32| {
                (0..ENTRIES).find_map(|entry| Some((entry, members(cells(entry)).next()?)))
            };
            let unseen = first(&|entry| slot.untested[entry] & !slot.seen[entry]);
            if let Some((entry, bit)) = unseen.or_else(|| first(&|entry| slot.untested[entry])) {
                slot.untested[entry] ^= 1 << bit;
                slot.candidate = Some((entry, bit));
                *root = self.roots[slot.place];
                (0..9).for_each(|digit| root[3 * digit + entry % 3] &= !(1 << bit));
                root[entry] |= 1 << bit;
                return Next::Job;
            }
            let Some(&untested) = self.roots.get(self.begun) else { return Next::Done };
            *slot = Slot { place: self.begun, untested, ..Slot::default() };
            self.begun += 1;
        }
    }
}

impl<S: Simd> Jobs<NODE_LEN> for Running<'_, S> {
    const IS_EAGER: bool = true;
    const PASSES: usize = 3;

    #[inline(never)]
    fn next(&mut self, slot: usize, root: &mut Node) -> Next {
        compiled_for!(self.simd, self.advance(slot, root))
    }

    #[inline(always)]
    fn branch(
        &mut self,
        _slot: usize,
        now: &mut Node,
        later: Later<'_, NODE_LEN>,
    ) -> ControlFlow<()> {
        branch(self.simd, now, later);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn resume(&mut self, now: &mut Node, later: Later<'_, NODE_LEN>) {
        resume(self.simd, now, later);
    }

    #[inline(always)]
    fn solved(&mut self, slot: usize, solution: &Node, _is_leading: bool) -> ControlFlow<()> {
        let Slot { untested, seen, candidate, solutions, first, .. } = &mut self.slots[slot];
        // A solution may turn up again in a later job, but not one with a candidate never seen.
        let is_new = (0..ENTRIES).fold(0, |new, at| new | solution[at] & !seen[at]) != 0;
        let others = if is_new {
            *seen
        } else if *solutions == 1 {
            *first
        } else {
            [0; _]
        };
        for at in 0..ENTRIES {
            untested[at] &= !(others[at] & solution[at]);
            seen[at] |= solution[at];
        }
        let has_other = candidate.is_some_and(|(entry, bit)| others[entry] >> bit & 1 != 0);
        (*solutions, *first) = (1 + u8::from(has_other), *solution);
        if has_other { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Engine, Generator, Recipe, Solver};

    #[test]
    fn finds_the_clues_that_trying_each_finds() {
        let made = Generator::new(Recipe::default(), 3).unwrap().puzzles(0..80).unwrap();
        let boards = Vec::from_iter(made.iter().map(|made| {
            let mut values = *made.puzzle.givens().as_classic().unwrap();
            *values.iter_mut().find(|value| **value != 0).unwrap() = 0;
            values
        }));
        let found = completions(&boards);
        for (values, found) in boards.iter().zip(found).step_by(10) {
            let all = (0..729).map(|option| Placement { cell: option / 9, digit: option % 9 });
            let completes = |clue: &Placement| {
                let mut more = *values;
                more[clue.cell] = clue.digit as u8 + 1;
                let mut solver = Solver::new().engine(Engine::Dlx);
                values[clue.cell] == 0
                    && solver.count(&Board::classic(more).into(), Some(2)).outcome.solutions == 1
            };
            assert_eq!(found, Vec::from_iter(all.filter(completes)));
        }
    }
}
