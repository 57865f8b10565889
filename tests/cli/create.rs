//! `sudoku create`.

use crate::{common::oracle, run::sudoku};

#[test]
fn a_hundred_puzzles_are_unique_and_solved_rightly() {
    let puzzles = sudoku("create --count 100 --size 9", "").ok();
    let solutions = sudoku("solve", &puzzles).ok();
    assert_eq!((puzzles.lines().count(), solutions.lines().count()), (100, 100));
    for (puzzle, solution) in puzzles.lines().map(oracle::values).zip(solutions.lines()) {
        assert!(puzzle.iter().filter(|&&value| value == 0).count() >= 40);
        assert!(oracle::solves(&oracle::values(solution), &puzzle, (3, 3)));
        assert_eq!(oracle::count(&puzzle, (3, 3), 2), 1);
    }
}

#[test]
fn two_calls_differ() {
    assert_ne!(sudoku("create", "").ok(), sudoku("create", "").ok());
}
