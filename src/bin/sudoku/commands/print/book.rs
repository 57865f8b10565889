//! Printing a book.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow};
use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser},
};
use sudoku_dlx::{
    answer::Prepare,
    print::{Book, FrontMatter, LayoutError, Length, Paper, Title, Word},
    text::Opened,
};

use super::{
    Kind, Print,
    gather::{self, Gathered},
};
use crate::{interrupt, output::Output, status::Status};

/// The most front matter that is read, in bytes: some hundreds of pages.
const MOST_FRONT_MATTER: u64 = 1 << 20;

#[derive(Args)]
#[group(conflicts_with = "is_on")]
#[command(next_help_heading = "Pages")]
pub struct BookOptions {
    /// a4, a5, letter, legal, or a bound book's trim size such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// Puzzles on a page [default: as many as leave room to write, up to 4]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|it| it.parse::<NonZeroUsize>()))]
    per_page: Option<NonZeroUsize>,

    /// Solutions on a page; implies --solutions [default: as many as are easy to read, up to 12]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=100))]
    solutions_per_page: Option<usize>,

    /// The heading of the pages
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", allow_hyphen_values = true)]
    title: String,

    /// The blank edge of every page, such as 15mm [default in a bound book: 0.5in]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    margin: Option<Length>,

    /// Extra margin on the bound side [default in a bound book: by the page count]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    gutter: Option<Length>,

    /// Group the puzzles, with an opening page for each group and a table of contents
    #[arg(long, value_name = "BY")]
    chapters: Option<Chapters>,

    /// The order of the puzzles in each chapter
    #[arg(long, value_name = "BY", default_value = "input")]
    sort: Sort,

    /// Open the book with this Markdown, in which --- starts a new page
    #[arg(long, value_name = "FILE")]
    front: Option<PathBuf>,

    /// Set all type at 16 points or more
    #[arg(long)]
    large_print: bool,

    /// Replace a fixed word, as in solutions=Lösungen or number=Nr.; may be repeated
    #[arg(long, value_name = "NAME=TEXT", value_parser = word)]
    word: Vec<(Word, Title)>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Chapters {
    Level,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Sort {
    Input,
    Rating,
}

pub fn print(print: &Print, kind: Kind) -> Result<Status> {
    let options = &print.book;
    let mut book = options.book(print)?;
    book.check().map_err(advise)?;
    let question = if options.sort == Sort::Rating { Prepare::rated() } else { Prepare::new() };
    let inputs = Vec::from_iter(print.batch.input.paths().into_iter().chain(options.front.clone()));
    let output = Output::open_apart(&print.batch.output, &inputs)?;
    gather::run(print, question, output, |gathered, output| {
        options.fill(&mut book, gathered)?;
        book.check().map_err(advise)?;
        write(&book, kind, output)
    })
}

impl BookOptions {
    /// The book, as yet without puzzles.
    fn book(&self, print: &Print) -> Result<Book> {
        let solutions_per_page = self.solutions_per_page.and_then(NonZeroUsize::new);
        let mut book = Book::new()
            .title(self.title.parse().context("cannot print this --title")?)
            .paper(self.paper)
            .solutions(print.solutions || solutions_per_page.is_some())
            .first_number(print.first_number)
            .chapters_by_level(self.chapters == Some(Chapters::Level))
            .sort_by_rating(self.sort == Sort::Rating)
            .large_print(self.large_print);
        book = self.per_page.into_iter().fold(book, Book::per_page);
        book = solutions_per_page.into_iter().fold(book, Book::solutions_per_page);
        book = self.margin.into_iter().fold(book, Book::margin);
        book = self.gutter.into_iter().fold(book, Book::gutter);
        book = self.word.iter().fold(book, |book, (word, text)| book.word(*word, text.clone()));
        let Some(path) = &self.front else { return Ok(book) };
        Ok(book.front(read_front(path).with_context(|| format!("cannot set {}", path.display()))?))
    }

    fn fill(&self, book: &mut Book, gathered: Vec<Gathered>) -> Result<()> {
        let mut current = None;
        for Gathered { file, entry } in gathered {
            // A file that is named twice is opened twice, and makes two chapters.
            let is_new =
                !current.replace(file.clone()).is_some_and(|last| Arc::ptr_eq(&last, &file));
            if is_new && self.chapters == Some(Chapters::File) {
                let context = || format!("cannot name a chapter after {file}");
                book.begin_chapter(chapter_name(&file).parse().with_context(context)?);
            }
            book.push(entry);
        }
        Ok(())
    }
}

/// A file's name, without its folder or extension.
fn chapter_name(file: &str) -> &str {
    let stem = Path::new(file.strip_suffix(".gz").unwrap_or(file)).file_stem();
    stem.and_then(|stem| stem.to_str()).filter(|_| file != "<stdin>").unwrap_or("Puzzles")
}

fn read_front(path: &Path) -> Result<FrontMatter> {
    let text = io::read_to_string(Opened::new(File::open(path)?).take(4 * MOST_FRONT_MATTER))?;
    anyhow::ensure!(text.len() as u64 <= MOST_FRONT_MATTER, "front matter has at most 1 MB");
    Ok(text.parse()?)
}

fn word(text: &str) -> Result<(Word, Title)> {
    let (name, text) = text.split_once('=').context("expected NAME=TEXT, as in easy=Leicht")?;
    Ok((name.parse()?, text.parse()?))
}

/// Adds the options that would make a book fit.
fn advise(error: LayoutError) -> anyhow::Error {
    let remedy = match error {
        LayoutError::Grid { per_page: 2.., is_solution: true, .. } => "lower --solutions-per-page",
        LayoutError::Grid { per_page: 2.., .. } => "lower --per-page",
        LayoutError::Title(_) => "shorten it",
        _ => "lower --margin or --gutter",
    };
    anyhow!("{error}; {remedy}, or take a larger --paper")
}

fn write(book: &Book, kind: Kind, output: &mut Output) -> Result<()> {
    let mut sink = BufWriter::new(Sink { output, failure: None });
    let written =
        if kind == Kind::Svg { book.write_svg(&mut sink) } else { book.write_pdf(&mut sink) };
    let written = written.and_then(|()| sink.flush());
    written.map_err(|error| sink.into_parts().0.failure.unwrap_or(error.into()))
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
