//! Starting a game: a new puzzle, one that the player brings, or a saved one.

use sudoku_dlx::{
    Generator, Puzzle, Recipe, Shape, Solver, Verdict,
    cover::Limits,
    game::{Game, Status},
    logic::Level,
};

use super::{Visit, job};
use crate::play::{
    frontend::{Answer, Item, Leave, Menu, Tone, unless_back},
    words,
};

/// What the command line has settled.
pub struct Wishes {
    pub name: Option<String>,
    pub level: Option<Level>,
    pub shape: Option<Shape>,
    pub seed: u64,
}

/// The name in a game that starts without a question.
const NAMELESS: &str = "Player";

const SIZES: [(usize, &str); 7] = [
    (4, "For the youngest"),
    (6, "A quick one"),
    (8, "Nearly the classic"),
    (9, "The classic"),
    (12, "Numbers up to 12"),
    (16, "For a long evening"),
    (25, "For a long weekend"),
];

impl Visit<'_> {
    /// Asks for a name, a level and a size. Going back from one returns to the one before.
    pub(super) fn play_new(&mut self) -> Answer<()> {
        loop {
            if self.wishes.name.is_none() {
                self.ask_name()?;
            }
            match self.ask_level_and_play() {
                Err(Leave::Back) if self.wishes.name.is_none() => {}
                outcome => return outcome,
            }
        }
    }

    fn ask_name(&mut self) -> Answer<()> {
        let remembered = self.shelf.settings.player.clone().unwrap_or_default();
        loop {
            let name = self.ui.ask("What is your name?", &remembered)?.trim().to_owned();
            if !name.is_empty() {
                self.shelf.remember(self.ui, |settings| settings.player = Some(name.clone()));
                return Ok(());
            }
            self.ui.tell(Tone::Bad.says(words::BLANK_NAME));
        }
    }

    fn ask_level_and_play(&mut self) -> Answer<()> {
        let items = Level::ALL.iter().map(|&level| describe(level));
        let mut menu = Menu::numbered(Some("How hard?"), items);
        loop {
            menu.preselected = self.ui.choose(&menu)?;
            let level = Level::ALL[menu.preselected];
            let made = self.choose_shape().and_then(|shape| self.create(level, shape));
            if let Some(game) = unless_back(made)? {
                return self.play(game, self.shelf.store.new_slot());
            }
        }
    }

    pub(super) fn choose_shape(&mut self) -> Answer<Shape> {
        let item = |(size, detail): (usize, &str)| Item {
            number: size,
            label: format!("{size}x{size}"),
            detail: detail.to_owned(),
        };
        let other = Item { number: 0, label: "Other".into(), detail: "Up to 49x49".into() };
        let usual = self.wishes.shape.unwrap_or_default();
        let menu = Menu {
            title: Some("What size?"),
            items: SIZES.into_iter().map(item).chain([other]).collect(),
            preselected: SIZES.iter().position(|it| it.0 == usual.size()).unwrap_or(SIZES.len()),
        };
        loop {
            let size = match SIZES.get(self.ui.choose(&menu)?) {
                Some((size, _)) => Some(size.to_string()),
                None => unless_back(self.ui.ask("How many rows?", &usual.size().to_string()))?,
            };
            match size.as_deref().map(words::shape) {
                // The boxes may be other than usual, by `--box`.
                Some(Ok(shape)) if shape.size() == usual.size() => return Ok(usual),
                Some(Ok(shape)) => return Ok(shape),
                Some(Err(why)) => self.ui.tell(Tone::Bad.says(why)),
                None => {}
            }
        }
    }

    /// Starts a game at once if the command line has said what kind.
    pub(super) fn play_wished(&mut self) -> Answer<()> {
        let Wishes { level, shape, .. } = self.wishes;
        if level.is_none() && shape.is_none() {
            return Ok(());
        }
        let game = self.create(level.unwrap_or(Level::Easy), shape.unwrap_or_default())?;
        self.play(game, self.shelf.store.new_slot())
    }

    /// Goes back, saying why, if there is no such puzzle.
    fn create(&mut self, level: Level, shape: Shape) -> Answer<Game> {
        let (seed, number) = (self.wishes.seed, self.created);
        self.created += 1;
        let task = format!("Making your {} puzzle", words::kind(Some(level), shape));
        let made = job::run(self.ui, &task, move |stop| {
            let generator = Generator::new(Recipe::new(shape).difficulty(level), seed)?;
            generator.limits(Limits::none().stop_on(stop)).puzzle(number)
        })?;
        let made = made.map_err(|why| self.give_up(why))?;
        self.new_game(made.puzzle.into(), Verdict::Unique(made.solution), Some(level))
    }

    fn new_game(&mut self, puzzle: Puzzle, verdict: Verdict, level: Option<Level>) -> Answer<Game> {
        let player = self.shelf.settings.player.as_deref().unwrap_or(NAMELESS);
        let game = Game::new(puzzle, verdict, player, level);
        game.map_err(|why| self.give_up(why))
    }

    fn give_up(&mut self, why: impl ToString) -> Leave {
        self.ui.tell(Tone::Bad.says(why));
        Leave::Back
    }

    /// Plays a puzzle from a file or from the keyboard, after saying what is odd about it.
    pub(super) fn play_brought(&mut self, puzzle: Puzzle) -> Answer<()> {
        let copy = puzzle.clone();
        let check = move |stop| Solver::new().stop_on(stop).solve(&copy);
        let verdict = job::run(self.ui, "Checking the puzzle", check)?;
        let oddity = match &verdict {
            Verdict::Clash(clash) => Some(format!("no solution: it has {clash}")),
            Verdict::NoSolution => Some("no solution, so it cannot be finished".to_owned()),
            Verdict::Several(_) => Some("several solutions. Any of them wins".to_owned()),
            _ => None,
        };
        if let Some(oddity) = oddity {
            self.ui.tell(Tone::Bad.says(format!("This puzzle has {oddity}")));
        }
        let is_begun = |game: &Game| {
            *game.puzzle() == puzzle && game.status() == Status::Playing && !game.moves().is_empty()
        };
        if self.shelf.games(self.ui).iter().any(|saved| is_begun(&saved.game)) {
            let reminder = "Your earlier game of this puzzle is under Continue, in the menu";
            self.ui.tell(Tone::Neutral.says(reminder));
        }
        let game = self.new_game(puzzle, verdict, None)?;
        self.play(game, self.shelf.store.new_slot())
    }

    pub(super) fn continue_saved(&mut self) -> Answer<()> {
        let mut games = self.shelf.games(self.ui);
        games.retain(|saved| saved.game.status() == Status::Playing);
        let item = |game: &Game| {
            let (time, age) =
                (words::clock(game.clock().elapsed()), words::age(game.last_played()));
            let label =
                format!("{}, {}", words::name(game), words::kind(game.level(), game.shape()));
            (label, format!("{time}, {}, {age}", words::to_go(game)))
        };
        let items = games.iter().map(|saved| item(&saved.game));
        let choice = match games.len() {
            0 => return Err(self.give_up("There is no game to continue. Choose Play to start one")),
            1 => 0,
            _ => self.ui.choose(&Menu::numbered(Some("Which game?"), items))?,
        };
        let (game, slot) = self.shelf.store.resume(games.swap_remove(choice));
        let (player, time) = (words::name(&game), words::clock(game.clock().elapsed()));
        let welcome = format!("Welcome back, {player}: {time} so far, and {}", words::to_go(&game));
        self.ui.tell(Tone::Neutral.says(welcome));
        self.play(game, slot)
    }
}

fn describe(level: Level) -> (&'static str, &'static str) {
    match level {
        Level::Easy => ("Easy", "Looking at the boxes is enough"),
        Level::Medium => ("Medium", "Rows and columns matter too"),
        Level::Hard => ("Hard", "Pairs, triples and wings: take notes"),
        Level::Expert => ("Expert", "Chains of reasoning"),
        Level::Extreme => ("Extreme", "Few people finish these"),
    }
}
