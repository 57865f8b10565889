//! The options of `sudoku create`.

use std::ops::{Range, RangeInclusive};

use super::{InputOptions, Named, ShapeOptions, one_of, random_seed};
use crate::{
    cover::Engine,
    create::{CreateError, Difficulty, Generator, Pattern, Recipe},
    grid::{ParseError, Puzzle, Symmetry},
    logic::{Rating, Tactic},
    rules::Variant,
    text::Writer,
};

/// Which puzzles to make. Each field is the option of its name.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "`sudoku help create` describes each")]
pub struct CreateOptions {
    pub count: Option<u64>,
    pub start: u64,
    pub seed: Option<u64>,
    pub from: Option<Puzzle>,
    pub add: Vec<Variant>,
    pub shape: ShapeOptions,
    pub variants: Vec<Variant>,
    pub symmetry: Symmetry,
    pub clues: Option<RangeInclusive<usize>>,
    pub pattern: Option<Pattern>,
    pub minimal: bool,
    pub difficulty: Option<Difficulty>,
    pub balanced: bool,
    pub technique: Option<Tactic>,
    pub engine: Engine,
}

/// A stretch of the run that a recipe and a seed name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// What kind of puzzle to make.
    pub recipe: Recipe,
    /// The seed, whether it was given or drawn.
    pub seed: u64,
    /// The numbers of the puzzles.
    pub numbers: Range<u64>,
    /// Whether a rating may be `9.5+`.
    has_floor: bool,
}

impl CreateOptions {
    /// Takes every option. `pattern` and `from` are the text itself, and not a file's name.
    pub fn take(named: &mut Named) -> Result<Self, ParseError> {
        let shape = ShapeOptions::take(named)?;
        let reading = InputOptions { shape, ..InputOptions::default() }.validate()?;
        let kinds = Vec::from_iter(Recipe::kinds_of_clue());
        let parse_kinds =
            |names: &str| names.split(',').map(|it| one_of(it, &kinds, Variant::name)).collect();
        Ok(Self {
            count: named.number("count")?,
            start: named.number("start")?.unwrap_or_default(),
            seed: named.number("seed")?,
            from: named.take_with("from", |text| reading.one(text))?,
            add: named.take_with("add", parse_kinds)?.unwrap_or_default(),
            shape,
            variants: named.variants()?,
            symmetry: named.take("symmetry")?.unwrap_or_default(),
            clues: named.take_with("clues", parse_clues)?,
            pattern: named.take("pattern")?,
            minimal: named.switch("minimal")?,
            difficulty: named.take("difficulty")?,
            balanced: named.switch("balanced")?,
            technique: named.take("technique")?,
            engine: named
                .take_with("engine", |it| one_of(it, Engine::ALL, Engine::name))?
                .unwrap_or_default(),
        })
    }

    /// Fails if the board, the clues or the numbers make no sense. [`Request::generator`] finds what
    /// else cannot be had.
    pub fn validate(self) -> Result<Request, ParseError> {
        let drawn = self.pattern.as_ref().map(Pattern::shape);
        let mut recipe = match self.from {
            Some(draft) => Recipe::finishing(draft),
            None if !self.add.is_empty() => {
                return Err(ParseError::new("add needs a draft; for a new puzzle, use variant"));
            }
            None => {
                Recipe::new(self.shape.validate_for(&self.variants)?.or(drawn).unwrap_or_default())
            }
        };
        recipe = recipe.adding(self.add).variants(self.variants);
        let shape = recipe.shape();
        let cells = shape.live_count();
        if self.clues.as_ref().is_some_and(|clues| *clues.start() > cells) {
            return Err(ParseError::new(format!(
                "more clues than the {cells} cells of a {shape} board"
            )));
        }
        let end = self.start.checked_add(self.count.unwrap_or(1));
        let numbers =
            self.start..end.ok_or_else(|| ParseError::new("start plus count is too large"))?;

        recipe = recipe.symmetry(self.symmetry).engine(self.engine);
        recipe = self.pattern.into_iter().fold(recipe, Recipe::pattern);
        recipe = self.clues.into_iter().fold(recipe, Recipe::clues);
        recipe = self.difficulty.into_iter().fold(recipe, Recipe::difficulty);
        recipe = self.technique.into_iter().fold(recipe, Recipe::technique);
        recipe = if self.balanced { recipe.balanced() } else { recipe };
        recipe = if self.minimal { recipe.minimal() } else { recipe };
        let has_floor =
            self.difficulty.map_or(self.balanced, |it| *it.ratings().end() >= Rating::BEYOND);
        Ok(Request { recipe, seed: self.seed.unwrap_or_else(random_seed), numbers, has_floor })
    }
}

impl Request {
    /// How many puzzles are asked for.
    pub fn count(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// A writer whose tables have the fields of these puzzles.
    pub fn writer(&self) -> Writer {
        let writer = if self.recipe.is_graded() { Writer::new().graded() } else { Writer::new() };
        if self.has_floor { writer.with_floor() } else { writer }
    }

    /// The run that holds them. Fails at once if no such puzzle can be had.
    pub fn generator(&self) -> Result<Generator, CreateError> {
        Generator::new(self.recipe.clone(), self.seed)
    }
}

/// Reads a number of clues, `N`, or a range of them, `MIN-MAX`.
pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, ParseError> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    match (fewest.parse(), most.parse()) {
        (Ok(fewest), Ok(most)) if fewest <= most => Ok(fewest..=most),
        (Ok(_), Ok(_)) => Err(ParseError::new("the smaller number comes first")),
        _ => Err(ParseError::new("expected a number or a range, such as 30 or 25-30")),
    }
}
