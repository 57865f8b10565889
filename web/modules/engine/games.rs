//! Starting and opening any game.

use serde::Serialize;
use sudoku_dlx::{
    Shape,
    cover::Limits,
    game::{Game, GameError, Message, NewGame},
    rules::Task,
};
use sudoku_dlx_wasm::{Result, Sheet, from_json, to_json, variants};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::saves::save_of;

pub fn load(save: &str) -> Result<Game, GameError> {
    Game::from_bytes(save.as_bytes())
}

/// The save of a new game.
#[wasm_bindgen(js_name = newGame)]
pub fn new_game(level: &str, size: usize, names: &str, seed: u32, player: &str) -> Result<String> {
    let new = NewGame::new(level.parse()?, Shape::of_latin_size(size)?).variants(variants(names)?);
    save_of(&new.seed(seed.into()).start(player, &Limits::none())?)
}

/// The save of a game of the puzzle on a sheet, and a warning unless it has exactly one solution.
/// A sound puzzle takes the `level` that its link states, if that is one.
#[wasm_bindgen(js_name = gameOf)]
pub fn game_of(sheet: &str, level: &str, player: &str) -> Result<String> {
    #[derive(Serialize, Tsify)]
    struct Opening {
        save: String,
        message: Option<Message>,
    }
    let puzzle = from_json::<Sheet>(sheet)?.to_puzzle()?;
    puzzle.supports(Task::Playing)?;
    let (mut game, message) = Game::open(puzzle, player, &Limits::none());
    if let (Ok(level), None) = (level.parse(), &message) {
        game.set_level(level);
    }
    to_json(&Opening { save: save_of(&game)?, message })
}
