//! `sudoku print`.

mod bare;
mod book;
mod gather;
mod kind;
mod lettering;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use sudoku_dlx::{answer::Prepare, cover::Limits, print::LayoutError};

use crate::{batch::BatchOptions, interrupt, output::Output, status::Status};
use bare::BareOptions;
use book::BookOptions;
use kind::Kind;
use lettering::LetteringOptions;

// Clap takes `{n}` in help for a line break, so a style that shows as nothing stands within it.
const EXAMPLES: &str = "\
Examples:
  sudoku print puzzles.txt --output sheets.pdf
  sudoku create --count 60 --difficulty hard --symmetry rotate180 |
    sudoku print --per-page 4 --solutions --title \"Winter Puzzles\" --output book.pdf
  sudoku print puzzles.txt --paper 6x9in --chapters level --front front.md --solutions -o book.pdf
  sudoku print puzzles.txt --paper 8.5x11in --large-print --word solutions=Lösungen -o book.pdf
  sudoku create --size 4 --count 12 | sudoku print --symbols shapes -o children.pdf
  sudoku print puzzles.txt --bare --caption 'No. {\x1b[0mn}, {level}' -o '{level}-{\x1b[0mn}.svg'
  sudoku print puzzles.txt --bare --dpi 600 --output 'grid-{\x1b[0mn}.png'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("output", |arg| {
    arg.help("Write to this .pdf or .svg file. With --bare also .png, and {\x1b[0mn} and {level} are a grid's number and level")
}))]
#[command(mut_arg("timeout", |arg| {
    let seconds: &'static str = Prepare::USUAL_TIMEOUT.as_secs().to_string().leak();
    arg.default_value(seconds).help("Give up on checking a puzzle, on finding its level, or on a font or text from a pipe, after this long")
}))]
pub struct Print {
    /// Add the solutions: at the back, or with --bare in files of their own
    #[arg(long)]
    solutions: bool,

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value = "1")]
    first_number: u32,

    /// The kind of file [default: by the name of --output; pdf on standard output]
    #[arg(long, short)]
    format: Option<Kind>,

    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    book: BookOptions,
    #[command(flatten)]
    lettering: LetteringOptions,
    #[command(flatten)]
    bare: BareOptions,
}

impl Print {
    pub fn run(self) -> Result<Status> {
        if self.lettering.list_words {
            Output::open(&self.batch.output)?.write_only(lettering::word_list().as_bytes())?;
            return Ok(Status::Done);
        }
        let kind = Kind::choose(self.format, &self.batch.output, self.bare.is_on)?;
        let lettering = self.in_time(|| self.lettering.read(self.batch.input.alphabet.as_ref()))?;
        match self.bare.is_on {
            true => bare::print(&self, kind, &lettering),
            false => book::print(&self, kind, lettering),
        }
    }

    /// Holds `read` to `--timeout`. The wait for puzzles has no limit: their maker may be slow.
    fn in_time<T>(&self, read: impl FnOnce() -> T) -> T {
        interrupt::limit_waits(&self.batch.search.limits());
        let result = read();
        interrupt::limit_waits(&Limits::none());
        result
    }

    /// The files that are read, which no output may replace.
    fn inputs(&self) -> Vec<PathBuf> {
        self.batch
            .input
            .paths()
            .into_iter()
            .chain(self.lettering.paths())
            .chain(self.book.paths())
            .collect()
    }
}

/// Adds the options that would mend it.
fn advise(error: LayoutError) -> anyhow::Error {
    let remedy = match error {
        LayoutError::Characters { ref cause, .. } if cause.contains("lacks") => {
            return anyhow!("{error}; --font takes another");
        }
        LayoutError::Symbols { .. } => {
            return anyhow!("{error}; give one for each digit, or in a book use --chapter-symbols");
        }
        LayoutError::Grid { per_page: 2.., is_solution: true, .. } => "lower --solutions-per-page",
        LayoutError::Grid { per_page: 2.., .. } => "lower --per-page",
        LayoutError::Grid { .. } | LayoutError::Margins { .. } => "lower --margin or --gutter",
        LayoutError::Title(_) => "shorten it",
        _ => return error.into(),
    };
    anyhow!("{error}; {remedy}, or take a larger --paper")
}
