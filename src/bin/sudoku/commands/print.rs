//! `sudoku print`.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    sync::{Mutex, MutexGuard},
};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use sudoku_dlx::{
    Shape, Solver, Verdict,
    cover::End,
    logic::{Level, Rater, Stall},
    print::{Book, Entry, Paper, PerPage},
    text::Record,
};

use crate::{
    batch::{self, Answers, Task},
    interrupt,
    options::{self, InputOptions, OutputOptions, SearchOptions},
    output::Output,
    proper,
    status::Status,
};

const EXAMPLES: &str = "\
Examples:
  sudoku print puzzles.txt --output sheets.pdf
  sudoku create --count 60 --difficulty hard --symmetry rotate180 |
    sudoku print --per-page 4 --solutions --title \"Winter Puzzles\" --output book.pdf
  sudoku create --size 16 | sudoku print --paper letter --output giant.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("output", |arg| arg.help("Write to this file, whose name ends in .pdf or .svg")))]
#[command(mut_arg("timeout", |arg| {
    arg.default_value("20").help("Give up on checking a puzzle, or on finding its level, after this long")
}))]
pub struct Print {
    /// Puzzles on a page [default: as many as leave room to write, up to 4]
    #[arg(long, value_name = "N", value_parser = options::named(PerPage::ALL, PerPage::name))]
    per_page: Option<PerPage>,

    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = options::named(Paper::ALL, Paper::name))]
    paper: Paper,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", allow_hyphen_values = true)]
    title: String,

    /// Add the solutions at the back
    #[arg(long)]
    solutions: bool,

    /// The kind of file [default: by the name of --output; pdf on standard output]
    #[arg(long, short)]
    format: Option<Kind>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    Pdf,
    Svg,
}

impl Print {
    pub fn run(self) -> Result<Status> {
        let title = self.title.parse().context("cannot print this --title")?;
        let book = Book::new().title(title).paper(self.paper).solutions(self.solutions);
        let book = self.per_page.into_iter().fold(book, Book::per_page);
        let draft = Mutex::new(Draft { book, has_puzzle: false });
        let press = Press { search: &self.search, kind: self.kind()?, draft };
        batch::run_into(&press, &self.input, Output::open_apart(&self.output, &self.input.files)?)
    }

    fn kind(&self) -> Result<Kind> {
        let Some(path) = self.output.output.as_deref().filter(|path| *path != "-") else {
            ensure!(!io::stdout().is_terminal(), "name a file to write, as in --output book.pdf");
            return Ok(self.format.unwrap_or(Kind::Pdf));
        };
        let by_name = path.extension().and_then(|end| Kind::from_str(end.to_str()?, true).ok());
        match (self.format, by_name) {
            (Some(asked), Some(named)) if asked != named => {
                bail!("--format disagrees with the name {}", path.display())
            }
            (Some(kind), _) | (_, Some(kind)) => Ok(kind),
            (None, None) => {
                bail!(
                    "{} ends in neither .pdf nor .svg; rename it, or give --format",
                    path.display()
                )
            }
        }
    }
}

/// Checks and rates puzzles in parallel, and gathers them into a book.
struct Press<'a> {
    search: &'a SearchOptions,
    kind: Kind,
    draft: Mutex<Draft>,
}

struct Draft {
    book: Book,
    /// Whether anything could be read.
    has_puzzle: bool,
}

struct Worker {
    solver: Solver,
    rater: Rater,
    entries: Vec<Entry>,
}

impl Press<'_> {
    fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().expect("only this thread takes the lock")
    }

    fn level(&self, rater: &mut Rater, record: &Record, answers: &mut Answers) -> Option<Level> {
        // Whatever is beyond expert is extreme, so the slowest techniques need not be tried.
        let cap = *Level::Expert.ratings().end();
        match rater.rate_within(&record.puzzle, cap, &self.search.limits()) {
            Ok(grade) => Some(grade.rating.level()),
            Err(Stall::Stuck) => Some(Level::Extreme),
            Err(Stall::Interrupted(End::Stopped)) => None,
            Err(_) => {
                answers.warn(record, "printed without a level, as rating it ran past --timeout");
                None
            }
        }
    }
}

impl Task for Press<'_> {
    const VERB: &'static str = "checking";
    type Worker = Worker;

    fn worker(&self) -> Worker {
        Worker { solver: self.search.solver(), rater: Rater::new(), entries: Vec::new() }
    }

    fn batch_len(&self, shape: Shape) -> usize {
        proper::batch_len(shape)
    }

    fn answer(&self, worker: &mut Worker, records: &[Record], answers: &mut Answers) {
        for record in records {
            let verdict = worker.solver.solve(&record.puzzle);
            if interrupt::stop().is_raised() {
                return;
            }
            let level = match flaw(&verdict) {
                None => self.level(&mut worker.rater, record, answers),
                Some((status, flaw)) => {
                    answers.fail(record, status, format_args!("{flaw}; its caption says so"));
                    None
                }
            };
            let entry = Entry::new(record.puzzle.clone(), verdict);
            worker.entries.push(level.into_iter().fold(entry, Entry::level));
        }
    }

    fn in_order(
        &self,
        worker: &mut Worker,
        _records: &[Record],
        _answers: &mut Answers,
        _output: &mut Output,
    ) -> Result<()> {
        let mut draft = self.draft();
        draft.has_puzzle = true;
        worker.entries.drain(..).for_each(|entry| draft.book.push(entry));
        Ok(())
    }

    fn unreadable(&self, _answers: &mut Answers) {
        self.draft().book.push(Entry::unreadable());
    }

    fn finish(&self, output: &mut Output) -> Result<()> {
        if interrupt::stop().is_raised() {
            return Ok(());
        }
        let draft = self.draft();
        ensure!(draft.has_puzzle, "there is no puzzle to print");
        let mut sink = BufWriter::new(Sink { output, failure: None });
        let written = match self.kind {
            Kind::Pdf => draft.book.write_pdf(&mut sink),
            Kind::Svg => draft.book.write_svg(&mut sink),
        };
        let written = written.and_then(|()| sink.flush());
        written.map_err(|error| sink.into_parts().0.failure.unwrap_or(error.into()))
    }
}

/// The output as a stream of bytes. Half a book is of no use, so Ctrl-C makes it fail.
struct Sink<'a> {
    output: &'a mut Output,
    /// The real cause of a failed write, which an [`io::Error`] would hide.
    failure: Option<anyhow::Error>,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if interrupt::stop().is_raised() {
            return Err(io::Error::other("interrupted"));
        }
        self.failure = self.output.write(bytes).err();
        if self.failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What keeps a puzzle from being a sound one, and the status that this brings.
fn flaw(verdict: &Verdict) -> Option<(Status, String)> {
    Some(match verdict {
        Verdict::Unique(_) => return None,
        Verdict::Several(_) => (Status::Done, "the puzzle has several solutions".into()),
        Verdict::NoSolution => (Status::Negative, "the puzzle has no solution".into()),
        Verdict::Clash(clash) => {
            (Status::Negative, format!("the puzzle has no solution, as the givens clash: {clash}"))
        }
        Verdict::GaveUp => {
            (Status::GaveUp, "the puzzle is unchecked, as it ran past --timeout".into())
        }
    })
}
