//! The screen of a game: what it shows, and the keys and clicks that become commands.

use std::time::Instant;

use ratatui::{
    crossterm::event::KeyCode::{self, Char},
    layout::Rect,
    text::Span,
};
use sudoku_dlx::{
    Cell, Digit,
    game::{BoardView, Command, GameError, Help, Highlight, Move, Status, Tone, View},
    text::lattice::{Charset, Lattice},
};

use super::{
    Screen, board,
    canvas::{Canvas, Target, row},
    cursor::Cursor,
    input::Input,
    painter::{Painter, Pointer},
    panel,
    panes::Panes,
};
use crate::play::{
    frontend::{Action, Answer, Leave, time_on_clock},
    legend,
    page::wrap,
};

/// A game for as long as it is on show.
struct Shown<'a> {
    view: &'a View,
    lattice: Lattice,
    since: Instant,
}

impl<'a> Shown<'a> {
    fn new(view: &'a View) -> Self {
        Self { view, lattice: Lattice::new(view.board.rules()), since: Instant::now() }
    }
}

impl Cursor {
    fn draw(&mut self, canvas: &mut Canvas, shown: &Shown) {
        let Shown { view, ref lattice, since } = *shown;
        let panes = Panes::new(canvas.area(), lattice);
        self.scrolls = panes.scrolls();
        if view.paused {
            let centre = usize::from(panes.window.height / 2);
            canvas.centred(row(panes.window, centre - 1), "Paused", canvas.theme.accent);
            canvas.centred(row(panes.window, centre + 1), "Press any key", canvas.theme.faint);
        } else {
            let pointer = match view.status {
                Status::Solved => Pointer::Nothing,
                _ => Pointer::Cell { cursor: self.cell(), begun: self.begun },
            };
            let painter = Painter::paint(&view.board, lattice, pointer, &panes, canvas.theme);
            board::draw(canvas, &painter, &mut self.scroll);
        }
        panel::draw(canvas, &panes, view, time_on_clock(view, since), self.cell(), self.pencil);
        let rest = canvas.messages(panes.messages, view.question);
        if !view.paused && view.status != Status::Solved {
            self.draw_rules(canvas, rest, &view.board);
        }
    }

    /// Tells the rules at the cursor, as far as `area` has room.
    fn draw_rules(&self, canvas: &mut Canvas, area: Rect, board: &BoardView) {
        let lines =
            wrap(&board.rules_at(self.cell()).join(" "), area.width.saturating_sub(2).into());
        let (count, room) = (lines.len(), usize::from(area.height));
        for (y, line) in lines.into_iter().enumerate().take(room) {
            let more = if y + 1 == room && count > room { " …" } else { "" };
            canvas.line(row(area, y), Span::styled(line + more, canvas.theme.faint));
        }
    }
}

impl Screen {
    pub(super) fn next_command(&mut self, view: &View) -> Answer<Action> {
        let shown = Shown::new(view);
        if self.cursor.at.is_none() {
            self.cursor.seek_hole(&view.board, false);
            self.notices.messages.push(Tone::Neutral.says(greeting(&shown.lattice)));
        }
        if self.cursor.scrolls {
            // What a hint points at must come into view.
            let is_focus = |&cell: &Cell| view.board[cell].highlight == Some(Highlight::Focus);
            self.cursor.at = view.board.shape().cells().find(is_focus).or(self.cursor.at);
        }
        loop {
            let input = self.game_input(&shown)?;
            let is_listening = !view.paused && self.cursor.begun.is_none();
            match input {
                Input::Key(Char('i') | KeyCode::F(1)) if is_listening => {
                    return Ok(Action::Instructions);
                }
                Input::Key(Char('v')) if is_listening => {
                    self.dismiss_messages();
                    self.read(&legend::page(
                        &shown.lattice,
                        Charset::Unicode,
                        &view.board,
                        self.cursor.at,
                    ))?;
                    continue;
                }
                _ => {}
            }
            if let Some(command) = self.interpret(input, view)? {
                return Ok(Action::Game(command));
            }
        }
    }

    pub(super) fn show_result(&mut self, view: &View) -> Answer<()> {
        let shown = Shown::new(view);
        loop {
            match self.game_input(&shown)? {
                Input::Key(KeyCode::Enter | KeyCode::Esc) => return Ok(()),
                Input::Key(Char('q')) => return Err(Leave::Quit),
                _ => {}
            }
        }
    }

    fn game_input(&mut self, shown: &Shown) -> Answer<Input> {
        let mut cursor = self.cursor;
        let input = self.input(|canvas| cursor.draw(canvas, shown));
        self.cursor = cursor;
        input
    }

    fn interpret(&mut self, input: Input, view: &View) -> Answer<Option<Command>> {
        if view.paused && input != Input::Key(Char('q')) {
            return Ok(Some(Command::Resume));
        }
        if let Some(first) = self.cursor.begun.take() {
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
            Input::Click(Target::Digit(digit)) => return Ok(Some(self.cursor.enter(digit))),
            Input::Click(Target::Cell(cell)) => self.cursor.at = Some(cell),
            _ => {}
        }
        Ok(None)
    }

    fn key(&mut self, key: KeyCode, view: &View) -> Answer<Option<Command>> {
        Ok(Some(match key {
            Char(reply @ ('y' | 'n')) if view.question.is_some() => Command::Reply(reply == 'y'),
            KeyCode::Esc if view.question.is_some() => Command::Reply(false),
            KeyCode::Esc | Char('m') => return Err(Leave::Menu),
            Char('q') => return Err(Leave::Quit),
            Char('x' | '0') | KeyCode::Backspace | KeyCode::Delete => {
                Command::Play(Move::Remove(self.cursor.cell()))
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
            Char(figure @ '1'..='9') => return Ok(self.figure(figure as u8 - b'0', view)),
            _ => {
                match key {
                    Char('n') => self.toggle_pencil(),
                    Char('t') => self.next_theme(),
                    _ => self.cursor.steer(key, &view.board),
                }
                return Ok(None);
            }
        }))
    }

    fn toggle_pencil(&mut self) {
        self.cursor.pencil = !self.cursor.pencil;
        self.say_only(Tone::Neutral.says(match self.cursor.pencil {
            true => "Numbers now go in as small notes. Press n to write them for real again",
            false => "Numbers now go in for real",
        }));
    }

    /// Takes a first figure, which is the whole number unless a larger one starts with it.
    fn figure(&mut self, figure: u8, view: &View) -> Option<Command> {
        if usize::from(10 * figure) > view.board.shape().size() {
            return self.number(figure, view);
        }
        self.cursor.begun = Some(figure);
        self.say_only(Tone::Neutral.says(format!("Type a second figure, or Enter for {figure}")));
        None
    }

    fn number(&mut self, value: u8, view: &View) -> Option<Command> {
        let digit = Digit::new(value);
        if digit.is_none() {
            self.say_only(Tone::Bad.says(GameError::NoSuchDigit(view.board.shape())));
        }
        digit.map(|digit| self.cursor.enter(digit))
    }
}

/// What is said when a board is first shown.
fn greeting(lattice: &Lattice) -> String {
    const HOW_TO_PLAY: &str = "Move with the arrows, type a number, or press v for the rules.";
    match &legend::sentences(lattice)[1..] {
        [] => "Move with the arrows or the mouse, and type a number.".to_owned(),
        _ if lattice.undrawn().len() > 0 => format!("Some rules are not drawn. {HOW_TO_PLAY}"),
        few @ ([_] | [_, _]) => format!("{} {HOW_TO_PLAY}", few.join(" ")),
        _ => HOW_TO_PLAY.to_owned(),
    }
}
