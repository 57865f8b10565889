//! `sudoku count`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Shape, Solver,
    cover::End,
    text::{Format, Record},
};

use crate::{
    batch::{self, Answers, Task},
    options::{self, InputOptions, OutputOptions, SearchOptions},
    output::Output,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku count puzzles.txt
  sudoku count --limit 2 puzzles.txt
  echo ................ | sudoku count --limit 0";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Stop counting at this many solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1000)]
    limit: u64,

    /// How to write counts [default: line]
    #[arg(long, short, value_parser = options::row_format())]
    format: Option<Format>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

/// What is known of a puzzle's number of solutions.
#[derive(Clone, Copy)]
enum Tally {
    Exact(u64),
    AtLeast(u64),
    Unknown(&'static str),
}

impl Count {
    pub fn run(mut self) -> Result<Status> {
        self.format = self.format.or(self.output.implied_format());
        batch::run_into(&self, &self.input, Output::open_apart(&self.output, &self.input.files)?)
    }

    fn cutoff(&self) -> Option<u64> {
        options::cutoff(self.limit)
    }

    fn write(&self, record: Option<&Record>, tally: Tally, answers: &mut Answers) {
        let (solutions, status) = match tally {
            Tally::Exact(solutions) => (Some(solutions), "exact"),
            Tally::AtLeast(solutions) => (Some(solutions), "limit"),
            Tally::Unknown(why) => (None, why),
        };
        match (self.format.unwrap_or(Format::Line), tally) {
            (Format::Line, Tally::Exact(solutions)) => answers.line(solutions),
            (Format::Line, Tally::AtLeast(solutions)) => answers.line(format_args!("{solutions}+")),
            (Format::Line, Tally::Unknown(why)) => answers.line(why),
            (format, _) => answers.row(
                format,
                record,
                [("solutions", solutions.into()), ("status", status.into())],
            ),
        }
    }
}

impl Task for Count {
    const VERB: &'static str = "counting";
    type Worker = Solver;

    fn worker(&self) -> Solver {
        self.search.solver()
    }

    fn batch_len(&self, shape: Shape) -> usize {
        self.search.solver().batch_len(shape, self.cutoff())
    }

    fn answer(&self, solver: &mut Solver, records: &[Record], answers: &mut Answers) {
        let found = solver.count_batch(records.iter().map(|record| &record.puzzle), self.cutoff());
        for (record, found) in records.iter().zip(found) {
            let solutions = found.outcome.solutions;
            match found.outcome.end {
                End::Exhausted => self.write(Some(record), Tally::Exact(solutions), answers),
                End::Cutoff => self.write(Some(record), Tally::AtLeast(solutions), answers),
                End::Stopped => return,
                _ => {
                    self.write(Some(record), Tally::Unknown("timeout"), answers);
                    answers.fail(
                        record,
                        Status::GaveUp,
                        format_args!("timed out after {solutions} solutions"),
                    );
                }
            }
            if solutions == 0
                && let Some(clash) = record.puzzle.givens().clashes().next()
            {
                answers.warn(record, format_args!("the givens clash: {clash}"));
            }
        }
    }

    fn unreadable(&self, answers: &mut Answers) {
        self.write(None, Tally::Unknown("unreadable"), answers);
    }
}
