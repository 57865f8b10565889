//! What the flow of the game asks of a front end, and the things that they hand each other.

use std::{
    io,
    time::{Duration, Instant},
};

use sudoku_dlx::game::{BoardView, Command, Message, Status, View};

use super::page::Page;
use crate::interrupt;

/// A way to show the game and to hear the player. Each method is one kind of screen, and returns
/// when the player has answered it.
pub trait Frontend {
    /// The part of the instructions that lists this front end's keys or commands.
    fn controls(&self) -> &'static str;

    /// Shows `message` no later than with the next screen.
    fn tell(&mut self, message: Message);

    /// The index of the item that the player picks.
    fn choose(&mut self, menu: &Menu) -> Answer<usize>;

    /// A line of text, for which `suggestion` is on offer.
    fn ask(&mut self, question: &str, suggestion: &str) -> Answer<String>;

    /// Lets the player read `page`.
    fn show(&mut self, page: &Page) -> Answer<()>;

    /// Forgets the last board and the place in it, since another one follows.
    fn new_board(&mut self);

    /// The player's next command in a game.
    fn command(&mut self, view: &View) -> Answer<Action>;

    /// Shows a finished game with its result.
    fn finish(&mut self, view: &View, result: Message) -> Answer<()>;

    /// The next line, or pasted lines, of a puzzle that is being typed in. That fills `row`,
    /// unless all are in.
    fn entry(&mut self, board: &BoardView, row: Option<usize>) -> Answer<String>;

    /// Says that `task` is under way until it `is_done`, and lets the player leave meanwhile.
    fn wait(&mut self, task: &str, is_done: &dyn Fn() -> bool) -> Answer<()>;
}

/// What the player answered, unless they left.
pub type Answer<T> = Result<T, Leave>;

/// How a screen was left unanswered. It travels up with `?` to the screen that it leads to.
#[derive(Debug)]
pub enum Leave {
    /// To the screen before.
    Back,
    /// To the main menu.
    Menu,
    /// Out of the program, by request or at the end of input.
    Quit,
    /// Out of the program, by Ctrl-C or a signal.
    Interrupted,
    /// The terminal cannot be read or written.
    Failed(io::Error),
}

impl From<io::Error> for Leave {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// Leaves if the program has been told to end. A front end that waits asks this every tick.
pub fn heed_signals() -> Answer<()> {
    if interrupt::stop().is_raised() { Err(Leave::Interrupted) } else { Ok(()) }
}

/// Stops [`Leave::Back`] here, as `None`.
pub fn unless_back<T>(answer: Answer<T>) -> Answer<Option<T>> {
    match answer {
        Err(Leave::Back) => Ok(None),
        other => other.map(Some),
    }
}

/// The time on the clock of a game that has been on show as `view` since `shown_at`.
pub fn time_on_clock(view: &View, shown_at: Instant) -> Duration {
    let runs = view.status == Status::Playing && !view.paused;
    Duration::from_millis(view.elapsed_ms) + if runs { shown_at.elapsed() } else { Duration::ZERO }
}

/// A list to pick from.
pub struct Menu {
    /// `None` for the main menu, which stands under the banner and has nothing to go back to.
    pub title: Option<&'static str>,
    pub items: Vec<Item>,
    /// The item that Enter alone picks.
    pub preselected: usize,
}

pub struct Item {
    /// The number that picks the item.
    pub number: usize,
    pub label: String,
    pub detail: String,
}

impl Menu {
    /// A menu of labels and details, numbered from 1.
    pub fn numbered<S: Into<String>>(
        title: Option<&'static str>,
        items: impl IntoIterator<Item = (S, S)>,
    ) -> Self {
        let item = |(number, (label, detail)): (_, (S, S))| Item {
            number,
            label: label.into(),
            detail: detail.into(),
        };
        Self { title, items: (1..).zip(items).map(item).collect(), preselected: 0 }
    }
}

/// What a player can ask for during a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Game(Command),
    Instructions,
    History,
    BestTimes,
}
