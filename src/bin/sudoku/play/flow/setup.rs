//! Starting a game: a new puzzle, one that the player brings, or a saved one.

use std::time::UNIX_EPOCH;

use sudoku_dlx::{
    Puzzle, Shape,
    cover::Limits,
    game::{Game, NewGame, Status, Summary, Tone},
    logic::Level,
    rules::{Task, Variant},
};

use super::{Visit, background};
use crate::console::printable;
use crate::play::frontend::{Answer, Leave, Menu};

/// What the command line has settled.
pub struct Presets {
    pub name: Option<String>,
    pub daily: bool,
    pub level: Option<Level>,
    pub shape: Option<Shape>,
    /// The menu starts with these, and remembers the last choice.
    pub variants: Vec<Variant>,
    pub seed: u64,
}

const SECONDS_A_DAY: u64 = 86_400;

impl Visit<'_> {
    /// Starts a game at once if the command line has said what kind.
    pub(super) fn play_preset(&mut self) -> Answer<()> {
        let game = match self.presets {
            Presets { daily: true, .. } => {
                let day = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / SECONDS_A_DAY;
                self.make(NewGame::daily(day as u32))?
            }
            Presets { level: None, shape: None, ref variants, .. } if variants.is_empty() => {
                return Ok(());
            }
            Presets { level, shape, .. } => {
                self.create(level.unwrap_or(Level::Easy), shape.unwrap_or_default())?
            }
        };
        self.play_unsaved(game)
    }

    pub(super) fn create(&mut self, level: Level, shape: Shape) -> Answer<Game> {
        self.created += 1;
        let new = NewGame::new(level, shape).variants(self.presets.variants.iter().copied());
        self.make(new.seed(self.presets.seed).number(self.created - 1))
    }

    /// Goes back, saying why, if there is no such puzzle.
    fn make(&mut self, new: NewGame) -> Answer<Game> {
        let (task, player) = (format!("Making your {} puzzle", new.kind()), self.player());
        let made = background::run(self.ui, &task, move |stop| {
            new.start(&player, &Limits::none().stop_on(stop))
        })?;
        made.map_err(|why| self.give_up(why))
    }

    fn player(&self) -> String {
        self.saves.settings.player.as_deref().unwrap_or(Game::NAMELESS).to_owned()
    }

    fn give_up(&mut self, why: impl ToString) -> Leave {
        self.ui.tell(Tone::Bad.says(why));
        Leave::Back
    }

    /// Plays a puzzle from a file or from the keyboard, after saying what is odd about it.
    pub(super) fn play_brought(&mut self, puzzle: Puzzle) -> Answer<()> {
        puzzle.supports(Task::Playing).map_err(|cause| self.give_up(cause))?;
        let player = self.player();
        let open = move |stop| Game::open(puzzle, &player, &Limits::none().stop_on(stop));
        let (game, warning) = background::run(self.ui, "Checking the puzzle", open)?;
        warning.into_iter().for_each(|warning| self.ui.tell(warning));
        self.play_unsaved(game)
    }

    fn play_unsaved(&mut self, game: Game) -> Answer<()> {
        let is_begun = |old: &Game| {
            old.puzzle() == game.puzzle()
                && old.status() == Status::Playing
                && !old.moves().is_empty()
        };
        if self.saved_games().iter().any(is_begun) {
            let reminder = "Your earlier game of this puzzle is under Continue, in the menu";
            self.ui.tell(Tone::Neutral.says(reminder));
        }
        self.play(game, self.saves.store.new_slot())
    }

    pub(super) fn continue_saved(&mut self) -> Answer<()> {
        let mut games = self.saves.games(self.ui);
        games.retain(|saved| saved.game.status() == Status::Playing);
        let item = |game: &Game| {
            let Summary { player, kind, time, progress, age, .. } = Summary::of(game);
            (format!("{}, {kind}", printable(&player)), format!("{time}, {progress}, {age}"))
        };
        let items = games.iter().map(|saved| item(&saved.game));
        let choice = match games.len() {
            0 => return Err(self.give_up("There is no game to continue. Choose Play to start one")),
            1 => 0,
            _ => self.ui.choose(&Menu::numbered(Some("Which game?"), items))?,
        };
        let (game, slot) = self.saves.store.resume(games.swap_remove(choice));
        self.ui.tell(game.welcome());
        if game.has_corners_or_colours() {
            self.ui
                .tell(Tone::Neutral.says("Its corner notes and colours are kept, but not shown"));
        }
        self.play(game, slot)
    }
}
