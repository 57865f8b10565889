//! `sudoku explain`.

mod diagram;
mod json;

use anstyle::Style;
use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Board, Shape, Solver,
    logic::{Position, Rating, Stall, Step},
    text::{Format, Record},
};

use self::diagram::Diagram;
use crate::{
    batch::{self, Answers, Task},
    options::{self, InputOptions, OutputOptions, SearchOptions},
    output::Output,
    proper::{self, Flaw, Proper},
    status::Status,
};

const EXAMPLES: &str = "\
Columns are letters and rows are numbers, as in the game: C5 is column C, row 5.

On a board:
  *38    a cell of the pattern, with its candidates
  12-8   a cell that keeps 1 and 2, and loses 8
  [7]    the digit to place

Examples:
  sudoku explain puzzle.txt
  sudoku explain --next stuck.txt
  sudoku create | sudoku explain --color always | less -R
  sudoku explain --format jsonl puzzle.txt";

const FORMATS: &[Format] = &[Format::Pretty, Format::Line, Format::Jsonl];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// Show only the next step, as a hint
    #[arg(long)]
    next: bool,

    /// Steps with boards, in words alone, or as data [default: pretty on a terminal, else line]
    #[arg(long, short, value_parser = options::named(FORMATS, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Explain {
    pub fn run(self) -> Result<Status> {
        let output = Output::open_apart(&self.output, &self.input.files)?;
        let colour = output.has_colour();
        let for_people = if colour || output.is_terminal() { Format::Pretty } else { Format::Line };
        let implied = self.output.implied_format().filter(|format| FORMATS.contains(format));
        let format = self.format.or(implied).unwrap_or(for_people);
        let teller = Teller { next: self.next, format, colour, search: &self.search };
        batch::run_into(&teller, &self.input, output)
    }
}

/// The command, once it knows where its output goes.
struct Teller<'a> {
    next: bool,
    format: Format,
    colour: bool,
    search: &'a SearchOptions,
}

impl Teller<'_> {
    fn tell(&self, record: &Record, proper: Proper, answers: &mut Answers) -> Result<(), Flaw> {
        let (puzzle, mut position) = (record.puzzle.givens(), Position::new(&record.puzzle));
        if position.is_solved() {
            self.write_status(Some(puzzle), "already solved", answers);
            return Ok(());
        }
        let is_story = !self.next && self.format != Format::Jsonl;
        if is_story {
            answers.line(format_args!("Puzzle {}", proper::one_word(puzzle)));
        }
        let mut highest = Vec::new();
        while !position.is_solved() && (!self.next || highest.is_empty()) {
            let step = next_step(&position, &proper)?;
            highest.push((step.rating(), step.technique()));
            self.write_step(puzzle, &position, highest.len(), &step, answers);
            position.apply(&step);
        }
        let count = highest.len();
        // Of equals, `max_by_key` takes the last, and `rate` names the first.
        let hardest = highest.into_iter().rev().max_by_key(|&(rating, _)| rating);
        if let Some((rating, technique)) = hardest.filter(|_| is_story) {
            if self.format == Format::Pretty {
                answers.line(format_args!("\n{}", Diagram::new(&position, None, self.colour)));
            }
            answers.line(format_args!(
                "Solved in {count} step{}. Rating {rating}, {}. Hardest technique: {}.",
                if count == 1 { "" } else { "s" },
                rating.level(),
                technique.title(),
            ));
        }
        Ok(())
    }

    /// Writes `step`, which is about to be made in `position`.
    fn write_step(
        &self,
        puzzle: &Board,
        position: &Position,
        number: usize,
        step: &Step,
        answers: &mut Answers,
    ) {
        if self.format == Format::Jsonl {
            return answers.line(json::step(puzzle, number, step));
        }
        if self.format == Format::Pretty {
            answers.line(format_args!("\n{}", Diagram::new(position, Some(step), self.colour)));
        }
        let bold = if self.colour { Style::new().bold() } else { Style::new() };
        let number = if self.next { String::new() } else { format!("{number}. ") };
        let (title, rating) = (step.technique().title(), step.rating());
        answers.line(format_args!("{bold}{number}{title} ({rating}):{bold:#} {step}"));
        for chain in step.details() {
            answers.line(format_args!("    {chain}"));
        }
    }

    fn write_status(&self, puzzle: Option<&Board>, status: &str, answers: &mut Answers) {
        match self.format {
            Format::Jsonl => answers.line(json::status(puzzle, status)),
            _ => answers.line(status),
        }
    }
}

/// The easiest step, or where no technique applies, a digit from the solution.
fn next_step(position: &Position, proper: &Proper) -> Result<Step, Flaw> {
    match position.next_step_within(Rating::BEYOND, &proper.limits) {
        Ok(step) => Ok(step),
        Err(Stall::Interrupted(end)) => Err(end.into()),
        Err(_) => Ok(position.reveal(&proper.solution).expect("no step removes a true digit")),
    }
}

impl Task for Teller<'_> {
    const VERB: &'static str = "explaining";
    type Worker = Solver;

    fn worker(&self) -> Solver {
        self.search.solver()
    }

    fn batch_len(&self, shape: Shape) -> usize {
        proper::batch_len(shape)
    }

    fn answer(&self, solver: &mut Solver, records: &[Record], answers: &mut Answers) {
        for (record, proper) in proper::sort_out(solver, self.search, records) {
            if let Err(flaw) = proper.and_then(|proper| self.tell(record, proper, answers)) {
                let Some(status) = flaw.report(record, answers) else { return };
                self.write_status(Some(record.puzzle.givens()), status, answers);
            }
        }
    }

    fn unreadable(&self, answers: &mut Answers) {
        self.write_status(None, "unreadable", answers);
    }
}
