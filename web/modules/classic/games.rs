//! Starting and opening classic games.

use sudoku_dlx::{
    cover::Limits,
    game::{Game, GameError, NewGame},
};
use sudoku_dlx_wasm::Result;
use wasm_bindgen::prelude::*;

use crate::saves::save_of;

pub fn load(save: &str) -> Result<Game, GameError> {
    Game::classic_from_bytes(save.as_bytes())
        .filter(|game| game.puzzle().plain_line().is_some())
        .ok_or_else(|| GameError::Damaged("it is no classic game".into()))
}

/// Whether this module can play a save. Any other is for `engine`, which also says what is wrong with one.
#[wasm_bindgen]
pub fn opens(save: &str) -> bool {
    load(save).is_ok()
}

/// The save of the game for a date, given in days since 1970.
#[wasm_bindgen(js_name = dailyGame)]
pub fn daily_game(day: u32, player: &str) -> Result<String> {
    save_of(&NewGame::daily(day).start_classic(player, &Limits::none())?)
}
