//! The board as a grid of ASCII characters.

use anstyle::{AnsiColor, Style};
use sudoku_dlx::{
    Cell,
    game::{BoardView, CellView, Highlight, Ink, words::listed},
    grid::Notation,
    text::lattice::{Charset, Frame, Lattice, Pen},
};

use crate::play::page::digit_width;

const GIVEN: Style = AnsiColor::Red.on_default().bold();
const WRITTEN: Style = AnsiColor::Green.on_default();
const RIGHT: Style = WRITTEN.underline();
/// It has no hue, since a terminal's magenta or orange may pass for the red of a given.
const WRONG: Style = Style::new().invert().strikethrough();

/// The grid with its letters and numbers. Every ink has marks of its own besides its colour.
pub fn draw(board: &BoardView) -> String {
    let (lattice, digits) = (Lattice::new(board.rules()), digit_width(board.shape()));
    // Beside its digit a cell has two columns for its ink, and perhaps two for a rule's marks.
    let has_sides = lattice.needs_all_lines();
    // A cage's total must show whole.
    let padding = " ".repeat(lattice.total_width().saturating_sub(digits + 4).div_ceil(2));
    let margin = " ".repeat(1 + usize::from(has_sides)) + &padding;
    let frame = Frame::new(&lattice, Pen::Ascii, |_, _| digits + 2 * margin.len());
    let frame = frame.row_names(Notation::A1, digits);
    let name = |column, _| format!("{margin}{:>digits$}{margin}", Notation::A1.column(column));
    let text = |cell: Cell, width| {
        if board.shape().is_gap(cell) {
            return " ".repeat(width);
        }
        let (text, marks) = (cell_text(board[cell], digits), lattice.marks(cell));
        let plain = if marks.is_tinted { ['~'; 2] } else { [' '; 2] };
        let [left, right] = marks.sides(Charset::Ascii).unwrap_or(plain);
        if has_sides { format!("{padding}{left}{text}{right}{padding}") } else { text }
    };
    let mut lines = vec![frame.heading(name), frame.draw(text)];
    if board.complete().len() == board.rules().houses().len() {
        let houses = match board.rules().has_boxes() {
            true => "row, column and box",
            false if board.complete().len() > 2 * board.shape().size() => "row, column and region",
            false => "row and column",
        };
        lines.push(format!("Every {houses} is complete."));
    } else if !board.complete().is_empty() {
        lines.push(format!("Complete: {}.", listed(board.complete())));
    }
    lines.join("\n")
}

fn cell_text(cell: CellView, width: usize) -> String {
    let Some((digit, ink)) = cell.digit else {
        return format!(
            " {:>width$} ",
            if cell.highlight == Some(Highlight::Focus) { '?' } else { '.' }
        );
    };
    let (style, before, after) = match ink {
        Ink::Given => (GIVEN, '[', ']'),
        Ink::Right => (RIGHT, ' ', '+'),
        Ink::Wrong => (WRONG, ' ', '!'),
        _ => (WRITTEN, ' ', ' '),
    };
    format!("{style}{before}{digit:>width$}{after}{style:#}")
}
