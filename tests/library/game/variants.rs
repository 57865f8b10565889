//! Games under a variant's rules.

use std::time::Duration;

use proptest::prelude::*;
use sudoku_dlx::{
    Board, Cell, DigitSet, Puzzle, Shape,
    game::{BestTimes, Game, GameError, Move, Session, Status},
    rules::{AntiKing, Rules},
    text::Iss,
};

use super::{
    FORMAT_1, cell, digit,
    session::{reply, win_by_hints},
    start, write,
};
use crate::common::{property::seeded, variant::Judge};

const FORMAT_2: &str = include_str!("../../fixtures/play/format-2.json");

/// Rules for an empty 6x6 board, some moves, and why the last is refused.
const REFUSALS: [(&str, &str, &str); 12] = [
    (".Diagonal~-1", "A1 1; F6 1", "1 twice in the diagonal"),
    (".Windoku", "B2 1; D3 1", "1 twice in the window"),
    (".DisjointSets", "A1 1; D3 1", "1 twice in"),
    (".NoBoxes.Jigsaw~AAAABBAACCBBCCCCBBDDDEEEDDDEEEFFFFFF", "D1 1; A2 1", "1 twice in the region"),
    (".Cage~7~R2C1~R3C1", "A2 1; A3 2", "add up to 7"),
    (".Cage~0~R2C3~R2C4~R3C4", "C2 1; D3 1", "1 twice in the cage"),
    (".AntiKnight", "C2 1; D4 1", "knight"),
    (".AntiKing", "C2 1; D3 1", "king"),
    (".AntiConsecutive", "C2 1; D2 2", "consecutive"),
    (".Thermo~R1C1~R1C2~R1C3~R1C4", "A1 2; D1 4", "thermometer"),
    (".Arrow~R1C1~R1C2~R1C3", "A1 3; B1 4", "arrow"),
    (".BlackDot~R1C1~R1C2.WhiteDot~R1C1~R2C1", "A1 3; B1 4", "black dot"),
];

fn game(rules: &str) -> Game {
    start(Iss::parse(&format!(".Shape~6x6{rules}")).unwrap())
}

#[test]
fn a_refused_move_names_the_rule() {
    for (rules, moves, why) in REFUSALS {
        let mut session = Session::new(game(rules), false);
        let said = reply(&mut session, &format!("write {}", moves.replace("; ", "; write ")));
        assert!(said.starts_with("Not allowed") && said.contains(why), "{rules}: {said}");
        assert_eq!(session.game().moves().len(), 1, "{rules}");
    }
}

#[test]
fn a_jigsaw_has_no_boxes() {
    let mut game = game(REFUSALS[3].0);
    assert_eq!([write("a1", 1), write("c2", 1)].map(|it| game.play(it)), [Ok(()), Ok(())]);
}

fn writable(game: &Game, cell: Cell) -> DigitSet {
    let is_taken = |&digit: &_| game.clone().play(Move::Write(cell, digit)).is_ok();
    game.shape().digits().iter().filter(is_taken).collect()
}

proptest! {
    #![proptest_config(seeded(14, 48))]

    #[test]
    fn notes_stay_just_the_digits_that_could_be_written(
        which in 0..REFUSALS.len(),
        moves in prop::collection::vec((0..3_usize, 0..6_usize, 1..=6_u8), 0..12),
    ) {
        let mut game = game(REFUSALS[which].0);
        game.play(Move::FillNotes).unwrap();
        for (row, column, value) in moves {
            game.play(Move::Write(Cell::new(row, column), digit(value))).ok();
        }
        let game = Game::from_bytes(&game.to_bytes()).unwrap();
        for cell in game.shape().cells() {
            prop_assert_eq!(game.notes(cell), writable(&game, cell), "{}", cell);
        }
    }
}

