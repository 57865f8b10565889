//! Starting a game: of a new puzzle, of the day's, or of one that the player brings.

use std::{collections::BTreeSet, time::Duration};

use super::{
    Game, Message, Tone, candidates::every_house_can_be_filled, kit::Kit, review::solver_within,
    words,
};
use crate::{
    cover::Limits,
    create::{CreateError, Generator, Recipe},
    grid::{Puzzle, Shape},
    logic::Level,
    rules::{Task, Variant},
    solve::Verdict,
    sort,
};

/// How long a player is kept from a puzzle of their own while its solutions are looked for.
const CHECK_TIME: Duration = Duration::from_secs(10);

/// The puzzle to make for a new game: the one that a [`Generator`] makes for the same level, shape,
/// variants, seed and number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    level: Level,
    shape: Shape,
    variants: BTreeSet<Variant>,
    seed: u64,
    number: u64,
}

impl NewGame {
    /// The levels for a menu, each with its title and what it asks of the player.
    pub const LEVELS: &[(Level, &str, &str)] = &[
        (Level::Easy, "Easy", "Looking at the boxes is enough"),
        (Level::Medium, "Medium", "Rows and columns matter too"),
        (Level::Hard, "Hard", "Pairs, triples and wings: take notes"),
        (Level::Expert, "Expert", "Chains of reasoning"),
        (Level::Extreme, "Extreme", "Few people finish these"),
    ];

    /// The usual sizes for a menu, each with a few words.
    pub const SIZES: &[(usize, &str)] = &[
        (4, "For the youngest"),
        (6, "A quick one"),
        (8, "Nearly the classic"),
        (9, "The classic"),
        (12, "Numbers up to 12"),
        (16, "For a long evening"),
        (25, "For a long weekend"),
    ];

    /// The variants for a menu, each with its title and its rule in short.
    pub const VARIANTS: &[(Variant, &str, &str)] = &[
        (Variant::Killer, "Killer", "The numbers in a cage add up to its total"),
        (Variant::Jigsaw, "Jigsaw", "Irregular regions in place of the boxes"),
        (Variant::Calcudoku, "Calcudoku", "No boxes; a cage makes its number by + − × ÷"),
        (Variant::Futoshiki, "Futoshiki", "No boxes; a sign points at the smaller number"),
        (Variant::Diagonal, "Diagonal", "Each long diagonal holds every number"),
        (Variant::Windoku, "Windoku", "Each shaded window holds every number"),
        (Variant::Thermo, "Thermo", "Numbers rise along a thermometer"),
        (Variant::Arrow, "Arrow", "An arrow adds up to its circle"),
        (Variant::Kropki, "Kropki", "Dots join consecutive numbers, or doubles"),
        (Variant::Xv, "XV", "An X joins a sum of 10, and a V one of 5"),
        (Variant::GreaterThan, "Greater than", "A sign points at the smaller number"),
        (Variant::OddEven, "Odd-even", "Circles are odd, and squares even"),
        (Variant::Whisper, "Whisper", "Neighbours on a line are far apart"),
        (Variant::Renban, "Renban", "A line holds a run, in any order"),
        (Variant::RegionSum, "Region sum", "A line has the same sum in each box"),
        (Variant::Sandwich, "Sandwich", "Sums between the least and the largest"),
        (Variant::LittleKiller, "Little killer", "Sums along diagonals"),
        (Variant::AntiKnight, "Anti-knight", "No repeat a knight's move away"),
        (Variant::AntiKing, "Anti-king", "No repeat a king's move away"),
        (Variant::NonConsecutive, "Non-consecutive", "Neighbours never differ by 1"),
        (Variant::Disjoint, "Disjoint", "No repeat in the same place of two boxes"),
        (Variant::Samurai, "Samurai", "Five 9x9 grids that share corner boxes"),
    ];

    /// A puzzle of this level and shape.
    pub fn new(level: Level, shape: Shape) -> Self {
        Self { level, shape, variants: BTreeSet::new(), seed: 0, number: 0 }
    }

    /// The puzzle of a date, given in days since 1 January 1970. It is the same for everyone who
    /// runs this version. As in a newspaper, it grows harder from Monday to Saturday.
    pub fn daily(day: u32) -> Self {
        use Level::{Easy, Expert, Hard, Medium};
        const FROM_THURSDAY: [Level; 7] = [Medium, Hard, Expert, Hard, Easy, Easy, Medium];
        const SEED: u64 = u64::from_be_bytes(*b"everyday");
        Self::new(FROM_THURSDAY[day as usize % 7], Shape::CLASSIC).seed(SEED).number(day.into())
    }

