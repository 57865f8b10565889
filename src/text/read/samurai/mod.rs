//! The samurai, and the other layouts of overlapping 9x9 grids, which are refused.
//!
//! A samurai comes as the 441 places of its square or as its 369 cells, which `cells` hands over; as
//! [rows of several lengths](rows); or as [five 9x9 puzzles](records).

mod parts;
pub mod records;
pub mod rows;

use super::{
    ReadOptions,
    cells::{self, Setting, size_of},
    chars::*,
};
use crate::{
    grid::{
        Board, Cell, Digit, Puzzle, Shape,
        overlap::{SAMURAI, SIDE},
    },
    text::error::{ReadError, quoted},
};

const SHAPE: Shape = Shape::SAMURAI;
/// The places of its square, its cells, and those of its five grids end to end.
const PLACES: usize = SHAPE.cell_count();
const CELLS: usize = 369;
const PARTS: usize = SAMURAI.len() * SIDE * SIDE;
/// The most typing mistakes with which a board is still recognised as a samurai.
const SLIPS: usize = 3;

/// The digit in a `cell` as it was written, or 0 for a hole or a gap.
fn value(cell: &[u8]) -> Option<u8> {
    match cells::Mark::of(cell) {
        cells::Mark::Hole => Some(0),
        cells::Mark::Symbol(own @ b'1'..=b'9') => Some(own - b'0'),
        cells::Mark::Symbol(own) if is_plain(own) || own == b'#' => Some(0),
        _ => None,
    }
}

/// What `cells` make, unless they are for one grid.
pub fn of_cells(
    cells: &[&[u8]],
    setting: Setting,
    options: &ReadOptions,
) -> Option<Result<Puzzle, ReadError>> {
    let (count, size) = (cells.len(), size_of(cells.len()));
    let is_prefixed = matches!(setting, Setting::Line(Some(boxes)) if Some(boxes.size()) == size);
    if count <= SIDE * SIDE || is_prefixed || options.follows_boxes || options.alphabet.is_some() {
        return None;
    }
    let strays = cells.iter().filter(|cell| value(cell).is_none()).take(SLIPS + 1).count();
    if strays > SLIPS && count != PLACES && !options.is_samurai {
        return None;
    }
    let givens = cells.iter().filter(|cell| value(cell) > Some(0)).count();
    // A rare letter is a slip only among a samurai's many givens.
    let is_small = strays == 0 || (strays <= SLIPS && givens >= SIDE * SIDE);
    let is_open = options.fixed_size().is_none_or(|size| size == SIDE);
    match (count, size) {
        (PLACES, _) if options.is_samurai || marks_gaps(cells) => Some(place(SHAPE.cells(), cells)),
        (_, Some(side)) if is_open && is_small && Shape::may_overlap(side, givens) => {
            if count == PLACES && fills_grids(cells) {
                return Some(place(SHAPE.cells(), cells));
            }
            (strays == 0).then(|| Err(not_one_board(side).at(cells[0])))
        }
        (_, Some(_)) => None,
        _ if !(options.is_samurai || (is_open && is_small)) => None,
        (CELLS, _) => Some(place(SHAPE.live_cells(), cells)),
        (PARTS, _) => Some(parts::of_cells(cells)),
        _ if (CELLS - SIDE..PLACES + SIDE).contains(&count) && givens > SIDE => {
            let needs = format!("{PLACES}, or {CELLS} without the places outside its grids");
            Some(Err(fault!("{count} cells, a samurai needs {needs}").after(cells[count - 1])))
        }
        _ => None,
    }
}

/// Whether the givens among all 441 `cells` keep to the five grids, and use them all. Three grids on a
/// diagonal lie within a samurai too.
fn fills_grids(cells: &[&[u8]]) -> bool {
    let givens = SHAPE.cells().zip(cells).filter(|own| value(own.1) > Some(0)).map(|own| own.0);
    let is_alone = |cell: &Cell| SAMURAI.iter().filter(|it| it.contains(*cell)).count() == 1;
    givens.clone().filter(|&cell| SHAPE.is_gap(cell)).count() <= SLIPS
        && SAMURAI.iter().all(|grid| givens.clone().filter(is_alone).any(|it| grid.contains(it)))
}

/// Whether the gaps among all 441 `cells` have a sign that no cell of the grids has.
fn marks_gaps(cells: &[&[u8]]) -> bool {
    let sign = cells[SIDE];
    value(sign) == Some(0)
        && SHAPE.cells().zip(cells).all(|(cell, &text)| SHAPE.is_gap(cell) == (text == sign))
}

/// Whether `line` is the 441 places of a samurai, with holes or gaps at which words would end.
pub fn is_spaced_line(line: &[u8]) -> bool {
    let is_fit = |(cell, &byte): (Cell, &u8)| match SHAPE.is_gap(cell) {
        true => byte == line[SIDE] && (byte == b' ' || value(&[byte]) == Some(0)),
        false => byte == b' ' || is_plain(byte),
    };
    line.len() == PLACES
        && SHAPE.cells().zip(line).all(is_fit)
        && line.any(is_figure)
        && line.has(b" #")
}

/// The samurai that has these `texts` in these `places`.
fn place(places: impl Iterator<Item = Cell>, texts: &[&[u8]]) -> Result<Puzzle, ReadError> {
    let mut board = Board::empty(SHAPE);
    for (cell, text) in places.zip(texts) {
        match digit(text, cell)? {
            Some(digit) if SHAPE.is_gap(cell) => {
                let error = fault!("{digit} in {cell} lies outside the five grids of a samurai");
                return Err(error.at(text));
            }
            digit => board.set(cell, digit),
        }
    }
    Ok(board.into())
}

fn digit(text: &[u8], cell: Cell) -> Result<Option<Digit>, ReadError> {
    let neither = "is neither a digit from 1 to 9 nor a blank";
    let stray = || fault!("'{}' in {cell} of a samurai {neither}", quoted(text)).at(text);
    value(text).map(Digit::new).ok_or_else(stray)
}

const ONLY_SAMURAI: &str = "overlapping 9x9 grids, and of those only the samurai is read";

/// What to add to the fault of `cells` that are no square, but so many `rows` of whole boxes.
pub fn remark(cells: &[&[u8]], rows: usize) -> String {
    let (columns, givens) = (cells.len() / rows, cells.iter().filter(|it| value(it) > Some(0)));
    let may_overlap = Shape::may_overlap(columns, givens.count())
        && rows >= SIDE
        && rows.is_multiple_of(3)
        && cells.iter().all(|cell| value(cell).is_some());
    if may_overlap { format!("; they may be {ONLY_SAMURAI}") } else { String::new() }
}

fn not_one_board(side: usize) -> ReadError {
    let cure = format!("if it is one board, give its size as {side}");
    fault!("the {side}x{side} board has no digit above 9, so it looks like {ONLY_SAMURAI}; {cure}")
}
