//! What there is to choose from, in the library's words.

use serde::Serialize;
use sudoku_dlx::{
    Symmetry,
    game::{HISTORY, INSTRUCTIONS, NewGame},
};
use sudoku_dlx_wasm::{Result, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct Menus {
    levels: Vec<Choice>,
    sizes: Vec<Choice>,
    variants: Vec<Choice>,
    grid_rules: Vec<Choice>,
    symmetries: Vec<Choice>,
    instructions: &'static str,
    history: &'static str,
}

#[derive(Serialize, Tsify)]
struct Choice {
    name: String,
    title: String,
    detail: &'static str,
}

fn choice(&(name, title, detail): &(impl ToString + Copy, &str, &'static str)) -> Choice {
    Choice { name: name.to_string(), title: title.to_owned(), detail }
}

/// The levels, sizes, variants and symmetries, the instructions and the history.
#[wasm_bindgen]
pub fn menus() -> Result<String> {
    let size = |&(size, detail): &(usize, _)| choice(&(size, &format!("{size}×{size}"), detail));
    let grid_rules = NewGame::VARIANTS.iter().filter(|it| it.0.rules().is_some());
    to_json(&Menus {
        levels: NewGame::LEVELS.iter().map(choice).collect(),
        sizes: NewGame::SIZES.iter().map(size).collect(),
        variants: NewGame::VARIANTS.iter().map(choice).collect(),
        grid_rules: grid_rules.map(choice).collect(),
        symmetries: Symmetry::ALL.iter().map(|it| choice(&(it.name(), it.title(), ""))).collect(),
        instructions: INSTRUCTIONS,
        history: HISTORY,
    })
}
