//! Starting games and playing them. A game comes and goes as the text of its save.

use serde::Serialize;
use sudoku_dlx::{
    Shape,
    cover::Limits,
    game::{self, Game, Message, NewGame, View},
    rules::Task,
};
use sudoku_dlx_wasm::{Result, Sheet, from_json, to_json, variants};
use wasm_bindgen::prelude::*;

use crate::saves::save_of;

/// The save of a new game.
#[wasm_bindgen(js_name = newGame)]
pub fn new_game(level: &str, size: usize, names: &str, seed: u32, player: &str) -> Result<String> {
    let new = NewGame::new(level.parse()?, Shape::of_latin_size(size)?).variants(variants(names)?);
    save_of(&new.seed(seed.into()).start(player, &Limits::none())?)
}

/// The save of the game for a date, given in days since 1970.
#[wasm_bindgen(js_name = dailyGame)]
pub fn daily_game(day: u32, player: &str) -> Result<String> {
    save_of(&NewGame::daily(day).start(player, &Limits::none())?)
}

/// The save of a game of the puzzle on a sheet, and a warning unless it has exactly one solution.
#[wasm_bindgen(js_name = gameOf)]
pub fn game_of(sheet: &str, player: &str) -> Result<String> {
    #[derive(Serialize)]
    struct Opening {
        save: String,
        message: Option<Message>,
    }
    let puzzle = from_json::<Sheet>(sheet)?.to_puzzle()?;
    puzzle.supports(Task::Playing)?;
    let (game, message) = Game::open(puzzle, player, &Limits::none());
    to_json(&Opening { save: save_of(&game)?, message })
}

/// A game in play.
#[wasm_bindgen]
pub struct Session(game::Session);

#[wasm_bindgen]
impl Session {
    /// Opens a save, and starts its clock.
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str, warns: bool) -> Result<Self> {
        Ok(Self(game::Session::new(Game::from_bytes(save.as_bytes())?, warns)))
    }

    /// Carries out a command such as `write C5 7`.
    pub fn obey(&mut self, command: &str) -> Result<()> {
        self.0.obey(command.parse()?);
        Ok(())
    }

    /// Runs the pending search. The page cancels one by ending the worker.
    pub fn search(&mut self) {
        self.0.search(&Limits::none());
    }

    /// The view, the save and the pending search.
    pub fn turn(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Turn {
            view: View,
            save: String,
            pending: Option<&'static str>,
        }
        let save = save_of(self.0.game())?;
        to_json(&Turn { view: self.0.view(), save, pending: self.0.pending() })
    }
}
