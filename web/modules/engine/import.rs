//! Adding saves from files to those that are here.

use serde::Serialize;
use sudoku_dlx::game::Game;
use sudoku_dlx_wasm::{Result, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::games::load;

/// What becomes of a save that is imported.
#[derive(Serialize, Tsify)]
#[serde(tag = "fate", rename_all = "snake_case")]
enum Arrival {
    /// It goes to the end of the list of saves.
    New,
    /// It holds nothing that is not here.
    Known,
    /// It takes the place of an earlier save of its game.
    Advances {
        place: usize,
    },
    Refused {
        cause: String,
    },
}

/// An [`Arrival`] for each of the `incoming` saves, in turn.
#[wasm_bindgen]
pub fn arrivals(here: Vec<String>, incoming: Vec<String>) -> Result<String> {
    let mut games = Vec::from_iter(here.iter().map(|save| load(save).ok()));
    to_json(&Vec::from_iter(incoming.iter().map(|save| match load(save) {
        Ok(game) => admit(game, &mut games),
        Err(cause) => Arrival::Refused { cause: cause.to_string() },
    })))
}

fn admit(game: Game, games: &mut Vec<Option<Game>>) -> Arrival {
    if games.iter().flatten().any(|it| it.includes(&game)) {
        return Arrival::Known;
    }
    if let Some(place) = games.iter().position(|it| it.iter().any(|it| game.includes(it))) {
        games[place] = Some(game);
        return Arrival::Advances { place };
    }
    games.push(Some(game));
    Arrival::New
}
