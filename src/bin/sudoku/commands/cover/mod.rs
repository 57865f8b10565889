//! `sudoku cover`.

mod counts;
mod printer;
mod question;

use std::{
    io::{self, BufReader, Read},
    path::{self, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgGroup, Args, builder::BoolishValueParser, value_parser};
use sudoku_dlx::{
    cover::{self, Count, End, MAX_CHEAPEST, OptionLine, Part, Problem, Syntax},
    text::Opened,
};

use self::{
    printer::{Format, Limited, Printer},
    question::{Ending, Question, Report},
};
use crate::{
    console, interrupt,
    options::{self, OutputOptions, SearchOptions},
    output::{Extent, Output},
    source::Source,
    status::Status,
};

const EXAMPLES: &str = "\
The format:
  // A comment. A line that starts with a bar is one too.
  A B 2:3|C | X Y     the primary items, a bar, the secondary items; C is covered 2 or 3 times
  A C X:1 Y:1         each later line is an option; this one gives X and Y the colour 1
  B X:1 |7            this one costs 7
  C Y:1
Or a matrix: a row of 0 and 1 for each option, and a column for each item.

Examples:
  sudoku cover pentominoes.dlx
  sudoku cover --count --stats queens.dlx
  sudoku cover --limit 100 --format jsonl queens.dlx
  sudoku cover --random 10 --seed 1 dominoes.dlx
  sudoku cover --estimate --timeout 5 queens.dlx
  sudoku cover --cheapest --limit 5 crews.dlx
  sudoku cover --count --checkpoint queens.save queens.dlx
  sudoku cover --count --part 3/100 --format jsonl queens.dlx > part-3.jsonl
  sudoku cover --merge part-*.jsonl
  sudoku cover --to-cnf rota.dlx | cadical
  sudoku create | sudoku convert --format dlx | sudoku cover --count";

/// So many dropped options are named, and the rest only counted.
const NAMED_DROPS: u64 = 10;
/// So much text takes only milliseconds, and is read whatever the time limit.
const BRIEF_BYTES: usize = 1 << 20;

#[derive(Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("timeout", |arg| arg.help("Give up after this long; for --estimate, probe for this long")),
    group = ArgGroup::new("question").args(["all", "count", "random", "estimate", "cheapest", "merge", "to_cnf"]),
    group = ArgGroup::new("saved").args(["count", "cheapest"]),
    group = ArgGroup::new("seeded").args(["random", "estimate"]),
)]
pub struct Cover {
    /// The problem, or the files for --merge; none, or -, reads standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// Print every solution, not only the first
    #[arg(long)]
    all: bool,

    /// Print only the number of solutions; N+ means that counting stopped at the limit
    #[arg(long)]
    count: bool,

    /// Print this many solutions, each drawn uniformly from all
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    random: Option<u64>,

    /// Print an estimate of the number of solutions, and its standard error
    #[arg(long)]
    estimate: bool,

    /// Print the solution of least cost, and that cost; with --limit, so many of the cheapest
    #[arg(long)]
    cheapest: bool,

    /// Add up the counts that --count --part K/N --format jsonl has written, if all are there
    #[arg(long, conflicts_with_all = ["part", "stats", "preprocess", "timeout"])]
    merge: bool,

    /// Write the problem in DIMACS CNF for a SAT solver; variable N is the Nth option
    #[arg(long, conflicts_with_all = ["format", "stats", "preprocess"])]
    to_cnf: bool,

    /// Print or count at most this many solutions; 0 for no limit
    #[arg(long, value_name = "N", conflicts_with_all = ["random", "estimate", "merge", "to_cnf"])]
    limit: Option<u64>,

    /// Make --random or --estimate repeatable [default: a random seed]
    #[arg(long, value_name = "S", requires = "seeded")]
    seed: Option<u64>,

    /// Work only on part K of N, which share no solution and together have all
    #[arg(long, value_name = "K/N")]
    part: Option<Part>,

    /// Save --count or --cheapest in this file as it goes; the same command goes on from there
    #[arg(long, value_name = "FILE", requires = "saved")]
    checkpoint: Option<PathBuf>,

    /// Whether to take out needless options first [default: with --engine auto, once a search proves long]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    preprocess: Option<bool>,

