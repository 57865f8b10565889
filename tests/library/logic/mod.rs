//! Techniques, steps and ratings.

mod all_steps;
mod drafts;
mod key;
mod lines;
mod links;
mod names;
mod nested;
mod rating;
mod redundant;
mod soundness;
mod techniques;
mod variants;

use sudoku_dlx::{
    Board, Puzzle, Shape, Solver, Verdict,
    logic::{Position, Step},
};

use crate::common::oracle;

/// The words of each line of a fixture, comments left out.
fn rows(fixture: &str) -> impl Iterator<Item = Vec<&str>> {
    fixture.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(' ').collect())
}

fn puzzle(line: &str) -> Puzzle {
    let shape = Shape::of_size(line.len().isqrt()).unwrap();
    Board::from_values(shape, &oracle::values(line)).unwrap().into()
}

/// The puzzle's only solution.
fn solution(puzzle: &Puzzle) -> Board {
    let Verdict::Unique(solution) = Solver::new().solve(puzzle) else { panic!("{puzzle:?}") };
    let boxes = (puzzle.shape().box_rows(), puzzle.shape().box_columns());
    assert!(oracle::solves(solution.values(), puzzle.givens().values(), boxes));
    solution
}

/// Each step from `puzzle` to its solution, with the position that it is made in.
fn walk(puzzle: &Puzzle) -> impl Iterator<Item = (Position, Step)> + use<> {
    let (mut position, solution) = (Position::new(puzzle), solution(puzzle));
    std::iter::from_fn(move || {
        let step = position.next_step().or_else(|| position.reveal(&solution))?;
        let before = position.clone();
        position.apply(&step);
        Some((before, step))
    })
}
