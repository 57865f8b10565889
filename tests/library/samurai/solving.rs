//! Every question about a samurai, against the oracle.

use std::collections::BTreeSet;

use sudoku_dlx::{
    Board, Cell, Digit, DigitSet, Engine, Puzzle, Shape, Solver, Verdict,
    answer::{Inspect, Question},
    game::{Game, GameError, Move, Status},
    grid::Notation,
    logic::Position,
    print::Picture,
    rules::{Diagonal, Rules},
    text::Dlx,
};

use super::{dug, oracle, puzzle};

/// Boards with no solution, one and many, of which some have a wrong digit.
fn boards() -> impl Iterator<Item = Vec<u8>> {
    (0..36).map(|seed| {
        let mut values = dug(seed, [52, 62, 80][seed as usize % 3]);
        if seed % 4 == 0 {
            let mut holes = (0..441).filter(|&at| values[at] == 0 && oracle::is_live(at));
            let at = holes.nth(seed as usize).unwrap();
            values[at] = 1 + seed as u8 % 9;
        }
        values
    })
}

#[test]
fn every_engine_finds_the_solutions_of_the_oracle() {
    let mut counts = BTreeSet::new();
    for values in boards() {
        let (puzzle, expected) = (puzzle(&values), oracle::solutions(&values, 40));
        assert_eq!(puzzle.violations().is_empty(), oracle::keeps_the_rules(&values));
        for &engine in Engine::ALL {
            let found = Solver::new().engine(engine).count(&puzzle, Some(40));
            assert_eq!(found.outcome.solutions, expected.len() as u64, "{engine:?} {puzzle}");
            if let Some(solution) = found.solution {
                assert!(oracle::keeps_the_rules(solution.values()) && solution.clue_count() == 369);
                assert!(puzzle.is_solved_by(&solution) && solution.is_solved());
            }
        }
        counts.insert(expected.len());
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.len() > 6, "{counts:?}");
}

#[test]
fn the_empty_board_is_filled() {
    for engine in [Engine::Auto, Engine::Dlx, Engine::Learn] {
        let found = Solver::new().engine(engine).count(&puzzle(&[0; 441]), Some(2));
        let solution = found.solution.unwrap();
        assert!(oracle::keeps_the_rules(solution.values()) && solution.clue_count() == 369);
    }
}

#[test]
fn the_true_candidates_are_those_of_the_oracle() {
    for values in boards().take(12) {
        let (puzzle, all) = (puzzle(&values), oracle::solutions(&values, 200));
        let inspected = Inspect::new().ask(&puzzle, &Solver::new());
        assert_eq!(inspected.conflict.is_some(), all.is_empty());
        if let Some(conflict) = &inspected.conflict {
            assert!(conflict.puzzle().clue_count() < 20 && !conflict.puzzle().has_marks());
        }
        for (at, digits) in
            inspected.candidates.unwrap().iter().enumerate().filter(|_| all.len() < 200)
        {
            let expected = BTreeSet::from_iter(all.iter().map(|it| it[at]).filter(|&it| it > 0));
            assert_eq!(BTreeSet::from_iter(digits.iter().map(Digit::get)), expected);
        }
    }
}

#[test]
fn a_clash_is_told_by_its_grid() {
    let clashes = |cells: [&str; 2]| {
        let mut board = Board::empty(Shape::SAMURAI);
        cells.iter().for_each(|cell| board.set(cell.parse().unwrap(), Digit::new(5)));
        let found = Rules::classic(Shape::SAMURAI).violations(&board);
        Vec::from_iter(found.iter().map(|it| it.text(Notation::A1)))
    };
    assert_eq!(clashes(["G8", "O8"]), ["5 twice in row 8 of the centre grid: G8 and O8"]);
    assert_eq!(clashes(["G7", "H8"]), ["5 twice in the box at G7: G7 and H8"]);
    assert!(clashes(["A1", "U1"]).is_empty() && clashes(["F7", "J7"]).is_empty());
}

#[test]
fn a_gap_takes_no_digit_and_the_board_no_rule() {
    let mut values = [0; 441];
    values[9] = 1;
    let error = Board::from_values(Shape::SAMURAI, &values).unwrap_err();
    assert_eq!(error.to_string(), "J1 lies outside the grids, so it takes no digit");
    assert!(Rules::new(Shape::SAMURAI, [Diagonal::Falling.into()]).is_err());
}

#[test]
fn the_matrix_has_an_item_for_each_cell_and_for_each_digit_of_each_house() {
    let text = Dlx(&puzzle(&dug(1, 80))).to_string();
    let items = BTreeSet::from_iter(text.lines().nth(1).unwrap().split(' '));
    assert_eq!(items.len(), 369 + 9 * (45 + 45 + 41));
    assert!(items.contains("r21c21") && !items.contains("r1c10"));
    assert!(text.lines().nth(2).unwrap().starts_with("r1c1 r1d"));
}

#[test]
fn the_matrix_of_a_board_with_no_candidates_has_no_options() {
    let text = Dlx(&Puzzle::with_marks(Shape::SAMURAI, |_| DigitSet::EMPTY)).text().unwrap();
    assert_eq!(text.lines().count(), 2);
}

#[test]
fn no_step_of_logic_loses_a_solution() {
    for values in boards().step_by(3).take(6) {
        let (mut position, solutions) =
            (Position::of_draft(&puzzle(&values)), oracle::solutions(&values, 20));
        while let Some(step) = position.next_step().filter(|_| !solutions.is_empty()) {
            let has = |solution: &Vec<u8>, cell, digit: Digit| {
                solution[Shape::SAMURAI.index_of(cell)] == digit.get()
            };
            for solution in &solutions {
                assert!(
                    step.placement().is_none_or(|it| has(solution, it.cell, it.digit)),
                    "{step}"
                );
                assert!(
                    step.removals().iter().all(|it| !has(solution, it.cell, it.digit)),
                    "{step}"
                );
            }
            position.apply(&step);
        }
        assert!(solutions.is_empty() || position.board().clue_count() > 300);
    }
}

#[test]
fn a_game_is_saved_reopened_and_won() {
    let (puzzle, solution) = (puzzle(&dug(2, 90)), puzzle(&dug(2, 100)).givens().clone());
    let holes = Vec::from_iter(puzzle.givens().holes());
    let mut game =
        Game::new(puzzle.clone(), Verdict::Several(solution.clone()), "Ada", None).unwrap();
    let gap = Cell::new(0, 9);
    assert_eq!(game.play(Move::Write(gap, Digit::new(1).unwrap())), Err(GameError::Gap(gap)));
    game.play(Move::FillNotes).unwrap();
    assert_eq!((game.to_go(), &*game.kind()), (holes.len(), "custom samurai"));
    for cell in holes {
        let bytes = game.to_bytes();
        assert!(bytes.starts_with(b"{\n  \"format\": 3,"));
        game = Game::from_bytes(&bytes).unwrap();
        game.play(Move::Write(cell, solution.get(cell).unwrap())).unwrap();
    }
    assert_eq!((game.status(), game.puzzle()), (Status::Solved, &puzzle));
}

#[test]
fn a_picture_has_the_givens_and_no_other_digit() {
    let puzzle = puzzle(&dug(3, 30));
    let svg = Picture::puzzle(&puzzle).svg();
    assert_eq!(svg.matches("</text>").count(), puzzle.clue_count());
}