#[test]
fn no_digit_of_a_solution_is_refused_or_rubbed_out() {
    for (rules, ..) in REFUSALS {
        for solution in Judge::new(&format!(".Shape~6x6{rules}")).solutions(3) {
            let mut game = game(rules);
            game.play(Move::FillNotes).unwrap();
            for (cell, digit) in Board::from_values(game.shape(), &solution).unwrap().clues() {
                assert!(game.notes(cell).contains(digit), "{rules}");
                game.play(Move::Write(cell, digit)).unwrap();
            }
            assert_eq!(game.status(), Status::Solved);
        }
    }
}

#[test]
fn check_judges_by_the_rules() {
    // No one cage forbids a 1 in A1, but together they put a 2 in B3.
    let mut session = Session::new(game(".Cage~3~R1C1~R1C2.Cage~6~R3C2~R4C2.Given~R4C2_4"), false);
    assert_eq!(reply(&mut session, "write A1 1; check"), "0 right, and 1 wrong: A1.");
    assert!(reply(&mut session, "yes; write A1 2; check").starts_with("All good"));
}

#[test]
fn hints_lead_to_a_solution_under_the_rules() {
    for (rules, ..) in REFUSALS {
        let mut session = Session::new(game(rules), false);
        win_by_hints(&mut session);
        let judge = Judge::new(&format!(".Shape~6x6{rules}"));
        assert!(judge.accepts(session.game().board().values()), "{rules}");
    }
}

#[test]
fn best_times_are_kept_by_variant() {
    let won = ["", ".Diagonal~1", ".Cage~3~R1C1~R1C2", ".Cage~4~R1C1~R1C2"].map(|rules| {
        let mut game = game(rules);
        let solution = game.solution().unwrap().clone();
        solution.clues().for_each(|(cell, digit)| game.play(Move::Write(cell, digit)).unwrap());
        game
    });
    let standings = BestTimes::of(&won).standings;
    assert_eq!(
        Vec::from_iter(standings.iter().map(|it| (it.kind.as_str(), it.won))),
        [("custom 6x6", 1), ("custom 6x6 diagonal", 1), ("custom 6x6 killer", 2)],
    );
}

#[test]
fn format_2_is_read_and_written_as_it_always_was() {
    let mut game = Game::from_bytes(FORMAT_2.as_bytes()).unwrap();
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    assert_eq!(json(&game.to_bytes()), json(FORMAT_2.as_bytes()));
    assert_eq!(game.kind(), "easy 4x4 killer + thermo");
    assert_eq!(game.board().to_string(), "1.......2....3..");
    assert_eq!(game.notes(cell("b1")), DigitSet::only(digit(2)));
    assert_eq!(game.clock().elapsed(), Duration::from_millis(61_000));
    assert_eq!(game.redo(), Some(write("b1", 2)));
}

#[test]
fn a_save_never_loses_its_rules_in_silence() {
    for damaged in [
        FORMAT_1.replace("\"format\": 1", "\"format\": 2"),
        FORMAT_1.replace("\"format\": 1", "\"format\": 3"),
        FORMAT_2.replace("\"format\": 2", "\"format\": 1"),
        FORMAT_2.replace("Thermo", "Thermos"),
        FORMAT_2.replace("4x4", "6x6"),
        FORMAT_2.replace("Cage~3", "Cage~4"),
        FORMAT_2.replace("write B1 2", "write B1 3"),
    ] {
        let loaded = Game::from_bytes(damaged.as_bytes());
        assert!(matches!(loaded, Err(GameError::Damaged(_))), "{damaged}");
    }
}

#[test]
fn a_save_keeps_boxes_that_are_unusual_or_absent() {
    let tall = Shape::with_boxes(3, 2).unwrap();
    let with_tall_boxes =
        Puzzle::from(Board::empty(tall)).with_rules(Rules::classic(tall).with(AntiKing).unwrap());
    for puzzle in [with_tall_boxes, Iss::parse(".Shape~5x5.Diagonal~1").unwrap()] {
        assert_eq!(Game::from_bytes(&start(puzzle.clone()).to_bytes()).unwrap().puzzle(), &puzzle);
    }
}
