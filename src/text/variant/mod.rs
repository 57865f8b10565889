//! The formats in which setters write puzzles with extra rules.

pub mod boxes;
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

use std::collections::BTreeMap;

pub(super) use document::Document;
use document::Solutions;
pub(super) use editor::read as parse_json;
pub use iss::Iss;
pub(super) use iss::read as parse_iss;
pub(super) use link::unknown as unknown_link;

use super::{About, ReadError, WriteError};
use crate::{
    grid::{Board, Cell, DigitSet, Puzzle, Shape},
    rules::{Given, Rule, Rules},
    solve::Solver,
};

type Result<T> = std::result::Result<T, ReadError>;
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

pub(super) fn with_rules(givens: Board, rules: impl IntoIterator<Item = Rule>) -> Result<Document> {
    let rules = Rules::new(givens.shape(), rules)?;
    Ok(Puzzle::from(givens).with_rules(rules).into())
}

/// The rule for `cell`, if these `digits` are all the odd ones or all the even ones.
fn parity(shape: Shape, cell: Cell, digits: DigitSet) -> Option<Rule> {
    let given = Given { cell, digits: digits.iter().map(|it| shape.number_of(it)).collect() };
    given.parity_on(shape).map(|_| Rule::from(given))
}

/// Narrows the `marks` of `cell` to these `digits`. One set cannot hold both a given and a parity, so
/// where those meet, the parity is added to `rules`.
#[inline]
fn narrow(shape: Shape, cell: Cell, marks: &mut DigitSet, digits: DigitSet, rules: &mut Vec<Rule>) {
    let (given, other) = if digits.len() == 1 { (digits, *marks) } else { (*marks, digits) };
    *marks = given & other;
    if other != shape.digits()
        && given.len() == 1
        && let Some(rule) = parity(shape, cell, other)
    {
        *marks = given;
        rules.push(rule);
    }
}

/// The puzzle with these `marks` for its cells, in reading order. Formats spell odd and even cells as
/// marks. If there are no other marks, those become rules, which are drawn.
fn with_marks(shape: Shape, marks: &[DigitSet], mut rules: Vec<Rule>) -> Result<Puzzle> {
    let is_narrowed = |set: DigitSet| set.len() != 1 && set != shape.digits();
    let narrowed = shape.cells().zip(marks).filter(|own| is_narrowed(*own.1));
    let parities: Option<Vec<Rule>> =
        narrowed.map(|(cell, &set)| parity(shape, cell, set)).collect();
    let allowed = |cell| match marks[shape.index_of(cell)] {
        set if parities.is_some() && is_narrowed(set) => shape.digits(),
        set => set,
    };
    let puzzle = Puzzle::with_marks(shape, allowed);
    rules.extend(parities.into_iter().flatten());
    Ok(puzzle.with_rules(Rules::new(shape, rules)?))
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
