//! The board in words, to listen to.

use std::fmt::Display;

use sudoku_dlx::{
    Cell,
    game::{BoardView, CellView, Ink, Tone, words::listed},
    rules::HouseKind,
};

/// `C5 given 7`, `C5 empty with notes 1 and 2`, and so on.
fn contents(board: &BoardView, cell: Cell) -> String {
    match board[cell] {
        CellView { digit: Some((digit, Ink::Given)), .. } => format!("{cell} given {digit}"),
        CellView { digit: Some((digit, Ink::Wrong)), .. } => format!("{cell} wrong {digit}"),
        CellView { digit: Some((digit, _)), .. } => format!("{cell} {digit}"),
        CellView { notes, .. } if notes.is_empty() => format!("{cell} empty"),
        CellView { notes, .. } => format!("{cell} empty with notes {}", listed(notes)),
    }
}

/// What a cell holds, and any rules that are drawn on it.
pub fn cell(board: &BoardView, cell: Cell) -> String {
    [vec![contents(board, cell) + "."], board.rules_at(cell)].concat().join(" ")
}

pub fn rules(board: &BoardView, cell: Cell) -> String {
    match board.rules_at(cell).join("\n") {
        none if none.is_empty() => {
            format!("At {cell} there are only the rules of the whole board.")
        }
        some => some,
    }
}

/// The row or the column of this number, counted from 0.
pub fn line(board: &BoardView, kind: HouseKind, index: usize) -> String {
    let lines = board.rules().lines(kind, index);
    Vec::from_iter(lines.map(|line| group(board, line, line.cells().iter().copied()))).join("\n")
}

/// The box or jigsaw region of this number, counted from 0.
pub fn region(board: &BoardView, number: usize) -> String {
    let rules = board.rules();
    let name = format!("{} {}", if rules.has_boxes() { "box" } else { "region" }, number + 1);
    let cells = board.shape().cells().filter(|&cell| rules.region_of(cell) == Some(number));
    match Vec::from_iter(cells) {
        none if none.is_empty() => format!("This puzzle has no {name}."),
        cells => match rules.houses_of(cells[0]).find(|house| house.kind() == HouseKind::Box) {
            Some(house) => group(board, house, cells),
            None => group(board, name, cells),
        },
    }
}

fn group(board: &BoardView, name: impl Display, cells: impl IntoIterator<Item = Cell>) -> String {
    let cells: Vec<_> = cells.into_iter().map(|cell| contents(board, cell)).collect();
    Tone::Neutral.says(format!("{name}: {}", cells.join("; "))).text
}

/// A line for each cell that has notes.
pub fn notes(board: &BoardView) -> String {
    let noted = board.shape().cells().filter(|&cell| !board[cell].notes.is_empty());
    let lines: Vec<_> =
        noted.map(|cell| format!("{cell}: {}", listed(board[cell].notes))).collect();
    if lines.is_empty() { "There are no notes.".to_owned() } else { lines.join("\n") }
}
