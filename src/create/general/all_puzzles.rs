//! Every 4x4 puzzle of a recipe, in a random order.
//!
//! There are so few that a run can use them all up. So they are listed, not dug.

use std::collections::BTreeSet;

use super::{
    all_grids::grids_that_start,
    maker::Maker,
    permutation::{Shuffle, take_order},
};
use crate::{
    bits::{members, members_across},
    create::{CreateError, Created, Recipe},
    grid::{Board, Cell},
};

/// The number of ways to name the digits.
const NAMINGS: usize = 24;

/// A set of orbits, or of cells: bit `i` stands for the `i`th.
type Set = u16;

/// The puzzles of one run.
#[derive(Debug)]
pub(in crate::create) struct AllPuzzles {
    /// The grids whose first row is in order.
    standard: Vec<Board>,
    /// The cells of each orbit.
    orbits: Vec<Set>,
    /// Each puzzle, up to the names of its digits: a standard grid, and the orbits that are given.
    entries: Vec<(u8, Set)>,
    seed: u64,
}

impl AllPuzzles {
    /// Fails if there is no such puzzle.
    pub fn new(
        &Maker { ref recipe, ref orbits, ref quota, seed, .. }: &Maker,
    ) -> Result<Self, CreateError> {
        let shape = recipe.shape;
        let cells = |orbit: &Vec<Cell>| orbit.iter().map(|&cell| 1 << shape.index_of(cell)).sum();
        let orbits: Vec<Set> = orbits.iter().map(cells).collect();
        let all = grids_that_start(shape, &[], recipe.engine);
        let standard: Vec<_> =
            all.iter().filter(|grid| grid.values()[..4].is_sorted()).cloned().collect();
        let (mut entries, mut other_counts) = (Vec::new(), BTreeSet::new());
        for (grid, index) in standard.iter().zip(0..) {
            let ambiguous = ambiguous_sets(grid, &all, &orbits);
            let is_needed = |set: Set, orbit: usize| {
                let rest = usize::from(set ^ 1 << orbit);
                ambiguous[rest / 64] >> (rest % 64) & 1 == 1
            };
            let unique = members_across(ambiguous.iter().map(|word| !word));
            for set in unique.take_while(|set| set >> orbits.len() == 0).map(|set| set as Set) {
                if recipe.is_minimal() && !members(set).all(|orbit| is_needed(set, orbit)) {
                    continue;
                }
                let count = cells_of(set, &orbits).count_ones() as usize;
                if quota.range.contains(&count) {
                    entries.push((index, set));
                } else if entries.is_empty() {
                    other_counts.insert(count);
                }
            }
        }
        if entries.is_empty() {
            let counts = Vec::from_iter(other_counts.iter().map(usize::to_string)).join(", ");
            return Err(recipe.impossible(format_args!("the possible numbers are {counts}")));
        }
        Ok(Self { standard, orbits, entries, seed })
    }

    /// Keeps only the puzzles that pass `test`, which must not care what the digits are called.
    /// Returns whether any are left.
    pub fn retain(&mut self, mut test: impl FnMut(Board) -> bool) -> bool {
        let Self { standard, orbits, entries, .. } = self;
        entries.retain(|&(grid, given)| test(givens(&standard[usize::from(grid)], given, orbits)));
        !entries.is_empty()
    }

    /// Puzzle `number` of the run.
    pub fn get(&self, number: u64, recipe: &Recipe) -> Result<Created, CreateError> {
        let count = (self.entries.len() * NAMINGS) as u64;
        let Some(mut code) = Shuffle::new(count, self.seed).get(number).map(|it| it as usize)
        else {
            return Err(recipe.only("there are only", count));
        };
        let digits = take_order([1, 2, 3, 4], &mut code);
        let (grid, given) = self.entries[code];
        let mut solution = self.standard[usize::from(grid)].clone();
        solution.values_mut().iter_mut().for_each(|value| *value = digits[usize::from(*value) - 1]);
        Ok(Created::new(givens(&solution, given, &self.orbits), solution))
    }
}

fn givens(solution: &Board, given: Set, orbits: &[Set]) -> Board {
    let mut puzzle = solution.clone();
    members(!cells_of(given, orbits)).for_each(|cell| puzzle.values_mut()[cell] = 0);
    puzzle
}

/// A bit for each set of `orbits`: whether another of `all` the grids agrees with `grid` on it.
fn ambiguous_sets(grid: &Board, all: &[Board], orbits: &[Set]) -> Vec<u64> {
    let mut ambiguous = vec![0; (1_usize << orbits.len()).div_ceil(64)];
    for other in all.iter().filter(|&other| other != grid) {
        let agrees =
            |&cells: &Set| members(cells).all(|at| grid.values()[at] == other.values()[at]);
        let set = orbits.iter().rfold(0, |set, orbit| set << 1 | usize::from(agrees(orbit)));
        // It agrees on every subset too. Those of the first six orbits lie in one word.
        let subsets = members(set as u64 % 64).fold(1, |all: u64, orbit| all | all << (1 << orbit));
        ambiguous[set / 64] |= subsets;
    }
    for word in (0..ambiguous.len()).rev() {
        members(word as Set).for_each(|orbit| ambiguous[word ^ 1 << orbit] |= ambiguous[word]);
    }
    ambiguous
}

fn cells_of(set: Set, orbits: &[Set]) -> Set {
    members(set).map(|orbit| orbits[orbit]).sum()
}
