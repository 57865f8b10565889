//! `sudoku check`.

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dlx::{
    answer::{self, Answer, Checked},
    text::{Format, Pretty},
};

use crate::{
    batch::{BatchOptions, Runner},
    console,
    options::{self, ROW_FORMATS},
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku check board.txt
  sudoku check --unique puzzles.csv
  sudoku check --solutions dataset.csv
  sudoku check --show attempt.txt
  sudoku create --size 16 | sudoku solve | sudoku check";

const CLASHING: Style = AnsiColor::Red.on_default().bold();

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Also demand exactly one solution
    #[arg(long)]
    unique: bool,

    /// Also demand that the solution stated with each puzzle is complete, keeps the givens and obeys the rules
    #[arg(long)]
    solutions: bool,

    /// Draw each board that has clashes, with a * before the digits that clash
    #[arg(long)]
    show: bool,

    /// How to write verdicts [default: line]
    #[arg(long, short, value_parser = options::row_format())]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchOptions,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let mut runner = Runner::open("checking", &self.batch)?;
        let format = runner.choose(self.format, ROW_FORMATS, Format::Line).unwrap_or(Format::Line);
        ensure!(
            !(self.show && format.is_table()),
            "--show draws boards, which {format} cannot hold"
        );
        let style = if runner.output.has_colour() { CLASHING } else { Style::new() };
        runner.input.keep_solutions(self.solutions);
        let question = answer::Check::new().unique(self.unique).notation(console::notation());
        let solver = runner.solver.clone();
        runner.ask(&question, |checked, record, out| {
            let stated = record.filter(|_| self.solutions && checked.failure().is_none());
            let with_solution =
                stated.map(|it| checked.clone().with_solution(it.solution(), &solver));
            if stated
                .zip(with_solution.as_ref())
                .is_some_and(|(record, it)| !out.report(record, it))
            {
                return;
            }
            let checked = with_solution.as_ref().unwrap_or(checked);
            out.answer(format, checked, record);
            if checked.is_valid() == Some(false) {
                out.raise(Status::Negative);
            }
            if let Some(board) = self.show.then(|| draw(checked, style)).flatten() {
                out.line(board);
            }
        })
    }
}

/// The board with its faults marked, if it has any.
fn draw(checked: &Checked<'_>, style: Style) -> Option<Pretty> {
    let puzzle = checked.puzzle.filter(|_| !checked.faults.is_empty())?;
    let cells = checked.faults.iter().flat_map(|fault| fault.cells.iter().copied());
    let board = Pretty::new(puzzle).labels(console::notation()).stars(cells);
    Some(board.emphasis(style, style.render_reset()))
}
