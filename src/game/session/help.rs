//! The commands that need the solution: hint, check, rewind and reveal.

use super::{Command, Help, Session, Waiting};
use crate::game::{
    Ink, Move, Status, Tone,
    words::{counted, listed},
};

impl Session {
    pub(super) fn ask_for(&mut self, help: Help) {
        if self.game.status() == Status::Solved {
            self.say(Tone::Neutral, "The puzzle is solved");
        } else if self.game.solution().is_none() {
            self.say(Tone::Bad, "This puzzle has no known solution, so there is no help to give");
        } else {
            self.game.resume();
            self.repaint();
            self.waiting = Some(Waiting::Help(help));
        }
    }

    /// Gives `help`, once every search that it needs has been run.
    pub(super) fn give(&mut self, help: Help) {
        debug_assert!(self.is_judged);
        match help {
            Help::Hint => {
                self.hints.advance(&mut self.game);
                self.tell_hint();
            }
            Help::Check => self.check(),
            Help::Rewind => self.rewind(),
            Help::OfferReveal => {
                self.offer("Give up, and see the solution?", Command::Help(Help::Reveal));
            }
            Help::Reveal => {
                self.game.reveal();
                self.repaint();
                self.say(Tone::Neutral, "Here is the solution. This game will not set a best time");
            }
        }
    }

    /// Shows again a hint that the player has not got past.
    pub(super) fn remind(&mut self) {
        if self.game.told().is_some() {
            self.waiting = Some(Waiting::Reminder);
        }
    }

    pub(super) fn tell_hint(&mut self) {
        let Some((text, moves)) = self.hints.tell(&self.game, &mut self.board) else { return };
        self.say(Tone::Neutral, text);
        let question = match moves.first() {
            None => return,
            Some(Move::Write(..)) => "Write it in?",
            Some(Move::Remove(_)) => "Remove it?",
            Some(_) => "Put that in the notes?",
        };
        self.offer(question, Command::PlayAll(moves));
    }

    fn check(&mut self) {
        let mistakes = self.game.mistakes();
        self.board.ink(mistakes.iter().copied(), Ink::Wrong);
        let right = self.board.cells_in(Ink::Written);
        self.board.ink(right.iter().copied(), Ink::Right);
        let (right, wrong, to_go) = (right.len(), mistakes.len(), self.game.to_go());
        if mistakes.is_empty() {
            self.say(Tone::Good, format!("All good so far: {right} right, {to_go} to go"));
        } else {
            self.say(Tone::Bad, format!("{right} right, and {wrong} wrong: {}", listed(mistakes)));
            self.offer("Go back to before the first mistake?", Command::Help(Help::Rewind));
        }
    }

    fn rewind(&mut self) {
        let text = match self.game.rewind() {
            0 => "Every number on the board is right".to_owned(),
            moves => format!("Went back {}. All good again", counted(moves, "move")),
        };
        self.say(Tone::Good, text);
        self.board_changed(Waiting::Marks);
    }
}