    /// The most memory for remembered subproblems, such as 500M or 8G; less only costs time
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = bytes)]
    memory: u64,

    /// How the problem is written
    #[arg(long, value_name = "SYNTAX", default_value = "auto", value_parser = options::named(Syntax::ALL, Syntax::name))]
    input: Syntax,

    /// Report the problem's size and the search's effort on standard error
    #[arg(long)]
    stats: bool,

    /// Write an option a line with a blank line between solutions, or a JSON object a line [default: text]
    #[arg(long, short)]
    format: Option<Format>,

    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Cover {
    pub fn run(self) -> Result<Status> {
        self.check()?;
        let (question, limits) = (self.question(), self.search.limits());
        interrupt::limit_waits(&limits);
        let mut output = Output::open_apart(&self.output, &self.files)?;
        let format = match self.to_cnf {
            true => output.choose(None, &["cnf"], "cnf").and(None),
            false => output.choose(self.format, &[Format::Jsonl], Format::Text),
        };
        let mut printer = Printer::new(output, format.unwrap_or(Format::Text));
        if self.merge {
            return merge(&self.files, printer);
        }
        let named = Source::open(&self.files[0], "an exact-cover problem")
            .and_then(|source| Ok((source.name.clone(), read(source, self.input)?)));
        let (name, problem) = match (named, limits.check()) {
            (Err(_), Err(End::Stopped)) => return Ok(Status::GaveUp),
            (Err(_), Err(end)) => {
                // A part's line needs the problem's hash. With no line, `--merge` names it as missing.
                if self.part.is_none() {
                    question.give_up(end, &mut printer);
                }
                printer.finish(Extent::Partial)?;
                console::error(format_args!("{end} while reading the problem"));
                return Ok(Status::GaveUp);
            }
            (named, _) => named?,
        };
        printer.part = self.part.map(|part| (part, problem.division_hash(part.total())));
        let divided =
            self.part.into_iter().try_fold(problem, |it, part| it.part_within(part, &limits));
        let problem = match divided {
            Ok(problem) => problem,
            Err(end) => {
                question.give_up(end, &mut printer);
                printer.finish(Extent::Partial)?;
                let so_far = "the problem was still being divided into parts";
                return Ok(judge(&name, Ending::of(end, so_far.into())));
            }
        };
        if self.to_cnf {
            // The printer keeps the cause of a failed write.
            let out = Limited(&mut printer, &limits);
            let written = problem.write_cnf(out, |it| format!("line {}: {it}", it.number()));
            printer.finish(if written.is_ok() { Extent::Whole } else { Extent::Partial })?;
            if written.is_ok() {
                return Ok(Status::Done);
            }
            let end = limits.check().err().unwrap_or(End::Stopped);
            return Ok(judge(&name, Ending::of(end, "the formula is incomplete".into())));
        }
        let solver = problem.solver().engine(self.search.engine).context(name.clone())?;
        let solver = self.preprocess.into_iter().fold(solver, cover::Solver::preprocess);

        let (start, checkpoint) = (Instant::now(), self.checkpoint.as_deref());
        let report =
            question.ask(solver.parallel().memory(self.memory), limits, checkpoint, &mut printer);
        let saved = checkpoint.unwrap_or("".as_ref()).display();
        let report = report.with_context(|| format!("cannot use {saved} as the checkpoint"))?;
        let is_whole = matches!(report.ending, Ending::Answered | Ending::NoSolution);
        printer.finish(if is_whole { Extent::Whole } else { Extent::Partial })?;
        if self.stats {
            report_stats(&problem, &report, start.elapsed());
        }
        let status = judge(&name, report.ending);
        if !is_whole && checkpoint.is_some() {
            console::note(format_args!("the same command goes on from {saved}"));
        }
        Ok(status)
    }

    /// Refuses what the parser of arguments cannot.
    fn check(&self) -> Result<()> {
        ensure!(
            self.merge || self.files.len() == 1,
            "cover takes one problem; only --merge takes several files"
        );
        ensure!(
            !self.cheapest || self.limit.is_none_or(|limit| (1..=MAX_CHEAPEST).contains(&limit)),
            "with --cheapest, --limit must be from 1 to {MAX_CHEAPEST}"
        );
        let both = self.checkpoint.as_deref().zip(self.output.path());
        let is_one_file = both.is_some_and(|(a, b)| {
            path::absolute(a).ok() == path::absolute(b).ok()
                || same_file::is_same_file(a, b).unwrap_or(false)
        });
        ensure!(!is_one_file, "--output would replace the checkpoint");
        Ok(())
    }

    fn question(&self) -> Question {
        let seed = self.seed.unwrap_or_else(options::random_seed);
        let cutoff = self.limit.and_then(options::cutoff);
        match self.random {
            Some(draws) => Question::Random { draws, seed },
            None if self.estimate => Question::Estimate { seed },
            None if self.cheapest => Question::Cheapest { wanted: self.limit.unwrap_or(1) },
            None if self.count => Question::Count { cutoff },
            None if self.all || self.limit.is_some() => Question::List { cutoff },
            None => Question::List { cutoff: Some(1) },
        }
    }
}

