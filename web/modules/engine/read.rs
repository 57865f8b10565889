//! Pastes, files and links.

use serde::Serialize;
use sudoku_dlx::{
    options::{InputOptions, ShapeOptions, parse_box},
    text::{ReadError, Record},
};
use sudoku_dlx_wasm::{Result, Sheet, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// As many as a menu on a page can offer.
const MOST_RECORDS: usize = 500;

#[derive(Serialize, Tsify)]
struct Reading {
    records: Vec<Result<Sheet, String>>,
    more: bool,
}

fn sheet_of(record: Result<Record, ReadError>) -> Result<Sheet, String> {
    let puzzle = record.map_err(|cause| cause.to_string())?.puzzle;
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
    let mut records = reading.records(bytes, file_name.as_deref()).map(sheet_of);
    let first = records.by_ref().take(MOST_RECORDS).collect();
    to_json(&Reading { records: first, more: records.next().is_some() })
}
