//! The game ids of Simon Tatham's Unequal: `size:cell,cell,...`.
//!
//! A cell is its given or 0, and a letter for each neighbour that it is greater than. In the mode
//! Adjacent, the letters name all the neighbours that are consecutive with it.

use std::collections::BTreeSet;

use super::{
    Document, Result, excerpt,
    tatham::{Id, leading_number},
    with_rules,
};
use crate::{
    grid::{Board, Cell, Shape},
    rules::{Dot, DotKind, NoBoxes, Pair, Rule},
};

/// Each letter, with its step down and right.
const SIDES: [(char, (isize, isize)); 4] =
    [('U', (-1, 0)), ('R', (0, 1)), ('D', (1, 0)), ('L', (0, -1))];

/// A label before a list of cells looks alike. So an id must have a sign, or flags, or else just the
/// cells of its size and the comma that the game puts after the last.
pub(super) fn recognises(text: &str) -> bool {
    let Some(Id { size, flags, code }) = Id::of(text) else { return false };
    let cells = || code.split_terminator(',').map(leading_number);
    let has_sign = cells().flatten().any(|(_, rest)| rest.starts_with(SIDES.map(|it| it.0)));
    let is_whole = code.ends_with(',')
        && cells().all(|cell| cell.is_some())
        && cells().count() as u64 == u64::from(size).pow(2);
    let is_list = code.matches(',').count() > 2 && cells().any(|cell| cell.is_some());
    is_list && (has_sign || is_whole || flags == "a")
}

pub(super) fn read(text: &str) -> Result<Document> {
    let id =
        Id::of(text).ok_or_else(|| fault!("an Unequal id starts with its size and a colon"))?;
    let (shape, is_adjacent) = id.board("Unequal", 'a')?;
    let (mut givens, mut signs, mut index) = (Board::empty(shape), BTreeSet::new(), 0);
    let needed = shape.cell_count();
    for text in id.code.split_terminator(',') {
        // `a` to `z` skip 1 to 26 cells.
        let (skips, text) = text.split_at(text.bytes().take_while(u8::is_ascii_lowercase).count());
        index += skips.bytes().map(|skip| usize::from(skip - b'a') + 1).sum::<usize>();
        if index >= needed {
            return Err(fault!("the Unequal id has more than the {needed} cells of its size"));
        }
        let cell = shape.cell_at(index);
        let bad = |cause: &str| fault!("{:?} in {cell} of the Unequal id {cause}", excerpt(text));
        let (number, letters) = leading_number(text).ok_or_else(|| bad("is no number"))?;
        if number as usize > shape.size() {
            return Err(bad(&format!("is outside 0 to {}", shape.size())));
        }
        givens.set(cell, shape.digit_of(number));
        for letter in letters.chars() {
            let side = SIDES.iter().find(|side| side.0 == letter);
            let (_, (down, right)) =
                *side.ok_or_else(|| bad("has a sign other than U, R, D or L"))?;
            let other = cell.moved(down, right).filter(|&other| shape.contains(other));
            signs.insert([cell, other.ok_or_else(|| bad("has a sign that leaves the board"))?]);
        }
        index += 1;
    }
    if index < needed {
        return Err(fault!("the Unequal id has {index} cells, but a {shape} board has {needed}"));
    }
    if let Some([a, b]) = signs.iter().find(|&&[a, b]| signs.contains(&[b, a]) != is_adjacent) {
        return Err(match is_adjacent {
            true => fault!("the Unequal id has a bar from {a} to {b}, but none back"),
            false => fault!("the Unequal id has {a} and {b} each greater than the other"),
        });
    }
    let kind = if is_adjacent { DotKind::White } else { DotKind::Greater };
    let mut rules = Vec::from_iter(signs.iter().map(|&cells| Rule::from(Dot { kind, cells })));
    if is_adjacent {
        rules.extend(unbarred(shape, &signs));
    }
    with_rules(givens, rules.into_iter().chain([NoBoxes.into()]))
}

/// That no neighbours are consecutive along each stretch of a row or a column that has no bar.
fn unbarred(shape: Shape, bars: &BTreeSet<[Cell; 2]>) -> Vec<Rule> {
    let (size, mut rules) = (shape.size(), Vec::new());
    for at in 0..size {
        let row = Vec::from_iter((0..size).map(|column| Cell::new(at, column)));
        let column = Vec::from_iter((0..size).map(|row| Cell::new(row, at)));
        let lines = [&row, &column].into_iter();
        let stretches = lines.flat_map(|line| line.chunk_by(|&a, &b| !bars.contains(&[a, b])));
        let rule = |cells: &[Cell]| Pair::new(shape, cells.to_vec(), |a, b| a.abs_diff(b) != 1);
        rules.extend(stretches.filter(|cells| cells.len() > 1).map(rule).map(Rule::from));
    }
    rules
}
