//! Showing the board in its window, under its column letters and beside its row numbers.

use ratatui::{
    layout::{Offset, Position, Rect},
    text::{Line, Span},
};
use sudoku_dlx::rules::HouseKind;

use super::{
    canvas::{Canvas, Target},
    painter::{Painter, Pointer, TICK},
    panes::{LABEL_WIDTH, Panes},
};

/// Draws as much of the board as fits, after moving `scroll` so that the pointer shows.
pub fn draw(canvas: &mut Canvas, painter: &Painter, scroll: &mut Position) {
    let &Painter { board, panes, theme, pointer, .. } = painter;
    let &Panes { across, down, window, .. } = panes;
    let (row, column) = match pointer {
        Pointer::Cell { cursor, .. } => (Some(cursor.row()), Some(cursor.column())),
        Pointer::Row(row) => (Some(row), None),
        Pointer::Nothing => (None, None),
    };
    scroll.x = across.scroll(scroll.x, window.width, column);
    scroll.y = down.scroll(scroll.y, window.height, row);

    let shown = Rect { x: scroll.x, y: scroll.y, ..window };
    for (from, to) in shown.positions().zip(window.positions()) {
        canvas.buffer[to] = painter.buffer[from].clone();
    }
    let label = |name: String, kind: HouseKind, index: usize, pointed_at: Option<usize>| {
        let style = if pointed_at == Some(index) { theme.accent } else { theme.faint };
        let is_done = board.rules().lines(kind, index).all(|line| board.complete().contains(line));
        let tick = if is_done { TICK } else { " " };
        Line::from_iter([Span::styled(name, style), Span::styled(tick, theme.good)])
    };
    let shift = |from: u16, to: u16| i32::from(to) - i32::from(from);
    let shift = Offset::new(shift(scroll.x, window.x), shift(scroll.y, window.y));
    for cell in board.shape().cells().filter(|&cell| panes.place(cell).intersects(shown)) {
        let place = panes.place(cell).intersection(shown).offset(shift);
        if place.width < across.cell {
            // Half of a 12 would read as a 1 or a 2.
            canvas.line(place, " ".repeat(place.width.into()));
            continue;
        }
        canvas.targets.extend(board.shape().is_live(cell).then_some((place, Target::Cell(cell))));
        let left = Rect::new(window.x - LABEL_WIDTH, place.y + place.height / 2, LABEL_WIDTH, 1);
        let number = format!("{:>2}", cell.row() + 1);
        canvas.line(left, label(number, HouseKind::Row, cell.row(), row));
        let above = Rect { y: window.y - 1, height: 1, ..place };
        let letter = painter.indent(&cell.column_name()) + &cell.column_name();
        canvas.line(above, label(letter, HouseKind::Column, cell.column(), column));
    }
}
