//! `sudoku convert`.

use std::{borrow::Cow, fmt, mem};

use anyhow::{Result, ensure};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use sudoku_dlx::{
    Puzzle, Solver, Verdict,
    answer::{self, Failure, Question},
    grid::PuzzleError,
    text::{Cnf, Dlx, Entry, Format, Record, Writer},
};

use crate::{
    batch::{Answers, BatchOptions, Runner},
    console, interrupt, options,
    status::Status,
};

const EXAMPLES: &str = "\
From table to table (csv, jsonl or .json), each puzzle keeps its solution and its other fields.
A link keeps the title, the author and the text, and holds the solution if there is just one.

Examples:
  sudoku convert forum-post.txt
  sudoku convert dataset.csv --format grid --output grids.txt
  sudoku create | sudoku convert --format comma
  sudoku convert puzzle.txt --format link --title Sunrise --author Ada
  sudoku convert puzzle.txt --format dlx | sudoku cover
  sudoku convert puzzle.txt --format cnf --other-solution | cadical";

/// About how many cells make a batch.
const BATCH_CELLS: usize = 1 << 18;
/// The most links in a batch.
const BATCH_LINKS: usize = 64;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("engine", |arg| arg.hide(true)))]
pub struct Convert {
    /// How to write them; dlx is one puzzle's exact-cover matrix, and cnf its formula [default: line, or grid above size 35]
    #[arg(long, short, value_parser = target())]
    format: Option<Target>,

    /// Write only the givens of a puzzle that has pencil marks
    #[arg(long)]
    drop_marks: bool,

    /// In a cnf, rule out the solution that we find: UNSATISFIABLE then proves it unique
    #[arg(long)]
    other_solution: bool,

    #[command(flatten)]
    link: options::LinkOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Boards(Format),
    Dlx,
    Cnf,
}

fn target() -> impl TypedValueParser<Value = Target> {
    let names = Format::ALL.iter().map(|format| format.name()).chain(["dlx", "cnf"]);
    PossibleValuesParser::new(names).map(|name| {
        let format = Format::ALL.iter().find(|format| format.name() == name);
        let other = if name == "dlx" { Target::Dlx } else { Target::Cnf };
        format.map_or(other, |&format| Target::Boards(format))
    })
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boards(format) => format.fmt(f),
            Self::Dlx => f.write_str("dlx"),
            Self::Cnf => f.write_str("cnf"),
        }
    }
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        let mut runner = Runner::open_over("converting", &self.batch)?;
        let named = [Format::Line, Format::Csv, Format::Jsonl].map(Target::Boards);
        let named = [&named[..], &[Target::Dlx, Target::Cnf]].concat();
        let target = runner.choose(self.format, &named, Format::Line);
        ensure!(
            !self.other_solution || target == Some(Target::Cnf),
            "--other-solution needs --format cnf"
        );
        let is_link = target == Some(Target::Boards(Format::Link));
        runner.writer = self.link.apply(Writer::new(), is_link.then_some(Format::Link))?;
        match target {
            Some(target @ (Target::Dlx | Target::Cnf)) => self.write_problem(target, &mut runner),
            Some(Target::Boards(format)) => self.write_boards(Some(format), &mut runner),
            None => self.write_boards(None, &mut runner),
        }?;
        runner.finish()
    }

    fn write_boards(&self, format: Option<Format>, runner: &mut Runner) -> Result<()> {
        runner.input.keep_solutions(format.is_some_and(Format::is_table));
        let is_link = format == Some(Format::Link);
        runner.run(
            // Each link needs a search.
            |like, solver| match is_link {
                true => answer::Solve::new().batch_len(like, solver).min(BATCH_LINKS),
                false => batch_len(like, solver),
            },
            |records, _, out| {
                for record in
                    records.iter().take_while(|_| !(is_link && interrupt::stop().is_raised()))
                {
                    let puzzle = self.puzzle(record);
                    let entry = Entry::with_marks(&puzzle).stated_solution(Some(record));
                    out.entry(options::format_for(format, puzzle.shape()), entry, Some(record));
                }
                Vec::<()>::new()
            },
            |item, out, _| {
                if let Err(why) = item {
                    let entry = Entry::default().stated_solution(None).status(why.name());
                    out.entry(format.unwrap_or(Format::Line), entry, None);
                }
                Ok(())
            },
        )
    }

    /// Writes the first puzzle as a problem for another solver.
    fn write_problem(&self, target: Target, runner: &mut Runner) -> Result<()> {
        let mut is_written = false;
        runner.run(
            batch_len,
            |records, solver, _| vec![solver.clone(); records.len()],
            |item, out, _| {
                let Ok((record, mut solver)) = item else { return Ok(()) };
                if mem::replace(&mut is_written, true) {
                    let message =
                        format!("a {target} file holds one puzzle, so this one is left out");
                    out.fail(record, Status::Failed, message);
                } else if let Err(why) = self.write_one(target, record, &mut solver, out)
                    && !why.is_stopped()
                {
                    out.fail(record, Status::from(&why), why.text(console::notation()));
                }
                Ok(())
            },
        )
    }

    fn write_one(
        &self,
        target: Target,
        record: &Record,
        solver: &mut Solver,
        out: &mut Answers,
    ) -> Result<(), Failure> {
        let puzzle = &*self.puzzle(record);
        let too_large = |cause: PuzzleError| Failure::Unsupported(cause.to_string());
        if target == Target::Dlx {
            out.line(Dlx(puzzle).text().map_err(too_large)?);
            return Ok(());
        }
        let mut cnf = Cnf::new(puzzle).map_err(too_large)?;
        if self.other_solution {
            let found = solver.count(puzzle, Some(2));
            let outcome = found.outcome;
            cnf = match found.into_verdict(puzzle) {
                Verdict::Unique(solution) => cnf.without(&solution),
                Verdict::Several(solution) => {
                    out.warn(record, "several solutions, so the formula is satisfiable");
                    cnf.without(&solution)
                }
                Verdict::GaveUp => return Err(Failure::CutShort(outcome.end, outcome.solutions)),
                // The formula would be unsatisfiable, and pass for a proof of one solution.
                Verdict::Clash(clash) => return Err(Failure::NoSolution(Some(clash.into()))),
                Verdict::NoSolution => return Err(Failure::NoSolution(None)),
            };
        }
        out.line(cnf);
        Ok(())
    }

    /// The puzzle to write for `record`.
    fn puzzle<'r>(&self, Record { puzzle, .. }: &'r Record) -> Cow<'r, Puzzle> {
        if self.drop_marks && puzzle.has_marks() {
            Cow::Owned(Puzzle::from(puzzle.givens().clone()).with_rules(puzzle.rules()))
        } else {
            Cow::Borrowed(puzzle)
        }
    }
}

fn batch_len(like: &Puzzle, _: &Solver) -> usize {
    BATCH_CELLS / like.shape().cell_count()
}
