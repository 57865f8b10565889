//! The screen of a game: the cursor, and the keys and clicks that become commands.

use ratatui::{
    crossterm::event::KeyCode::{self, Char},
    layout::Position,
};
use sudoku_dlx::{
    Cell, Digit, DigitSet,
    game::{Move, Refusal, Status},
};

use super::{
    Screen, board,
    canvas::{Canvas, Target, row},
    geometry::Geometry,
    input::Input,
    panel,
    sheet::Pointer,
};
use crate::play::{
    frontend::{Answer, Command, GameView, Help, Leave, Tone},
    picture::{Light, Picture},
};

/// The player's place on a board.
#[derive(Clone, Copy, Default)]
pub struct Seat {
    /// `None` until the board is first shown.
    cursor: Option<Cell>,
    /// Whether digits are pencilled in as notes.
    pencil: bool,
    /// The first figure of a number whose second may follow.
    begun: Option<u8>,
    pub scroll: Position,
    /// Whether the board was too large for its window when it was last drawn.
    scrolls: bool,
}

impl Seat {
    fn cursor(&self) -> Cell {
        self.cursor.unwrap_or(Cell::new(0, 0))
    }

    /// Moves to the next hole, or with `backwards` to the one before, going round the board.
    fn seek_hole(&mut self, picture: &Picture, backwards: bool) {
        let (shape, count) = (picture.shape, picture.shape.cell_count());
        let from = self.cursor.map_or(count - 1, |cell| shape.index_of(cell));
        let step = if backwards { count - 1 } else { 1 };
        let mut cells = (1..=count).map(|steps| shape.cell_at((from + steps * step) % count));
        self.cursor = cells.find(|&cell| picture.digit(cell).is_none()).or(self.cursor);
    }

    /// Moves the cursor if `key` is one that does.
    fn steer(&mut self, key: KeyCode, picture: &Picture) {
        let (size, row, column) =
            (picture.shape.size(), self.cursor().row(), self.cursor().column());
        let (row, column) = match key {
            KeyCode::Left | Char('h') => (row, column + size - 1),
            KeyCode::Right | Char('l') => (row, column + 1),
            KeyCode::Up | Char('k') => (row + size - 1, column),
            KeyCode::Down | Char('j') => (row + 1, column),
            KeyCode::Home => (row, 0),
            KeyCode::End => (row, size - 1),
            KeyCode::PageUp => (row.saturating_sub(picture.shape.box_rows()), column),
            KeyCode::PageDown => ((row + picture.shape.box_rows()).min(size - 1), column),
            KeyCode::Tab | KeyCode::BackTab => return self.seek_hole(picture, key != KeyCode::Tab),
            _ => return,
        };
        self.cursor = Some(Cell::new(row % size, column % size));
    }

    fn enter(&self, digit: Digit) -> Command {
        Command::Play(match self.pencil {
            true => Move::Note(self.cursor(), DigitSet::only(digit)),
            false => Move::Write(self.cursor(), digit),
        })
    }

    fn draw(&mut self, canvas: &mut Canvas, view: &GameView) {
        let geometry = Geometry::new(canvas.area(), view.picture.shape);
        self.scrolls = geometry.scrolls();
        if view.paused {
            let centre = usize::from(geometry.window.height / 2);
            canvas.centred(row(geometry.window, centre - 1), "Paused", canvas.theme.accent);
            canvas.centred(row(geometry.window, centre + 1), "Press any key", canvas.theme.faint);
        } else {
            let pointer = match view.game.status() {
                Status::Solved => Pointer::Nothing,
                _ => Pointer::Cell { cursor: self.cursor(), begun: self.begun },
            };
            board::draw(canvas, &geometry, view.picture, pointer, &mut self.scroll);
        }
        panel::draw(canvas, &geometry, view, self.cursor(), self.pencil);
        canvas.messages(geometry.messages, view.question);
    }
}

impl Screen {
    pub(super) fn next_command(&mut self, view: &GameView) -> Answer<Command> {
        if self.seat.cursor.is_none() {
            self.seat.seek_hole(view.picture, false);
            self.notices
                .messages
                .push(Tone::Neutral.says("Move with the arrows or the mouse, and type a number"));
        }
        if self.seat.scrolls {
            // What a hint points at must come into view.
            let is_focus = |&cell: &Cell| view.picture[cell].light == Some(Light::Focus);
            self.seat.cursor = view.picture.shape.cells().find(is_focus).or(self.seat.cursor);
        }
        loop {
            let input = self.game_input(view)?;
            if let Some(command) = self.interpret(input, view)? {
                return Ok(command);
            }
        }
    }

