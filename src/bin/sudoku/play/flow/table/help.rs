//! The commands that draw on the solution: hint, check, rewind and reveal.

use sudoku_dlx::game::Move;

use super::Table;
use crate::play::{
    frontend::{Answer, Command, Help, Tone},
    picture::{Ink, Picture},
    words::{self, counted, listed},
};

impl Table<'_, '_> {
    pub(super) fn help(&mut self, help: Help) -> Answer<()> {
        if self.game.solution().is_none() {
            self.say(Tone::Bad, "This puzzle has no solution, so there is no help to give");
            return Ok(());
        }
        self.game.resume();
        if !self.is_judged {
            self.judge()?;
        }
        match help {
            Help::Hint => self.hint()?,
            Help::Check => self.check(),
            Help::Rewind => self.rewind()?,
            Help::OfferReveal => self.propose("Give up, and see the solution?", Help::Reveal),
            Help::Reveal => {
                self.game.reveal();
                self.say(Tone::Neutral, "Here is the solution. This game will not set a best time");
            }
        }
        Ok(())
    }

    fn propose(&mut self, question: &'static str, help: Help) {
        self.offer = Some((question, vec![Command::Help(help)]));
    }

    fn hint(&mut self) -> Answer<()> {
        let advice = self.coach.advise(self.visit.ui, &mut self.game, &mut self.picture)?;
        let Some(advice) = advice else { return Ok(()) };
        self.say(Tone::Neutral, advice.text);
        self.offer = advice.moves.first().map(|first| {
            let question = match first {
                Move::Write(..) => "Write it in?",
                Move::Remove(_) => "Remove it?",
                _ => "Put that in the notes?",
            };
            (question, advice.moves.iter().copied().map(Command::Play).collect())
        });
        Ok(())
    }

    fn check(&mut self) {
        let mistakes = self.game.mistakes();
        self.picture.ink(mistakes.iter().copied(), Ink::Wrong);
        let right = self.picture.cells_in(Ink::Written);
        self.picture.ink(right.iter().copied(), Ink::Right);
        let (right, wrong, to_go) = (right.len(), mistakes.len(), words::to_go(&self.game));
        if mistakes.is_empty() {
            self.say(Tone::Good, format!("All good so far: {right} right, {to_go}"));
        } else {
            self.say(Tone::Bad, format!("{right} right, and {wrong} wrong: {}", listed(mistakes)));
            self.propose("Go back to before the first mistake?", Help::Rewind);
        }
    }

    fn rewind(&mut self) -> Answer<()> {
        let text = match self.game.rewind() {
            0 => "Every number on the board is right".to_owned(),
            moves => format!("Went back {}. All good again", counted(moves, "move")),
        };
        self.say(Tone::Good, text);
        self.judge()
    }

    pub(super) fn show_solution(&mut self) {
        if let Some(solution) = self.game.solution() {
            self.picture = Picture::of_board(solution, self.game.puzzle().givens());
            self.offer = Some(("Return to your own board?", vec![Command::Resume]));
        }
    }
}
