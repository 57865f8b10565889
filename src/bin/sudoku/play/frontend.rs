//! What the flow of the game asks of a front end, and the things that they hand each other.

use std::io;

use sudoku_dlx::game::{Game, Move};

use super::{page::Page, picture::Picture};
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
    fn command(&mut self, view: &GameView) -> Answer<Command>;

    /// Shows a finished game with its result.
    fn finish(&mut self, view: &GameView, result: Message) -> Answer<()>;

    /// The next line, or pasted lines, of a puzzle that is being typed in.
    fn entry(&mut self, view: &EntryView) -> Answer<String>;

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

/// A sentence or two for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Good,
    Bad,
}

impl Tone {
    /// A message in this tone that opens with a capital and ends with a stop, as errors do not.
    pub fn says(self, text: impl ToString) -> Message {
        let mut text = text.to_string();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !text.ends_with(['.', '!', '?']) {
            text.push('.');
        }
        Message { tone: self, text }
    }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    Undo,
    Redo,
    Help(Help),
    /// Answer the [question](GameView::question).
    Reply(bool),
    /// Turn the warning on a wrong digit on or off.
    Warn(bool),
    Pause,
    Resume,
    Instructions,
    History,
    BestTimes,
}

/// The commands that need the puzzle to have a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Hint,
    Check,
    /// Go back to before the first mistake.
    Rewind,
    Reveal,
    /// Reveal the solution once the player has confirmed it: a key is soon hit by accident.
    OfferReveal,
}

/// A game as it is to be shown.
pub struct GameView<'a> {
    pub game: &'a Game,
    pub picture: &'a Picture,
    /// A question to be answered with yes or no. Any other command drops it.
    pub question: Option<&'static str>,
    pub warns: bool,
    pub paused: bool,
}

/// A puzzle that is being typed in, as it is to be shown.
pub struct EntryView {
    pub picture: Picture,
    /// The row that the next line fills; `None` once all are in.
    pub row: Option<usize>,
}
