//! `sudoku convert`.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use sudoku_dlx::{
    Puzzle, Shape,
    text::{Dlx, Entry, Format, Record},
};

use crate::{
    batch::{self, Answers, Task},
    boxes::BoxWarning,
    options::{InputOptions, OutputOptions},
    output::Output,
    status::Status,
};

const EXAMPLES: &str = "\
Only the puzzles are copied, not a bank's other columns, such as solution and rating.

Examples:
  sudoku convert forum-post.txt
  sudoku convert dataset.csv --format grid --output grids.txt
  sudoku create | sudoku convert --format comma
  sudoku convert puzzle.txt --format dlx | sudoku cover";

/// About how many cells make a batch.
const BATCH_CELLS: usize = 1 << 18;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// How to write them; dlx is one puzzle's exact-cover matrix [default: line, or grid above size 35]
    #[arg(long, short, value_parser = target())]
    format: Option<Target>,

    /// Write only the givens of a puzzle that has pencil marks
    #[arg(long)]
    drop_marks: bool,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy)]
enum Target {
    Boards(Format),
    Dlx,
}

fn target() -> impl TypedValueParser<Value = Target> {
    let names = Format::ALL.iter().map(|format| format.name()).chain(["dlx"]);
    PossibleValuesParser::new(names).map(|name| {
        let format = Format::ALL.iter().find(|format| format.name() == name);
        format.map_or(Target::Dlx, |&format| Target::Boards(format))
    })
}

impl Convert {
    pub fn run(mut self) -> Result<Status> {
        self.format = self.format.or(self.output.implied_format().map(Target::Boards));
        let output = match self.format {
            Some(Target::Dlx) => Output::open_apart(&self.output, &self.input.files)?,
            _ => Output::open(&self.output)?,
        };
        let conversion =
            Conversion { options: &self, has_matrix: false.into(), boxes: BoxWarning::default() };
        batch::run_into(&conversion, &self.input, output)
    }

    fn target(&self, shape: Shape) -> Target {
        let usual = if Format::Line.fits(shape) { Format::Line } else { Format::Grid };
        self.format.unwrap_or(Target::Boards(usual))
    }
}

struct Conversion<'c> {
    options: &'c Convert,
    has_matrix: AtomicBool,
    boxes: BoxWarning,
}

impl Conversion<'_> {
    fn write_matrix(&self, record: &Record, answers: &mut Answers) {
        if self.has_matrix.swap(true, Ordering::Relaxed) {
            answers.fail(
                record,
                Status::Failed,
                "a dlx file holds one puzzle, so this one is left out",
            );
        } else if self.options.drop_marks {
            answers.line(Dlx(&Puzzle::from(record.puzzle.givens().clone())));
        } else {
            answers.line(Dlx(&record.puzzle));
        }
    }
}

impl Task for Conversion<'_> {
    const VERB: &'static str = "converting";
    type Worker = ();

    fn worker(&self) {}

    fn batch_len(&self, shape: Shape) -> usize {
        BATCH_CELLS / shape.cell_count()
    }

    fn answer(&self, (): &mut (), records: &[Record], answers: &mut Answers) {
        for Record { puzzle, .. } in records {
            if let Target::Boards(format) = self.options.target(puzzle.shape()) {
                let entry = if self.options.drop_marks {
                    Entry::new(puzzle.givens())
                } else {
                    Entry::with_marks(puzzle)
                };
                answers.entry(format, &entry);
            }
        }
    }

    fn in_order(
        &self,
        (): &mut (),
        records: &[Record],
        answers: &mut Answers,
        _output: &mut Output,
    ) -> Result<()> {
        for record in records {
            match self.options.target(record.puzzle.shape()) {
                Target::Boards(format) => {
                    if let Some(warning) = self.boxes.check(record.puzzle.shape(), format) {
                        answers.warn(record, warning);
                    }
                }
                Target::Dlx => self.write_matrix(record, answers),
            }
        }
        Ok(())
    }

    fn unreadable(&self, answers: &mut Answers) {
        if let Target::Boards(format) = self.options.target(Shape::CLASSIC) {
            answers.entry(format, &Entry::default().status("unreadable"));
        }
    }
}
