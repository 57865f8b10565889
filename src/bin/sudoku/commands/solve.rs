//! `sudoku solve`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Shape, Solver,
    cover::{End, Outcome},
    text::{Entry, Format, Record, Show, Writer},
};

use crate::{
    batch::{self, Answers, Task},
    options::{self, InputOptions, OutputOptions, SearchOptions},
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku solve puzzles.txt
  sudoku create --count 1000 | sudoku solve --format csv
  sudoku solve --all --limit 10 loose.txt";

/// Print each puzzle's solution, and check that it is the only one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Stop at the first solution, without that check
    #[arg(long)]
    first: bool,

    /// How to write solutions [default: line for a one-line puzzle, else grid]
    #[arg(long, short, value_parser = options::format())]
    format: Option<Format>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        batch::run(&self, &self.input, &self.output)
    }

    fn cutoff(&self) -> Option<u64> {
        Some(if self.first { 1 } else { 2 })
    }

    fn format(&self, record: &Record) -> Format {
        let as_line = record.one_line && Format::Line.fits(record.puzzle.shape());
        self.format.unwrap_or(if as_line { Format::Line } else { Format::Grid })
    }
}

impl Task for Solve {
    const VERB: &'static str = "solving";
    type Worker = Solver;

    fn worker(&self) -> Solver {
        self.search.solver()
    }

    fn batch_len(&self, shape: Shape) -> usize {
        self.search.solver().batch_len(shape, self.cutoff())
    }

    fn writer(&self) -> Writer {
        Writer::new().show(Show::Solution).with_status()
    }

    fn answer(&self, solver: &mut Solver, records: &[Record], answers: &mut Answers) {
        let found = solver.count_batch(records.iter().map(|record| &record.puzzle), self.cutoff());
        for (record, found) in records.iter().zip(&found) {
            let Some(status) = judge(record, found.outcome, answers) else { return };
            let solution = found.solution.as_ref().filter(|_| status != TIMEOUT);
            let entry = Entry::with_marks(&record.puzzle).solution(solution).status(status);
            answers.entry(self.format(record), &entry);
        }
    }

    fn unreadable(&self, answers: &mut Answers) {
        answers.entry(self.format.unwrap_or(Format::Line), &Entry::default().status("unreadable"));
    }
}

const TIMEOUT: &str = "timeout";

/// Reports what is amiss with a search, and names how it ended. Returns `None` after Ctrl-C.
#[inline]
fn judge(record: &Record, outcome: Outcome, answers: &mut Answers) -> Option<&'static str> {
    Some(match (outcome.solutions, outcome.end) {
        (1, End::Exhausted) => "unique",
        (1, End::Cutoff) => "solved",
        (_, End::Stopped) => return None,
        (0, End::Exhausted) => {
            let cause = match record.puzzle.givens().clashes().next() {
                Some(clash) => format!("no solution, as the givens clash: {clash}"),
                None => "no solution, though no givens clash".into(),
            };
            answers.fail(record, Status::Negative, cause);
            "no solution"
        }
        (_, End::Exhausted | End::Cutoff) => {
            answers.warn(record, "the puzzle has several solutions; this is one of them");
            "several"
        }
        _ => {
            answers.fail(record, Status::GaveUp, "timed out");
            TIMEOUT
        }
    })
}
