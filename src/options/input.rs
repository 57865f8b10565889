//! The options of every command that reads puzzles.

use std::io::Read;

use super::{Named, ShapeOptions};
use crate::{
    grid::{Board, ParseError, Puzzle, Shape},
    rules::{Rule, Rules, Variant},
    solve::Solver,
    text::{Alphabet, ReadError, ReadOptions, Reader},
};

/// What the user says about the input. Each field is the option of its name.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "`sudoku help solve` describes each")]
pub struct InputOptions {
    pub shape: ShapeOptions,
    pub alphabet: Option<Alphabet>,
    pub variants: Vec<Variant>,
    pub typed_rules_only: bool,
}

/// How to read puzzles.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// What the reader is told.
    pub options: ReadOptions,
    /// The shape that is asked for, if any. Where only its size was, the input may name other boxes.
    pub shape: Option<Shape>,
    /// Rules for every puzzle, beside its own.
    added: Vec<Rule>,
    alphabet: Option<Alphabet>,
}

impl InputOptions {
    /// Takes every option.
    pub fn take(named: &mut Named) -> Result<Self, ParseError> {
        Ok(Self {
            shape: ShapeOptions::take(named)?,
            alphabet: named.take("alphabet")?,
            variants: named.variants()?,
            typed_rules_only: named.switch("typed_rules_only")?,
        })
    }

    /// Fails if the options contradict each other, or a variant cannot be added to a puzzle.
    pub fn validate(self) -> Result<Reading, ParseError> {
        let rules_of = |variant: &Variant| {
            variant.rules_for_reading().ok_or_else(|| {
                ParseError::new(format_args!(
                    "{variant} cannot be added, as each {variant} puzzle has rules of its own"
                ))
            })
        };
        let added = self.variants.iter().map(rules_of).collect::<Result<Vec<_>, _>>()?.concat();
        let is_samurai = self.variants.contains(&Variant::Samurai);
        if is_samurai {
            Rules::new(Shape::SAMURAI, added.clone()).map_err(ParseError::new)?;
        }
        let mut options =
            ReadOptions::default().variants(&self.variants).typed_rules_only(self.typed_rules_only);
        options = self.shape.size.into_iter().fold(options, ReadOptions::size);
        options = self.shape.boxes.into_iter().fold(options, ReadOptions::shape);
        options = self.alphabet.clone().into_iter().fold(options, ReadOptions::alphabet);
        let shape = if is_samurai { Some(Shape::SAMURAI) } else { self.shape.validate()? };
        Ok(Reading { options, shape, added, alphabet: self.alphabet })
    }
}

impl Reading {
    /// Has the limits of `solver` hold for the search that checks a puzzle with untyped rules.
    #[must_use]
    pub fn within(self, solver: &Solver) -> Self {
        Self { options: self.options.solver(solver.clone()), ..self }
    }

    /// How to read the boards that go with puzzles of this `shape`, such as their solutions.
    #[must_use]
    pub fn boards_of(&self, shape: Shape) -> Self {
        let samurai = shape.has_gaps().then_some(Variant::Samurai);
        let options = ReadOptions::default().size(shape.size()).variants(samurai.as_slice());
        let alphabet = self.alphabet.clone();
        let options = alphabet.clone().into_iter().fold(options, ReadOptions::alphabet);
        Self { options, shape: Some(shape), added: Vec::new(), alphabet }
    }

    /// The records of `input`. The `name` of a file may tell its format; text has none.
    pub fn records<R: Read>(&self, input: R, name: Option<&str>) -> Reader<R> {
        Reader::new(input, name.into_iter().fold(self.options.clone(), ReadOptions::file_name))
    }

    /// The puzzle, if `text` is the usual line of a 9x9, which takes no reader.
    pub fn plain(&self, text: &str) -> Option<Puzzle> {
        let is_usual = self.shape.unwrap_or_default() == Shape::CLASSIC
            && self.alphabet.is_none()
            && self.added.is_empty();
        let is_line = text.len() == Shape::CLASSIC.cell_count()
            && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        (is_usual && is_line).then(|| text.parse().ok())?
    }

    /// The one puzzle in `text`.
    pub fn one(&self, text: &str) -> Result<Puzzle, ReadError> {
        self.options.one(text)
    }

    /// An empty board of this `shape` under the added rules, for cells that need no reader. If a
    /// samurai is asked for, it is that.
    pub fn blank(&self, shape: Shape) -> Result<Puzzle, ParseError> {
        let shape = self.shape.filter(|it| it.has_gaps()).unwrap_or(shape);
        let blank = Puzzle::from(Board::empty(shape));
        let rules = blank.rules().with_all(self.added.clone()).map_err(ParseError::new)?;
        Ok(blank.with_rules(rules))
    }
}
