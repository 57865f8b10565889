//! PDF books, and with them the fonts.

use serde::Deserialize;
use sudoku_dlx::{
    Board, Verdict,
    print::{Book, Entry},
};
use sudoku_dlx_wasm::{BookEntry, Result, from_json};
use wasm_bindgen::prelude::*;

/// The fields of the form. An empty one leaves the default.
#[derive(Deserialize)]
struct Options {
    title: String,
    paper: String,
    per_page: String,
    solutions: bool,
}

/// The PDF of a list of [`BookEntry`].
#[wasm_bindgen]
pub fn pdf(entries: &str, options: &str) -> Result<Vec<u8>> {
    let mut book = empty_book(&from_json(options)?)?;
    for BookEntry { sheet, solution, level } in from_json::<Vec<_>>(entries)? {
        let puzzle = sheet.to_puzzle()?;
        let verdict = Verdict::Unique(Board::from_values(puzzle.shape(), &solution)?);
        let level = level.as_deref().map(str::parse).transpose()?;
        book.push(level.into_iter().fold(Entry::new(puzzle, verdict), Entry::level));
    }
    book.check()?;
    let mut pdf = Vec::new();
    book.write_pdf(&mut pdf)?;
    Ok(pdf)
}

fn empty_book(options: &Options) -> Result<Book> {
    let mut book = Book::new().paper(options.paper.parse()?).solutions(options.solutions);
    if !options.title.trim().is_empty() {
        let unprintable = |cause| JsError::new(&format!("this title cannot be printed: {cause}"));
        book = book.title(options.title.parse().map_err(unprintable)?);
    }
    let per_page = options.per_page.parse().ok();
    Ok(per_page.into_iter().fold(book, Book::per_page))
}
