//! What kind of puzzle to make.

use std::{collections::BTreeSet, fmt::Display, ops::RangeInclusive};

use super::{
    CreateError, Difficulty, Pattern,
    clues::{Kind, Place},
};
use crate::{
    cover::{Engine, Random},
    grid::{Puzzle, Shape, Symmetry},
    logic::{Level, Tactic},
    rules::{self, Variant},
};

/// Up to this size, it costs little to dig until no clue can go.
pub(super) const MAX_SMALL_SIZE: usize = 9;

/// What kind of puzzle to make. The default is a minimal 9x9 with no symmetry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) variants: BTreeSet<Variant>,
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) minimal: bool,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) tactic: Option<Tactic>,
    pub(super) is_balanced: bool,
    pub(super) pattern: Option<Pattern>,
    pub(super) engine: Engine,
    pub(super) draft: Option<Puzzle>,
    /// Whether a draft gets only the clues of the variants.
    pub(super) bars_givens: bool,
}

impl Recipe {
    /// From this size up, puzzles are minimal only on request.
    pub(super) const MIN_LARGE_SIZE: usize = 16;

    /// Puzzles of this shape. Those below 16x16 are minimal; larger ones are dug as far as a fixed
    /// amount of work allows.
    pub fn new(shape: Shape) -> Self {
        Self { shape, ..Self::default() }.variants(shape.has_gaps().then_some(Variant::Samurai))
    }

