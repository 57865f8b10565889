//! One game from first move to result: what each command does, and what is said about it.

mod coach;
mod help;
mod result;

use sudoku_dlx::{
    Solver,
    game::{Game, Move, Slot, Status},
};

use self::coach::Coach;
use super::{Visit, job};
use crate::play::{
    frontend::{Answer, Command, GameView, Leave, Tone, unless_back},
    picture::{Ink, Light, Picture},
    words::{self, listed},
};

/// A game in play.
struct Table<'v, 'a> {
    visit: &'v mut Visit<'a>,
    game: Game,
    slot: Slot,
    coach: Coach,
    /// Whether [`Game::mistakes`] can be trusted. With several solutions, that takes a search
    /// after each move, which the player may cut short.
    is_judged: bool,
    /// The board with the marks that the last command made on it.
    picture: Picture,
    /// A question, and what a yes to it does.
    offer: Option<(&'static str, Vec<Command>)>,
}

impl Visit<'_> {
    /// Plays `game` until it is won or left, saving it in `slot` after every command.
    pub(super) fn play(&mut self, mut game: Game, slot: Slot) -> Answer<()> {
        self.ui.new_board();
        game.resume();
        let mut table = Table {
            visit: self,
            picture: Picture::of_game(&game),
            game,
            slot,
            coach: Coach::default(),
            is_judged: false,
            offer: None,
        };
        let played = table.play_to_the_end();
        table.game.pause();
        table.save();
        match played {
            Ok(()) => table.congratulate(),
            Err(Leave::Back) => Err(Leave::Menu),
            left => left,
        }
    }
}

impl<'a> Table<'_, 'a> {
    fn play_to_the_end(&mut self) -> Answer<()> {
        // Walking away from slow work comes back to the board.
        unless_back(self.judge())?;
        while self.game.status() != Status::Solved {
            self.save();
            let status = self.game.status();
            if status == Status::GivenUp {
                self.show_solution();
            }
            let command = self.visit.ui.command(&GameView {
                game: &self.game,
                picture: &self.picture,
                question: self.offer.as_ref().map(|offer| offer.0),
                warns: self.warns(),
                paused: status == Status::Playing && !self.game.clock().is_running(),
            })?;
            unless_back(self.obey(command))?;
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Answer<()> {
        let (offer, has_given_up) = (self.offer.take(), self.game.status() == Status::GivenUp);
        self.repaint();
        if !has_given_up {
            self.game.resume();
        }
        match command {
            Command::Reply(false) if has_given_up => return Err(Leave::Menu),
            Command::Undo if has_given_up => self.obey(Command::Resume)?,
            Command::Reply(yes) => match offer {
                Some((_, accepted)) if yes => {
                    accepted.into_iter().try_for_each(|it| self.obey(it))?
                }
                Some(_) => {}
                None => self.say(Tone::Neutral, "There is no question to answer"),
            },
            Command::Play(action) => self.make(action)?,
            Command::Undo => self.retrace(Game::undo, ["undo", "Undone"])?,
            Command::Redo => self.retrace(Game::redo, ["redo", "Redone"])?,
            Command::Help(help) => self.help(help)?,
            Command::Warn(on) => self.set_warning(on),
            Command::Pause => {
                self.game.pause();
                let time = words::clock(self.game.clock().elapsed());
                self.say(Tone::Neutral, format!("The clock is paused at {time}"));
            }
            Command::Resume => {
                self.game.resume();
                self.say(Tone::Neutral, "The clock is running");
            }
            Command::Instructions => self.read(Visit::show_instructions)?,
            Command::History => self.read(Visit::show_history)?,
            Command::BestTimes => self.read(Visit::show_best_times)?,
        }
        Ok(())
    }

    fn make(&mut self, action: Move) -> Answer<()> {
        let complete_before = self.game.complete_houses();
        if let Err(refusal) = self.game.play(action) {
            self.picture.light(refusal.culprits(), Light::Obstacle);
            self.say(Tone::Bad, format!("Not allowed: {refusal}"));
            return Ok(());
        }
        self.judge()?;
        let mut completed = self.game.complete_houses();
        completed.retain(|house| !complete_before.contains(house));
        let done = describe(action);
        let (tone, text) = match action {
            _ if self.game.status() == Status::Solved => return Ok(()),
            Move::Write(cell, digit) if self.warns() && self.game.mistakes().contains(&cell) => {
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
        Ok(())
    }

    fn retrace(
        &mut self,
        step: fn(&mut Game) -> Option<Move>,
        [verb, done]: [&str; 2],
    ) -> Answer<()> {
        match step(&mut self.game) {
            Some(action) => self.say(Tone::Neutral, format!("{done}: {}", describe(action))),
            None => self.say(Tone::Neutral, format!("There is nothing to {verb}")),
        }
        self.judge()
    }

    /// Brings the judgement of the digits, and the picture, up to date with the board.
    fn judge(&mut self) -> Answer<()> {
        if self.game.is_ambiguous() {
            self.is_judged = false;
            self.repaint();
            self.save();
            let mut game = self.game.clone();
            let refit = move |stop| game.refit(&mut Solver::new().stop_on(stop)).then_some(game);
            let refitted = job::run(self.visit.ui, "Checking your numbers", refit)?;
            self.game = refitted.ok_or(Leave::Back)?;
        }
        self.is_judged = true;
        self.repaint();
        Ok(())
    }

    fn repaint(&mut self) {
        self.picture = Picture::of_game(&self.game);
        if self.warns() && self.is_judged {
            self.picture.ink(self.game.mistakes(), Ink::Wrong);
        }
    }

    fn set_warning(&mut self, on: bool) {
        self.visit.shelf.remember(self.visit.ui, |settings| settings.warn = on);
        self.repaint();
        let state = if on { "on: a wrong number is marked at once" } else { "off" };
        self.say(Tone::Neutral, format!("Warnings are {state}"));
    }

    /// Shows a page, with the clock stopped.
    fn read(&mut self, show: fn(&mut Visit<'a>) -> Answer<()>) -> Answer<()> {
        self.game.pause();
        let shown = show(self.visit);
        if self.game.status() == Status::Playing {
            self.game.resume();
        }
        shown
    }

    fn warns(&self) -> bool {
        self.visit.shelf.settings.warn
    }

    fn say(&mut self, tone: Tone, text: impl ToString) {
        self.visit.ui.tell(tone.says(text));
    }

    fn save(&mut self) {
        self.visit.shelf.save(self.visit.ui, &self.slot, &self.game);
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
