//! Pastes, files and links.

use serde::Serialize;
use sudoku_dlx::{
    Board, Puzzle,
    options::{InputOptions, ShapeOptions, parse_box},
    text::{ReadError, ReadOptions},
};
use sudoku_dlx_wasm::{Result, Sheet, from_json, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// As many as a menu on a page can offer.
const MOST_RECORDS: usize = 500;

#[derive(Serialize, Tsify)]
struct Reading {
    records: Vec<Result<Sheet, String>>,
    more: bool,
}

fn sheet_of(read: Result<Puzzle, ReadError>) -> Result<Sheet, String> {
    let puzzle = read.map_err(|cause| match cause.line() {
        Some(line @ 2..) => format!("line {line}: {cause}"),
        _ => cause.to_string(),
    })?;
    if !puzzle.shape().is_regular() && !puzzle.shape().has_gaps() {
        let board = puzzle.shape().title();
        return Err(format!("this site cannot show a {board}, but the sudoku command solves it"));
    }
    Ok(Sheet::of(&puzzle))
}

/// The first records of a text in any format, each a sheet or the cause of its refusal.
#[wasm_bindgen]
pub fn read(bytes: &[u8], boxes: Option<String>, file_name: Option<String>) -> Result<String> {
    let shape = ShapeOptions { size: None, boxes: boxes.as_deref().map(parse_box).transpose()? };
    let reading = InputOptions { shape, ..InputOptions::default() }.validate()?;
    let records = reading.records(bytes, file_name.as_deref());
    let mut records = records.map(|record| sheet_of(record.map(|it| it.puzzle)));
    let first = records.by_ref().take(MOST_RECORDS).collect();
    to_json(&Reading { records: first, more: records.next().is_some() })
}

/// A sheet with the rules in the text of an `.iss` file, in place of its own. It keeps its digits,
/// but for those that the text gives, unless the board changes size.
#[wasm_bindgen(js_name = withRules)]
pub fn with_rules(sheet: &str, items: &str) -> Result<String> {
    let sheet: Sheet = from_json(sheet)?;
    let is_comment = |line: &str| line.is_empty() || line.starts_with(['#', '/']);
    let ruled = match items.lines().map(str::trim).find(|line| !is_comment(line)) {
        None => Ok(Board::empty(sheet.blank()?.shape()).into()),
        Some(first) if first.starts_with('.') => {
            ReadOptions::default().file_name("rules.iss").one(items)
        }
        // The reader would skip it as a title.
        Some(first) => return Err(JsError::new(&format!("{first:?} needs a dot before it"))),
    };
    to_json(&sheet_of(ruled).map_err(|cause| JsError::new(&cause))?.over(&sheet))
}
