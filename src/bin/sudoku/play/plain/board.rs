//! The board in plain text: as a grid to look at, and in words to listen to.

use anstyle::{AnsiColor, Style};
use sudoku_dlx::{Cell, grid::House};

use crate::play::{
    picture::{Ink, Light, Picture, Spot},
    words::listed,
};

const GIVEN: Style = AnsiColor::Red.on_default().bold();
const WRITTEN: Style = AnsiColor::Green.on_default();
const RIGHT: Style = WRITTEN.underline();
const WRONG: Style = AnsiColor::Magenta.on_default().invert();

/// The grid with its letters and numbers. Every ink has marks of its own besides its colour.
pub fn grid(picture: &Picture) -> String {
    let (shape, width) = (picture.shape, picture.digit_width());
    let across = |label: &str, joint: &str, text_of: &dyn Fn(usize) -> String| {
        let cells: Vec<_> = (0..shape.size()).map(text_of).collect();
        let boxes: Vec<_> = cells.chunks(shape.box_columns()).map(<[_]>::concat).collect();
        format!("{label:>width$} {joint}{}{joint}", boxes.join(joint)).trim_end().to_owned()
    };
    let rule = across("", "+", &|_| "-".repeat(width + 2));
    let letter = |column| format!(" {:>width$} ", Cell::new(0, column).column_name());
    let mut lines = vec![across("", " ", &letter), rule.clone()];
    for row in 0..shape.size() {
        let text_of = |column| spot_text(picture[Cell::new(row, column)], width);
        lines.push(across(&(row + 1).to_string(), "|", &text_of));
        if (row + 1) % shape.box_rows() == 0 {
            lines.push(rule.clone());
        }
    }
    if picture.complete.len() == shape.houses().count() {
        lines.push("Every row, column and box is complete.".to_owned());
    } else if !picture.complete.is_empty() {
        lines.push(format!("Complete: {}.", listed(&picture.complete)));
    }
    lines.join("\n")
}

fn spot_text(spot: Spot, width: usize) -> String {
    let Some((digit, ink)) = spot.digit else {
        return format!(" {:>width$} ", if spot.light == Some(Light::Focus) { '?' } else { '.' });
    };
    let (style, before, after) = match ink {
        Ink::Given => (GIVEN, '[', ']'),
        Ink::Written => (WRITTEN, ' ', ' '),
        Ink::Right => (RIGHT, ' ', '+'),
        Ink::Wrong => (WRONG, ' ', '!'),
    };
    format!("{style}{before}{digit:>width$}{after}{style:#}")
}

/// `C5 given 7`, `C5 empty with notes 1 and 2`, and so on.
pub fn spoken_cell(picture: &Picture, cell: Cell) -> String {
    match picture[cell] {
        Spot { digit: Some((digit, Ink::Given)), .. } => format!("{cell} given {digit}"),
        Spot { digit: Some((digit, Ink::Wrong)), .. } => format!("{cell} wrong {digit}"),
        Spot { digit: Some((digit, _)), .. } => format!("{cell} {digit}"),
        Spot { notes, .. } if notes.is_empty() => format!("{cell} empty"),
        Spot { notes, .. } => format!("{cell} empty with notes {}", listed(notes)),
    }
}

pub fn spoken_house(picture: &Picture, house: House) -> String {
    let cells = picture.shape.cells_of(house).map(|cell| spoken_cell(picture, cell));
    format!("{house}: {}", cells.collect::<Vec<_>>().join("; "))
}

/// A line for each cell that has notes.
pub fn notes(picture: &Picture) -> String {
    let noted = picture.shape.cells().filter(|&cell| !picture[cell].notes.is_empty());
    let lines: Vec<_> =
        noted.map(|cell| format!("{cell}: {}", listed(picture[cell].notes))).collect();
    if lines.is_empty() { "There are no notes.".to_owned() } else { lines.join("\n") }
}
