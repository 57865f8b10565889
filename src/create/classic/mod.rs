//! Makes 9x9 puzzles by the hundred, one in each lane.
//!
//! Each puzzle is a [random grid](fill()) whose clues are tried in random order. First go all that
//! the other clues [force outright](singles). Each of the rest can go unless some solution then has
//! another digit in its cell: a [swap](swaps) often shows one, and else a search decides. Every
//! test is exact, so a puzzle does not depend on which lane dug it, or when.

mod clues;
mod completions;
mod dig;
pub(super) mod few_clues;
mod fill;
pub(super) mod hardest;
mod neighbours;
mod singles;
mod swaps;
mod tables;

use std::{
    mem,
    ops::{ControlFlow, RangeInclusive},
};

use fearless_simd::Simd;

use self::dig::{Dig, Plan};
pub(super) use self::fill::fill;
use super::{Created, Random, Recipe};
use crate::{
    cover::lanes::{self, Jobs, Kernel, Later, Next, Width, Word},
    solve::classic::{
        branch::branch_once,
        node::{NODE_LEN, Node},
        sweep::Triads,
    },
};

const SHORTEST_BATCH: u64 = 256;
const LONGEST_BATCH: u64 = 4096;

/// Digs the puzzles of one recipe, a batch at a time.
#[derive(Debug)]
pub(super) struct BatchDigger {
    plan: Plan,
    accepted: RangeInclusive<usize>,
    longest_batch: u64,
}

impl BatchDigger {
    /// The digger for `recipe`, which must [suit the lanes](Recipe::suits_lanes). It aims at no rating.
    pub fn new(recipe: &Recipe) -> Self {
        let accepted = recipe.clue_range();
        let floor = if recipe.is_minimal() { 0 } else { *accepted.start() };
        // A puzzle that misses its range of clues is made again the slow way, and holds up its batch.
        let longest_batch = if recipe.clues.is_some() { SHORTEST_BATCH } else { LONGEST_BATCH };
        Self { plan: Plan::new(recipe.symmetry, floor), accepted, longest_batch }
    }

    /// How many of `count` puzzles to make at a time. Lanes fall idle at the end of a batch, so
    /// batches are long; but there is one for each thread.
    pub fn batch_len(&self, count: u64) -> u64 {
        let threads = if count > SHORTEST_BATCH { crate::pipeline::threads() as u64 } else { 1 };
        let batches = count.div_ceil(self.longest_batch).next_multiple_of(threads);
        count.div_ceil(batches.max(1)).max(SHORTEST_BATCH)
    }

    /// Digs `count` puzzles, where `random` gives the random numbers for each place in the batch.
    /// Those that end with too many or too few clues are `None`.
    pub fn dig(&self, count: usize, random: &dyn Fn(usize) -> Random) -> Vec<Option<Created>> {
        let mut made = vec![None; count];
        Width::native().run(Digging { digger: self, random, made: &mut made });
        made
    }
}

struct Digging<'a> {
    digger: &'a BatchDigger,
    random: &'a dyn Fn(usize) -> Random,
    made: &'a mut [Option<Created>],
}

impl Kernel for Digging<'_> {
    #[inline(always)]
    fn run<W: Word>(self, zero: W) {
        let count = self.made.len();
        let slots = Vec::with_capacity(count.min(W::LANES));
        let mut jobs = Running { simd: zero.simd(), digging: self, begun: 0, slots };
        lanes::search::<W, Triads<W>, _, NODE_LEN>(zero, &mut jobs, count);
    }
}

/// Each job is one search of one dig.
struct Running<'a, S> {
    simd: S,
    digging: Digging<'a>,
    begun: usize,
    /// Each slot's dig, and its place in the batch.
    slots: Vec<(Dig, usize)>,
}

impl<S: Simd> Jobs<NODE_LEN> for Running<'_, S> {
    const IS_EAGER: bool = true;
    const PASSES: usize = 3;

    #[inline(always)]
    fn next(&mut self, slot: usize, root: &mut Node) -> Next {
        let Digging { digger, random, made } = &mut self.digging;
        loop {
            if let Some((dig, place)) = self.slots.get_mut(slot) {
                if let Some(next) = dig.advance(self.simd, &digger.plan, root) {
                    return next;
                }
                if digger.accepted.contains(&dig.clue_count()) {
                    // To drop the `None` that was there would mean fetching it into the cache.
                    mem::forget(made[*place].replace(dig.created(self.simd)));
                }
            }
            if self.begun == made.len() {
                return Next::Done;
            }
            // The driver opens its slots in order.
            if slot == self.slots.len() {
                self.slots.push((Dig::default(), 0));
            }
            let (dig, place) = &mut self.slots[slot];
            dig.begin(self.simd, &digger.plan, &mut random(self.begun));
            *place = self.begun;
            self.begun += 1;
        }
    }

    #[inline(always)]
    fn branch(
        &mut self,
        _slot: usize,
        now: &mut Node,
        later: Later<'_, NODE_LEN>,
    ) -> ControlFlow<()> {
        branch_once(self.simd, now, later);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn solved(&mut self, slot: usize, _solution: &Node, _is_leading: bool) -> ControlFlow<()> {
        self.slots[slot].0.solved();
        ControlFlow::Break(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Engine, Shape, Solver, Symmetry, Verdict};

    /// Asserts by `dlx` that the puzzle has one solution, and more without any one orbit.
    fn assert_minimal(made: Created, symmetry: Symmetry) {
        let solve = |board: &Board| Solver::new().engine(Engine::Dlx).solve(&board.clone().into());
        assert_eq!(solve(made.puzzle.givens()), Verdict::Unique(made.solution));
        for orbit in symmetry.orbits(Shape::CLASSIC) {
            let mut dug = made.puzzle.givens().clone();
            orbit.iter().for_each(|&cell| dug.set(cell, None));
            assert!(
                dug == *made.puzzle.givens() || matches!(solve(&dug), Verdict::Several(_)),
                "{dug}"
            );
        }
    }

    #[test]
    fn every_width_digs_the_same_minimal_puzzles() {
        for &symmetry in Symmetry::ALL {
            let digger = BatchDigger::new(&Recipe::default().symmetry(symmetry));
            let random = &|number| Random::new(5, number as u64);
            let alone = Vec::from_iter((0..150).flat_map(|at| digger.dig(1, &|_| random(at))));
            let mut made = vec![None; 150];
            Width::emulate_512(Digging { digger: &digger, random, made: &mut made });
            assert_eq!(made, alone, "{symmetry} at 512 bits");
            for width in Width::available() {
                made.fill(None);
                width.run(Digging { digger: &digger, random, made: &mut made });
                assert_eq!(made, alone, "{symmetry} at {width}");
            }
            alone.into_iter().take(20).for_each(|made| assert_minimal(made.unwrap(), symmetry));
        }
    }
}
