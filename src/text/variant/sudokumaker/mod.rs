//! The JSON of SudokuMaker.
//!
//! A document has a board and a list of constraints, each of a numbered type. A type means what it
//! does to the editor's own solver. Cells, edges, corners and the places around the board go by
//! their numbers in reading order.

mod board;
mod clues;
mod lines;
mod signs;
mod types;

use std::cell::LazyCell;

use serde_json::Value;

use self::{board::Spec, clues::Reader, types::Constraint};
use super::{
    Document, Result,
    editor::clue::{Clue, is_set, items},
};
use crate::{
    grid::Shape,
    text::{About, about},
};

const PUZZLE_FIELDS: &str = "name author comment messages export type size width height \
    minDigit maxDigit cells constraints";

pub(super) fn read(json: &Value) -> Result<Document> {
    let document = Clue::numbered("SudokuMaker", json, Shape::CLASSIC);
    document.check_fields("formatVersion puzzle sudoku")?;
    // The first version wrote 0 for a blank.
    let version = &json["formatVersion"];
    if !version.as_str().is_some_and(|own| own.starts_with("1.") && !own.starts_with("1.0.")) {
        return Err(document.refuse(version, "a format version from 1.1 that is read"));
    }
    let header = Clue { fields: json.get("sudoku").unwrap_or(&json["puzzle"]), ..document };
    let constraints = types::enabled(header)?;
    header.check_fields(PUZZLE_FIELDS)?;
    let typed = Vec::from_iter(constraints.iter().copied().filter(|own| own.is_typed));
    let (spec, draft) = Spec::read(header, &typed)?;
    let mut reader = Reader::new(spec, draft);
    for constraint in typed {
        reader.take(constraint)?;
    }
    let puzzle = reader.finish()?;
    let json = header.fields;
    let [title, author, comment] =
        ["name", "author", "comment"].map(|key| about::words(&json[key]));
    let ours = LazyCell::new(|| puzzle.rules().sentences());
    let text = about::without_lines(&comment, |line| ours.iter().any(|own| own == line));
    let (mut about, drawing) = (About::new(&title, &author, &text), drawing(json, &constraints));
    let has_words = about.text.is_some() || (is_set(&json["comment"]) && comment.is_empty());
    if drawing.is_some() {
        about.note_lost_drawings();
    }
    Ok(Document {
        solution: board::solution(json, puzzle.shape()),
        untyped: has_words.then_some("comment").or(drawing).map(String::from),
        ..Document::from(puzzle).about(about)
    })
}

/// The key of the first drawing, which may be a rule that the typed constraints do not have.
fn drawing(json: &Value, all: &[Constraint<'_>]) -> Option<&'static str> {
    // Pencil marks are the setter's own, unless the player is to see them.
    let shows_marks = is_set(&json["export"]["sudokuPad"]["showDigits"]);
    let in_cells =
        &["colors", "candidates", "cornerPencilMarks"][..if shows_marks { 3 } else { 1 }];
    let is_used = |key: &&str| items(&json["cells"]).iter().any(|cell| is_set(&cell[*key]));
    all.iter().find_map(Constraint::drawing).or_else(|| in_cells.iter().copied().find(is_used))
}
