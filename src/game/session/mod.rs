//! A game in play: what each command does, and what is said about it.

mod command;
mod help;
mod hints;
mod view;

use self::hints::Hints;
pub use self::{
    command::{Command, Help},
    view::View,
};
use super::{
    BoardView, Game, GameError, Highlight, Ink, Message, Move, Status, Tone,
    words::{self, listed},
};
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
    /// The reply to a move, before which these houses were complete.
    Reply(Move, Vec<House>),
    Help(Help),
}

/// A question, and what a yes to it does.
#[derive(Clone, Debug)]
struct Offer {
    question: &'static str,
    accepted: Vec<Command>,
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
            Waiting::Help(Help::Hint) if !self.hints.are_for(&self.game) => {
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
        if self.is_judged && matches!(waiting, Waiting::Help(Help::Hint)) {
            self.hints = Hints::find(&self.game, limits);
        }
        if self.pending().is_some() {
            self.waiting = None;
            self.say(Tone::Neutral, "The search was stopped before it had an answer");
        }
        self.answer();
    }

    fn carry_out(&mut self, command: Command) {
        let offer = self.offer.take();
        let shows_solution = self.game.status() == Status::GivenUp;
        self.waiting = None;
        if !shows_solution {
            self.game.resume();
        }
        self.repaint();
        match command {
            Command::Play(action) => self.make(action, Game::play),
            Command::Put(cell, digit) => self.make(Move::Write(cell, digit), Game::play_over),
            // What there is to take back is the reveal.
            Command::Undo if shows_solution => self.carry_out(Command::Resume),
            Command::Undo => self.retrace(Game::undo, ["undo", "Undone"]),
            Command::Redo => self.retrace(Game::redo, ["redo", "Redone"]),
            Command::Help(help) => self.ask_for(help),
            Command::Reply(yes) => match offer {
                Some(offer) if yes => offer.accepted.into_iter().for_each(|it| self.carry_out(it)),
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
                let time = words::clock(self.game.clock().elapsed());
                self.say(Tone::Neutral, format!("The clock is paused at {time}"));
            }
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
                Waiting::Reply(action, complete_before) => self.reply(action, &complete_before),
                Waiting::Help(help) => self.give(help),
            }
        }
    }

    fn make(&mut self, action: Move, play: fn(&mut Game, Move) -> Result<(), GameError>) {
        let complete_before = self.game.complete_houses();
        match play(&mut self.game, action) {
            Ok(()) => self.board_changed(Waiting::Reply(action, complete_before)),
            Err(refusal) => {
                if let GameError::Breaks(violation) = &refusal {
                    self.board.highlight(violation.cells.clone(), Highlight::Obstacle);
                }
                self.say(Tone::Bad, format!("Not allowed: {refusal}"));
            }
        }
    }

    fn reply(&mut self, action: Move, complete_before: &[House]) {
        let mut completed = self.game.complete_houses();
        completed.retain(|house| !complete_before.contains(house));
        let done = describe(action);
        let (tone, text) = match action {
            _ if self.game.status() == Status::Solved => return,
            Move::Write(cell, digit) if self.warns && self.game.mistakes().contains(&cell) => {
                (Tone::Bad, format!("Careful: {digit} in {cell} is wrong"))
            }
            Move::Write(..) if !completed.is_empty() => {
                (Tone::Good, format!("{done}. That completes {}!", listed(completed)))
            }
            Move::Note(cell, _) if !self.game.notes(cell).is_empty() => {
                (Tone::Neutral, format!("Notes in {cell}: {}", listed(self.game.notes(cell))))
            }
            Move::Restart => (Tone::Neutral, format!("{done}. Undo brings your moves back")),
            _ => (Tone::Neutral, done),
        };
        self.say(tone, text);
    }

    fn retrace(&mut self, step: fn(&mut Game) -> Option<Move>, [verb, done]: [&str; 2]) {
        match step(&mut self.game) {
            Some(action) => self.say(Tone::Neutral, format!("{done}: {}", describe(action))),
            None => self.say(Tone::Neutral, format!("There is nothing to {verb}")),
        }
        self.board_changed(Waiting::Marks);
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
                self.offer("Return to your own board?", [Command::Resume]);
            }
            _ => {
                (self.board, self.offer) = (BoardView::of_game(&self.game), None);
                if self.warns && self.is_judged {
                    self.board.ink(self.game.mistakes(), Ink::Wrong);
                }
            }
        }
    }

    fn offer(&mut self, question: &'static str, accepted: impl IntoIterator<Item = Command>) {
        self.offer = Some(Offer { question, accepted: accepted.into_iter().collect() });
    }

    fn say(&mut self, tone: Tone, text: impl ToString) {
        self.messages.push(tone.says(text));
    }
}

fn describe(action: Move) -> String {
    match action {
        Move::Write(cell, digit) => format!("wrote {digit} in {cell}"),
        Move::Remove(cell) => format!("cleared {cell}"),
        Move::Note(cell, _) => format!("changed the notes in {cell}"),
        Move::FillNotes => "filled in the notes".to_owned(),
        Move::ClearNotes => "cleared the notes".to_owned(),
        Move::Restart => "restarted from the givens".to_owned(),
    }
}
