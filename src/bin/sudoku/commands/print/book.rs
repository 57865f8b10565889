//! Printing a book.

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, builder::RangedU64ValueParser};
use sudoku_dlx::{
    answer::Prepare,
    print::{Book, Length, Lettering, Paper, Symbols, Title},
};

use super::{
    Kind, Print, advise,
    gather::{self, Gathered},
    lettering::parse_file,
};
use crate::{console, interrupt, output::Output, status::Status};

#[derive(Args)]
#[group(conflicts_with = "is_on")]
#[command(next_help_heading = "Pages")]
pub struct BookOptions {
    /// a4, a5, letter, legal, or a bound book's trim size such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// Puzzles on a page, from 1 to 12 [default: what suits each size in each chapter]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=12))]
    per_page: Option<usize>,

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

    /// Close the book with this Markdown
    #[arg(long, value_name = "FILE")]
    back: Option<PathBuf>,

    /// Give a bound book bookmarks and a title, for reading on a screen; KDP asks for neither
    #[arg(long)]
    bookmarks: bool,

    /// Set all type at 16 points or more
    #[arg(long)]
    large_print: bool,

    /// The --symbols of one chapter, as in Children=shapes; may be repeated
    #[arg(long, value_name = "CHAPTER=TEXT", value_parser = chapter_symbols, requires = "chapters")]
    chapter_symbols: Vec<(Title, Symbols)>,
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

pub fn print(print: &Print, kind: Kind, lettering: Lettering) -> Result<Status> {
    let options = &print.book;
    let mut book = print.in_time(|| options.book(print))?.lettering(lettering);
    book.check().map_err(advise)?;
    let question = if options.sort == Sort::Rating { Prepare::rated() } else { Prepare::new() };
    let output = Output::open_apart(&print.batch.output, &print.inputs())?;
    gather::run(print, question, output, |gathered, output| {
        options.fill(&mut book, gathered)?;
        let review = book.review().map_err(advise)?;
        review.objections.iter().for_each(console::warning);
        if print.lettering.words.is_some() && !review.english.is_empty() {
            console::warning(format!("these words stay in English: {}", review.english.join(", ")));
        }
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
            .bookmarks(self.bookmarks)
            .large_print(self.large_print);
        book = self.per_page.and_then(NonZeroUsize::new).into_iter().fold(book, Book::per_page);
        book = solutions_per_page.into_iter().fold(book, Book::solutions_per_page);
        book = self.margin.into_iter().fold(book, Book::margin);
        book = self.gutter.into_iter().fold(book, Book::gutter);
        for (chapter, symbols) in self.chapter_symbols.iter().cloned() {
            book = book.chapter_symbols(chapter, symbols);
        }
        book =
            self.front.as_deref().map(parse_file).transpose()?.into_iter().fold(book, Book::front);
        Ok(self.back.as_deref().map(parse_file).transpose()?.into_iter().fold(book, Book::back))
    }

    /// The files that it reads.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.front.iter().chain(&self.back).cloned()
    }

    fn fill(&self, book: &mut Book, gathered: Vec<Gathered>) -> Result<()> {
        let mut current = None;
        for Gathered { file, entry } in gathered {
            // A file that is named twice is opened twice, and makes two chapters.
            let is_new =
                !current.replace(file.clone()).is_some_and(|last| Arc::ptr_eq(&last, &file));
            if is_new && self.chapters == Some(Chapters::File) {
                let context = || format!("cannot name a chapter after {file}");
                book.begin_chapter(
                    chapter_name(&file).map(str::parse).transpose().with_context(context)?,
                );
            }
            book.push(entry);
        }
        Ok(())
    }
}

/// A file's name, without its folder or extension.
fn chapter_name(file: &str) -> Option<&str> {
    let stem = Path::new(file.strip_suffix(".gz").unwrap_or(file)).file_stem();
    stem.and_then(|stem| stem.to_str()).filter(|_| file != "<stdin>")
}

fn chapter_symbols(text: &str) -> Result<(Title, Symbols)> {
    let (chapter, symbols) =
        text.split_once('=').context("expected CHAPTER=TEXT, as in Children=shapes")?;
    Ok((chapter.trim().parse()?, symbols.parse()?))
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
