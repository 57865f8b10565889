//! Writing puzzles, solutions and tables of records, one record at a time.

mod board;
mod carried;
mod cnf;
mod dlx;
mod entry;
mod formula;
pub mod lattice;
mod pretty;
mod row;
mod table;

pub use carried::Columns;
pub use cnf::Cnf;
pub use dlx::Dlx;
pub use entry::Entry;
pub(crate) use entry::{EntryFields, EntryRow};
pub(super) use formula::unguard;
pub use pretty::Pretty;
pub(super) use pretty::Stencil;
pub use row::{Datum, Row, RowSink};

use self::{board::Content, carried::Unplaced};
use super::{About, Fields, Format, WriteError, variant};
use crate::{grid::Board, solve::Solver};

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
    fields: EntryFields,
    columns: Columns,
    started: bool,
    unplaced: Unplaced,
    stencil: Option<Stencil>,
    about: About,
    solver: Solver,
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
        Self { fields: EntryFields { rating: true, ..self.fields }, ..self }
    }

    /// Adds `rating_is_floor` to tables, for ratings that may be `9.5+`.
    #[must_use]
    pub fn with_floor(self) -> Self {
        Self { fields: EntryFields { floor: true, ..self.fields }, ..self }
    }

    /// Adds `status` to tables.
    #[must_use]
    pub fn with_status(self) -> Self {
        Self { fields: EntryFields { status: true, ..self.fields }, ..self }
    }

    /// Gives every link the parts that `about` has, in place of the entry's own. A blank title or
    /// author leaves it with none.
    #[must_use]
    pub fn about(self, about: About) -> Self {
        Self { about, ..self }
    }

    /// Holds the search for a link's solution to the limits of `solver`. By default it has none.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Gives a `csv` these columns for the [other fields](Entry::others) of the input.
    #[must_use]
    pub fn carrying(self, columns: Columns) -> Self {
        Self { columns, ..self }
    }

    /// Carries on a stream that is already started: no header, and a gap before the first board.
    #[must_use]
    pub fn resumed(self) -> Self {
        Self { started: true, ..self }
    }

    /// Appends `entry` to `out` as UTF-8 text. On an error it appends nothing.
    #[inline(always)]
    pub fn write(
        &mut self,
        format: Format,
        entry: &Entry<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        let alone = match self.show {
            Show::Puzzle if entry.whole.is_none() => entry.puzzle,
            Show::Solution => entry.solution,
            _ => None,
        };
        // Lines of one 9x9 come by the million.
        let (Format::Line, Some(values)) = (format, alone.and_then(Board::as_classic)) else {
            // Given a copy, only this branch has to lay the entry out in memory.
            return self.write_any(format, &{ *entry }, out);
        };
        self.started = true;
        board::classic_line(values, out);
        out.push(b'\n');
        Ok(())
    }

    fn write_any(
        &mut self,
        format: Format,
        entry: &Entry<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        if let (None, Some(givens)) = (entry.whole, entry.puzzle)
            && !givens.shape().is_told_by_cells()
        {
            // Its cells alone would read back as another board.
            let whole = givens.clone().into();
            return self.write_any(format, &Entry { whole: Some(&whole), ..*entry }, out);
        }
        let solution = entry.solution.map(Content::Board);
        let (first, second) = match self.show {
            Show::Puzzle => (entry.content(), None),
            Show::Solution => (solution, None),
            Show::Both => (entry.content(), solution),
        };
        if let Some(shape) = first.map(Content::shape).filter(|&shape| !format.fits(shape)) {
            return Err(if format == Format::Link {
                WriteError::LinkSize(shape)
            } else {
                WriteError::Line(shape)
            });
        }
        let has_only_rows = matches!(format, Format::Grid | Format::Comma);
        let first = if has_only_rows { first.map(Content::without_implied_rules) } else { first };
        if let Some(Content::Variant(puzzle)) = first {
            if !puzzle.shape().is_told_by_cells() && (has_only_rows || format == Format::Link) {
                return Err(WriteError::Board(format, puzzle.shape()));
            } else if has_only_rows {
                return Err(WriteError::Rules(format));
            }
        }
        if let Some(shape) = first
            .map(Content::shape)
            .filter(|it| it.has_gaps() && format == Format::Link && self.show != Show::Solution)
        {
            return Err(WriteError::Board(format, shape));
        }
        let draws_puzzle = self.show != Show::Solution || format.is_table();
        if let Some(puzzle) = entry
            .whole
            .filter(|it| draws_puzzle && it.has_marks() && !board::takes_marks(it.shape()))
        {
            return Err(WriteError::Marks(puzzle.shape()));
        }
        let (gap, joint) = match format {
            Format::Line | Format::Link => ("", " "),
            Format::Grid | Format::Pretty | Format::Comma => ("\n", "\n\nSolution:\n"),
            Format::Csv | Format::Jsonl => {
                self.write_row(format, &EntryRow(entry, self.fields), entry.others, out);
                return Ok(());
            }
        };
        if std::mem::replace(&mut self.started, true) && !gap.is_empty() {
            out.extend_from_slice(gap.as_bytes());
        }
        let mut draw = |content, out: &mut Vec<u8>| match format {
            Format::Grid => board::grid(content, out),
            Format::Pretty => pretty::draw(content, entry.whole, &mut self.stencil, out),
            Format::Comma => board::comma(content, out),
            _ => board::listed_line(content, out),
        };
        match first {
            Some(puzzle) if format == Format::Link && self.show != Show::Solution => {
                out.extend(link(puzzle, entry, &self.about, &self.solver)?.bytes())
            }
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

    /// Appends any record to a table, and after its fields the `others` of the row that it came
    /// from. The table is a `csv` if that is the `format`, and otherwise `jsonl`.
    pub fn write_row(
        &mut self,
        format: Format,
        row: &impl Row,
        others: Option<&Fields>,
        out: &mut Vec<u8>,
    ) {
        let has_started = std::mem::replace(&mut self.started, true);
        if format != Format::Csv {
            return table::line::<true>(row, others, &self.columns, &mut self.unplaced, out);
        } else if !has_started {
            table::header(row, &self.columns, out);
        }
        table::line::<false>(row, others, &self.columns, &mut self.unplaced, out);
    }

    /// Completes the `text` of a `csv`, which is all that has been written since the last call.
    ///
    /// A carried field that has the name of a result gets a column of its own, such as `old_rating`,
    /// if the two differ in the first rows. `added` remembers those for the whole table, and starts
    /// as `None`. Returns the name of a field that the table has no column for, if there is any.
    #[doc(hidden)]
    pub fn finish_rows(
        &mut self,
        text: &mut Vec<u8>,
        added: &mut Option<Vec<&'static str>>,
    ) -> Option<String> {
        std::mem::take(&mut self.unplaced).place(text, &self.columns, added)
    }
}

/// The link of an entry's `content`. The parts that `about` has replace the entry's own.
fn link(
    content: Content<'_>,
    entry: &Entry<'_>,
    about: &About,
    solver: &Solver,
) -> Result<String, WriteError> {
    let puzzle = match content {
        Content::Board(board) => &board.clone().into(),
        Content::Marks(puzzle) | Content::Variant(puzzle) => puzzle,
    };
    let about = about.clone().or(entry.about.unwrap_or(&About::default()));
    variant::link(puzzle, &about, entry.only_solution, solver)
}
