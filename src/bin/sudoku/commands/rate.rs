//! `sudoku rate`.

use anyhow::Result;
use clap::Args;
use sudoku_dlx::{
    Puzzle, Shape, Solver,
    logic::{Grade, Rater, Rating, Stall, Technique},
    text::{Entry, Format, Record, Writer},
};

use crate::{
    batch::{self, Answers, Task},
    options::{self, InputOptions, OutputOptions, SearchOptions},
    proper::{self, Flaw, Proper},
    status::Status,
};

const EXAMPLES: &str = "\
Each line holds the puzzle, its rating on Sudoku Explainer's scale, its level and its hardest technique.

Levels:
  easy     below 1.5
  medium   1.5 to 2.4
  hard     2.5 to 4.9
  expert   5.0 to 7.4
  extreme  7.5 and up; 9.5+ needs nested chains

Examples:
  sudoku rate puzzles.txt
  sudoku create --count 1000 | sudoku rate | sort -k2 -n
  sudoku rate --format csv --output rated.csv puzzles.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Rate {
    /// How to write ratings [default: line]
    #[arg(long, short, value_parser = options::row_format())]
    format: Option<Format>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Rate {
    pub fn run(mut self) -> Result<Status> {
        self.format = self.format.or(self.output.implied_format());
        batch::run(&self, &self.input, &self.output)
    }

    fn write(&self, entry: Entry<'_>, rated: Option<(&Puzzle, Grade)>, answers: &mut Answers) {
        let grade = rated.map(|(_, grade)| grade);
        let hardest = grade.and_then(|grade| grade.hardest);
        match (self.format.unwrap_or(Format::Line), rated) {
            (Format::Line, Some((puzzle, Grade { rating, .. }))) => {
                let (puzzle, level) = (proper::marked_word(puzzle), rating.level());
                let hardest = hardest.map_or("none", Technique::name);
                answers.line(format_args!("{puzzle} {rating} {level} {hardest}"));
            }
            (Format::Line, None) => answers.line(entry.status),
            (format, _) => {
                let entry = entry.rating(grade.map(|grade| grade.rating)).technique(hardest);
                answers.entry(format, &entry);
            }
        }
    }
}

impl Task for Rate {
    const VERB: &'static str = "rating";
    type Worker = (Solver, Rater);

    fn worker(&self) -> Self::Worker {
        (self.search.solver(), Rater::new())
    }

    fn batch_len(&self, shape: Shape) -> usize {
        proper::batch_len(shape)
    }

    fn writer(&self) -> Writer {
        Writer::new().graded().with_technique().with_status()
    }

    fn answer(
        &self,
        (solver, rater): &mut Self::Worker,
        records: &[Record],
        answers: &mut Answers,
    ) {
        for (record, proper) in proper::sort_out(solver, &self.search, records) {
            let rated = proper.and_then(|Proper { solution, limits }| {
                match rater.rate_within(&record.puzzle, Rating::BEYOND, &limits) {
                    Ok(grade) => Ok((grade, solution)),
                    Err(Stall::Interrupted(end)) => Err(Flaw::from(end)),
                    Err(stall) => unreachable!("there is no cap, yet {stall}"),
                }
            });
            let entry = Entry::with_marks(&record.puzzle);
            match rated {
                Ok((grade, solution)) => {
                    self.write(
                        entry.solution(&solution).status("unique"),
                        Some((&record.puzzle, grade)),
                        answers,
                    );
                }
                Err(flaw) => {
                    let Some(status) = flaw.report(record, answers) else { return };
                    self.write(entry.status(status), None, answers);
                }
            }
        }
    }

    fn unreadable(&self, answers: &mut Answers) {
        self.write(Entry::default().status("unreadable"), None, answers);
    }
}
