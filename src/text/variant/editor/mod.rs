//! The JSON of two editors, f-puzzles and SudokuMaker, and what their readers share.

pub(super) mod clue;
pub(super) mod draft;
mod raw;
pub(super) mod spelling;

use serde_json::Value;

use super::{Document, Result, fpuzzles, sudokumaker};

/// Reads the JSON of either.
pub fn read(text: &str) -> Result<Document> {
    let json: Value = serde_json::from_str(text)
        .map_err(|error| fault!("the JSON of the puzzle is broken: {error}"))?;
    match json.get("formatVersion") {
        Some(_) => sudokumaker::read(&json),
        None => fpuzzles::read(&json),
    }
}