    pub(super) fn admire(&mut self, view: &GameView) -> Answer<()> {
        loop {
            match self.game_input(view)? {
                Input::Key(KeyCode::Enter | KeyCode::Esc) => return Ok(()),
                Input::Key(Char('q')) => return Err(Leave::Quit),
                _ => {}
            }
        }
    }

    fn game_input(&mut self, view: &GameView) -> Answer<Input> {
        let mut seat = self.seat;
        let input = self.input(|canvas| seat.draw(canvas, view));
        self.seat = seat;
        input
    }

    fn interpret(&mut self, input: Input, view: &GameView) -> Answer<Option<Command>> {
        if view.paused && input != Input::Key(Char('q')) {
            return Ok(Some(Command::Resume));
        }
        if let Some(first) = self.seat.begun.take() {
            self.dismiss_messages();
            return Ok(match input {
                Input::Key(Char(figure @ '0'..='9')) => {
                    self.number(10 * first + figure as u8 - b'0', view)
                }
                Input::Key(KeyCode::Esc | KeyCode::Backspace | KeyCode::Delete) => None,
                other => {
                    self.events.put_back(other);
                    self.number(first, view)
                }
            });
        }
        match input {
            Input::Key(key) => return self.key(key, view),
            Input::Click(Target::Digit(digit)) => return Ok(Some(self.seat.enter(digit))),
            Input::Click(Target::Cell(cell)) => self.seat.cursor = Some(cell),
            _ => {}
        }
        Ok(None)
    }

    fn key(&mut self, key: KeyCode, view: &GameView) -> Answer<Option<Command>> {
        Ok(Some(match key {
            Char(reply @ ('y' | 'n')) if view.question.is_some() => Command::Reply(reply == 'y'),
            KeyCode::Esc if view.question.is_some() => Command::Reply(false),
            KeyCode::Esc | Char('m') => return Err(Leave::Menu),
            Char('q') => return Err(Leave::Quit),
            Char('x' | '0') | KeyCode::Backspace | KeyCode::Delete => {
                Command::Play(Move::Remove(self.seat.cursor()))
            }
            Char('f') => Command::Play(Move::FillNotes),
            Char('F') => Command::Play(Move::ClearNotes),
            Char('R') => Command::Play(Move::Restart),
            Char('u') => Command::Undo,
            Char('r') => Command::Redo,
            Char('?') => Command::Help(Help::Hint),
            Char('c') => Command::Help(Help::Check),
            Char('w') => Command::Warn(!view.warns),
            Char('s') => Command::Help(Help::OfferReveal),
            Char('p') => Command::Pause,
            Char('i') | KeyCode::F(1) => Command::Instructions,
            Char(figure @ '1'..='9') => return Ok(self.figure(figure as u8 - b'0', view)),
            _ => {
                match key {
                    Char('n') => self.toggle_pencil(),
                    Char('t') => self.next_theme(),
                    _ => self.seat.steer(key, view.picture),
                }
                return Ok(None);
            }
        }))
    }

    fn toggle_pencil(&mut self) {
        self.seat.pencil = !self.seat.pencil;
        self.say_only(Tone::Neutral.says(match self.seat.pencil {
            true => "Numbers now go in as small notes. Press n to write them for real again",
            false => "Numbers now go in for real",
        }));
    }

    /// Takes a first figure, which is the whole number unless a larger one starts with it.
    fn figure(&mut self, figure: u8, view: &GameView) -> Option<Command> {
        if usize::from(10 * figure) > view.picture.shape.size() {
            return self.number(figure, view);
        }
        self.seat.begun = Some(figure);
        self.say_only(Tone::Neutral.says(format!("Type a second figure, or Enter for {figure}")));
        None
    }

    fn number(&mut self, value: u8, view: &GameView) -> Option<Command> {
        let digit = Digit::new(value);
        if digit.is_none() {
            self.say_only(Tone::Bad.says(Refusal::NoSuchDigit(view.picture.shape)));
        }
        digit.map(|digit| self.seat.enter(digit))
    }
}