fn merge(files: &[PathBuf], mut printer: Printer) -> Result<Status> {
    match cover::merge::merge(&counts::read(files)?) {
        Ok(solutions) => {
            printer.count(&Count { solutions, end: End::Exhausted, work: 0, is_remembered: false });
            printer.finish(Extent::Whole).map(|()| Status::Done)
        }
        Err(mut faults) => {
            let last = faults.pop().unwrap_or_default();
            faults.iter().for_each(console::error);
            Err(anyhow!(last))
        }
    }
}

/// Reports what is amiss with a search.
fn judge(name: &str, ending: Ending) -> Status {
    match ending {
        Ending::Answered => Status::Done,
        Ending::NoSolution => {
            console::error(format_args!("{name}: no solution"));
            Status::Negative
        }
        Ending::GaveUp(why) => {
            console::error(format_args!("{name}: {why}"));
            Status::GaveUp
        }
        Ending::Interrupted(so_far) => {
            console::note(format_args!("{name}: interrupted; {so_far}"));
            Status::GaveUp
        }
    }
}

/// Parses a number of bytes, which may have a unit: `64K`, `1.5G`, `500MB`, `2GiB`.
fn bytes(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 64K, 500M or 8G, below 1024T";
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_ascii_lowercase();
    let is_unit = |prefix: &&str| {
        unit.strip_prefix(prefix).is_some_and(|rest| ["", "b", "ib"].contains(&rest))
    };
    let power = ["", "k", "m", "g", "t"].iter().position(is_unit).ok_or(EXPECTED)?;
    let bytes = number.trim().parse::<f64>().or(Err(EXPECTED))? * 1024_f64.powi(power as i32);
    (0.0..1024_f64.powi(5)).contains(&bytes).then_some(bytes as u64).ok_or(EXPECTED)
}

/// A text that ends in an error at the time limit, even if no read of it has to wait.
struct Timed {
    text: Opened<Source>,
    bytes_read: usize,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_read > BRIEF_BYTES {
            interrupt::check_deadline()?;
        }
        let len = self.text.read(buffer)?;
        self.bytes_read += len;
        Ok(len)
    }
}

fn read(source: Source, syntax: Syntax) -> Result<Problem<OptionLine>> {
    let (name, mut dropped) = (source.name.clone(), 0);
    let text = Timed { text: Opened::new(source), bytes_read: 0 };
    let problem = cover::read_as(BufReader::new(text), syntax, |line| {
        dropped += 1;
        if dropped <= NAMED_DROPS {
            console::warning(format_args!("{name}:{line}: option dropped: it has no primary item"));
        }
    });
    if dropped > NAMED_DROPS {
        console::warning(format_args!("{name}: {dropped} options dropped in all"));
    }
    problem.map_err(|error| anyhow!("{name}:{}: {}", error.line, error.cause()))
}

fn report_stats(problem: &Problem<OptionLine>, report: &Report, time: Duration) {
    let (primary, secondary) = (problem.primary_count(), problem.secondary_count());
    let size = [
        ("items", format!("{primary} primary, {secondary} secondary")),
        ("options", problem.options().len().to_string()),
    ];
    let seconds = ("seconds", format!("{:.3}", time.as_secs_f64()));
    for (label, value) in size.iter().chain(&report.effort).chain([&seconds]) {
        console::report(format_args!("{label:<10} {value}"));
    }
}
