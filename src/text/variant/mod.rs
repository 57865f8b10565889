//! The formats in which setters write puzzles with extra rules.

pub mod boxes;
mod common;
mod document;
mod editor;
mod fpuzzles;
mod iss;
mod jigsaw;
mod keen;
pub mod killer;
mod link;
mod solo;
mod sudokumaker;
mod tatham;
mod unequal;

pub(super) use common::with_rules;
use common::{Result, excerpt, groups, narrow, unknown_rule, with_marks};
pub(super) use document::Document;
use document::Solutions;
pub(super) use editor::read as parse_json;
pub use iss::Iss;
pub(super) use iss::read as parse_iss;
pub(super) use link::unknown as unknown_link;

use super::{About, ReadError, WriteError};
use crate::{
    grid::{Board, Puzzle},
    solve::Solver,
};

type Recogniser = fn(&str) -> bool;
type Parser = fn(&str) -> Result<Document>;

/// For each format of one line: whether a text is meant to be in it, sound or not, and its parser.
const FORMATS: [(Recogniser, Parser); 9] = [
    (link::recognises, link::read),
    (killer::is_long, killer::long),
    (killer::is_short, killer::short),
    (iss::recognises, iss::read),
    (solo::recognises, solo::read),
    (keen::recognises, keen::read),
    (unequal::recognises, unequal::read),
    (tatham::is_seed, tatham::refuse_seed),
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

/// The link at which SudokuPad opens `puzzle`. Unless it is `known` whether that has just one
/// solution, `solver` finds out.
pub(super) fn link(
    puzzle: &Puzzle,
    about: &About,
    known: Option<Option<&Board>>,
    solver: &Solver,
) -> std::result::Result<String, WriteError> {
    let mut json = fpuzzles::write(puzzle)?;
    let solution = match known {
        Some(known) => known.cloned(),
        None => match Solutions::of(puzzle, solver).map_err(WriteError::Unsolved)? {
            Solutions::One(solution) => Some(solution),
            Solutions::None | Solutions::Several => None,
        },
    };
    fpuzzles::add_metadata(&mut json, about, solution.as_ref(), puzzle.is_plain());
    link::write(&json.to_string()).ok_or(WriteError::LinkLength)
}
