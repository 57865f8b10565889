//! `sudoku count`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{Shape, Solver, cover::End, text::Record};

use crate::{
    batch::{self, Answers, Task},
    options::{self, InputOptions, OutputOptions, SearchOptions},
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

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Count {
    pub fn run(self) -> Result<Status> {
        batch::run(&self, &self.input, &self.output)
    }

    fn cutoff(&self) -> Option<u64> {
        options::cutoff(self.limit)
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
                End::Exhausted => answers.line(solutions),
                End::Cutoff => answers.line(format_args!("{solutions}+")),
                End::Stopped => return,
                _ => {
                    answers.line("timeout");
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
}
