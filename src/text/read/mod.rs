//! The reader.

mod alphabet;
mod error;
mod options;

use std::{
    io::{BufRead, BufReader, Read},
    str::FromStr,
};

pub use alphabet::{Alphabet, AlphabetError};
pub use error::ReadError;
pub use options::ReadOptions;

use crate::grid::{Board, Puzzle, Shape};

/// A puzzle, and where it stood in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Whether it was written on one line.
    pub one_line: bool,
}

/// Reads puzzles one at a time.
#[derive(Debug)]
pub struct Reader<R> {
    input: BufReader<R>,
    options: ReadOptions,
    text: Vec<u8>,
    line: u64,
    started: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        let input = BufReader::with_capacity(1 << 16, input);
        Self { input, options, text: Vec::new(), line: 0, started: false, ended: false }
    }

    /// Whether the next call to `next` would have to read from the input.
    pub fn is_drained(&self) -> bool {
        !self.ended && !self.input.buffer().contains(&b'\n')
    }

    fn record(&mut self) -> Result<Option<Record>, ReadError> {
        let (mut values, mut rows, mut width, mut line) = (Vec::new(), 0, 0, 0);
        while rows == 0 || rows < width {
            self.text.clear();
            self.line += 1;
            let read = self.input.read_until(b'\n', &mut self.text);
            self.ended = !matches!(read, Ok(1..));
            read.map_err(|error| ReadError::new(error.to_string(), None))?;
            if self.ended && rows == 0 {
                return Ok(None);
            } else if self.ended {
                break;
            }
            let row = self.text.trim_ascii();
            if row.is_empty() || row[0] == b'#' {
                continue;
            }
            let symbol = |&byte: &u8| match byte {
                b'.' => 0,
                _ => char::from(byte).to_digit(36).map_or(u8::MAX, |value| value as u8),
            };
            if row.contains(&b' ') {
                let row = String::from_utf8_lossy(row).replace('.', "0");
                values.extend(row.split_whitespace().map(|word| word.parse().unwrap_or(u8::MAX)));
            } else {
                values.extend(row.iter().map(symbol));
            }
            rows += 1;
            if rows == 1 {
                (width, line) = (values.len(), self.line);
                if width > Shape::MAX_SIZE || (width == 16 && !row.contains(&b' ')) {
                    break;
                }
            }
        }
        let shape = self.options.shape.or(Shape::of_size(values.len().isqrt()).ok());
        let board = Board::from_values(shape.unwrap_or_default(), &values)
            .map_err(|error| ReadError::new(error.to_string(), Some(line)))?;
        Ok(Some(Record { puzzle: board.into(), line, one_line: rows == 1 }))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let first = !std::mem::replace(&mut self.started, true);
        let empty = || Err(ReadError::new("the file is empty, so there is no puzzle".into(), None));
        self.record().transpose().or_else(|| first.then(empty))
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let records: Vec<_> =
            Reader::new(text.as_bytes(), ReadOptions::default()).collect::<Result<_, _>>()?;
        let [record] = <[Record; 1]>::try_from(records)
            .map_err(|_| ReadError::new("more than one puzzle".into(), None))?;
        Ok(record.puzzle)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(text.parse::<Puzzle>()?.givens().clone())
    }
}
