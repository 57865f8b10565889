//! Killers: the two one-line forms, and the pointers that grids use too.

use std::collections::BTreeMap;

use super::{Document, ReadError, Result, excerpt, groups, with_rules};
use crate::{
    grid::{Board, Cell, Shape},
    rules::{Cage, Diagonal, Rule},
};

const SHAPE: Shape = Shape::CLASSIC;
/// The sum that heads a cage in the short form, by its position here.
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// The pointers, laid out around the cell that they point from.
const POINTERS: &str = "`^'< >,v.";
/// With this many arrows, a line is meant as a killer even if it is a broken one.
const PLAIN_ARROWS: usize = 8;

/// Whether `text` is in the short form. Dots and commas point too, but other puzzles have those.
pub(super) fn is_short(text: &str) -> bool {
    let count = |symbols: &str| text.chars().filter(|&own| symbols.contains(own)).count();
    let is_word = || text.bytes().all(|byte| byte.is_ascii_graphic() && !b"/\"|=".contains(&byte));
    text.len().abs_diff(SHAPE.cell_count()) <= SHAPE.size()
        && text.bytes().any(|byte| b"<>^v`'".contains(&byte))
        && is_word()
        && ((count("<>^`") >= PLAIN_ARROWS && count(SUMS) >= PLAIN_ARROWS) || short(text).is_ok())
}

/// A cage's head holds its sum, and each other cell points to a cell of its cage.
pub(super) fn short(text: &str) -> Result<Document> {
    let symbols = Vec::from_iter(text.as_bytes().chunks(1));
    if symbols.len() != SHAPE.cell_count() {
        return Err(fault!("the killer has {} cells, not 81", text.chars().count()));
    }
    pointed(SHAPE, &symbols, false).map_err(|(_, error)| error)
}

/// The killer in which each of `cells` is the sum of a cage, or points to another cell of its cage.
/// An error comes with the index of the cell at fault.
pub fn pointed(
    shape: Shape,
    cells: &[&[u8]],
    is_grid: bool,
) -> std::result::Result<Document, (usize, ReadError)> {
    // In a grid, a dot or a 0 is more likely a hole than a slanting pointer or a cage with no sum.
    let pointers = if is_grid { " ^ < > v " } else { POINTERS };
    let find = |list: &str, cell: &[u8]| list.bytes().position(|own| [own] == cell);
    let sum = |cell: &[u8]| find(SUMS, cell).or_else(|| str::from_utf8(cell).ok()?.parse().ok());
    let fault = |cell: Cell, fault: &str| {
        let (at, row, column) = (shape.index_of(cell), cell.row() + 1, cell.column() + 1);
        (at, fault!("the killer's R{row}C{column} {fault}"))
    };
    let head = |start: Cell| {
        let mut cell = start;
        for _ in cells {
            let text = cells[shape.index_of(cell)];
            if let Some(sum) = sum(text).filter(|&sum| sum > 0 || !is_grid) {
                return Ok((cell, u32::try_from(sum).unwrap_or(u32::MAX)));
            }
            let way =
                find(pointers, text).ok_or_else(|| fault(cell, "is no sum and no pointer"))?;
            let next =
                (cell.row() + way / 3).checked_sub(1).zip((cell.column() + way % 3).checked_sub(1));
            let next =
                next.map(|(row, column)| Cell::new(row, column)).filter(|&own| shape.contains(own));
            cell = next.ok_or_else(|| fault(cell, "points off the board"))?;
        }
        Err(fault(start, "leads round a loop, and to no sum"))
    };
    let heads = shape.cells().map(head).collect::<std::result::Result<Vec<_>, _>>()?;
    let cages =
        groups(shape, &heads).into_iter().map(|cells| (heads[shape.index_of(cells[0])].1, cells));
    let cages = cages.filter(|(sum, cells)| *sum > 0 || cells.len() > 1);
    with_rules(Board::empty(shape), cages.map(|(sum, cells)| cage(sum, cells)))
        .map_err(|it| (0, it))
}

/// Whether the long form has both diagonals, and its numbers.
fn long_parts(text: &str) -> Option<(bool, &str)> {
    let after = |prefix, has_diagonals| Some((has_diagonals, text.strip_prefix(prefix)?));
    after("3x3::k:", false).or_else(|| after("3x3:d:k:", true))
}

pub(super) fn is_long(text: &str) -> bool {
    long_parts(text).is_some()
}

/// Each cell has a number: 256 times its cage's sum, plus the id of that cage.
pub(super) fn long(text: &str) -> Result<Document> {
    let (has_diagonals, numbers) = long_parts(text).unwrap_or_default();
    let parse = |text: &str| {
        let fault = |_| fault!("the killer's {:?} is no number", excerpt(text));
        text.trim().parse::<u32>().map_err(fault)
    };
    let is_closed = numbers.ends_with(':');
    let numbers: Vec<u32> = numbers.split_terminator(':').map(parse).collect::<Result<_>>()?;
    // What is left of a number that was cut would name another sum.
    if !is_closed && numbers.split_last().is_some_and(|(last, rest)| !rest.contains(last)) {
        return Err(fault!("the killer is cut short: no colon follows its last number"));
    }
    if numbers.len() != SHAPE.cell_count() {
        return Err(fault!("the killer has {} cells, not 81", numbers.len()));
    }
    let mut cages = BTreeMap::<u32, Vec<Cell>>::new();
    for (number, cell) in numbers.into_iter().zip(SHAPE.cells()).filter(|&(own, _)| own >= 256) {
        cages.entry(number).or_default().push(cell);
    }
    let diagonals = [Diagonal::Falling, Diagonal::Rising].into_iter().filter(|_| has_diagonals);
    let cages = cages.into_iter().map(|(number, cells)| cage(number / 256, cells));
    with_rules(Board::empty(SHAPE), cages.chain(diagonals.map(Rule::from)))
}

fn cage(total: u32, cells: Vec<Cell>) -> Rule {
    Cage { total: Some(total), cells }.into()
}
