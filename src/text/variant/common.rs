//! What the readers of all these formats share.

use std::collections::BTreeMap;

use super::{Document, ReadError};
use crate::{
    grid::{Board, Cell, DigitSet, Puzzle, Shape},
    rules::{Given, Rule, Rules},
};

pub type Result<T> = std::result::Result<T, ReadError>;

pub fn with_rules(givens: Board, rules: impl IntoIterator<Item = Rule>) -> Result<Document> {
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
pub fn narrow(
    shape: Shape,
    cell: Cell,
    marks: &mut DigitSet,
    digits: DigitSet,
    rules: &mut Vec<Rule>,
) {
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
pub fn with_marks(shape: Shape, marks: &[DigitSet], mut rules: Vec<Rule>) -> Result<Puzzle> {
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
pub fn groups(shape: Shape, labels: impl IntoIterator<Item: Ord>) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<_, Vec<Cell>>::new();
    shape.cells().zip(labels).for_each(|(cell, label)| groups.entry(label).or_default().push(cell));
    groups.into_values().collect()
}

pub fn unknown_rule(name: &str) -> ReadError {
    fault!("unknown rule {:?}", excerpt(name))
}

/// The start of a user's text, for an error to quote.
pub fn excerpt(text: &str) -> String {
    const QUOTED_CHARS: usize = 40;
    text.chars().take(QUOTED_CHARS).collect()
}
