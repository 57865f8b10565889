//! `sudoku solve`.

mod tally;

use std::{ops::ControlFlow, time::Instant};

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Shape, Solver,
    cover::Outcome,
    text::{Entry, Format, Record, Show, Writer},
};

use self::tally::{Ending, Tally};
use crate::{
    batch::{self, Answers, Task},
    boxes::BoxWarning,
    console,
    options::{self, InputOptions, OutputOptions, SearchOptions},
    output::Output,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku solve puzzles.txt
  sudoku create --count 1000 | sudoku solve --format csv
  sudoku solve --all --limit 10 loose.txt";

/// How much text a list of solutions gathers before it is written.
const BLOCK_BYTES: usize = 1 << 14;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Stop at the first solution, without that check
    #[arg(long)]
    first: bool,

    /// Print every solution
    #[arg(long, conflicts_with = "first")]
    all: bool,

    /// Print at most this many solutions of each puzzle; 0 for no limit
    #[arg(long, value_name = "N", conflicts_with = "first")]
    limit: Option<u64>,

    /// Report totals, effort and speed on standard error
    #[arg(long)]
    stats: bool,

    /// How to write solutions [default: line for a one-line puzzle, else grid]
    #[arg(long, short, value_parser = options::format())]
    format: Option<Format>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,

    #[arg(skip)]
    tally: Tally,
    #[arg(skip)]
    boxes: BoxWarning,
}

impl Solve {
    pub fn run(mut self) -> Result<Status> {
        self.format = self.format.or(self.output.implied_format());
        let start = Instant::now();
        let status = batch::run(&self, &self.input, &self.output)?;
        if self.stats {
            console::report(self.tally.summary(start.elapsed()));
        }
        Ok(status)
    }

    fn lists_solutions(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// Writes the solutions of one puzzle as they are found: there may be no end to them.
    fn list(
        &self,
        solver: &mut Solver,
        record: &Record,
        answers: &mut Answers,
        output: &mut Output,
    ) -> Result<Outcome> {
        let (format, entry) =
            (self.format(record), Entry::with_marks(&record.puzzle).status(Ending::Solved.name()));
        let mut written = Ok(());
        let outcome = solver.each_solution(
            &record.puzzle,
            self.limit.and_then(options::cutoff),
            |solution| {
                answers.entry(format, &entry.solution(solution));
                if answers.len() >= BLOCK_BYTES || output.is_terminal() {
                    written = answers.flush(output);
                }
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        written.map(|()| outcome)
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
        if self.lists_solutions() { 1 } else { self.search.solver().batch_len(shape, Some(2)) }
    }

    fn writer(&self) -> Writer {
        Writer::new().show(Show::Solution).with_status()
    }

    fn answer(&self, solver: &mut Solver, records: &[Record], answers: &mut Answers) {
        if self.lists_solutions() {
            return;
        }
        let puzzles = records.iter().map(|record| &record.puzzle);
        let found = if self.first {
            solver.count_batch(puzzles, Some(1))
        } else {
            solver.solve_batch(puzzles)
        };
        for (record, found) in records.iter().zip(&found) {
            let Some(ending) = Ending::of(found.outcome) else { break };
            if ending != Ending::Unique {
                report(ending, record, answers);
            }
            let solution = found.solution.as_ref().filter(|_| ending != Ending::Timeout);
            let entry = Entry::with_marks(&record.puzzle).solution(solution).status(ending.name());
            answers.entry(self.format(record), &entry);
        }
        if self.stats {
            self.tally.add(found.iter().map(|found| found.outcome));
        }
    }

    fn in_order(
        &self,
        solver: &mut Solver,
        records: &[Record],
        answers: &mut Answers,
        output: &mut Output,
    ) -> Result<()> {
        for record in records.iter().filter(|record| record.puzzle.shape() != Shape::CLASSIC) {
            if let Some(warning) = self.boxes.check(record.puzzle.shape(), self.format(record)) {
                answers.warn(record, warning);
            }
        }
        for record in records.iter().filter(|_| self.lists_solutions()) {
            let outcome = self.list(solver, record, answers, output)?;
            if let Some(ending @ (Ending::NoSolution | Ending::Timeout)) = Ending::of(outcome) {
                report(ending, record, answers);
                answers.entry(
                    self.format(record),
                    &Entry::with_marks(&record.puzzle).status(ending.name()),
                );
            }
            self.tally.add([outcome]);
        }
        Ok(())
    }

    fn unreadable(&self, answers: &mut Answers) {
        answers.entry(self.format.unwrap_or(Format::Line), &Entry::default().status("unreadable"));
    }
}

/// Tells the user what is amiss with a puzzle, if anything.
fn report(ending: Ending, record: &Record, answers: &mut Answers) {
    match ending {
        Ending::Unique | Ending::Solved => {}
        Ending::Several => {
            answers.warn(record, "the puzzle has several solutions; this is one of them")
        }
        Ending::NoSolution => match record.puzzle.givens().clashes().next() {
            Some(clash) => answers.fail(
                record,
                Status::Negative,
                format_args!("no solution, as the givens clash: {clash}"),
            ),
            None => answers.fail(
                record,
                Status::Negative,
                "no solution: the givens keep the rules, but cannot be completed",
            ),
        },
        Ending::Timeout => answers.fail(record, Status::GaveUp, "timed out"),
    }
}
