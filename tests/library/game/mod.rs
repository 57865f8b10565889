//! The game's rules, help and saves, against a naive model.

mod classic;
mod draft;
mod lineage;
mod selections;
mod session;
mod variants;

use std::{fs, time::Duration};

use proptest::prelude::*;
use sudoku_dlx::{
    Board, Cell, Digit, DigitSet, Puzzle, Shape, Solver,
    cover::Limits,
    game::{BestTimes, Game, GameError, Move, Status, Store},
};

use crate::common::{oracle, property::seeded};

const FORMAT_1: &str = include_str!("../../fixtures/play/format-1.json");
const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// It needs an XY-wing.
const HARD: &str =
    ".5......83617....482.1.9.......12..7...6.8.43...9......4.....6.715....3.2.....5..";
const AMBIGUOUS: &str = "1.....4.........";

fn start(puzzle: Puzzle) -> Game {
    let verdict = Solver::new().solve(&puzzle);
    Game::new(puzzle, verdict, "Ada", None).unwrap()
}

fn game(line: &str) -> Game {
    let values = oracle::values(line);
    start(
        Board::from_values(Shape::of_size(values.len().isqrt()).unwrap(), &values).unwrap().into(),
    )
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

fn write(name: &str, value: u8) -> Move {
    Move::Write(cell(name), digit(value))
}

fn snapshot(game: &Game) -> (Board, Vec<DigitSet>) {
    (game.board().clone(), game.shape().cells().map(|cell| game.notes(cell)).collect())
}

/// A move on or just off a 4x4 board.
fn any_move() -> impl Strategy<Value = Move> {
    let cell = || (0..5_usize, 0..4_usize).prop_map(|(row, column)| Cell::new(row, column));
    let digit = || (1..=5_u8).prop_map(digit);
    prop_oneof![
        12 => (cell(), digit()).prop_map(|(cell, digit)| Move::Write(cell, digit)),
        3 => cell().prop_map(Move::Remove),
        3 => (cell(), digit()).prop_map(|(cell, digit)| Move::Note(cell, DigitSet::only(digit))),
        1 => prop::sample::select(&[Move::FillNotes, Move::ClearNotes, Move::Restart][..]),
    ]
}

proptest! {
    #![proptest_config(seeded(6, 256))]

    #[test]
    fn any_game_can_be_saved_undone_and_redone(moves in prop::collection::vec(any_move(), 0..40)) {
        let mut game = game(AMBIGUOUS);
        let mut past = vec![snapshot(&game)];
        for action in moves {
            match game.play(action) {
                Ok(()) => past.push(snapshot(&game)),
                Err(_) => prop_assert_eq!(Some(&snapshot(&game)), past.last()),
            }
            prop_assert_eq!(game.rules().violations(game.board()), []);
        }
        prop_assume!(game.status() == Status::Playing);
        for expected in past.iter().rev().skip(1) {
            game.undo();
            game = Game::from_bytes(&game.to_bytes()).unwrap();
            prop_assert_eq!(&snapshot(&game), expected);
        }
        prop_assert_eq!(game.undo(), None);
        for expected in &past[1..] {
            game.redo();
            prop_assert_eq!(&snapshot(&game), expected);
        }
    }

    #[test]
    fn a_digit_is_a_mistake_only_if_no_solution_has_it(moves in prop::collection::vec(any_move(), 0..40)) {
        let mut game = game(AMBIGUOUS);
        let is_solvable = |board: &Board| oracle::count(board.values(), (2, 2), 1) == 1;
        for action in moves {
            game.play(action).ok();
            prop_assert!(game.refit(&mut Solver::new()));
            let mut sound = game.board().clone();
            game.mistakes().into_iter().for_each(|cell| sound.set(cell, None));
            prop_assert!(is_solvable(&sound));
            for cell in game.mistakes() {
                let mut with_it = sound.clone();
                with_it.set(cell, game.board().get(cell));
                prop_assert!(!is_solvable(&with_it));
            }
        }
    }

    #[test]
    fn a_mangled_save_is_refused_or_sound(
        edits in prop::collection::vec((0..FORMAT_1.len(), prop::sample::select(&b"0123459AEz -\",[]\xff"[..])), 1..3),
    ) {
        let mut bytes = FORMAT_1.as_bytes().to_vec();
        for (at, byte) in edits {
            bytes[at] = byte;
        }
        if let Ok(game) = Game::from_bytes(&bytes) {
            prop_assert_eq!(game.rules().violations(game.board()), []);
            prop_assert_eq!(Game::from_bytes(&game.to_bytes()).unwrap().to_bytes(), game.to_bytes());
        }
    }
}

#[test]
fn an_illegal_move_says_why() {
    let mut game = game(CLASSIC);
    game.play(write("c1", 4)).unwrap();
    for (action, why) in [
        (write("d1", 5), "5 is already in row 1, at A1, and in box 2, at F2"),
        (write("b2", 6), "6 is already in row 2 and box 1, at A2, and in column B, at B7"),
        (write("a1", 1), "A1 is a given: its 5 cannot be changed or removed"),
        (Move::Remove(cell("a1")), "A1 is a given: its 5 cannot be changed or removed"),
        (write("c1", 2), "C1 is taken: remove your 4 first"),
        (Move::Remove(cell("d1")), "D1 is empty: there is nothing to remove"),
        (write("j1", 2), "J1 is out of range: the board runs from A1 to I9"),
        (write("d1", 10), "that number is out of range: numbers run from 1 to 9"),
    ] {
        assert_eq!(game.play(action).unwrap_err().to_string(), why);
    }
    assert_eq!(game.moves(), [write("c1", 4)]);
}

#[test]
fn a_puzzles_own_marks_bind_the_player_and_are_saved() {
    let (shape, marks) = (Shape::of_size(4).unwrap(), [1, 2].map(digit).into_iter().collect());
    let puzzle =
        Puzzle::with_marks(shape, |at| if at == cell("a1") { marks } else { shape.digits() });
    let mut game = Game::from_bytes(&start(puzzle).to_bytes()).unwrap();
    assert_eq!(game.notes(cell("a1")), marks);
    let refusal = game.play(write("a1", 3)).unwrap_err().to_string();
    assert_eq!(refusal, "the puzzle's own pencil marks rule out 3 in A1");
}

#[test]
fn rewinding_stops_just_before_the_mistakes_that_stand() {
    let mut game = game(CLASSIC);
    let mended = [write("c1", 2), Move::Remove(cell("c1")), write("c1", 4)];
    for action in mended.into_iter().chain([write("d1", 2), write("a3", 1)]) {
        game.play(action).unwrap();
    }
    assert_eq!(game.mistakes(), [cell("d1")]);
    assert_eq!((game.rewind(), game.moves()), (2, &mended[..]));
    assert_eq!(game.redo(), Some(write("d1", 2)));
}

fn follow_hints(game: &mut Game) {
    while game.status() == Status::Playing {
        let steps = game.next_steps(&Limits::none());
        assert!(steps.last().unwrap().placement().is_some());
        for step in steps {
            game.moves_for(&step).into_iter().for_each(|action| game.play(action).unwrap());
            assert!(step.placement().is_some() || game.moves_for(&step).is_empty());
        }
    }
}

#[test]
fn hints_lead_to_a_solution() {
    for (line, boxes) in [(CLASSIC, (3, 3)), (HARD, (3, 3)), (AMBIGUOUS, (2, 2))] {
        let mut game = game(line);
        follow_hints(&mut game);
        assert!(oracle::solves(game.board().values(), &oracle::values(line), boxes));
        assert_eq!(game.complete_houses().len(), 3 * game.shape().size());
        assert!(!game.clock().is_running());
    }
}

#[test]
fn a_game_whose_solution_was_seen_sets_no_time() {
    let (mut honest, mut peeked) = (game(CLASSIC), game(CLASSIC));
    peeked.reveal();
    assert_eq!(peeked.status(), Status::GivenUp);
    peeked.resume();
    follow_hints(&mut honest);
    follow_hints(&mut peeked);
    let standings = BestTimes::of([&honest, &peeked, &game(HARD)]).standings;
    assert_eq!(standings.len(), 1);
    assert_eq!(standings[0].won, 1);
    assert_eq!(standings, BestTimes::of([&honest]).standings);
    assert!(BestTimes::of([&peeked]).standings.is_empty());
}

#[test]
fn format_1_is_read_and_written_as_it_always_was() {
    let mut game = Game::from_bytes(FORMAT_1.as_bytes()).unwrap();
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    assert_eq!(json(&game.to_bytes()), json(FORMAT_1.as_bytes()));
    assert_eq!((game.player(), game.hints_taken()), ("Zoë", 2));
    assert_eq!(game.board().to_string(), "1..434..2..3.3..");
    assert_eq!(game.notes(cell("c2")), [1, 2].map(digit).into_iter().collect());
    assert_eq!(game.clock().elapsed(), Duration::from_millis(83_500));
    assert_eq!(game.redo(), Some(write("b3", 1)));
}

#[test]
fn a_save_that_breaks_the_format_or_the_rules_is_refused() {
    let load = |from, to| Game::from_bytes(FORMAT_1.replace(from, to).as_bytes()).unwrap_err();
    assert_eq!(load("\"format\": 1", "\"format\": 4"), GameError::Newer(4));
    assert_eq!(load("\"format\"", "format").to_string(), "damaged: line 2 is not JSON");
    assert!(load("}", "").to_string().starts_with("damaged: it is cut short at line"));
    for (from, to) in [
        ("[2, 2]", "[2, 18446744073709551615]"),
        ("[2, 2]", "[3, 3]"),
        ("\"1 2 3 4\"", "\"1 2 4 3\""),
        ("write B3 1", "write B3 2"),
        ("write B3 1", "write IV255 49"),
        ("\"undone\": 1", "\"undone\": 10"),
        ("\"marks\": null", "\"marks\": [\"1\"]"),
        ("}", ""),
    ] {
        assert!(matches!(load(from, to), GameError::Damaged(_)), "{to}");
    }
}

#[test]
fn one_game_resumed_twice_at_once_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let (mut first, first_slot) = (game(CLASSIC), store.new_slot());
    first_slot.save(&first).unwrap();
    let listed = store.games().0.remove(0);
    first.play(write("c1", 4)).unwrap();
    first_slot.save(&first).unwrap();

    let (mut second, second_slot) = store.resume(listed);
    assert_eq!(store.games().0.len(), 1);
    first.play(write("d1", 6)).unwrap();
    second.play(write("a3", 1)).unwrap();
    first_slot.save(&first).unwrap();
    second_slot.save(&second).unwrap();

    let saved: Vec<_> = store.games().0.iter().map(|saved| saved.game.moves().to_vec()).collect();
    assert!(saved.contains(&vec![write("c1", 4), write("d1", 6)]));
    assert!(saved.contains(&vec![write("c1", 4), write("a3", 1)]));
    assert_eq!(fs::read_dir(folder.path().join("games")).unwrap().count(), 2);
}