    /// Plays by the rules of these variants, all at once.
    #[must_use]
    pub fn variants(self, variants: impl IntoIterator<Item = Variant>) -> Self {
        Self { variants: sort::set(variants), ..self }
    }

    /// Takes the puzzle from the run that `seed` names, in place of run 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes puzzle `number` of the run, in place of its first.
    #[must_use]
    pub fn number(self, number: u64) -> Self {
        Self { number, ..self }
    }

    /// What [`Game::kind`] will be.
    pub fn kind(&self) -> String {
        words::kind(
            Some(self.level),
            self.shape,
            &Vec::from_iter(self.variants.iter().map(|it| it.name())),
        )
    }

    /// Makes the puzzle, unless there is none such or `limits` end the search.
    pub fn start(&self, player: &str, limits: &Limits) -> Result<Game, CreateError> {
        let recipe = Recipe::new(self.shape).variants(self.variants.iter().copied());
        let generator = Generator::new(recipe.difficulty(self.level), self.seed)?;
        self.start_on(generator, Kit::WHOLE, player, limits)
    }

    /// Does [`NewGame::start`] for a classic 9x9, and refuses any other. A program that has no other
    /// games links far less this way, which matters in WebAssembly.
    pub fn start_classic(&self, player: &str, limits: &Limits) -> Result<Game, CreateError> {
        if self.shape != Shape::CLASSIC || !self.variants.is_empty() {
            return Err(CreateError::Invalid(format!("{} is not the classic 9x9", self.kind())));
        }
        self.start_on(Generator::classic(self.level, self.seed)?, Kit::CLASSIC, player, limits)
    }

    fn start_on(
        &self,
        generator: Generator,
        kit: &'static Kit,
        player: &str,
        limits: &Limits,
    ) -> Result<Game, CreateError> {
        let made = generator.limits(limits.clone()).puzzle(self.number)?;
        Ok(Game::begin(kit, made.puzzle, Some(made.solution), player, Some(self.level)))
    }
}

impl Game {
    /// A game of a puzzle that the player brings, and a warning unless it has exactly one solution.
    ///
    /// The search ends with `limits`, or after ten seconds. If it has found no solution by then,
    /// the puzzle can be played without help. Ask first whether it [supports](Puzzle::supports)
    /// playing: if not, the warning says why, and the game gives no help and cannot be reopened.
    pub fn open(puzzle: Puzzle, player: &str, limits: &Limits) -> (Self, Option<Message>) {
        if let Err(cause) = puzzle.supports(Task::Playing) {
            return (
                Self::begin(Kit::WHOLE, puzzle, None, player, None),
                Some(Tone::Bad.says(cause)),
            );
        }
        let mut limits = limits.clone();
        let own = Limits::none().timeout(CHECK_TIME);
        limits.deadline = limits.deadline.into_iter().chain(own.deadline).min();
        let (solution, verdict) = match every_house_can_be_filled(&puzzle) {
            true => {
                let found = solver_within(&limits).count(&puzzle, Some(2));
                (found.solution.clone(), found.into_verdict(&puzzle))
            }
            false => (None, Verdict::NoSolution),
        };
        let warning = match verdict {
            Verdict::Unique(_) => None,
            Verdict::Several(_) => Some("has several solutions. Any of them wins".to_owned()),
            Verdict::Clash(_) | Verdict::NoSolution => Some(match puzzle.violations().first() {
                Some(broken) => format!("has no solution: {broken}"),
                None => "has no solution, so it cannot be finished".to_owned(),
            }),
            Verdict::GaveUp if solution.is_some() => {
                Some("may have several solutions. Any of them wins".to_owned())
            }
            Verdict::GaveUp => Some("may have no solution: none was found in time".to_owned()),
        };
        let ambiguous = solution.is_some() && warning.is_some();
        let game = Self { ambiguous, ..Self::begin(Kit::WHOLE, puzzle, solution, player, None) };
        (game, warning.map(|warning| Tone::Bad.says(format!("This puzzle {warning}"))))
    }

    /// What to say to a player who comes back to this game.
    pub fn welcome(&self) -> Message {
        let (player, time) = (self.short_name(), words::clock(self.clock().elapsed()));
        let to_go = self.to_go();
        Tone::Neutral.says(format!("Welcome back, {player}: {time} so far, and {to_go} to go"))
    }
}
