//! Problems as text: the format of Knuth's DLX programs, and matrices of 0 and 1.

mod lines;
mod names;
mod rows;

use std::{
    fmt,
    io::{self, BufRead},
};

use self::lines::{Lines, Source};
use super::{BuildError, Problem, builder::quote};

/// The most bytes in one line of a problem.
const MAX_LINE_BYTES: u64 = 32 << 20;
/// The most bytes in a whole problem.
const MAX_TEXT_BYTES: u64 = 1 << 30;

/// An option as it was written. It displays as its words with single spaces between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionLine {
    number: u64,
    index: usize,
    text: Box<str>,
    /// For a row of a matrix, the numbers of the columns that hold a 1.
    columns: Option<Box<str>>,
    cost: u64,
}

impl OptionLine {
    /// The number of its line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its place among the options of the text, from 0. Those that were dropped count too.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its items or cells, and any costs, with single spaces between.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Its items, each with its colour if it has one: `A`, `x:red`. The items of a matrix are its
    /// columns, numbered from 1.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.columns.as_ref().unwrap_or(&self.text).split(' ').filter(|word| !word.starts_with('|'))
    }

    /// The sum of its costs, each written as `|7`.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

impl fmt::Display for OptionLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Where and why a problem could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The number of the line, from 1.
    pub line: u64,
    cause: Cause,
}

impl ReadError {
    /// What is wrong with the line.
    pub fn cause(&self) -> &(dyn std::error::Error + Send + Sync) {
        &self.cause
    }
}

/// What is wrong with a line of a problem.
#[derive(Debug, thiserror::Error)]
enum Cause {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line has more than [`MAX_LINE_BYTES`].
    #[error("the line is too long: the limit is {} MiB", MAX_LINE_BYTES >> 20)]
    LineTooLong,
    /// The input has more than [`MAX_TEXT_BYTES`].
    #[error("the problem is too large: the limit is {} MiB of text", MAX_TEXT_BYTES >> 20)]
    TextTooLong,
    /// The line holds a control character.
    #[error("this is not text: it holds a control character")]
    NotText,
    /// The input holds only comments and blank lines.
    #[error("no items: the first line that is not a comment must name them")]
    NoItems,
    /// The line of items has a second `|`.
    #[error("the line of items has `|` twice; one `|` parts primary items from secondary")]
    SecondBar,
    /// A row of a matrix is not as long as the first.
    #[error("this row's length is {found}, but the first row's is {expected}")]
    RaggedRow {
        /// The cells in this row.
        found: usize,
        /// The cells in the first.
        expected: usize,
    },
    /// A matrix has another number of rows than its first line states.
    #[error("the matrix has {found} rows, but its first line says {stated}")]
    RowCount { found: usize, stated: usize },
    /// The fault lies on this earlier line.
    #[error("{1}")]
    Earlier(u64, Box<Self>),
    /// A matrix has no row, or ends inside one.
    #[error("the matrix ends too soon: expected a whole row of 0 and 1")]
    MissingRow,
    /// A word is not an item, a cell or a cost.
    #[error("cannot read {word}: {reason}")]
    Malformed {
        /// The word, in quotes.
        word: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The line is well formed, but makes no sense in this problem.
    #[error(transparent)]
    Refused(#[from] BuildError),
}

/// How a problem is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// A matrix if the text has that shape, and otherwise Knuth's format.
    #[default]
    Auto,
    /// Knuth's format, as [`read()`] describes it.
    Dlx,
    /// A row of 0 and 1 for each option, and a column for each item. All items are primary.
    Matrix,
}

impl Syntax {
    /// Every syntax, `Auto` first.
    pub const ALL: &[Self] = &[Self::Auto, Self::Dlx, Self::Matrix];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
            Self::Matrix => "matrix",
        }
    }
}

