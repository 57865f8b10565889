//! `sudoku create`.

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_dlx::{
    Generator, Recipe, Shape, Symmetry,
    create::{CreateError, Created, Difficulty},
    logic::Technique,
    text::{Entry, Format, Show, Writer},
};

use crate::{
    boxes::BoxWarning,
    console,
    options::{self, OutputOptions, SearchOptions, ShapeOptions},
    output::{Extent, Output},
    progress::Progress,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku create
  sudoku create --count 1000 --size 9
  sudoku create --symmetry rotate180 --clues 28-32 --format pretty
  sudoku create --difficulty hard --count 60
  sudoku create --technique x-wing
  sudoku create --seed 7 --start 5000 --count 5000 --format csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |arg| arg.help("Give up on the whole run after this long")))]
#[command(mut_arg("size", |arg| arg.help("Rows on the board, from 4 to 49 [default: 9]")))]
pub struct Create {
    /// How many puzzles to make [default: 1]
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<u64>,

    #[command(flatten)]
    shape: ShapeOptions,

    /// Make the same puzzles each time [default: a seed from the operating system]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Begin at this puzzle of the seed's run, counted from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    start: u64,

    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = options::named(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// How many clues to leave [default: as few as digging finds]
    #[arg(long, value_name = "N|MIN-MAX", value_parser = options::range)]
    clues: Option<RangeInclusive<usize>>,

    /// Dig until no clue can go, however long that takes (the default below 16x16)
    #[arg(long)]
    minimal: bool,

    /// easy, medium, hard, expert or extreme, or ratings such as 4.2 or 3.0-4.5
    #[arg(long, short, value_name = "LEVEL|MIN-MAX")]
    difficulty: Option<Difficulty>,

    /// Make puzzles that need this technique, such as x-wing, and by default nothing harder
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// Print each puzzle's solution too
    #[arg(long)]
    with_solution: bool,

    /// How to write puzzles [default: line with --count, else grid]
    #[arg(long, short, value_parser = options::format())]
    format: Option<Format>,

    /// Write as if appending to earlier output: no csv header, and a gap before the first grid
    #[arg(long)]
    no_header: bool,

    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Create {
    pub fn run(self) -> Result<Status> {
        let shape = self.shape.shape()?.unwrap_or_default();
        let (format, count) = (self.format(shape)?, self.count.unwrap_or(1));
        let end = self.start.checked_add(count).context("--start plus --count is too large")?;
        let seed = self.seed.unwrap_or_else(options::random_seed);
        let recipe = self.recipe(shape)?;
        let writer = self.writer(&recipe);
        let mut generator = match Generator::new(recipe, seed) {
            Ok(generator) => generator.limits(self.search.limits()),
            Err(error) => {
                console::error(error);
                return Ok(Status::GaveUp);
            }
        };
        let mut printer =
            Printer { format, writer, output: Output::open(&self.output)?, text: Vec::new() };
        if let Some(warning) = BoxWarning::default().check(shape, format) {
            console::warning(warning);
        }
        let progress = Progress::start("creating");
        if count == 1 {
            let meter = progress.meter().clone();
            generator = generator.on_progress(move |share| meter.share(share));
        }

        let (mut made, mut printed) = (0, Ok(()));
        let streamed = generator.stream(self.start..end, |puzzles| {
            printed = printer.print(puzzles);
            made += puzzles.len() as u64;
            progress.meter().tally(made, "puzzles");
            progress.meter().share(made as f64 / count as f64);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(progress);
        printed?;

        let Err(error) = streamed else {
            printer.output.finish(Extent::Whole)?;
            return Ok(Status::Done);
        };
        printer.output.finish(Extent::Partial)?;
        if let CreateError::Unmet(_) = error {
            console::error(error);
        } else {
            let (start, left) = (self.start + made, count - made);
            console::error(format_args!(
                "{error} after {made} of {count} puzzles; carry on with --seed {seed} --start {start} --count {left}"
            ));
        }
        Ok(Status::GaveUp)
    }

    fn recipe(&self, shape: Shape) -> Result<Recipe> {
        let mut recipe = Recipe::new(shape).symmetry(self.symmetry).engine(self.search.engine);
        if let Some(clues) = self.clues.clone() {
            let cells = shape.cell_count();
            ensure!(
                *clues.start() <= cells,
                "--clues asks for more than the {cells} cells of a {shape} board"
            );
            recipe = recipe.clues(clues);
        }
        recipe = self.difficulty.into_iter().fold(recipe, Recipe::difficulty);
        recipe = self.technique.into_iter().fold(recipe, Recipe::technique);
        Ok(if self.minimal { recipe.minimal() } else { recipe })
    }

    fn format(&self, shape: Shape) -> Result<Format> {
        let as_line = self.count.is_some() && Format::Line.fits(shape);
        let asked = self.format.or(self.output.implied_format());
        let format = asked.unwrap_or(if as_line { Format::Line } else { Format::Grid });
        ensure!(format.fits(shape), "the {format} format ends at size 35; use --format grid");
        Ok(format)
    }

    fn writer(&self, recipe: &Recipe) -> Writer {
        let writer = Writer::new().show(if self.with_solution { Show::Both } else { Show::Puzzle });
        let writer = if recipe.is_graded() { writer.graded() } else { writer };
        if self.no_header { writer.resumed() } else { writer }
    }
}

struct Printer {
    format: Format,
    writer: Writer,
    output: Output,
    text: Vec<u8>,
}

impl Printer {
    fn print(&mut self, puzzles: &[Created]) -> Result<()> {
        self.text.clear();
        for made in puzzles {
            let entry = Entry::new(&made.puzzle).solution(&made.solution).rating(made.rating);
            self.writer.write(self.format, &entry, &mut self.text)?;
        }
        self.output.write(&self.text)
    }
}
