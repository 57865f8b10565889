//! The screen on which a puzzle is typed in.

use ratatui::{
    crossterm::event::KeyCode,
    layout::{Position, Rect},
    text::{Line, Span},
};
use sudoku_dlx::{
    Cell,
    game::{BoardView, Ink},
    text::lattice::Lattice,
};

use super::{
    Screen, board,
    canvas::{Canvas, Target, row},
    input::{self, Input},
    painter::{Painter, Pointer},
    panel,
    panes::Panes,
};
use crate::play::{
    frontend::{Answer, Leave},
    page::digit_width,
};

/// The words that can be typed or clicked, and what each does.
const WORDS: [(&str, &str); 4] = [
    ("solve", "it as it is"),
    ("play", "it yourself"),
    ("clear", "the board"),
    ("size", "of the board"),
];

/// The columns by which an arrow moves a board that is wider than its window.
const PAN: u16 = 9;

impl Screen {
    pub(super) fn next_entry(
        &mut self,
        board: &BoardView,
        filling: Option<usize>,
    ) -> Answer<String> {
        let size = board.shape().size();
        let mut line = filling.map(|row| typed_row(board, row)).unwrap_or_default();
        let select = |row: usize| format!("row {}", row % size + 1);
        let lattice = Lattice::new(board.rules());
        loop {
            let mut scroll = self.cursor.scroll;
            let input =
                self.input(|canvas| draw(canvas, board, filling, &lattice, &line, &mut scroll))?;
            self.cursor.scroll = scroll;
            match input {
                Input::Key(KeyCode::Esc) => return Err(Leave::Back),
                Input::Key(KeyCode::Enter) => return Ok(line),
                Input::Key(KeyCode::Up) => return Ok(select(filling.unwrap_or(0) + size - 1)),
                Input::Key(KeyCode::Down) => return Ok(select(filling.map_or(0, |row| row + 1))),
                Input::Key(KeyCode::Left) => self.cursor.scroll.x = scroll.x.saturating_sub(PAN),
                Input::Key(KeyCode::Right) => self.cursor.scroll.x += PAN,
                Input::Click(Target::Cell(cell)) => return Ok(select(cell.row())),
                Input::Click(Target::Word(word)) => return Ok(word.to_owned()),
                Input::Paste(text) => return Ok(text),
                other => input::edit(&mut line, &other),
            }
        }
    }
}

/// The givens of `row` as they would be typed; nothing if it has none.
fn typed_row(board: &BoardView, row: usize) -> String {
    let given = |column| match board[Cell::new(row, column)].digit {
        Some((digit, Ink::Given | Ink::Wrong)) => digit.to_string(),
        _ => ".".to_owned(),
    };
    let cells: Vec<_> = (0..board.shape().size()).map(given).collect();
    let gap = if digit_width(board.shape()) > 1 { " " } else { "" };
    if cells.iter().all(|cell| cell == ".") { String::new() } else { cells.join(gap) }
}

fn draw(
    canvas: &mut Canvas,
    board: &BoardView,
    filling: Option<usize>,
    lattice: &Lattice,
    line: &str,
    scroll: &mut Position,
) {
    let (panes, theme) = (Panes::new(canvas.area(), lattice), canvas.theme);
    let pointer = filling.map_or(Pointer::Nothing, Pointer::Row);
    board::draw(canvas, &Painter::paint(board, lattice, pointer, &panes, theme), scroll);

    let area = panes.panel;
    canvas.line(row(area, 0), Span::styled("SOLVE A PUZZLE", theme.accent));
    canvas.line(row(area, 1), Span::styled(board.shape().to_string(), theme.faint));
    panel::buttons(
        canvas,
        area,
        3,
        &[
            &[(KeyCode::Enter, "Take the row")],
            &[(KeyCode::Up, "Correct above")],
            &[(KeyCode::Down, "Correct below")],
            &[(KeyCode::Delete, "Wipe the line")],
            &[(KeyCode::Esc, "Menu")],
        ],
    );
    canvas.line(row(area, 9), Span::styled("Or type or click:", theme.faint));
    for ((word, rest), y) in WORDS.into_iter().zip(10..) {
        let spans = [Span::styled(word, theme.accent), " ".into(), rest.into()];
        canvas.line(row(area, y), Line::from_iter(spans));
        canvas.targets.push((row(area, y), Target::Word(word)));
    }

    let below = panes.messages;
    let prompt = filling.map_or(" > ".to_owned(), |row| format!(" Row {}: ", row + 1));
    canvas.input(row(below, 0), &prompt, line);
    canvas.messages(Rect { y: below.y + 1, height: below.height - 1, ..below }, None);
}
