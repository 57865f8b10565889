//! `sudoku solve`.

mod tally;

use std::{
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
    time::Instant,
};

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    answer::{self, Answer, Listing, Question, Solved},
    text::{Format, Record, Show, Writer},
};

use self::tally::Tally;
use crate::{
    batch::{Answers, BatchOptions, Runner},
    console, interrupt, options,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku solve puzzles.txt
  sudoku create --count 1000 | sudoku solve --format csv
  sudoku solve --all --limit 10 loose.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Stop at the first solution, without checking that it is the only one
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
    batch: BatchOptions,
}

impl Solve {
    /// Whether one puzzle would bring one write, and no file to put in place.
    pub fn may_be_brief(&self) -> bool {
        !self.lists() && self.batch.output.path().is_none()
    }

    fn lists(&self) -> bool {
        self.all || self.limit.is_some()
    }

    pub fn run(mut self) -> Result<Status> {
        let mut runner = Runner::open_over("solving", &self.batch)?;
        self.format = runner.choose(self.format, Format::ALL, "line or grid");
        runner.writer = Writer::new().show(Show::Solution).with_status();
        let start = Instant::now();
        let tally = if self.lists() { self.list(&mut runner) } else { self.solve(&mut runner) }?;
        let status = runner.finish()?;
        if self.stats {
            console::report(tally.summary(start.elapsed()));
        }
        Ok(status)
    }

    /// Writes one solution of each puzzle.
    fn solve(&self, runner: &mut Runner) -> Result<Tally> {
        let (question, total) = (answer::Solve::new().first(self.first), Mutex::<Tally>::default());
        runner.run(
            |like, solver| question.batch_len(like, solver),
            |records, solver, out| {
                let mut tally = Tally::default();
                out.ask(&question, records, solver, |solved, record, out| {
                    self.write(solved, Some(record), out);
                    if self.stats {
                        tally.add(solved);
                    }
                });
                total.lock().unwrap_or_else(PoisonError::into_inner).merge(tally);
                Vec::<()>::new()
            },
            |item, out, _| {
                item.err()
                    .into_iter()
                    .for_each(|why| self.write(&question.refused(why), None, out));
                Ok(())
            },
        )?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Writes the solutions of each puzzle as they are found: there may be no end to them.
    fn list(&self, runner: &mut Runner) -> Result<Tally> {
        let (cutoff, solver) = (self.limit.and_then(options::cutoff), runner.solver.clone());
        let mut tally = Tally::default();
        runner.run(
            |like, solver| answer::Solve::new().batch_len(like, solver),
            |records, solver, _| Listing::of(records.iter().map(|it| &it.puzzle), solver),
            |item, out, output| {
                let (record, listing) = match item {
                    // The rest of a batch must not follow a list that was cut short.
                    _ if interrupt::stop().is_raised() => return Ok(()),
                    Ok(item) => item,
                    Err(why) => {
                        self.write(&answer::Solve::new().refused(why), None, out);
                        return Ok(());
                    }
                };
                let mut written = Ok(());
                let end = listing.each(&record.puzzle, cutoff, &solver, |solved| {
                    self.write(solved, Some(record), out);
                    written = out.flush_block(output);
                    if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                written?;
                if end.failure().is_some() && out.report(record, &end) {
                    self.write(&end, Some(record), out);
                }
                tally.add(&end);
                Ok(())
            },
        )?;
        Ok(tally)
    }

    #[inline(always)]
    fn write(&self, solved: &Solved<'_>, record: Option<&Record>, out: &mut Answers) {
        let as_line = record.is_none_or(|it| it.one_line && Format::Line.fits(it.puzzle.shape()));
        let format = self.format.unwrap_or(if as_line { Format::Line } else { Format::Grid });
        out.entry(format, solved.entry(), record);
    }
}
