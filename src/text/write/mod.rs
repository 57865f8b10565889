//! Writing puzzles and solutions, one record at a time.

mod board;
mod dlx;
mod table;

pub use dlx::Dlx;

use self::board::Drawing;
use super::Format;
use crate::{
    grid::{Board, Puzzle, Shape},
    logic::{Rating, Technique},
};

/// What is known about one puzzle.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The givens, unless they could not be read.
    pub puzzle: Option<&'a Board>,
    /// A solution, if one is known.
    pub solution: Option<&'a Board>,
    /// The difficulty, if the puzzle is graded.
    pub rating: Option<Rating>,
    /// The technique that sets the rating, if that is known.
    pub technique: Option<Technique>,
    /// How the work on the puzzle ended, such as `unique` or `no solution`. It fills the status
    /// field of a table, and stands in for a missing board elsewhere.
    pub status: &'static str,
    /// The puzzle again, if it has pencil marks.
    marked: Option<&'a Puzzle>,
}

impl<'a> Entry<'a> {
    /// A puzzle of which nothing else is known.
    #[inline]
    pub fn new(puzzle: &'a Board) -> Self {
        Self { puzzle: Some(puzzle), ..Self::default() }
    }

    /// The same, with any pencil marks that the puzzle has.
    #[inline]
    pub fn with_marks(puzzle: &'a Puzzle) -> Self {
        Self { marked: puzzle.has_marks().then_some(puzzle), ..Self::new(puzzle.givens()) }
    }

    #[inline]
    fn drawing(&self) -> Option<Drawing<'a>> {
        self.marked.map(Drawing::Marks).or(self.puzzle.map(Drawing::Board))
    }

    /// Adds a solution, if there is one.
    #[inline]
    #[must_use]
    pub fn solution(self, solution: impl Into<Option<&'a Board>>) -> Self {
        Self { solution: solution.into(), ..self }
    }

    /// Adds a rating, if there is one.
    #[inline]
    #[must_use]
    pub fn rating(self, rating: impl Into<Option<Rating>>) -> Self {
        Self { rating: rating.into(), ..self }
    }

    /// Adds the hardest technique, if there is one.
    #[must_use]
    pub fn technique(self, technique: impl Into<Option<Technique>>) -> Self {
        Self { technique: technique.into(), ..self }
    }

    /// Adds a status.
    #[inline]
    #[must_use]
    pub fn status(self, status: &'static str) -> Self {
        Self { status, ..self }
    }
}

/// Which of an entry's boards are drawn. The tables, `csv` and `jsonl`, always hold both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// The puzzle.
    #[default]
    Puzzle,
    /// The solution.
    Solution,
    /// The puzzle, then its solution: on the same line, or under a label.
    Both,
}

/// The format has no symbols for a board this large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The board is too large for [`Format::Line`].
    #[error("the line format ends at size 35, so a {0} board needs --format grid")]
    Line(Shape),
    /// The puzzle is too large to have its pencil marks written.
    #[error("pencil marks can be written up to size 35, but the board is {0}")]
    Marks(Shape),
}

/// Writes a stream of entries, with the header and the blank lines that their format needs.
///
/// ```
/// use sudoku_dlx::text::{Entry, Format, Writer};
/// use sudoku_dlx::{Board, Shape};
///
/// let (board, mut text) = (Board::empty(Shape::of_size(4)?), Vec::new());
/// Writer::new().write(Format::Csv, &Entry::new(&board), &mut text)?;
/// assert_eq!(text, b"puzzle,solution,clues\n................,,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Writer {
    show: Show,
    graded: bool,
    with_technique: bool,
    with_status: bool,
    started: bool,
}

impl Writer {
    /// A writer that draws puzzles, and whose tables hold `puzzle`, `solution` and `clues`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws these boards.
    #[must_use]
    pub fn show(self, show: Show) -> Self {
        Self { show, ..self }
    }

    /// Adds `rating` and `level` to tables.
    #[must_use]
    pub fn graded(self) -> Self {
        Self { graded: true, ..self }
    }

    /// Adds `technique` to tables.
    #[must_use]
    pub fn with_technique(self) -> Self {
        Self { with_technique: true, ..self }
    }

    /// Adds `status` to tables.
    #[must_use]
    pub fn with_status(self) -> Self {
        Self { with_status: true, ..self }
    }

    /// Carries on a stream that is already started: no header, and a gap before the first board.
    #[must_use]
    pub fn resumed(self) -> Self {
        Self { started: true, ..self }
    }

    /// Appends `entry` to `out` as UTF-8 text. On an error it appends nothing.
    #[inline]
    pub fn write(
        &mut self,
        format: Format,
        entry: &Entry<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        let solution = entry.solution.map(Drawing::Board);
        let (first, second) = match self.show {
            Show::Puzzle => (entry.drawing(), None),
            Show::Solution => (solution, None),
            Show::Both => (entry.drawing(), solution),
        };
        if let Some(shape) = first.map(Drawing::shape).filter(|&shape| !format.fits(shape)) {
            return Err(WriteError::Line(shape));
        }
        let draws_puzzle =
            self.show != Show::Solution || matches!(format, Format::Csv | Format::Jsonl);
        if let Some(puzzle) =
            entry.marked.filter(|puzzle| draws_puzzle && !Format::Line.fits(puzzle.shape()))
        {
            return Err(WriteError::Marks(puzzle.shape()));
        }
        let (draw, gap, joint): (fn(Drawing<'_>, &mut Vec<u8>), _, _) = match format {
            Format::Line => (board::line, "", " "),
            Format::Grid => (board::grid, "\n", "\n\nSolution:\n"),
            Format::Pretty => (board::pretty, "\n", "\n\nSolution:\n"),
            Format::Comma => (board::comma, "\n", "\n\nSolution:\n"),
            Format::Csv | Format::Jsonl => {
                table::row(self, format, entry, out);
                self.started = true;
                return Ok(());
            }
        };
        if std::mem::replace(&mut self.started, true) && !gap.is_empty() {
            out.extend_from_slice(gap.as_bytes());
        }
        match first {
            Some(board) => draw(board, out),
            None => out.extend_from_slice(entry.status.as_bytes()),
        }
        if let Some(board) = second {
            out.extend_from_slice(joint.as_bytes());
            draw(board, out);
        }
        out.push(b'\n');
        Ok(())
    }
}
