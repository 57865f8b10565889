//! The formats in which setters write puzzles with extra rules.

pub mod boxes;
mod document;
mod editor;
mod fpuzzles;
mod iss;
mod jigsaw;
pub mod killer;
mod link;
mod solo;
mod sudokumaker;

use std::collections::BTreeMap;

pub(super) use document::Document;
pub(super) use editor::read as parse_json;
pub use iss::Iss;
pub(super) use iss::read as parse_iss;
pub(super) use link::unknown as unknown_link;

use super::{ReadError, WriteError};
use crate::{
    grid::{Board, Cell, Puzzle, Shape},
    rules::{Rule, Rules},
};

type Result<T> = std::result::Result<T, ReadError>;
type Recogniser = fn(&str) -> bool;
type Parser = fn(&str) -> Result<Document>;

/// For each format of one line: whether a text is meant to be in it, sound or not, and its parser.
const FORMATS: [(Recogniser, Parser); 6] = [
    (link::recognises, link::read),
    (killer::is_long, killer::long),
    (killer::is_short, killer::short),
    (iss::recognises, iss::read),
    (solo::recognises, solo::read),
    (jigsaw::recognises, jigsaw::read),
];

/// Whether `text` is meant to be in one of those formats.
pub(super) fn recognises(text: &str) -> bool {
    FORMATS.iter().any(|(recognises, _)| recognises(text))
}

/// What `text` holds, if it is meant to be in one of them.
pub(super) fn parse(text: &str) -> Option<Result<Document>> {
    FORMATS.iter().find(|(recognises, _)| recognises(text)).map(|(_, parse)| parse(text))
}

/// The link at which SudokuPad opens `puzzle`.
pub(super) fn link(puzzle: &Puzzle) -> std::result::Result<String, WriteError> {
    fpuzzles::write(puzzle).map(|json| link::write(&json))
}

pub(super) fn with_rules(givens: Board, rules: impl IntoIterator<Item = Rule>) -> Result<Document> {
    let rules = Rules::new(givens.shape(), rules)?;
    Ok(Puzzle::from(givens).with_rules(rules).into())
}

/// The cells that share each label, given a label for each cell in reading order.
fn groups(shape: Shape, labels: impl IntoIterator<Item: Ord>) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<_, Vec<Cell>>::new();
    shape.cells().zip(labels).for_each(|(cell, label)| groups.entry(label).or_default().push(cell));
    groups.into_values().collect()
}

fn unknown_rule(name: &str) -> ReadError {
    fault!("unknown rule {:?}", excerpt(name))
}

/// The start of a user's text, for an error to quote.
fn excerpt(text: &str) -> String {
    const QUOTED_CHARS: usize = 40;
    text.chars().take(QUOTED_CHARS).collect()
}
