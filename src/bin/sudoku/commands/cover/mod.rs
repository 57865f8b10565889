//! `sudoku cover`.

mod printer;

use std::{
    io::BufReader,
    path::PathBuf,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use sudoku_dlx::cover::{self, End, Engine, OptionLine, Outcome, Problem, Solver};

use self::printer::{Format, Printer};
use crate::{
    console, interrupt,
    options::{self, OutputOptions, SearchOptions},
    output::{Extent, Output},
    progress::Progress,
    source::Source,
    status::Status,
};

const EXAMPLES: &str = "\
The format:
  | A line that starts with a bar is a comment.
  A B 2:3|C | X Y     the primary items, a bar, the secondary items; C is covered 2 or 3 times
  A C X:1 Y:1         each later line is an option; this one gives X and Y the colour 1
  B X:1
  C Y:1

Examples:
  sudoku cover pentominoes.dlx
  sudoku cover --count --stats queens.dlx
  sudoku cover --limit 100 --format jsonl queens.dlx
  sudoku create | sudoku convert --format dlx | sudoku cover --count";

/// So many dropped options are named, and the rest only counted.
const NAMED_DROPS: u64 = 10;

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("timeout", |arg| arg.help("Give up after this long")))]
pub struct Cover {
    /// The problem; none, or -, reads standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    file: PathBuf,

    /// Print every solution, not only the first
    #[arg(long)]
    all: bool,

    /// Print only the number of solutions; N+ means that counting stopped at the limit
    #[arg(long, conflicts_with = "all")]
    count: bool,

    /// Print or count at most this many solutions; 0 for no limit
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Report the problem's size and the search's effort on standard error
    #[arg(long)]
    stats: bool,

    /// Write an option a line with a blank line between solutions, or a JSON object a line
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Cover {
    pub fn run(self) -> Result<Status> {
        let output = Output::open_apart(&self.output, std::slice::from_ref(&self.file))?;
        let source = Source::open(&self.file, "an exact-cover problem")?;
        let name = source.name.clone();
        let problem = match read(source) {
            Err(_) if interrupt::stop().is_raised() => return Ok(Status::GaveUp),
            problem => problem?,
        };
        let solver = problem.solver().engine(self.search.engine).context(name.clone())?;

        let (mut printer, start) = (Printer::new(output, self.format), Instant::now());
        let (outcome, engine) = self.solve(solver.parallel(), &mut printer);
        let is_whole = matches!(outcome.end, End::Exhausted | End::Cutoff);
        printer.finish(if is_whole { Extent::Whole } else { Extent::Partial })?;
        if self.stats {
            report_stats(&problem, engine, outcome, start.elapsed());
        }
        Ok(self.judge(&name, outcome))
    }

    fn cutoff(&self) -> Option<u64> {
        match self.limit {
            Some(limit) => options::cutoff(limit),
            None if self.all || self.count => None,
            None => Some(1),
        }
    }

    fn solve(&self, solver: Solver<OptionLine>, printer: &mut Printer) -> (Outcome, Engine) {
        let limits = self.cutoff().into_iter().fold(self.search.limits(), cover::Limits::solutions);
        let bar = Progress::start(if self.count { "counting" } else { "searching" });
        let printer = Mutex::new(printer);
        let printer = || printer.lock().unwrap_or_else(PoisonError::into_inner);
        let mut solver = solver.on_progress(|progress| {
            // A solution should not wait in the buffer for others that may be long in coming.
            printer().flush();
            bar.meter().tally(progress.solutions, "solutions");
            if let Some(share) = progress.share {
                bar.meter().share(share);
            }
        });
        let outcome = if self.count {
            let outcome = solver.count_within(&limits);
            printer().count(outcome);
            outcome
        } else {
            solver.search(&limits, |options| printer().solution(options))
        };
        (outcome, solver.chosen_engine())
    }

    /// Reports what is amiss with a search.
    fn judge(&self, name: &str, outcome: Outcome) -> Status {
        match (outcome.end, outcome.solutions) {
            (End::Exhausted, 0) if !self.count => {
                console::error(format_args!("{name}: no solution"));
                Status::Negative
            }
            (End::Exhausted | End::Cutoff, _) => Status::Done,
            (End::TimedOut, found) => {
                console::error(format_args!("{name}: timed out; solutions found: {found}"));
                Status::GaveUp
            }
            (_, found) => {
                console::note(format_args!("{name}: interrupted; solutions found: {found}"));
                Status::GaveUp
            }
        }
    }
}

fn read(source: Source) -> Result<Problem<OptionLine>> {
    let (name, mut dropped) = (source.name.clone(), 0);
    let problem = cover::read(BufReader::new(source), |line| {
        dropped += 1;
        if dropped <= NAMED_DROPS {
            console::warning(format_args!("{name}:{line}: option dropped: it has no primary item"));
        }
    });
    if dropped > NAMED_DROPS {
        console::warning(format_args!("{name}: {dropped} options dropped in all"));
    }
    problem.map_err(|error| anyhow!("{name}:{}: {}", error.line, error.cause))
}

fn report_stats(problem: &Problem<OptionLine>, engine: Engine, outcome: Outcome, time: Duration) {
    let (unit, threads) = match engine {
        Engine::Learn => ("conflicts", 1),
        _ => ("nodes", rayon::current_num_threads()),
    };
    let (primary, secondary) = (problem.primary_count(), problem.secondary_count());
    let rows = [
        ("items", format!("{primary} primary, {secondary} secondary")),
        ("options", problem.options().len().to_string()),
        ("engine", engine.to_string()),
        ("threads", threads.to_string()),
        ("solutions", outcome.solutions.to_string()),
        (unit, outcome.work.to_string()),
        ("seconds", format!("{:.3}", time.as_secs_f64())),
    ];
    for (label, value) in rows {
        console::report(format_args!("{label:<10} {value}"));
    }
}
