//! `sudoku count`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{answer, text::Format};

use crate::{
    batch::{BatchOptions, Runner},
    console,
    options::{self, ROW_FORMATS},
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku count puzzles.txt
  sudoku count --limit 2 puzzles.txt
  echo ................ | sudoku count --limit 0
  sudoku count --estimate --seed 1 --timeout 10 empty-16x16.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Stop counting at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = answer::Count::USUAL_LIMIT)]
    limit: u64,

    /// Print an estimate of the number, and its standard error; --timeout is its budget
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    /// Make --estimate repeatable [default: a random seed]
    #[arg(long, value_name = "S", requires = "estimate")]
    seed: Option<u64>,

    /// How to write counts [default: line]
    #[arg(long, short, value_parser = options::row_format())]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchOptions,
}

impl Count {
    pub fn run(self) -> Result<Status> {
        let mut runner =
            Runner::open(if self.estimate { "probing" } else { "counting" }, &self.batch)?;
        let format = runner.choose(self.format, ROW_FORMATS, Format::Line).unwrap_or(Format::Line);
        if self.estimate {
            let question = answer::Estimate::new(self.seed.unwrap_or_else(options::random_seed));
            return runner.ask(&question, |it, record, out| out.answer(format, it, record));
        }
        let question =
            answer::Count::new().up_to(options::cutoff(self.limit)).notation(console::notation());
        runner.ask(&question, |it, record, out| out.answer(format, it, record))
    }
}
