//! Random equivalents.

use std::collections::HashSet;

use sudoku_dlx::{
    Board, Puzzle, Shape, Solver,
    answer::{Canon, Failure, Question, Shuffle},
    text::Iss,
};

use crate::common::oracle;

#[test]
fn at_every_shape_a_solution_moves_with_its_puzzle() {
    for (high, wide) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (5, 5), (7, 7)] {
        let (shape, size) = (Shape::with_boxes(high, wide).unwrap(), high * wide);
        let digit = |at: usize| (at / size % high * wide + at / size / high + at % size) % size + 1;
        let grid = Vec::from_iter((0..size * size).map(|at| digit(at) as u8));
        let givens = grid.iter().enumerate().map(|(at, &digit)| if at % 7 < 3 { digit } else { 0 });
        let puzzle = Puzzle::from(Board::from_values(shape, &Vec::from_iter(givens)).unwrap());
        let solution = Board::from_values(shape, &grid).unwrap();
        for it in Shuffle::new(1).equivalents(0, &puzzle, Some(&solution)).unwrap().take(10) {
            let givens = it.puzzle.givens();
            assert!(oracle::solves(it.solution.unwrap().values(), givens.values(), (high, wide)));
            assert_eq!(givens.clue_count(), puzzle.givens().clue_count());
        }
    }
}

#[test]
fn every_equivalent_turns_up() {
    // The 288 grids of this size fall into two classes, of 96 and 192.
    let class = |line: &str| {
        let puzzle = line.parse().unwrap();
        let drawn = Shuffle::new(2).equivalents(0, &puzzle, None).unwrap().take(4000);
        drawn.map(|it| it.puzzle.givens().to_string()).collect::<HashSet<_>>().len()
    };
    assert_eq!((class("1234341221434321"), class("1234341223414123")), (96, 192));
}

#[test]
fn equivalents_keep_their_form_and_their_marks() {
    let line = ".5......83617....482.1.9.......12..7...6.8.43...9......4.....6.715....3.2.....5..";
    let (plain, solver): (Puzzle, _) = (line.parse().unwrap(), Solver::new());
    let solution = solver.clone().count(&plain, Some(1)).solution.unwrap();
    let marked = Puzzle::with_marks(Shape::CLASSIC, |cell| {
        let is_kept = |digit: &_| cell.row() > 0 || Some(*digit) >= solution.get(cell);
        plain.allowed(cell).iter().filter(is_kept).collect()
    });
    for (puzzle, canon) in [(plain, Canon::new()), (marked, Canon::new().by_solution(true))] {
        let form = canon.ask(&puzzle, &solver).result.unwrap();
        for it in Shuffle::new(3).equivalents(0, &puzzle, Some(&solution)).unwrap().take(20) {
            assert_eq!(it.puzzle.has_marks(), puzzle.has_marks());
            assert!(it.puzzle.is_solved_by(&it.solution.unwrap()));
            assert_eq!(canon.ask(&it.puzzle, &solver).result.as_ref(), Ok(&form));
        }
    }
}

#[test]
fn a_variant_is_refused() {
    let puzzle = Iss::parse(".Diagonal~1").unwrap();
    let refusal = Shuffle::new(1).equivalents(0, &puzzle, None).err();
    assert!(matches!(refusal, Some(Failure::Unsupported(why)) if why.contains("diagonal")));
}

#[test]
fn a_solution_with_other_rows_is_refused() {
    let puzzle = Puzzle::from(Board::empty(Shape::CLASSIC));
    let solution = Board::empty(Shape::rectangle(4, 9, 1..=9).unwrap());
    let refusal = Shuffle::new(1).equivalents(0, &puzzle, Some(&solution)).err();
    let reason = "the solution is 4x9, but the puzzle is 9x9";
    assert_eq!(refusal, Some(Failure::Unsupported(reason.into())));
}