    /// Puzzles that keep every rule and given of `draft`, and add as few givens as a search finds.
    /// With [variants](Recipe::variants), it adds their clues, and givens only where those fail.
    /// An empty board gets new puzzles.
    ///
    /// ```
    /// use sudoku_dlx::{Generator, Recipe, Solver, Verdict, text::Iss};
    ///
    /// let draft = Iss::parse(".Shape~4x4.Thermo~R1C1~R1C2~R1C3.Cage~7~R4C1~R4C2")?;
    /// let made = Generator::new(Recipe::finishing(draft.clone()), 42)?.puzzle(0)?;
    /// assert_eq!(made.puzzle.rules(), draft.rules());
    /// assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn finishing(draft: Puzzle) -> Self {
        let shape = draft.shape();
        let is_blank = (draft.is_plain() || (shape.has_gaps() && !draft.has_marks()))
            && draft.clue_count() == 0;
        Self { draft: (!is_blank).then_some(draft), ..Self::new(shape) }
    }

    /// [Finishes](Recipe::finishing) the draft with clues of these [kinds](Recipe::kinds_of_clue), in
    /// place of givens.
    #[must_use]
    pub fn adding(self, kinds: impl IntoIterator<Item = Variant>) -> Self {
        let recipe = self.variants(kinds);
        Self { bars_givens: recipe.draft.is_some() && recipe.has_clues(), ..recipe }
    }

    /// The variants whose clues can be [added](Recipe::adding) to a draft.
    pub fn kinds_of_clue() -> impl Iterator<Item = Variant> {
        Variant::ALL.iter().copied().filter(|&it| Kind::all(|own| own == it).next().is_some())
    }

    /// Adds the rules of these variants, at sizes up to 16. Their puzzles are dug as far as
    /// deduction goes, and are minimal only on request.
    ///
    /// ```
    /// use sudoku_dlx::{Generator, Recipe, Solver, Verdict, rules::Variant};
    ///
    /// let made = Generator::new(Recipe::default().variants([Variant::Killer]), 42)?.puzzle(0)?;
    /// assert_eq!(made.puzzle.clue_count(), 0);
    /// assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
    /// # Ok::<(), sudoku_dlx::create::CreateError>(())
    /// ```
    #[must_use]
    pub fn variants(mut self, variants: impl IntoIterator<Item = Variant>) -> Self {
        self.variants.extend(variants);
        if self.has(Variant::Samurai) && self.shape == Shape::CLASSIC && self.draft.is_none() {
            self.shape = Shape::SAMURAI;
        }
        self
    }

    /// Lays the clues out with this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Stops digging at a number of clues in this range.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Digs until no clue can go, however long that takes. With a symmetry, a clue can go only
    /// together with its images.
    #[must_use]
    pub fn minimal(self) -> Self {
        Self { minimal: true, ..self }
    }

    /// Asks for a rating in this range, or at this [`Level`](crate::logic::Level).
    ///
    /// ```
    /// use sudoku_dlx::{Generator, Recipe, logic::{Level, Rating}};
    ///
    /// let made = Generator::new(Recipe::default().difficulty(Level::Hard), 42)?.puzzle(0)?;
    /// assert_eq!(made.rating.map(Rating::level), Some(Level::Hard));
    /// # Ok::<(), sudoku_dlx::create::CreateError>(())
    /// ```
    #[must_use]
    pub fn difficulty(self, difficulty: impl Into<Difficulty>) -> Self {
        Self { difficulty: Some(difficulty.into()), ..self }
    }

    /// Asks for puzzles that need `technique`: at some point it is the easiest way on. Unless a
    /// [difficulty](Recipe::difficulty) says otherwise, they need nothing harder.
    ///
    /// It may be a [`Technique`](crate::logic::Technique), or a form that players name, such as a
    /// skyscraper.
    #[must_use]
    pub fn technique(self, technique: impl Into<Tactic>) -> Self {
        Self { tactic: Some(technique.into()), ..self }
    }

    /// Takes the levels of the [difficulty](Recipe::difficulty) in turn, easiest first, so that a
    /// run has the same number of puzzles at each. With no difficulty, it takes all five.
    #[must_use]
    pub fn balanced(self) -> Self {
        Self { is_balanced: true, ..self }
    }

    /// Puts clues in exactly the cells of `pattern`, which must be of this recipe's size.
    #[must_use]
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// The shape of the puzzles.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether rows, columns and boxes are the puzzles' only rules.
    pub fn is_classic(&self) -> bool {
        self.variants.is_empty() && self.draft.as_ref().is_none_or(Puzzle::is_plain)
    }

    /// Whether the puzzles come with a rating.
    pub fn is_graded(&self) -> bool {
        self.difficulty.is_some() || self.tactic.is_some() || self.is_balanced
    }

    /// Searches on this engine for whether a clue can go. The cages and lines of a variant are drawn
    /// by a search of their own.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Fails if the options contradict each other.
    pub(super) fn check(&self) -> Result<(), CreateError> {
        let shape = self.shape;
        let drawn = self.pattern.as_ref().map_or(shape, Pattern::shape);
        let sides = [shape.rows(), shape.columns(), shape.region_size()];
        let on_boxes = [Variant::Windoku, Variant::Disjoint].into_iter().find(|&it| self.has(it));
        let why = if let Some(why) = self.fault_of_samurai() {
            why
        } else if (drawn.rows(), drawn.columns()) != (shape.rows(), shape.columns()) {
            format!("the pattern is {drawn}, but the board {shape}")
        } else if !self.variants.is_empty() && shape.size() > rules::MAX_SIZE {
            format!("variants end at size {}, and the board is {shape}", rules::MAX_SIZE)
        } else if let Some(draft) = &self.draft {
            return self.check_for(draft);
        } else if !shape.has_lines() || (sides != [shape.size(); 3] && !shape.has_gaps()) {
            format!("a puzzle on a {} can be made only from a draft", shape.title())
        } else if self.has(Variant::Calcudoku) && *shape.numbers().start() == 0 {
            "calcudoku needs digits that start at 1".into()
        } else if let Some(why) = self.fault_of_latin() {
            why
        } else if !shape.has_boxes() && self.is_classic() {
            format!("a {shape} board has no boxes, so it needs a variant such as jigsaw")
        } else if let Some(variant) = on_boxes.filter(|_| !shape.has_boxes()) {
            format!("{variant} needs boxes, and a {shape} board has none")
        } else if self.has(Variant::RegionSum) && !shape.has_boxes() && !self.has(Variant::Jigsaw) {
            format!("region-sum needs boxes or jigsaw, and a {shape} board has no boxes")
        } else {
            return Ok(());
        };
        Err(CreateError::Invalid(why))
    }

    /// What does not go with a calcudoku or a futoshiki. With neither, a 3x3 board is the fault.
    fn fault_of_latin(&self) -> Option<String> {
        use Variant::*;
        let size = self.shape.size();
        let Some(latin) = self.latin_variant() else {
            return (size < Shape::MIN_SIZE).then(|| "only a calcudoku can be 3x3".into());
        };
        let sizes = if self.variants.iter().eq(&[Calcudoku]) { 3..=9 } else { 4..=9 };
        let rivals = [(Calcudoku, Killer), (Futoshiki, GreaterThan)];
        if !sizes.contains(&size) {
            let names = Vec::from_iter(self.variants.iter().map(|it| it.name())).join(" + ");
            Some(format!("{names} has the sizes {} to 9, not {size}", sizes.start()))
        } else if let Some((own, other)) = rivals.iter().find(|it| self.has(it.0) && self.has(it.1))
        {
            Some(format!("{own} and {other} would draw their clues in the same places"))
        } else {
            let other = [Jigsaw, Windoku, Disjoint, RegionSum].into_iter().find(|&it| self.has(it));
            other.map(|other| format!("{latin} has no boxes or regions, so it cannot be {other}"))
        }
    }

    /// What does not go with a samurai, if that is asked for.
    fn fault_of_samurai(&self) -> Option<String> {
        let other = self.variants.iter().find(|&&it| it != Variant::Samurai);
        Some(match other {
            _ if !self.has(Variant::Samurai) => return None,
            _ if self.shape != Shape::SAMURAI => {
                format!("a samurai is five 9x9 grids, and the board is {}", self.shape)
            }
            Some(other) => format!("samurai cannot be combined with {other}"),
            None => self.pattern.as_ref().map(|_| "a samurai takes no pattern".to_owned())?,
        })
    }

    fn check_for(&self, draft: &Puzzle) -> Result<(), CreateError> {
        let options = [
            (self.clues.is_some(), "clues"),
            (self.pattern.is_some(), "pattern"),
            (self.minimal, "minimal"),
        ];
        let is_latin = draft.rules().has_only_lines();
        let why = if let Some((_, option)) = options.iter().find(|it| it.0) {
            format!("{option} does not apply to a draft, which gets as few clues as can be found")
        } else if self.has(Variant::Jigsaw) {
            "jigsaw cannot be added to a draft, as its regions would replace the draft's".into()
        } else if self.has(Variant::Samurai) && !draft.shape().has_gaps() {
            format!("the draft is {}, and no samurai", self.shape)
        } else if let Some(latin) = self.latin_variant().filter(|_| !is_latin) {
            format!("{latin} cannot be added to a draft that has boxes or regions")
        } else if self.has(Variant::RegionSum) && is_latin {
            "region-sum needs boxes or regions, and the draft has none".into()
        } else if !self.symmetry.fits(draft.shape()) {
            format!(
                "{} symmetry needs a square board, and the draft is {}",
                self.symmetry, self.shape
            )
        } else {
            return Ok(());
        };
        Err(CreateError::Invalid(why))
    }

    /// The numbers of clues that are asked for.
    pub(super) fn clue_range(&self) -> RangeInclusive<usize> {
        self.clues.clone().unwrap_or_else(|| self.default_clue_range())
    }

    /// A 9x9, and any smaller graded puzzle, has clues in at most half its cells, rounded up.
    fn default_clue_range(&self) -> RangeInclusive<usize> {
        let cells = self.shape.live_count();
        let is_half_empty = self.pattern.is_none()
            && (self.shape == Shape::CLASSIC || self.is_small() && self.is_graded());
        0..=if is_half_empty { cells.div_ceil(2) } else { cells }
    }

    /// This recipe without the options that only spell out a default.
    pub(super) fn simplified(&self) -> Self {
        let mut simple = self.clone();
        if self.draft.is_some() {
            return simple;
        }
        // Every end past the board means the same, and `usize::MAX` is not the same everywhere.
        let clues = self.clues.as_ref().map(|clues| {
            let (start, end) = (*clues.start(), *clues.end());
            start..=end.min(self.shape.live_count().max(start))
        });
        simple.clues = clues.filter(|clues| *clues != self.default_clue_range());
        let otherwise = Self { minimal: false, ..simple.clone() };
        if otherwise.is_minimal() { otherwise } else { simple }
    }

    /// Whether digging must go on until no clue can go.
    pub(super) fn is_minimal(&self) -> bool {
        let is_new = self.pattern.is_none() && self.draft.is_none();
        let is_plain = is_new && self.clues.is_none() && !self.is_graded();
        self.minimal || (is_plain && self.is_classic() && self.shape.size() < Self::MIN_LARGE_SIZE)
    }

    /// Whether the 9x9 lanes can do the searches.
    pub(super) fn suits_lanes(&self) -> bool {
        self.shape == Shape::CLASSIC
            && self.is_classic()
            && matches!(self.engine, Engine::Auto | Engine::Lanes)
    }

    /// Whether the puzzles are of this `size`, and can be dealt from a list of all classic grids.
    pub(super) fn is_listed(&self, size: usize) -> bool {
        self.shape.size() == size && self.is_classic() && self.pattern.is_none()
    }

    /// Whether it costs little to dig until no clue can go.
    pub(super) fn is_small(&self) -> bool {
        self.shape.size() <= MAX_SMALL_SIZE
    }

    pub(super) fn has(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    /// The variant that leaves it only rows and columns, if it has one.
    pub(super) fn latin_variant(&self) -> Option<Variant> {
        [Variant::Calcudoku, Variant::Futoshiki].into_iter().find(|&it| self.has(it))
    }

    /// The kinds of clue that the variants have, beside givens.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        Kind::all(|variant| self.has(variant))
    }

    pub(super) fn has_clues(&self) -> bool {
        self.kinds().next().is_some()
    }

    pub(super) fn has_lines(&self) -> bool {
        self.kinds().any(Kind::is_line)
    }

    pub(super) fn has_cages(&self) -> bool {
        self.kinds().any(|kind| kind.place == Place::Cage)
    }

    /// Whether the puzzles may be so few that chance repeats one, and no list of them prevents it.
    /// Each rule for the whole board leaves about as few grids as a board one size smaller has.
    pub(super) fn may_repeat(&self) -> bool {
        let fixed = self.variants.iter().filter(|variant| variant.rules().is_some()).count();
        let strict = usize::from(self.has(Variant::NonConsecutive))
            + usize::from(self.kinds().any(|it| it.all_shown.is_some()));
        (self.pattern.is_some() || !self.is_classic()) && self.shape.size() <= 6 + fixed + strict
    }

    /// The recipes that take turns in a run: one for each level if it is balanced, else itself.
    pub(super) fn turns(&self) -> Vec<Self> {
        let asked = self.difficulty.unwrap_or(Difficulty::ANY);
        let lowest = self.tactic.map_or(asked.lowest, |it| *it.technique().ratings().start());
        let parts = Level::ALL.iter().filter_map(|&level| asked.within(level));
        let parts = parts.filter(|part| self.is_balanced && part.highest >= lowest);
        let turns = Vec::from_iter(parts.map(|part| self.clone().difficulty(part)));
        if turns.is_empty() { vec![self.clone()] } else { turns }
    }

    /// The seed of the run that this recipe and `seed` name together. Every option that says what
    /// the puzzles are like has a part in it. The engine has none. Nor has a draft, since different
    /// drafts give different puzzles from the same random numbers.
    pub(super) fn run_seed(&self, seed: u64) -> u64 {
        let Self {
            shape,
            variants,
            symmetry,
            clues,
            minimal,
            difficulty,
            tactic,
            is_balanced,
            pattern,
            engine: _,
            draft: _,
            bars_givens: _,
        } = self;
        let name = |name: &str| Random::derive_seed(0, name.bytes().map(u64::from));
        let ends = |it: &Difficulty| [it.lowest, it.highest].map(|it| u64::from(it.tenths()));
        let fields: [Vec<u64>; _] = [
            [shape.size(), shape.box_rows()].map(|it| it as u64).into(),
            variants.iter().map(|it| name(it.name())).collect(),
            [name(symmetry.name()), u64::from(*minimal), u64::from(*is_balanced)].into(),
            clues.iter().flat_map(|it| [*it.start() as u64, *it.end() as u64]).collect(),
            difficulty.iter().flat_map(ends).collect(),
            tactic.iter().map(|it| name(it.name())).collect(),
            pattern.iter().flat_map(Pattern::indices).map(|it| it as u64).collect(),
        ];
        Random::derive_seed(seed, fields.map(|field| Random::derive_seed(0, field)))
    }

    /// The error for a recipe that no puzzle can meet.
    pub(super) fn impossible(&self, why: impl Display) -> CreateError {
        CreateError::Unmet(format!("there is no {}: {why}", self.describe("puzzle")))
    }

    /// The error for a search that has spent its budget.
    pub(super) fn not_found(&self, why: impl Display) -> CreateError {
        CreateError::Unmet(format!("found no {}: {why}", self.describe("puzzle")))
    }

    /// The error for a run that ends after `count` puzzles. `how` starts it, as in `found only`.
    pub(super) fn only(&self, how: &str, count: u64) -> CreateError {
        let puzzles = self.describe(if count == 1 { "puzzle" } else { "puzzles" });
        CreateError::Unmet(format!("{how} {count} {puzzles}"))
    }

    /// What is asked for, as in `minimal 6x6 puzzle with mirror symmetry and 9 to 11 clues`.
    pub(super) fn describe(&self, noun: &str) -> String {
        let pattern = self.pattern.as_ref().map(|_| "this pattern".to_owned());
        let symmetry = Some(self.symmetry).filter(|&symmetry| symmetry != Symmetry::None);
        let symmetry = symmetry.map(|symmetry| format!("{symmetry} symmetry"));
        let clues = self.clues.as_ref().map(|range| match (range.start(), range.end()) {
            (1, 1) => "1 clue".to_owned(),
            (min, max) if min == max => format!("{min} clues"),
            (min, max) => format!("{min} to {max} clues"),
        });
        let difficulty = self.difficulty.map(|difficulty| format!("difficulty {difficulty}"));
        let technique = self.tactic.map(|tactic| format!("technique {tactic}"));
        let demands = [pattern, symmetry, clues, difficulty, technique].into_iter().flatten();
        let demands = Vec::from_iter(demands).join(" and ");
        let minimal = if self.is_minimal() { "minimal " } else { "" };
        let with = if demands.is_empty() { "" } else { " with " };
        let variants = String::from_iter(self.variants.iter().map(|it| format!("{it} ")));
        let source = if self.draft.is_some() { " from this draft" } else { "" };
        let size = if self.shape.has_gaps() { String::new() } else { format!("{} ", self.shape) };
        format!("{minimal}{size}{variants}{noun}{source}{with}{demands}")
    }
}
