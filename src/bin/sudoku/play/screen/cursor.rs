//! The cursor, and the keys that move it.

use ratatui::{
    crossterm::event::KeyCode::{self, Char},
    layout::Position,
};
use sudoku_dlx::{
    Cell, Digit, DigitSet,
    game::{BoardView, Command, Move},
};

/// The player's place on a board.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// `None` until the board is first shown.
    pub at: Option<Cell>,
    /// Whether digits are pencilled in as notes.
    pub pencil: bool,
    /// The first figure of a number whose second may follow.
    pub begun: Option<u8>,
    pub scroll: Position,
    /// Whether the board was too large for its window when it was last drawn.
    pub scrolls: bool,
}

impl Cursor {
    pub fn cell(&self) -> Cell {
        self.at.unwrap_or(Cell::new(0, 0))
    }

    /// Moves to the next hole, or with `backwards` to the one before, going round the board.
    pub fn seek_hole(&mut self, board: &BoardView, backwards: bool) {
        let (shape, count) = (board.shape(), board.shape().cell_count());
        let from = self.at.map_or(count - 1, |cell| shape.index_of(cell));
        let step = if backwards { count - 1 } else { 1 };
        let mut cells = (1..=count).map(|steps| shape.cell_at((from + steps * step) % count));
        self.at =
            cells.find(|&cell| shape.is_live(cell) && board.digit(cell).is_none()).or(self.at);
    }

    /// Moves the cursor if `key` is one that does.
    pub fn steer(&mut self, key: KeyCode, board: &BoardView) {
        let (shape, at) = (board.shape(), self.cell());
        let is_upright = matches!(
            key,
            KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown | Char('k' | 'j')
        );
        let is_in_line = |cell: &Cell| {
            if is_upright { cell.column() == at.column() } else { cell.row() == at.row() }
        };
        // The cursor jumps over any gaps.
        let line = Vec::from_iter(shape.live_cells().filter(is_in_line));
        let (place, len) = (line.partition_point(|&cell| cell < at), line.len());
        let place = match key {
            KeyCode::Left | KeyCode::Up | Char('h' | 'k') => place + len - 1,
            KeyCode::Right | KeyCode::Down | Char('l' | 'j') => place + 1,
            KeyCode::Home => 0,
            KeyCode::End => len - 1,
            KeyCode::PageUp => place.saturating_sub(shape.box_rows()),
            KeyCode::PageDown => (place + shape.box_rows()).min(len - 1),
            KeyCode::Tab | KeyCode::BackTab => return self.seek_hole(board, key != KeyCode::Tab),
            _ => return,
        };
        self.at = Some(line[place % len]);
    }

    pub fn enter(&self, digit: Digit) -> Command {
        Command::Play(match self.pencil {
            true => Move::Note(self.cell(), DigitSet::only(digit)),
            false => Move::Write(self.cell(), digit),
        })
    }
}
