//! The board of a draft, against the naive judge.

use sudoku_dlx::{
    Digit, DigitSet, Puzzle, Solver,
    answer::{Inspect, Question},
    game::{BoardView, Highlight, Ink},
    solve::Conflict,
    text::Iss,
};

use super::cell;
use crate::common::variant::Judge;

fn view(puzzle: &Puzzle) -> BoardView {
    BoardView::of_board(puzzle.givens(), puzzle)
}

#[test]
fn the_cells_that_differ_are_marked_with_their_true_candidates() {
    let text = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C3_3~R4C4_1_2";
    let (puzzle, solutions) = (Iss::parse(text).unwrap(), Judge::new(text).solutions(usize::MAX));
    assert!(solutions.len() > 1);
    let mut board = view(&puzzle);
    board.show_candidates(&Inspect::new().counts(true).ask(&puzzle, &Solver::new()));
    for (index, at) in puzzle.shape().cells().enumerate() {
        let seen = Vec::from_iter(solutions.iter().flat_map(|it| Digit::new(it[index])));
        let digits = DigitSet::from_iter(seen.iter().copied());
        let is_lone = |digit: &Digit| seen.iter().filter(|&it| it == digit).count() == 1;
        assert_eq!(board[at].highlight == Some(Highlight::Differs), digits.len() > 1, "{at}");
        assert_eq!(board.digit(at).or(board[at].placed), digits.single(), "{at}");
        assert_eq!(board[at].pattern, digits.iter().filter(is_lone).collect(), "{at}");
        assert!(board[at].notes == digits || digits.len() == 1, "{at}");
        assert_eq!(board[at].allowed.is_some(), at == cell("D4"));
    }
}

#[test]
fn only_the_clues_that_clash_are_marked() {
    let puzzle = Iss::parse(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7").unwrap();
    let mut board = view(&puzzle);
    board.show_conflict(Conflict::find(&puzzle, &Solver::new()).unwrap().unwrap().puzzle());
    let clashing = puzzle.shape().cells().filter(|&at| board[at].highlight.is_some());
    assert_eq!(Vec::from_iter(clashing), [cell("A1"), cell("B1")]);
    assert_eq!(board.cells_in(Ink::Wrong), [cell("I1")]);
}
