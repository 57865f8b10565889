//! Options that several commands share, and parsers for their values.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
pub use sudoku_dlx::options::{cutoff, parse_seconds as seconds, random_seed};
use sudoku_dlx::{
    Engine, Shape, Solver,
    cover::Limits,
    options::{self, InputOptions, Reading},
    rules::Variant,
    text::{About, Alphabet, Format, Writer},
};

use crate::interrupt;

#[derive(Args, Clone, Copy)]
pub struct ShapeOptions {
    /// Rows on the board, from 4 to 49
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Rows and columns of one box, such as 3x2 [default: as square as the size allows]
    #[arg(long = "box", value_name = "RxC", value_parser = options::parse_box)]
    boxes: Option<Shape>,
}

impl From<ShapeOptions> for options::ShapeOptions {
    fn from(ShapeOptions { size, boxes }: ShapeOptions) -> Self {
        Self { size, boxes }
    }
}

impl ShapeOptions {
    /// The shape of new puzzles with these `variants`, if the user asked for one.
    pub fn shape_with(self, variants: &[Variant]) -> Result<Option<Shape>> {
        Ok(options::ShapeOptions::from(self).validate_for(variants)?)
    }
}

#[derive(Args, Clone)]
pub struct InputArgs {
    /// Puzzle files in any format; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub shape: ShapeOptions,

    /// The symbols of the digits in order, where the input leaves that open, such as 0-F
    #[arg(long, value_name = "SYMBOLS")]
    pub alphabet: Option<Alphabet>,

    /// Add these rules to every puzzle that is read
    #[arg(long = "variant", value_name = "NAME,...", value_delimiter = ',', ignore_case = true, value_parser = fixed_variant())]
    pub variants: Vec<Variant>,

    /// Answer for a puzzle's typed rules alone, though it has more in words or drawings
    #[arg(long)]
    typed_rules_only: bool,
}

impl InputArgs {
    /// The files to read, where `-` is standard input.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    pub fn reading(&self) -> Result<Reading> {
        let Self { shape, alphabet, variants, typed_rules_only, .. } = self.clone();
        Ok(InputOptions { shape: shape.into(), alphabet, variants, typed_rules_only }.validate()?)
    }
}

#[derive(Args)]
pub struct OutputOptions {
    /// Write to this file, which is replaced only once the work is done; .csv, .jsonl and .json pick a format, and .gz compresses
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputOptions {
    /// The file, unless results go to standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }
}

#[derive(Args)]
pub struct LinkOptions {
    /// The title that a link holds [default: the one that was read]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The author that a link holds [default: the one that was read]
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
}

impl LinkOptions {
    /// Hands these options to the `writer` of this `format`.
    pub fn apply(&self, writer: Writer, format: Option<Format>) -> Result<Writer> {
        let mut about = About::default();
        (about.title, about.author) = (self.title.clone(), self.author.clone());
        ensure!(
            format == Some(Format::Link) || about == About::default(),
            "--title and --author need --format link"
        );
        Ok(writer.about(about))
    }
}

#[derive(Args)]
pub struct SearchOptions {
    /// The search engine
    #[arg(long, default_value = "auto", value_parser = named(Engine::ALL, Engine::name))]
    pub engine: Engine,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl SearchOptions {
    /// A solver that obeys these options and Ctrl-C.
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().engine(self.engine).stop_on(interrupt::stop().clone());
        self.timeout.into_iter().fold(solver, Solver::timeout)
    }

    /// Limits that end at Ctrl-C, or when the timeout has passed from now.
    pub fn limits(&self) -> Limits {
        self.timeout.into_iter().fold(interrupt::limits(), Limits::timeout)
    }
}

/// Parses one of `values` by its name.
pub fn named<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value)))
        .try_map(move |chosen| options::one_of(&chosen, values, name))
}

/// Parses one of these `variants`.
pub fn variant_of(
    variants: impl Iterator<Item = Variant>,
) -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(variants.map(Variant::name)).try_map(|name| name.parse())
}

/// Parses a variant whose rules are the same for every puzzle.
fn fixed_variant() -> impl TypedValueParser<Value = Variant> {
    variant_of(Variant::ALL.iter().copied().filter(|it| it.rules_for_reading().is_some()))
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    named(Format::ALL, Format::name)
}

/// The formats of a command that has one line of results for each puzzle.
pub const ROW_FORMATS: &[Format] = &[Format::Line, Format::Csv, Format::Jsonl];

pub fn row_format() -> impl TypedValueParser<Value = Format> {
    named(ROW_FORMATS, Format::name)
}

/// The format that is `asked` for, or else a line where that can hold such a board, or a grid.
pub fn format_for(asked: Option<Format>, shape: Shape) -> Format {
    asked.unwrap_or(Format::plain(shape))
}