/// Reads a problem in the text format of Knuth's DLX programs.
///
/// The first line names the primary items, then `|`, then the secondary ones. Each later line is an
/// option. A line that starts with `|` is a comment, and so is the rest of a line from a word that
/// starts with `//`. `x:a` gives a secondary item a colour, `2:3|C` or `2|C` gives a primary item a
/// multiplicity, and `|7` gives an option a cost. An option with no primary item is left out, and
/// `dropped` is told the number of its line.
///
/// ```
/// let text = "A B | x \n A x:red \n B x:blue \n B x:red";
/// let problem = dlx_cover::read(text.as_bytes(), |_| ())?;
/// let solution = problem.solver().first().unwrap();
/// assert_eq!(solution[1].as_str(), "B x:red");
/// # Ok::<(), dlx_cover::ReadError>(())
/// ```
pub fn read(
    input: impl BufRead,
    dropped: impl FnMut(u64),
) -> Result<Problem<OptionLine>, ReadError> {
    read_as(input, Syntax::Dlx, dropped)
}

/// Does [`read()`] for any [`Syntax`].
///
/// ```
/// use dlx_cover::{self as cover, Syntax};
///
/// let problem = cover::read_as("1,0,1 \n 0,1,0 \n 1,1,1".as_bytes(), Syntax::Auto, |_| ())?;
/// assert_eq!(problem.solver().count(), 2);
/// # Ok::<(), cover::ReadError>(())
/// ```
pub fn read_as(
    mut input: impl BufRead,
    syntax: Syntax,
    mut dropped: impl FnMut(u64),
) -> Result<Problem<OptionLine>, ReadError> {
    let mut lines = Lines::new(&mut input);
    match syntax {
        Syntax::Matrix => parse(rows::parse, &mut lines, &mut dropped),
        Syntax::Auto if rows::may_start(lines.peek()?) => parse_either(lines, &mut dropped),
        _ => parse(names::parse, &mut lines, &mut dropped),
    }
}

type Parser = fn(&mut dyn Source, &mut dyn FnMut(u64)) -> Result<Problem<OptionLine>, Cause>;

fn parse(
    parser: Parser,
    lines: &mut dyn Source,
    dropped: &mut dyn FnMut(u64),
) -> Result<Problem<OptionLine>, ReadError> {
    parser(lines, dropped).map_err(|cause| match cause {
        Cause::Earlier(line, cause) => ReadError { line, cause: *cause },
        cause => ReadError { line: lines.number(), cause },
    })
}

/// Reads a text whose first line may be a row, or may name items such as `0` and `1`.
fn parse_either(
    lines: Lines,
    dropped: &mut dyn FnMut(u64),
) -> Result<Problem<OptionLine>, ReadError> {
    let kept = lines.keep()?;
    let [as_rows, as_names] = [rows::parse, names::parse].map(|parser| {
        let mut drops = Vec::new();
        parse(parser, &mut kept.replay(), &mut |line| drops.push(line))
            .map(|problem| (problem, drops))
    });
    let (problem, drops) = match (as_rows, as_names) {
        // Lines that all repeat one word, such as `1` or `10`, are an item and its options.
        (_, Ok(names))
            if names.0.options().first().is_some_and(|option| is_number(&option.text)) =>
        {
            names
        }
        (Ok(read), _) => read,
        // A lone line that is nearly a matrix would pass for items that no option covers.
        (Err(rows), Ok(names)) if names.0.options().is_empty() => return Err(rows),
        (_, Ok(read)) => read,
        // A row with an error value is no line of items.
        (Err(rows), Err(_)) if kept.starts_with('#') => return Err(rows),
        // The reading that got further is the one that was meant.
        (Err(rows), Err(names)) => return Err(if names.line > rows.line { names } else { rows }),
    };
    drops.into_iter().for_each(dropped);
    Ok(problem)
}

/// The sum of the costs among `words`, which are those that start with a bar.
fn total_cost<'w>(words: impl Iterator<Item = &'w str>) -> Result<u64, Cause> {
    words.filter(|word| word.starts_with('|')).try_fold(0_u64, |total, word| {
        if !is_number(&word[1..]) {
            return Err(malformed(word, "a cost is a bar and a whole number from 0 up, as in |7"));
        }
        let total = word[1..].parse().ok().and_then(|cost| total.checked_add(cost));
        total
            .ok_or_else(|| malformed(word, "the option's cost is too large: it must be below 2^64"))
    })
}

fn is_number(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn malformed(word: &str, reason: &'static str) -> Cause {
    Cause::Malformed { word: quote(&word), reason }
}
