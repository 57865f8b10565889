//! Playing a game, which comes and goes as the text of its save.

use serde::Serialize;
use sudoku_dlx::{
    cover::Limits,
    game::{self, View},
};
use sudoku_dlx_wasm::{Result, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{games::load, saves::save_of};

/// The save as the game of `player`.
#[wasm_bindgen]
pub fn rename(save: &str, player: &str) -> Result<String> {
    let mut game = load(save)?;
    game.set_player(player);
    save_of(&game)
}

/// A game in play.
#[wasm_bindgen]
pub struct Session(game::Session);

#[wasm_bindgen]
impl Session {
    /// Opens a save just as it was left.
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str, warns: bool) -> Result<Self> {
        Ok(Self(game::Session::reopen(load(save)?, warns)))
    }

    /// Carries out a command such as `write C5 7`.
    pub fn obey(&mut self, command: &str) -> Result<()> {
        self.0.obey(command.parse()?);
        Ok(())
    }

    /// Stops the clock while the game is out of sight, or runs it again.
    #[wasm_bindgen(js_name = setVisible)]
    pub fn set_visible(&mut self, is_visible: bool) {
        self.0.set_visible(is_visible);
    }

    /// Runs the pending search. The page cancels one by ending the worker.
    pub fn search(&mut self) {
        self.0.search(&Limits::none());
    }

    /// The view, the save and the pending search.
    pub fn turn(&self) -> Result<String> {
        #[derive(Serialize, Tsify)]
        struct Turn {
            view: View,
            save: String,
            pending: Option<&'static str>,
        }
        let save = save_of(self.0.game())?;
        to_json(&Turn { view: self.0.view(), save, pending: self.0.pending() })
    }
}
