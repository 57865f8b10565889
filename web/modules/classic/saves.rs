//! What saves say without being played.

use std::time::UNIX_EPOCH;

use serde::Serialize;
use sudoku_dlx::game::{BestTime, BestTimes, Game, Message, Status, Summary};
use sudoku_dlx_wasm::{PuzzleText, Result, Setting, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{
    games::load,
    picture::{Marks, setting_of, text_of},
};

#[derive(Serialize, Tsify)]
struct SavedGame {
    #[serde(flatten)]
    summary: Summary,
    status: Status,
    /// Whether any move stands.
    begun: bool,
    last_played_ms: u64,
    text: PuzzleText,
}

pub fn save_of(game: &Game) -> Result<String> {
    Ok(String::from_utf8(game.to_bytes())?)
}

/// The setting of a saved game, and a greeting if it is under way.
#[wasm_bindgen]
pub fn recall(save: &str) -> Result<String> {
    #[derive(Serialize, Tsify)]
    struct Recalled {
        #[tsify(type = "Setting")]
        setting: Setting<Marks>,
        welcome: Option<Message>,
    }
    let game = load(save)?;
    let is_under_way = !game.moves().is_empty() && game.status() != Status::Solved;
    let welcome = is_under_way.then(|| game.welcome());
    to_json(&Recalled { setting: setting_of(game.puzzle())?, welcome })
}

/// What to say of a solved game, given all the saves that it ranks among.
#[wasm_bindgen]
pub fn result(save: &str, saves: Vec<String>) -> Result<String> {
    let games = Vec::from_iter(saves.iter().flat_map(|save| load(save)));
    to_json(&load(save)?.result(&games))
}

/// For each save a summary or the cause of its refusal, and the best times.
#[wasm_bindgen]
pub fn survey(saves: Vec<String>) -> Result<String> {
    #[derive(Serialize, Tsify)]
    struct Survey {
        games: Vec<Result<SavedGame, String>>,
        standings: Vec<BestTime>,
    }
    let loaded = Vec::from_iter(saves.iter().map(|save| load(save)));
    let games = loaded.iter().map(|it| summarise(it.as_ref().map_err(ToString::to_string)?));
    let standings = BestTimes::of(loaded.iter().flatten()).standings;
    to_json(&Survey { games: games.collect(), standings })
}

fn summarise(game: &Game) -> Result<SavedGame, String> {
    let since_1970 = game.last_played().duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(SavedGame {
        summary: Summary::of(game),
        status: game.status(),
        begun: !game.moves().is_empty(),
        last_played_ms: since_1970.as_millis().try_into().unwrap_or(u64::MAX),
        text: text_of(game.puzzle()).map_err(|cause| cause.to_string())?,
    })
}
