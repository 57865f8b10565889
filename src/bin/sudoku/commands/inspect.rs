//! `sudoku inspect`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{answer, text::Format};

use crate::{
    batch::{BatchOptions, Runner},
    console, options, progress,
    status::Status,
};

const EXAMPLES: &str = "\
Findings:
  solutions   as count gives it
  candidates  for each cell, the digits that some solution has there
  symmetry    of the pattern of givens, cages, lines, dots and regions
With no solution, also:
  conflict    some rules and givens that clash, of which none can go
With exactly one solution, also:
  minimal     whether every given and every rule is needed
  redundant   the givens of which any one can go
  spare_rules the cages, lines, dots and other rules of which any one can go
  backdoor    the fewest digits to give before singles suffice
  techniques  the number of steps of each, and their highest rating

Examples:
  sudoku inspect draft.txt
  sudoku inspect --counts draft.txt
  sudoku inspect --variant anti-knight --notation r1c1 draft.txt
  sudoku inspect --format jsonl puzzles.txt";

const FORMATS: &[Format] = &[Format::Pretty, Format::Line, Format::Csv, Format::Jsonl];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    /// Stop counting at this many solutions; candidates are exact either way. 0 lifts this limit,
    /// and that on the search for spare rules
    #[arg(long, value_name = "N", default_value_t = answer::Count::USUAL_LIMIT)]
    limit: u64,

    /// Count the solutions with each digit in each cell, each up to --limit
    #[arg(long)]
    counts: bool,

    /// Search for nested chains where no other technique helps
    #[arg(long)]
    nested: bool,

    /// A page or a line for each puzzle, or a table [default: pretty on a terminal, else line]
    #[arg(long, short, value_parser = options::named(FORMATS, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchOptions,
}

impl Inspect {
    pub fn run(self) -> Result<Status> {
        let mut runner = Runner::open("inspecting", &self.batch)?;
        let usual = if runner.output.is_terminal() { Format::Pretty } else { Format::Line };
        let format = runner.choose(self.format, FORMATS, usual).unwrap_or(usual);
        let question = answer::Inspect::new()
            .up_to(options::cutoff(self.limit))
            .counts(self.counts)
            .nested(self.nested)
            .on_headway(progress::headway)
            .notation(console::notation());
        runner.ask(&question, |inspected, record, out| {
            if format == Format::Pretty {
                out.line(format_args!("{}\n", inspected.page()));
            } else {
                out.answer(format, inspected, record);
            }
        })
    }
}
