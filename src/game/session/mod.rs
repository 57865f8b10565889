//! A game in play: what each command does, and what is said about it.

mod command;
mod help;
mod hints;
mod replies;
mod view;

use self::hints::Hints;
pub use self::{
    command::{Command, Help},
    view::View,
};
use super::{BoardView, Game, Ink, Message, Move, Status, Tone, words};
use crate::{cover::Limits, rules::House};

/// A [`Game`] under a front end, which hands it [`Command`]s and shows its [`View`].
///
/// A command takes effect at once. Where its reply needs a search, that is left
/// [pending](Session::pending), so that the front end can first save the game, and can run the
/// search where the player is able to walk away from it.
#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    warns: bool,
    hints: Hints,
    /// Whether [`Game::mistakes`] can be trusted. With several solutions, that takes a search.
    is_judged: bool,
    /// What is left of the last command until a search has been run.
    waiting: Option<Waiting>,
    board: BoardView,
    messages: Vec<Message>,
    offer: Option<Offer>,
}

/// The part of a command that needs the digits to be judged.
#[derive(Clone, Debug)]
enum Waiting {
    /// Only the marks on the board.
    Marks,
    /// The reply to some moves, before which these houses were complete.
    Reply(Vec<Move>, Vec<House>),
    Help(Help),
    /// The part of a hint that was last told, once more.
    Reminder,
}

/// A question, and what a yes to it does.
#[derive(Clone, Debug)]
struct Offer {
    question: &'static str,
    accepted: Command,
}

impl Session {
    /// Starts the clock of `game`. `warns` says whether a wrong digit is marked at once.
    pub fn new(mut game: Game, warns: bool) -> Self {
        game.resume();
        let mut session = Self {
            board: BoardView::of_game(&game),
            game,
            warns,
            hints: Hints::default(),
            is_judged: false,
            waiting: None,
            messages: Vec::new(),
            offer: None,
        };
        session.board_changed(Waiting::Marks);
        session.answer();
        session
    }

    /// Goes on with `game` just as it was saved: still paused, or with its hint on show.
    pub fn reopen(game: Game, warns: bool) -> Self {
        let is_paused = game.paused;
        let mut session = Self::new(game, warns);
        if is_paused {
            session.carry_out(Command::Pause);
        } else {
            session.remind();
        }
        session
    }

    /// Stops the clock while the game is out of sight, or runs it again. The view stays as it is.
    pub fn set_visible(&mut self, is_visible: bool) {
        if self.game.status() == Status::Playing && !self.game.paused {
            if is_visible { self.game.resume() } else { self.game.pause() }
        }
    }

    /// The game, to be saved after each command and each search.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Ends the session, and stops the clock.
    pub fn into_game(mut self) -> Game {
        self.game.pause();
        self.game
    }

    /// Carries out `command`. The reply to the one before, and any search for it, are dropped.
    pub fn obey(&mut self, command: Command) {
        let showed_solution = self.game.status() == Status::GivenUp;
        self.messages.clear();
        self.carry_out(command);
        if showed_solution && self.game.status() != Status::GivenUp {
            self.messages.insert(0, Tone::Neutral.says("Back on your own board"));
        }
    }

    /// What a search must do before the last command has its reply, in words for the player.
    pub fn pending(&self) -> Option<&'static str> {
        match self.waiting.as_ref()? {
            _ if !self.is_judged => Some("Checking your numbers"),
            Waiting::Help(Help::Hint) | Waiting::Reminder if !self.hints.are_for(&self.game) => {
                Some("Looking for a hint")
            }
            _ => None,
        }
    }

    /// Runs the [pending](Session::pending) search, if any. Should `limits` end it, the moves
    /// stand and the reply says that there is no answer.
    pub fn search(&mut self, limits: &Limits) {
        let Some(waiting) = &self.waiting else { return };
        self.is_judged = self.is_judged || (self.game.kit.refit)(&mut self.game, limits);
        if self.is_judged && matches!(waiting, Waiting::Help(Help::Hint) | Waiting::Reminder) {
            self.hints = Hints::find(&self.game, limits);
        }
        if self.pending().is_some() {
            self.waiting = None;
            self.say(Tone::Neutral, "The search was stopped before it had an answer");
        }
        self.answer();
    }

    fn carry_out(&mut self, command: Command) {
        let (offer, was_paused) = (self.offer.take(), self.game.paused);
        let shows_solution = self.game.status() == Status::GivenUp;
        self.waiting = None;
        if !shows_solution {
            self.game.resume();
        }
        self.repaint();
        match command {
            Command::Play(action) => self.make(vec![action]),
            Command::PlayAll(moves) => self.make(moves),
            Command::Edit(edit, cells) => match self.game.moves_of(edit, &cells) {
                Ok(moves) => self.make(moves),
                Err(refusal) => self.refuse(&refusal, &[]),
            },
            // While the solution shows, undo takes back the reveal and not a move.
            Command::Undo if shows_solution => self.carry_out(Command::Resume),
            Command::Undo => self.retrace(Game::undo, ["undo", "Undone"]),
            Command::Redo => self.retrace(Game::redo, ["redo", "Redone"]),
            Command::Help(help) => self.ask_for(help),
            Command::Reply(yes) => match offer {
                Some(offer) if yes => self.carry_out(offer.accepted),
                Some(_) => {}
                None => self.say(Tone::Neutral, "There is no question to answer"),
            },
            Command::Warn(on) => {
                (self.warns, self.waiting) = (on, Some(Waiting::Marks));
                let state = if on { "on: a wrong number is marked at once" } else { "off" };
                self.say(Tone::Neutral, format!("Warnings are {state}"));
            }
            Command::Pause => {
                self.game.pause();
                self.game.paused = self.game.status() == Status::Playing;
                let time = words::clock(self.game.clock().elapsed());
                self.say(Tone::Neutral, format!("The clock is paused at {time}"));
            }
            Command::Resume if was_paused && self.game.told().is_some() => self.remind(),
            Command::Resume => {
                self.game.resume();
                self.repaint();
                self.say(Tone::Neutral, "The clock is running");
            }
        }
        self.answer();
    }

    /// Finishes the last command, unless that still takes a search.
    fn answer(&mut self) {
        while self.pending().is_none()
            && let Some(waiting) = self.waiting.take()
        {
            self.repaint();
            match waiting {
                Waiting::Marks => {}
                Waiting::Reply(moves, complete_before) => self.reply(&moves, &complete_before),
                Waiting::Help(help) => self.give(help),
                Waiting::Reminder => self.tell_hint(),
            }
        }
    }

    /// Shows the new board, and leaves the `rest` of the command until its digits are judged.
    fn board_changed(&mut self, rest: Waiting) {
        self.is_judged = !self.game.needs_refit();
        self.waiting = Some(rest);
        self.repaint();
    }

    /// Takes the marks of the last command off the board.
    fn repaint(&mut self) {
        match self.game.solution() {
            Some(solution) if self.game.status() == Status::GivenUp => {
                self.board = BoardView::of_board(solution, self.game.puzzle());
                self.offer("Return to your own board?", Command::Resume);
            }
            _ => {
                (self.board, self.offer) = (BoardView::of_game(&self.game), None);
                if self.warns && self.is_judged {
                    self.board.ink(self.game.mistakes(), Ink::Wrong);
                }
            }
        }
    }

    fn offer(&mut self, question: &'static str, accepted: Command) {
        self.offer = Some(Offer { question, accepted });
    }

    fn say(&mut self, tone: Tone, text: impl ToString) {
        self.messages.push(tone.says(text));
    }
}
