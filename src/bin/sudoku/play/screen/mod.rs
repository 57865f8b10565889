//! The full-screen front end, for arrows, hjkl and the mouse.

mod board;
mod canvas;
mod cursor;
mod dialogs;
mod entry;
mod game;
mod input;
mod notes;
mod painter;
mod panel;
mod panes;
mod terminal;
mod theme;

use std::io;

use ratatui::{crossterm::style::force_color_output, layout::Rect, text::Span};
use sudoku_dlx::game::{BoardView, Message, Tone, View};

use self::{
    canvas::{Canvas, MORE, Notices, Target, row},
    cursor::Cursor,
    input::{Events, Input},
    terminal::Borrowed,
    theme::Theme,
};
use super::{
    frontend::{Action, Answer, Frontend, Menu},
    page::{Page, wrap},
};
use crate::console::printable;

/// The fewest columns and rows that every screen can be drawn in.
const MIN_SIZE: (u16, u16) = (44, 16);

pub struct Screen {
    terminal: Borrowed,
    events: Events,
    theme: Theme,
    /// The name of the theme, if the player has changed it.
    pub chosen_theme: Option<&'static str>,
    notices: Notices,
    /// What can be clicked in the frame on show.
    targets: Vec<(Rect, Target)>,
    cursor: Cursor,
}

impl Screen {
    /// Takes over the terminal until the value is dropped.
    pub fn open(theme: Option<&str>, in_colour: bool) -> io::Result<Self> {
        // The theme decides, and it has already taken `NO_COLOR` into account.
        force_color_output(true);
        Ok(Self {
            terminal: Borrowed::new()?,
            events: Events::start()?,
            theme: Theme::choose(theme, in_colour),
            chosen_theme: None,
            notices: Notices::default(),
            targets: Vec::new(),
            cursor: Cursor::default(),
        })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut Canvas)) -> io::Result<()> {
        let Self { terminal, theme, notices, targets, .. } = self;
        targets.clear();
        notices.next_top = None;
        terminal.0.draw(|frame| {
            let area = frame.area();
            let mut canvas = Canvas { buffer: frame.buffer_mut(), theme, targets, notices };
            canvas.buffer.set_style(area, theme.page);
            if area.width >= MIN_SIZE.0 && area.height >= MIN_SIZE.1 {
                return paint(&mut canvas);
            }
            let plea = format!("Please make the window at least {}x{}.", MIN_SIZE.0, MIN_SIZE.1);
            for (y, line) in wrap(&plea, area.width.into()).into_iter().enumerate() {
                canvas.line(row(area, y), Span::raw(line));
            }
        })?;
        Ok(())
    }

    /// Keeps a screen drawn, through resizes and ticks of the clock, until there is input for it.
    fn input(&mut self, mut paint: impl FnMut(&mut Canvas)) -> Answer<Input> {
        loop {
            self.draw(&mut paint)?;
            let input = match self.events.backlog.pop_front() {
                None => self.events.poll(&self.targets)?,
                waiting => waiting,
            };
            match (input, self.notices.next_top) {
                (Some(Input::Key(MORE)), Some(top)) => self.notices.top = top,
                (Some(input), _) => return Ok(input),
                (None, _) => {}
            }
        }
    }

    fn dismiss_messages(&mut self) {
        self.notices = Notices::default();
    }

    fn say_only(&mut self, message: Message) {
        self.dismiss_messages();
        self.tell(message);
    }

    fn next_theme(&mut self) {
        self.theme = self.theme.next();
        self.chosen_theme = Some(self.theme.name);
        self.say_only(Tone::Neutral.says(format!("Colours: {}", self.theme.name)));
    }

    /// Shows a screen, whose messages go with it when it is answered.
    fn answered<T>(&mut self, screen: impl FnOnce(&mut Self) -> Answer<T>) -> Answer<T> {
        let answer = screen(self);
        self.dismiss_messages();
        answer
    }
}

impl Frontend for Screen {
    fn controls(&self) -> &'static str {
        include_str!("controls.txt")
    }

    fn tell(&mut self, mut message: Message) {
        message.text = printable(&message.text);
        self.notices.messages.push(message);
    }

    fn choose(&mut self, menu: &Menu) -> Answer<usize> {
        self.answered(|screen| screen.pick(menu))
    }

    fn ask(&mut self, question: &str, suggestion: &str) -> Answer<String> {
        self.answered(|screen| screen.prompt(question, suggestion))
    }

    fn show(&mut self, page: &Page) -> Answer<()> {
        self.answered(|screen| screen.read(page))
    }

    fn new_board(&mut self) {
        self.cursor = Cursor::default();
    }

    fn command(&mut self, view: &View) -> Answer<Action> {
        self.answered(|screen| screen.next_command(view))
    }

    fn finish(&mut self, view: &View, result: Message) -> Answer<()> {
        self.tell(result);
        self.answered(|screen| screen.show_result(view))
    }

    fn entry(&mut self, board: &BoardView, row: Option<usize>) -> Answer<String> {
        self.answered(|screen| screen.next_entry(board, row))
    }

    fn wait(&mut self, task: &str, is_done: &dyn Fn() -> bool) -> Answer<()> {
        self.spin(task, is_done)
    }
}
