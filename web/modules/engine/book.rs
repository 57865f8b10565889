//! PDF books, and with them the fonts.

use std::{fmt::Display, str::FromStr};

use serde::Deserialize;
use sudoku_dlx::{
    Solver,
    answer::{Answer, Prepare, Question},
    print::{Book, LayoutError},
};
use sudoku_dlx_wasm::{Result, Sheet, from_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::make::Progress;

/// The options of `sudoku print`, as the form gives them. An empty one leaves the default.
#[derive(Deserialize, Tsify)]
struct BookOptions {
    title: String,
    paper: String,
    per_page: String,
    solutions: bool,
    solutions_per_page: String,
    large_print: bool,
    sorted: bool,
    bookmarks: bool,
    first_number: String,
    margin: String,
    gutter: String,
    front: String,
    back: String,
}

/// Some puzzles of a book. With no title they are not set apart.
#[derive(Deserialize, Tsify)]
struct BookChapter {
    title: String,
    sheets: Vec<Sheet>,
}

/// A finished book.
#[wasm_bindgen(getter_with_clone)]
pub struct Printed {
    /// The file.
    pub pdf: Vec<u8>,
    /// What a publisher should know.
    pub warnings: Vec<String>,
}

/// The book of a list of [`BookChapter`]. With no puzzles in them, it tries the options.
#[wasm_bindgen(js_name = printBook)]
pub fn print_book(chapters: &str, options: &str, progress: &Progress) -> Result<Printed> {
    let (chapters, options): (Vec<BookChapter>, BookOptions) =
        (from_json(chapters)?, from_json(options)?);
    let question = if options.sorted { Prepare::rated() } else { Prepare::new() };
    let (mut book, solver) = (options.book()?, Solver::new().timeout(Prepare::USUAL_TIMEOUT));
    let (mut done, total) = (0, chapters.iter().map(|it| it.sheets.len()).sum());
    let mut warnings = Vec::new();
    for BookChapter { title, sheets } in &chapters {
        if let Some(title) = field("a chapter's title", title)? {
            book.begin_chapter(Some(title));
        }
        let puzzles = sheets.iter().map(Sheet::to_puzzle).collect::<Result<Vec<_>>>()?;
        for prepared in question.ask_batch(puzzles.iter(), &solver) {
            done += 1;
            progress.report(done, total);
            let flaw = prepared.failure().map(ToString::to_string).or_else(|| prepared.warning());
            warnings.extend(flaw.map(|flaw| format!("puzzle {done}: {flaw}")));
            book.push(prepared.entry);
        }
    }
    warnings.extend(book.review().map_err(advise)?.objections);
    let mut pdf = Vec::new();
    book.write_pdf(&mut pdf)?;
    Ok(Printed { pdf, warnings })
}

impl BookOptions {
    /// The book, as yet without puzzles.
    fn book(&self) -> Result<Book> {
        let mut book = Book::new()
            .solutions(self.solutions)
            .large_print(self.large_print)
            .sort_by_rating(self.sorted)
            .bookmarks(self.bookmarks);
        book = field("title", &self.title)?.into_iter().fold(book, Book::title);
        book = field("paper", &self.paper)?.into_iter().fold(book, Book::paper);
        book = field("puzzles on a page", &self.per_page)?.into_iter().fold(book, Book::per_page);
        let solutions_per_page = field("solutions on a page", &self.solutions_per_page)?;
        book = solutions_per_page.into_iter().fold(book, Book::solutions_per_page);
        let first_number = field("first number", &self.first_number)?;
        book = first_number.into_iter().fold(book, Book::first_number);
        book = field("margin", &self.margin)?.into_iter().fold(book, Book::margin);
        book = field("gutter", &self.gutter)?.into_iter().fold(book, Book::gutter);
        book = field("front matter", &self.front)?.into_iter().fold(book, Book::front);
        Ok(field("back matter", &self.back)?.into_iter().fold(book, Book::back))
    }
}

/// The value in the field `name`, unless it is blank.
fn field<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<Option<T>> {
    let value = (!text.trim().is_empty()).then(|| text.parse()).transpose();
    value.map_err(|cause| JsError::new(&format!("{name}: {cause}")))
}

/// Adds what would mend it.
fn advise(error: LayoutError) -> JsError {
    let remedy = match error {
        LayoutError::Grid { per_page: 2.., .. } => "put fewer on a page",
        LayoutError::Grid { .. } => "choose a smaller board",
        LayoutError::Margins { .. } => "narrow them",
        LayoutError::Title(_) => "shorten it",
        _ => return error.into(),
    };
    JsError::new(&format!("{error}; {remedy}, or take larger paper"))
}
