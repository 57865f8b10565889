//! A book: its puzzles, and the choices that shape it.

use std::num::NonZeroUsize;

use super::{Entry, FrontMatter, Length, Lettering, Paper, Symbols, Title, example};

/// Numbered puzzles to print, perhaps with their solutions at the back.
///
/// The pages are worksheets, each under a masthead. A trim size, a gutter, chapters, front or back
/// matter, or large print makes them a *bound* book, with running heads, page numbers at the
/// outer edge, references between puzzles and solutions, and the form that print on demand asks for.
///
/// ```
/// use sudoku_dlx::{Board, Puzzle, Shape, Solver, logic::Level};
/// use sudoku_dlx::print::{Book, Entry, Paper};
///
/// let values = [1, 0, 0, 0, 0, 0, 1, 2, 0, 1, 0, 3, 0, 3, 0, 0];
/// let puzzle = Puzzle::from(Board::from_values(Shape::of_size(4)?, &values)?);
/// let verdict = Solver::new().solve(&puzzle);
///
/// let mut book = Book::new().title("Winter Puzzles".parse()?).paper(Paper::A5).solutions(true);
/// book.push(Entry::new(puzzle, verdict).level(Level::Easy));
/// assert_eq!(book.page_count(), 2);
///
/// let mut pdf = Vec::new();
/// book.write_pdf(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book {
    pub(super) title: Title,
    pub(super) paper: Paper,
    pub(super) per_page: Option<NonZeroUsize>,
    pub(super) solutions: bool,
    pub(super) solutions_per_page: Option<NonZeroUsize>,
    pub(super) margin: Option<Length>,
    pub(super) gutter: Option<Length>,
    pub(super) large_print: bool,
    pub(super) front: Option<FrontMatter>,
    pub(super) back: Option<FrontMatter>,
    pub(super) bookmarks: bool,
    pub(super) by_level: bool,
    pub(super) sorted: bool,
    pub(super) first_number: Option<u32>,
    pub(super) lettering: Lettering,
    pub(super) chapter_symbols: Vec<(Title, Symbols)>,
    pub(super) examples: Option<example::Maker>,
    pub(super) entries: Vec<Entry>,
    /// Each chapter that was begun, and how many entries came before it.
    pub(super) chapters: Vec<(Option<Title>, usize)>,
}

impl Book {
    /// An empty A4 book called `Sudoku`, without solutions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads the pages with this title. A title parses from up to 200 characters.
    #[must_use]
    pub fn title(self, title: Title) -> Self {
        Self { title, ..self }
    }

    /// Prints on this paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on a page. Otherwise each size and variant of each chapter has as
    /// many as leave cells large enough to write in.
    #[must_use]
    pub fn per_page(self, per_page: NonZeroUsize) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Whether the solutions follow the puzzles.
    #[must_use]
    pub fn solutions(self, solutions: bool) -> Self {
        Self { solutions, ..self }
    }

    /// Puts this many solutions on a page. Otherwise a page takes as many, up to twelve, as stay
    /// easy to read.
    #[must_use]
    pub fn solutions_per_page(self, count: NonZeroUsize) -> Self {
        Self { solutions_per_page: Some(count), ..self }
    }

    /// Keeps this much of every edge blank. A bound book's default is half an inch.
    #[must_use]
    pub fn margin(self, margin: Length) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Adds this much to the margin on the bound side. The default grows with the page count.
    #[must_use]
    pub fn gutter(self, gutter: Length) -> Self {
        Self { gutter: Some(gutter), ..self }
    }

    /// Whether all type is of 16 points or more.
    #[must_use]
    pub fn large_print(self, large_print: bool) -> Self {
        Self { large_print, ..self }
    }

    /// Opens the book with these pages.
    #[must_use]
    pub fn front(self, front: FrontMatter) -> Self {
        Self { front: Some(front), ..self }
    }

    /// Closes the book with these pages. The contents list a heading that they start with.
    #[must_use]
    pub fn back(self, back: FrontMatter) -> Self {
        Self { back: Some(back), ..self }
    }

    /// Whether a bound book's PDF has bookmarks and a title, as worksheets do. They suit a screen, but
    /// Amazon's KDP asks for a file without them.
    #[must_use]
    pub fn bookmarks(self, bookmarks: bool) -> Self {
        Self { bookmarks, ..self }
    }

    /// Whether each level is a chapter, in place of any from [`Book::begin_chapter`].
    #[must_use]
    pub fn chapters_by_level(self, by_level: bool) -> Self {
        Self { by_level, examples: Some(example::make), ..self }
    }

    /// Whether the puzzles of each chapter go from the lowest rating to the highest.
    #[must_use]
    pub fn sort_by_rating(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }

    /// Numbers the puzzles from here, and not from 1.
    #[must_use]
    pub fn first_number(self, number: u32) -> Self {
        Self { first_number: Some(number), ..self }
    }

    /// Writes the book in these fonts, symbols and words.
    #[must_use]
    pub fn lettering(self, lettering: Lettering) -> Self {
        Self { lettering, ..self }
    }

    /// Gives the chapter with this name symbols of its own.
    #[must_use]
    pub fn chapter_symbols(mut self, chapter: Title, symbols: Symbols) -> Self {
        self.chapter_symbols.push((chapter, symbols));
        self
    }

    /// Begins a chapter, which holds the puzzles that are pushed next. An empty one is left out, and
    /// one with no title is called by the word `puzzles`.
    pub fn begin_chapter(&mut self, title: impl Into<Option<Title>>) {
        self.chapters.push((title.into(), self.entries.len()));
        self.examples = Some(example::make);
    }

    /// Adds a puzzle. Puzzles are numbered in the order in which they are printed.
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    pub(super) fn has_chapters(&self) -> bool {
        self.by_level || !self.chapters.is_empty()
    }

    pub(super) fn is_bound(&self) -> bool {
        matches!(self.paper, Paper::Trim { .. })
            || self.gutter.is_some()
            || self.has_chapters()
            || self.front.is_some()
            || self.back.is_some()
            || self.large_print
    }
}
