//! `sudoku explain`.

mod diagram;

use anstyle::Style;
use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dlx::{
    answer::{self, Explained, Passage},
    logic::Position,
    text::{Format, lattice::Lattice},
};

use self::diagram::Diagram;
use crate::{
    batch::{Answers, BatchOptions, Runner},
    console, options, progress,
    status::Status,
};

const EXAMPLES: &str = "\
Columns are letters and rows are numbers, as in the game: C5 is column C, row 5.
With --notation r1c1 it is r5c3.

A draft with several solutions gets the steps that hold in all of them, and then
the candidates left. One with no solution gets the rules and givens that clash.

On a board:
  *38    a cell of the pattern, with its candidates
  12-8   a cell that keeps 1 and 2, and loses 8
  [7]    the digit to place

Examples:
  sudoku explain puzzle.txt
  sudoku explain --key killer.txt
  sudoku explain --next stuck.txt
  sudoku explain --all --notation r1c1 stuck.txt
  sudoku create | sudoku explain --color always | less -R
  sudoku explain --format jsonl puzzle.txt";

const FORMATS: &[Format] = &[Format::Pretty, Format::Line, Format::Jsonl];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// Show only the next step, as a hint
    #[arg(long)]
    next: bool,

    /// Show every step on offer in the position, easiest first
    #[arg(long, conflicts_with = "next")]
    all: bool,

    /// Leave out the removals that no later placement needs, and tell runs of singles as one
    #[arg(long, conflicts_with = "all")]
    key: bool,

    /// Search for nested chains where no other technique helps
    #[arg(long)]
    nested: bool,

    /// In jsonl, give each step the candidates of the board on which it is taken
    #[arg(long)]
    candidates: bool,

    /// Steps with boards, in words alone, or as data [default: pretty on a terminal, else line]
    #[arg(long, short, value_parser = options::named(FORMATS, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchOptions,
}

impl Explain {
    pub fn run(self) -> Result<Status> {
        let mut runner = Runner::open("explaining", &self.batch)?;
        let colour = runner.output.has_colour();
        let usual =
            if colour || runner.output.is_terminal() { Format::Pretty } else { Format::Line };
        let format = runner.choose(self.format, FORMATS, usual).unwrap_or(usual);
        ensure!(!self.candidates || format == Format::Jsonl, "--candidates needs --format jsonl");
        let question = answer::Explain::new()
            .next(self.next)
            .all(self.all)
            .key(self.key)
            .candidates(self.candidates)
            .nested(self.nested)
            .on_headway(progress::headway)
            .notation(console::notation());
        runner.ask(&question, |explained, record, out| {
            if format.is_table() {
                explained.rows().for_each(|row| out.row(format, &row, record));
            } else {
                tell(explained, format == Format::Pretty, colour, out);
            }
        })
    }
}

/// Writes the steps in words, each after the position that it is made in if that is to be `drawn`.
fn tell(explained: &Explained<'_>, drawn: bool, colour: bool, out: &mut Answers) {
    let bold = if colour { Style::new().bold() } else { Style::new() };
    let puzzle = explained.puzzle.filter(|_| drawn && !explained.steps.is_empty());
    let mut board =
        puzzle.map(|puzzle| (Lattice::outlines(&puzzle.rules()), Position::new(puzzle)));
    explained.heading().into_iter().for_each(|heading| out.line(heading));
    for Passage { steps, title, body, .. } in explained.passages() {
        if let Some((lattice, position)) = &mut board {
            let marked = steps.first().filter(|_| steps.len() == 1);
            out.line(format_args!("\n{}", Diagram::new(lattice, position, marked, colour)));
            if explained.is_sequence() {
                steps.iter().for_each(|step| position.apply(step));
            }
        }
        out.line(format_args!("{bold}{title}{bold:#} {body}"));
    }
    if let (Some(_), Some((lattice, position))) = (explained.summary(), &board) {
        out.line(format_args!("\n{}", Diagram::new(lattice, position, None, colour)));
    }
    explained.ending().into_iter().for_each(|ending| out.line(ending));
}
