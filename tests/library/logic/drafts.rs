//! Puzzles that have several solutions, or none.

use std::time::Duration;

use sudoku_dlx::{
    Board, Puzzle, Solver,
    answer::{Answer, Explain, Question},
    logic::Position,
    text::Iss,
};

use super::{puzzle, rows, variants::check_step};
use crate::common::variant::Judge;

/// The puzzles of the fixture that need uniqueness, each without one of its first givens.
fn drafts() -> impl Iterator<Item = (Puzzle, Vec<Board>)> {
    let cases = rows(include_str!("../../fixtures/logic/techniques.txt"));
    let lines = cases.filter(|row| row[0].starts_with("unique") || row[0].starts_with("bivalue"));
    let drafts = lines.map(|row| row[2]).filter(|line| line.len() == 81).flat_map(|line| {
        let givens = line.match_indices(|it| ('1'..='9').contains(&it)).take(4);
        givens.map(|(at, _)| puzzle(&format!("{}.{}", &line[..at], &line[at + 1..])))
    });
    drafts.filter_map(|draft| {
        let all = Judge::new(&Iss(&draft).to_string()).solutions(50);
        let board = |values: &Vec<u8>| Board::from_values(draft.shape(), values).unwrap();
        let solutions = Vec::from_iter(all.iter().map(board));
        (2..50).contains(&solutions.len()).then_some((draft, solutions))
    })
}

#[test]
fn the_steps_of_a_draft_hold_in_all_its_solutions() {
    let mut would_mislead = 0;
    for (draft, solutions) in drafts() {
        let explained = Explain::new().ask(&draft, &Solver::new());
        assert!(explained.failure().is_none() && explained.is_draft());
        let mut position = Position::of_draft(&draft);
        for step in &explained.steps {
            check_step(&position, step, &solutions);
            position.apply(step);
        }
        assert_eq!(position.next_step(), None);
        for (cell, left) in draft.shape().cells().zip(explained.candidates.unwrap()) {
            let placed = position.board().get(cell);
            assert_eq!(left, position.candidates(cell).iter().chain(placed).collect());
            assert!(solutions.iter().all(|it| left.contains(it.get(cell).unwrap())));
        }

        let mut unique = Position::new(&draft);
        while let Some(step) = unique.next_step() {
            unique.apply(&step);
        }
        would_mislead += usize::from(unique != position);
    }
    assert!(would_mislead > 0);
}

#[test]
fn no_nested_chain_is_sought_where_every_candidate_is_true() {
    let (draft, solver) =
        (puzzle(&format!("{:.<81}", 1)), Solver::new().timeout(Duration::from_secs(60)));
    let explained = Explain::new().nested(true).ask(&draft, &solver);
    assert_eq!((explained.failure(), explained.steps.len()), (None, 0));
}

#[test]
fn a_broken_draft_gets_the_rules_that_clash() {
    let clashing = ".Shape~6x6.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4~R1C5~R1C6~R2C6";
    let draft = Iss::parse(&format!("{clashing}.Renban~R5C1~R5C2.~R6C1_3")).unwrap();
    let explained = Explain::new().ask(&draft, &Solver::new());
    assert_eq!(explained.status(), Some("no solution"));
    assert_eq!(explained.conflict.unwrap().puzzle(), &Iss::parse(clashing).unwrap());
    assert_eq!(Judge::new(clashing).count(1), 0);
}
