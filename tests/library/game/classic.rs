//! The ways to a classic game that link less, against the general ones.

use serde_json::Value;
use sudoku_dlx::{
    Board, Generator, Puzzle, Recipe, Shape,
    cover::Limits,
    game::{Game, NewGame, Session, Status},
    logic::Level,
    rules::Variant,
};

use super::{AMBIGUOUS, CLASSIC, game, start};

/// A game's save, but for its times.
fn saved(game: &Game) -> Value {
    let mut save: Value = serde_json::from_slice(&game.to_bytes()).unwrap();
    (save["elapsed_ms"], save["last_played_ms"]) = Default::default();
    save
}

#[test]
fn the_classic_generator_makes_the_same_puzzles() {
    for &level in Level::ALL {
        let count = if level == Level::Extreme { 2 } else { 24 };
        let general = Generator::new(Recipe::default().difficulty(level), 5).unwrap();
        let classic = Generator::classic(level, 5).unwrap();
        assert_eq!(classic.puzzles(0..count).unwrap(), general.puzzles(0..count).unwrap());
    }
}

#[test]
fn a_daily_game_is_the_same_either_way() {
    for new in (20_000..20_007).map(NewGame::daily) {
        let classic = new.start_classic("Ada", &Limits::none()).unwrap();
        assert_eq!(saved(&classic), saved(&new.start("Ada", &Limits::none()).unwrap()));
    }
}

#[test]
fn other_games_are_refused() {
    let small = NewGame::new(Level::Easy, Shape::of_size(6).unwrap());
    let diagonal = NewGame::new(Level::Easy, Shape::CLASSIC).variants([Variant::Diagonal]);
    for new in [&small, &diagonal] {
        assert!(new.start_classic("Ada", &Limits::none()).is_err());
    }
    let latin = start(Board::empty(Shape::of_latin_size(5).unwrap()).into());
    for other in [diagonal.start("Ada", &Limits::none()).unwrap(), game(AMBIGUOUS), latin] {
        assert!(Game::classic_from_bytes(&other.to_bytes()).is_none());
    }
    assert!(Game::classic_from_bytes(b"{}").is_none());
}

#[test]
fn hints_lead_through_the_same_saves_to_the_end() {
    for line in [CLASSIC, "24.......23....1"] {
        let bytes = game(line).to_bytes();
        let games = [Game::classic_from_bytes(&bytes).unwrap(), Game::from_bytes(&bytes).unwrap()];
        let mut sessions = games.map(|game| Session::new(game, true));
        for command in ["hint", "hint", "hint", "yes"].repeat(81) {
            for session in &mut sessions {
                session.obey(command.parse().unwrap());
                session.search(&Limits::none());
            }
            assert_eq!(saved(sessions[0].game()), saved(sessions[1].game()));
        }
        assert_eq!(sessions[0].game().status(), Status::Solved);
    }
}

#[test]
fn a_plain_line_is_the_puzzle_as_it_is_displayed() {
    for shape in Shape::all().filter(|shape| shape.is_classic() && shape.size() <= 25) {
        for first in [1, shape.size() as u8] {
            let mut values = vec![0; shape.cell_count()];
            values[0] = first;
            let puzzle = Puzzle::from(Board::from_values(shape, &values).unwrap());
            assert_eq!(puzzle.plain_line(), Some(puzzle.to_string()));
        }
    }
    assert_eq!(".Shape~4x4.AntiKing".parse::<Puzzle>().unwrap().plain_line(), None);
}
