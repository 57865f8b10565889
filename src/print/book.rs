//! A book: its puzzles, and the choices that shape it.

use std::io::{self, Write};

use super::{Paper, PerPage, Title, layout, pdf, svg};
use crate::{
    grid::{Board, Puzzle, Shape},
    logic::Level,
    solve::Verdict,
};

/// Numbered puzzles to print, perhaps with their solutions at the back.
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
    pub(super) per_page: Option<PerPage>,
    pub(super) solutions: bool,
    pub(super) entries: Vec<Entry>,
}

impl Book {
    /// An empty A4 book called `Sudoku`, without solutions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads every page with this title.
    #[must_use]
    pub fn title(self, title: Title) -> Self {
        Self { title, ..self }
    }

    /// Prints on this paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on a page. Otherwise a page takes as many, up to four, as leave
    /// cells large enough to write in.
    #[must_use]
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Whether the solutions follow the puzzles.
    #[must_use]
    pub fn solutions(self, solutions: bool) -> Self {
        Self { solutions, ..self }
    }

    /// Adds a puzzle, which takes the next number.
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    /// The number of pages. A book with no puzzles has one, which is blank but for its title.
    pub fn page_count(&self) -> usize {
        layout::pages(self).len()
    }

    /// Writes the book as a PDF, with its fonts embedded.
    pub fn write_pdf(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&pdf::document(self))
    }

    /// Writes the book as one SVG image, in which the pages stand one below the other.
    /// The writes are small, so `out` should be buffered.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        svg::write(self, &mut out)
    }
}

/// One numbered place in a book.
///
/// A puzzle that is not known to have exactly one solution is captioned with what is wrong with
/// it, so that it cannot pass for a sound one.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) puzzle: Option<Puzzle>,
    pub(super) solution: Option<Board>,
    pub(super) caption: Caption,
}

/// What stands beside a puzzle's number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Caption {
    Sound(Option<Level>),
    Flawed(&'static str),
}

impl Entry {
    /// A puzzle, with what a [`Solver`](crate::Solver) said of it.
    ///
    /// # Panics
    /// If the verdict holds a solution of another shape.
    pub fn new(puzzle: Puzzle, verdict: Verdict) -> Self {
        let (solution, caption) = match verdict {
            Verdict::Unique(solution) => (Some(solution), Caption::Sound(None)),
            Verdict::Several(solution) => (Some(solution), Caption::Flawed("Several solutions")),
            Verdict::Clash(_) | Verdict::NoSolution => (None, Caption::Flawed("No solution")),
            Verdict::GaveUp => (None, Caption::Flawed("Unchecked")),
        };
        let fits = solution.as_ref().is_none_or(|solution| solution.shape() == puzzle.shape());
        assert!(fits, "the verdict is of another puzzle");
        Self { puzzle: Some(puzzle), solution, caption }
    }

    /// Stands in for a puzzle that could not be read, so that later ones keep their numbers.
    pub fn unreadable() -> Self {
        Self { puzzle: None, solution: None, caption: Caption::Flawed("Unreadable") }
    }

    /// Labels the puzzle with this level, if it has exactly one solution.
    #[must_use]
    pub fn level(mut self, level: Level) -> Self {
        if let Caption::Sound(label) = &mut self.caption {
            *label = Some(level);
        }
        self
    }

    pub(super) fn size(&self) -> usize {
        self.puzzle.as_ref().map_or(Shape::MIN_SIZE, |puzzle| puzzle.shape().size())
    }
}
