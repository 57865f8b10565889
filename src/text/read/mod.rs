//! The one reader, which detects the format as it goes. Text flows one way:
//!
//! ```text
//! open       bytes -> text: gzip, byte-order marks, workbooks
//! quick      plain 9x9 lines, grids and rows of datasets, read in place; or else
//! sniff      picks the syntax of the next block, and hands it to one of
//!   blocks     ISS over several lines, pzprv3, a variant's drawing
//!   table      a row of CSV         \
//!   brackets   JSON and source code  } whose values are texts of their own, for `sniff` again
//!   markup     XML and HTML         /
//!   grid       rows -> cells, by the layout that its first rows show
//!   line       puzzles on one line
//! column     what the name of a field says about its values
//! beside     what the other fields of a row say about its puzzle
//! claim      whether the puzzle has the rules that they name
//! decode     81 digits and dots -> a 9x9, for `quick` and the others
//! cells      cells -> a puzzle, by the notation on which they agree
//! samurai    cells, ragged rows or five records -> overlapping grids
//! irregular  the solution of a board that is not regular, in that board's own digits
//! pairing    a puzzle with its map and its solution; a bad record keeps its place
//! record     holds each to the options
//! ```
//!
//! `attempt` reads an answer to a known puzzle, and `row` a row of a table that is not in a file.
//!
//! Text nests, so `table`, `brackets`, `markup` and `beside` call `sniff` back. All stages build on
//! `item`, `buffer` and `chars`.
//!
//! No stage waits or is suspended. It takes a whole block from the text that has arrived, or else
//! takes nothing, and starts again when more has come.

mod alphabet;
mod attempt;
mod beside;
mod blocks;
mod brackets;
mod buffer;
mod cells;
mod chars;
mod claim;
mod column;
mod decode;
mod grid;
mod irregular;
mod item;
mod label;
mod line;
mod maps;
mod markup;
mod open;
mod options;
mod pairing;
mod parser;
mod quick;
mod record;
mod row;
mod samurai;
mod sniff;
mod table;

use std::{fmt, io::Read, str::FromStr};

pub use alphabet::Alphabet;
pub use open::Opened;
pub use options::ReadOptions;
pub use record::Record;
pub use row::Heading;

use self::item::Item;
use super::ReadError;
use crate::grid::{Board, Puzzle, Shape};

/// Streams puzzles from a file in any format, in flat memory.
///
/// A bad record gives one error, and reading goes on. After a failed read, binary data or a
/// record past the limits, it ends. Input with no puzzle gives one error.
///
/// Some records wait for the lines after them: a map of regions may follow a grid, and a 4x4 on one
/// line could also start a 16x16. An input that has fallen silent ends that wait by failing a read
/// with [`Interrupted`](std::io::ErrorKind::Interrupted). Reading then goes on. A later line that
/// turns out to continue a record which has been given out is an error.
///
/// ```
/// use sudoku_dlx::text::{ReadOptions, Reader};
///
/// let text = "Warm-up\n1,,,4\n,,1,\n,1,,\n4,,,1\n\nunreadable\n";
/// let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
///
/// let record = reader.next().unwrap()?;
/// assert_eq!(record.puzzle.givens().to_string(), "1..4..1..1..4..1");
/// assert_eq!(record.line, 2);
/// assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(7));
/// assert!(reader.next().is_none());
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
pub struct Reader<R> {
    input: Opened<R>,
    parser: parser::Parser,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { input: Opened::new(input), parser: parser::Parser::new(options) }
    }

    /// Whether the next call to `next` has to read from the input, and so may wait.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.parser.needs_input()
    }

    /// Appends up to `most` of the next records, of those 9x9 ones that are parsed already. That may
    /// be none. On a long list of puzzles, calling it after each `next` is faster than `next` alone.
    #[inline]
    pub fn take_parsed(&mut self, most: usize, records: &mut Vec<Record>) {
        self.parser.take_parsed(most, records);
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.parser.needs_input() {
            let is_packed = self.input.is_packed;
            self.parser.read_from(&mut self.input, is_packed);
        }
        self.parser.take()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl ReadOptions {
    /// Whether `text` looks like a puzzle on one line, sound or not, and not like a file's path.
    #[doc(hidden)]
    pub fn is_line(&self, text: &str) -> bool {
        let bytes = text.as_bytes();
        let is_spelt = bytes.len() >= cells::FEWEST && self.spells(bytes);
        // A folder's name may look like a board.
        !text.contains(['/', '\\'])
            && (is_spelt || line::holds_puzzle(bytes) || self.one(text).is_ok())
    }

    /// Reads exactly one puzzle, in any format.
    pub fn one(&self, text: &str) -> Result<Puzzle, ReadError> {
        // One puzzle is asked for, so a variant may run over several lines.
        let whole =
            decode::item(text.as_bytes(), self).or_else(|| line::whole(text.as_bytes(), self));
        if let Some(item) = whole.filter(|item| item.content.is_ok() && !self.is_samurai) {
            return Ok(Record::of(Item { line: 1, ..item }, self, &mut None)?.puzzle);
        }
        let mut reader = Reader::new(text.as_bytes(), self.clone());
        let first = reader.next().unwrap_or_else(|| Err(fault!("there is no puzzle")))?;
        let Some(Record { line, .. }) = reader.next().transpose()? else { return Ok(first.puzzle) };
        Err(fault!("one puzzle is expected, but another starts on line {line}"))
    }
}

impl Shape {
    /// Reads a board that goes with a puzzle of this shape, such as its solution: a symbol or a number
    /// for each cell, in the shape's own digits. `.` is a hole, and so is `0` unless it is a digit.
    ///
    /// ```
    /// let shape = sudoku_dlx::Shape::rectangle(2, 3, 0..=2)?;
    /// assert!(shape.read_board("012 120")?.is_solved());
    /// assert_eq!(shape.read_board("[[0, 1, 2], [., 2, 0]]")?.clue_count(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_board(self, text: &str) -> Result<Board, ReadError> {
        if self == Self::SAMURAI {
            let options = ReadOptions::default().variants(&[crate::rules::Variant::Samurai]);
            return Ok(options.one(text)?.givens().clone());
        }
        irregular::board(self, text.as_bytes())
    }
}

/// Reads exactly one puzzle, in any format.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        ReadOptions::default().one(text)
    }
}

/// Reads exactly one board, in any format. Pencil marks and rules need a [`Puzzle`], and are refused.
///
/// ```
/// let board: sudoku_dlx::Board = "[[1,0,0,4], [0,0,1,0], [0,1,0,0], [4,0,0,1]]".parse()?;
/// assert_eq!(board.clue_count(), 6);
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let puzzle: Puzzle = text.parse()?;
        if puzzle == puzzle.givens().clone().into() {
            return Ok(puzzle.givens().clone());
        }
        let lost = if puzzle.has_marks() { "pencil marks" } else { "extra rules" };
        Err(fault!("the puzzle has {lost}, which a board cannot hold"))
    }
}
