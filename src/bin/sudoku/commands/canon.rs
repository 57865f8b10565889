//! `sudoku canon`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::{
    answer::{self, Question},
    grid::{Canonical, Classes},
    text::{Entry, Format, Record},
};

use crate::{
    batch::{Answers, BatchOptions, CarriedBoards, Runner},
    options::{self, OutputOptions},
    output::Output,
    status::Status,
};

const EXAMPLES: &str = "\
Two puzzles share a form exactly when one is the other with its digits relabelled, its rows,
columns, bands or stacks swapped, or the whole transposed. It takes classic 4x4, 6x6 and 9x9.

Examples:
  sudoku canon puzzles.txt
  sudoku canon --dedupe old.txt new.txt --output all.txt
  sudoku canon --dedupe --exclude train.txt test.txt
  sudoku canon --dedupe --by solution --exclude train.csv test.csv --format csv";

/// What is compared.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum By {
    Puzzle,
    Solution,
}

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Canon {
    /// Print instead the first puzzle of each class, unchanged; a table keeps its solution and other fields
    #[arg(long)]
    dedupe: bool,

    /// Take the form of the givens, or of the puzzle's only solution
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    by: By,

    /// With --dedupe, also drop whatever is equivalent to a puzzle in this file
    #[arg(long, value_name = "FILE", requires = "dedupe")]
    exclude: Vec<PathBuf>,

    /// How to write puzzles [default: line]
    #[arg(long, short, value_parser = options::format())]
    format: Option<Format>,

    #[command(flatten)]
    link: options::LinkOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Canon {
    pub fn run(self) -> Result<Status> {
        let mut runner = Runner::open_over("comparing", &self.batch)?;
        let format = runner.choose(self.format, Format::ALL, Format::Line).unwrap_or(Format::Line);
        runner.writer = self.link.apply(runner.writer, Some(format))?;
        runner.input.keep_solutions(format.is_table());
        if !self.dedupe {
            return self.write_forms(format, runner);
        }
        let mut seen = self.excluded(&runner.output)?;
        self.each_form(&mut runner, &mut |form, record, out| {
            if seen.insert(form) {
                let entry = Entry::with_marks(&record.puzzle).stated_solution(Some(record));
                out.entry(format, entry, Some(record));
            }
        })?;
        runner.finish()
    }

    fn question(&self) -> answer::Canon {
        answer::Canon::new().by_solution(self.by == By::Solution)
    }

    /// Writes each form. The boards in the rest of its row change as the puzzle did.
    fn write_forms(&self, format: Format, runner: Runner) -> Result<Status> {
        let reading = runner.input.reading().clone();
        runner.ask(&self.question(), |canonised, record, out| {
            let form = match &canonised.result {
                Ok(form) => form.to_board(),
                Err(failure) => return out.hold_place(Some(format), failure, record),
            };
            let record = record.expect("a refused record has no form");
            match CarriedBoards::of(record, &reading) {
                Ok(boards) if boards.is_empty() => {
                    out.entry(format, Entry::new(&form), Some(record))
                }
                Ok(boards) => {
                    let disguise = canonised.disguise.as_ref().expect("it has a form");
                    let (solution, fields) = boards.disguised(record, disguise);
                    let entry = Entry::new(&form).solution(&solution);
                    out.entry_with(format, entry, Some(record), fields.as_deref());
                }
                Err(failure) => {
                    out.fail(record, (&failure).into(), &failure);
                    out.hold_place(Some(format), &failure, Some(record));
                }
            }
        })
    }

    /// The classes of the puzzles to `--exclude`.
    fn excluded(&self, output: &Output) -> Result<Classes> {
        let mut classes = Classes::default();
        if self.exclude.is_empty() {
            return Ok(classes);
        }
        ensure!(!output.replaces_any(&self.exclude), "--output would replace a file to --exclude");
        let mut input = self.batch.input.clone();
        input.files.clone_from(&self.exclude);
        let unused = Output::open(&OutputOptions { output: None })?;
        let mut runner = Runner::new("comparing", &input, &self.batch.search, unused)?;
        self.each_form(&mut runner, &mut |form, _, _| _ = classes.insert(form))?;
        ensure!(
            runner.finish()? == Status::Done,
            "not every puzzle to exclude has a form, so some might get through"
        );
        Ok(classes)
    }

    /// Shows `visit` the form of each puzzle that has one, in input order.
    fn each_form(
        &self,
        runner: &mut Runner,
        visit: &mut dyn FnMut(&Canonical, &Record, &mut Answers),
    ) -> Result<()> {
        let question = self.question();
        runner.run(
            |like, solver| question.batch_len(like, solver),
            |records, solver, out| {
                let mut forms = Vec::with_capacity(records.len());
                out.ask(&question, records, solver, |it, _, _| forms.push(it.result.clone().ok()));
                forms
            },
            |item, out, _| {
                if let Ok((record, Some(form))) = item {
                    visit(&form, record, out);
                }
                Ok(())
            },
        )
    }
}
