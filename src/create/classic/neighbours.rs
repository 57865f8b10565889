//! The moves of a search among 9x9 puzzles.
//!
//! A puzzle's *neighbours* are the puzzles that have one of its clues replaced by any other, in any
//! cell. They have as many clues, but now and then one has a clue to spare.

use super::{BatchDigger, completions::completions};
use crate::{
    create::{Created, Random, Recipe},
    grid::{Board, Puzzle},
    solve::{Solver, Verdict},
};

pub(super) type Values = [u8; 81];

/// So many random minimal puzzles.
pub(super) fn dug(count: usize, random: &mut Random) -> Vec<Values> {
    let lanes = BatchDigger::new(&Recipe::default());
    let seed = random.bits();
    let dug = lanes.dig(count, &|place| Random::new(seed, place as u64));
    dug.into_iter()
        .flatten()
        .filter_map(|made| made.puzzle.givens().as_classic().copied())
        .collect()
}

/// Each of `puzzles` without each of its clues in turn, and whether that has one solution.
pub(super) fn with_a_clue_less(puzzles: &[Values]) -> Vec<(Values, bool)> {
    let without_each = |&puzzle: &Values| {
        (0..81).filter(move |&cell| puzzle[cell] != 0).map(move |cell| with(&puzzle, cell, 0))
    };
    let boards = Vec::from_iter(puzzles.iter().flat_map(without_each));
    let asked = Vec::from_iter(boards.iter().map(|&it| Puzzle::from(Board::classic(it))));
    let counted = Solver::new().count_batch(&asked, Some(2));
    boards.into_iter().zip(counted).map(|(board, it)| (board, it.outcome.solutions == 1)).collect()
}

/// All the puzzles that one more clue makes of `boards`, which have several solutions.
pub(super) fn completed(boards: &[Values]) -> Vec<Values> {
    let mut puzzles = Vec::new();
    for (board, clues) in boards.iter().zip(completions(boards)) {
        puzzles.extend(clues.iter().map(|clue| with(board, clue.cell, clue.digit as u8 + 1)));
    }
    puzzles
}

pub(super) fn clue_count(board: &Values) -> usize {
    board.iter().filter(|&&value| value != 0).count()
}

pub(super) fn solved(puzzle: Values) -> Created {
    let givens = Board::classic(puzzle);
    let Verdict::Unique(solution) = Solver::new().solve(&givens.clone().into()) else {
        unreachable!("a search keeps only puzzles with one solution")
    };
    Created::new(givens, solution)
}

fn with(board: &Values, cell: usize, value: u8) -> Values {
    let mut changed = *board;
    changed[cell] = value;
    changed
}
