//! `sudoku check`.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use clap::Args;
use sudoku_dlx::{
    Board, Cell, Puzzle, Shape, Solver,
    cover::{End, Outcome},
    grid::Clash,
    text::{Entry, Format, Record, Writer},
};

use crate::{
    batch::{self, Answers, Task},
    options::{self, InputOptions, OutputOptions, SearchOptions},
    output::Output,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku check board.txt
  sudoku check --unique puzzles.csv
  sudoku check --show attempt.txt
  sudoku create --size 16 | sudoku solve | sudoku check";

const CLASHING: Style = AnsiColor::Red.on_default().bold();
/// Two solutions are enough to show that there are several.
const CUTOFF: Option<u64> = Some(2);

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Also demand exactly one solution
    #[arg(long)]
    unique: bool,

    /// Draw each board that has clashes, with a * before the digits that clash
    #[arg(long)]
    show: bool,

    /// How to write verdicts [default: line]
    #[arg(long, short, value_parser = options::row_format())]
    format: Option<Format>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let format = self.format.or(self.output.implied_format()).unwrap_or(Format::Line);
        ensure!(
            !self.show || format == Format::Line,
            "--show draws boards, which {format} cannot hold"
        );
        let output = Output::open_apart(&self.output, &self.input.files)?;
        let style = if output.has_colour() { CLASHING } else { Style::new() };
        batch::run_into(&Checker { options: &self, format, style }, &self.input, output)
    }
}

struct Checker<'c> {
    options: &'c Check,
    format: Format,
    /// The style of a digit that clashes.
    style: Style,
}

impl Checker<'_> {
    /// Writes a verdict. `is_valid` is `None` where there is none, and then `detail` says why.
    fn write(
        &self,
        record: Option<&Record>,
        is_valid: Option<bool>,
        detail: &str,
        answers: &mut Answers,
    ) {
        match (self.format, is_valid) {
            (Format::Line, Some(true)) => answers.line(format_args!("valid ({detail})")),
            (Format::Line, Some(false)) => answers.line(format_args!("invalid ({detail})")),
            (Format::Line, None) => answers.line(detail),
            (format, _) => {
                answers.row(format, record, [("valid", is_valid.into()), ("detail", detail.into())])
            }
        }
        if is_valid == Some(false) {
            answers.raise(Status::Negative);
        }
    }

    /// Answers for a board with no fault on its face. Returns `false` after Ctrl-C.
    fn judge(&self, record: &Record, search: Option<Outcome>, answers: &mut Answers) -> bool {
        let board = record.puzzle.givens();
        let fill = match board.shape().cell_count() - board.clue_count() {
            0 => "complete".into(),
            1 => "partial, 1 empty cell".into(),
            holes => format!("partial, {holes} empty cells"),
        };
        let (is_valid, detail) = match search.map(|outcome| (outcome.solutions, outcome.end)) {
            None => (Some(true), fill),
            Some((_, End::Stopped)) => return false,
            Some((0, End::Exhausted)) => (Some(false), "no solution".into()),
            Some((1, End::Exhausted)) => (Some(true), fill + "; one solution"),
            Some((2.., _)) => (Some(false), "several solutions".into()),
            Some(_) => {
                answers.fail(record, Status::GaveUp, "timed out");
                (None, "timeout".into())
            }
        };
        self.write(Some(record), is_valid, &detail, answers);
        true
    }
}

impl Task for Checker<'_> {
    const VERB: &'static str = "checking";
    type Worker = Solver;

    fn worker(&self) -> Solver {
        self.options.search.solver()
    }

    fn batch_len(&self, shape: Shape) -> usize {
        self.worker().batch_len(shape, CUTOFF)
    }

    fn answer(&self, solver: &mut Solver, records: &[Record], answers: &mut Answers) {
        let searched = if self.options.unique { records } else { &[] };
        let found = solver.count_batch(searched.iter().map(|record| &record.puzzle), CUTOFF);
        for (index, record) in records.iter().enumerate() {
            let clashes: Vec<Clash> = record.puzzle.givens().clashes().collect();
            let faults = faults(&record.puzzle, &clashes);
            if faults.is_empty() {
                if !self.judge(record, found.get(index).map(|found| found.outcome), answers) {
                    return;
                }
                continue;
            }
            let consequence = if self.options.unique { "; no solution" } else { "" };
            self.write(Some(record), Some(false), &(faults.join("; ") + consequence), answers);
            if self.options.show && !clashes.is_empty() {
                answers.line(draw(record.puzzle.givens(), &clashes, self.style));
            }
        }
    }

    fn unreadable(&self, answers: &mut Answers) {
        self.write(None, None, "unreadable", answers);
    }
}

/// The clashes, then the cells whose pencil marks allow nothing.
fn faults(puzzle: &Puzzle, clashes: &[Clash]) -> Vec<String> {
    let is_dead = |&cell: &Cell| puzzle.has_marks() && puzzle.allowed(cell).is_empty();
    let dead = puzzle.shape().cells().filter(is_dead).map(|cell| format!("no candidate in {cell}"));
    clashes.iter().map(Clash::to_string).chain(dead).collect()
}

/// The `pretty` form of `board`, with its rows and columns named and its clashes marked.
fn draw(board: &Board, clashes: &[Clash], style: Style) -> String {
    let mut frame = Vec::new();
    Writer::new()
        .write(Format::Pretty, &Entry::new(board), &mut frame)
        .expect("a frame fits any board");
    let (mut header, mut body) = (String::new(), String::new());
    let mut cells = board.shape().cells().peekable();
    for line in String::from_utf8_lossy(&frame).lines() {
        let (Some(row), Some(first)) = (line.strip_prefix('│'), cells.peek()) else {
            write!(body, "\n   {line}").ok();
            continue;
        };
        write!(body, "\n{:>2} │", first.row() + 1).ok();
        header = "    ".into();
        for stack in row.split_terminator(" │") {
            let width = stack.len() / board.shape().box_columns();
            for (value, cell) in stack.split_whitespace().zip(cells.by_ref()) {
                let is_marked = clashes.iter().any(|clash| clash.cells.contains(&cell));
                let (mark, style) = if is_marked { ("*", style) } else { ("", Style::new()) };
                write!(body, "{style}{:>width$}{style:#}", format!("{mark}{value}")).ok();
                write!(header, "{:>width$}", cell.column_name()).ok();
            }
            body.push_str(" │");
            header.push_str("  ");
        }
    }
    format!("{}{body}", header.trim_end())
}
