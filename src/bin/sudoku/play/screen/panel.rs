//! The panel beside a game: who plays what, the clock, a number pad and the keys.

use std::time::Duration;

use ratatui::{
    crossterm::event::KeyCode::{self, Char},
    layout::Rect,
    text::{Line, Span},
};
use sudoku_dlx::{
    Cell,
    game::{BoardView, Status, View, words},
};

use super::{
    canvas::{Button, Canvas, Target, row},
    panes::Panes,
};
use crate::{
    console::printable,
    play::{
        legend,
        page::{digit_width, wrap},
    },
};

const HEADER_ROWS: usize = 4;
/// Where the second of two buttons in a row starts.
const SECOND_COLUMN: u16 = 10;
const MAX_PAD_COLUMNS: usize = 5;

pub fn draw(
    canvas: &mut Canvas,
    panes: &Panes,
    view: &View,
    time: Duration,
    cursor: Cell,
    pencil: bool,
) {
    let (area, theme) = (panes.panel, canvas.theme);
    let time = words::clock(time);
    canvas.line(row(area, 0), Span::styled("SUDOKU", theme.accent));
    canvas.line(row(area, 0), Line::from(time).right_aligned());
    canvas.line(row(area, 1), printable(&view.player));
    for (line, y) in wrap(&view.kind, area.width.into()).into_iter().zip(2..HEADER_ROWS) {
        canvas.line(row(area, y), Span::styled(line, theme.faint));
    }
    if view.status == Status::Solved {
        canvas.line(row(area, HEADER_ROWS), Span::styled("★ ★ ★ Solved! ★ ★ ★", theme.accent));
        buttons(
            canvas,
            area,
            HEADER_ROWS + 2,
            &[&[(KeyCode::Enter, "Menu")], &[(Char('q'), "Quit")]],
        );
        return;
    }
    let keys: [&[Button]; 8] = [
        &[(Char('n'), if pencil { "Pencil notes: ON" } else { "Pencil notes" })],
        &[(Char('x'), "Erase"), (Char('f'), "Fill")],
        &[(Char('u'), "Undo"), (Char('r'), "Redo")],
        &[(Char('?'), "Hint"), (Char('c'), "Check")],
        &[(Char('w'), if view.warns { "Warn ✓" } else { "Warn" }), (Char('s'), "Reveal")],
        &[(Char('p'), "Pause"), (Char('R'), "Restart")],
        &[(Char('i'), "Help"), (Char('t'), "Colours")],
        &[(KeyCode::Esc, "Menu"), (Char('q'), "Quit")],
    ];
    let spare = usize::from(area.height).saturating_sub(HEADER_ROWS + keys.len() + 3);
    let mut y = HEADER_ROWS + pad(canvas, area, &view.board, spare);
    buttons(canvas, area, y, &keys);
    y += keys.len() + 1;
    if legend::is_needed(&view.board) {
        buttons(canvas, area, y - 1, &[&[(Char('v'), "Variant's rules")]]);
    }

    if !view.paused {
        let lines = footer(panes, view, cursor).into_iter();
        for (line, y) in lines.flat_map(|text| wrap(&text, area.width.into())).zip(y..) {
            canvas.line(row(area, y), Span::styled(line, theme.faint));
        }
    }
}

/// Where the cursor is and all of its cell's notes, for which the cell may be too small.
fn footer(panes: &Panes, view: &View, cursor: Cell) -> Vec<String> {
    let mut lines = vec![format!("{cursor} · {} to go", view.to_go)];
    let notes: Vec<_> = view.board[cursor].notes.iter().map(|digit| digit.to_string()).collect();
    if !notes.is_empty() {
        lines.push(format!("Notes: {}", notes.join(" ")));
    } else if panes.scrolls() {
        let (columns, rows) = panes.needs();
        lines.push(format!("Scrolls. It all shows at {columns}x{rows}"));
    }
    lines
}

/// Draws rows of one or two buttons from row `top` down.
pub fn buttons(canvas: &mut Canvas, area: Rect, top: usize, rows: &[&[Button]]) {
    for (buttons, y) in rows.iter().zip(top..) {
        let line = row(area, y);
        for (&button, indent) in buttons.iter().zip([0, SECOND_COLUMN]) {
            canvas.button(Rect { x: line.x + indent, ..line }.intersection(line), button);
        }
    }
}

/// Draws a button for each digit, if `spare` rows are enough, and returns the rows taken.
/// A digit that has all its places is ticked off.
fn pad(canvas: &mut Canvas, area: Rect, board: &BoardView, spare: usize) -> usize {
    let shape = board.shape();
    let per_row = shape.box_columns().min(MAX_PAD_COLUMNS);
    let rows = shape.size().div_ceil(per_row) + 1;
    if rows > spare {
        return 0;
    }
    let pitch = (area.width + 1) / per_row as u16;
    for digit in shape.digits() {
        let line = row(area, HEADER_ROWS + digit.index() / per_row);
        let place =
            Rect { x: line.x + pitch * (digit.index() % per_row) as u16, width: pitch - 1, ..line };
        let placed = shape.cells().filter(|&cell| board.digit(cell) == Some(digit)).count();
        let label = format!(
            "{digit:>width$}",
            width = (usize::from(place.width) + digit_width(board.shape())) / 2
        );
        let label = match placed == shape.live_count() / shape.size() {
            true => Span::styled(label + "✓", canvas.theme.good),
            false => Span::raw(label),
        };
        canvas.buffer.set_style(place, canvas.theme.shade);
        canvas.line(place, label);
        canvas.targets.push((place, Target::Digit(digit)));
    }
    rows
}
