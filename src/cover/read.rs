//! The text format of Knuth's DLX programs.

use std::{
    fmt,
    io::{self, BufRead, Read},
};

use super::{BuildError, Builder, Problem, builder::quote};

/// The most bytes in one line of a problem.
pub const MAX_LINE_BYTES: u64 = 32 << 20;
/// The most bytes in a whole problem.
pub const MAX_TEXT_BYTES: u64 = 1 << 30;

type TextBuilder = Builder<String, OptionLine, String>;

/// An option as it was written. It displays as its items with single spaces between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionLine {
    number: u64,
    text: Box<str>,
}

impl OptionLine {
    /// The number of its line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its items with single spaces between.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Its items, each with its colour if it has one: `A`, `x:red`.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.text.split(' ')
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
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a line of a problem.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line has more than [`MAX_LINE_BYTES`].
    #[error("the line is too long: the limit is {} MiB", MAX_LINE_BYTES >> 20)]
    LineTooLong,
    /// The input has more than [`MAX_TEXT_BYTES`].
    #[error("the problem is too large: the limit is {} MiB of text", MAX_TEXT_BYTES >> 20)]
    TextTooLong,
    /// The line is not UTF-8, or holds a control character.
    #[error("this is not text: expected UTF-8 with no control characters")]
    NotText,
    /// A carriage return stands inside the line.
    #[error("a carriage return stands alone: lines must end in LF or CRLF")]
    StrayReturn,
    /// The input holds only comments and blank lines.
    #[error("no items: the first line that is not a comment must name them")]
    NoItems,
    /// The line of items has a second `|`.
    #[error("the line of items has `|` twice; one `|` parts primary items from secondary")]
    SecondBar,
    /// A word is not an item.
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

/// Reads a problem in the text format of Knuth's DLX programs.
///
/// The first line names the primary items, then `|`, then the secondary ones. Each later line is an
/// option. A line that starts with `|` is a comment. `x:a` gives a secondary item a colour, and
/// `2:3|C` or `2|C` gives a primary item a multiplicity. An option with no primary item is left
/// out, and `dropped` is told the number of its line.
///
/// ```
/// let text = "A B | x \n A x:red \n B x:blue \n B x:red";
/// let problem = sudoku_dlx::cover::read(text.as_bytes(), |_| ())?;
/// let solution = problem.solver().first().unwrap();
/// assert_eq!(solution[1].as_str(), "B x:red");
/// # Ok::<(), sudoku_dlx::cover::ReadError>(())
/// ```
pub fn read(
    input: impl BufRead,
    mut dropped: impl FnMut(u64),
) -> Result<Problem<OptionLine>, ReadError> {
    let mut lines = Lines { input, buffer: Vec::new(), number: 0, bytes: 0 };
    parse(&mut lines, &mut dropped).map_err(|cause| ReadError { line: lines.number, cause })
}

fn parse(
    lines: &mut Lines<impl BufRead>,
    dropped: &mut dyn FnMut(u64),
) -> Result<Problem<OptionLine>, Cause> {
    let mut builder = TextBuilder::with_colours();
    let (_, items) = lines.next()?.ok_or(Cause::NoItems)?;
    declare_items(&mut builder, items)?;
    while let Some((number, line)) = lines.next()? {
        match add_option(&mut builder, number, line) {
            Err(Cause::Refused(BuildError::NoPrimaryItem)) => dropped(number),
            added => added?,
        }
    }
    Ok(builder.build())
}

fn declare_items(builder: &mut TextBuilder, line: &str) -> Result<(), Cause> {
    let mut past_bar = false;
    for word in line.split_ascii_whitespace() {
        // The bar need not be followed by a space.
        let after_bar = word.strip_prefix('|');
        if after_bar.is_some() && std::mem::replace(&mut past_bar, true) {
            return Err(Cause::SecondBar);
        }
        let word = after_bar.unwrap_or(word);
        match (word.split_once('|'), past_bar) {
            _ if word.is_empty() => {}
            (None, true) => builder.secondary([name(word, word)?])?,
            (None, false) => builder.primary([name(word, word)?])?,
            (Some(_), true) => Err(malformed(word, "a secondary item cannot have a multiplicity"))?,
            (Some((bounds, item)), false) => {
                let (min, max) = bounds.split_once(':').unwrap_or((bounds, bounds));
                builder
                    .primary_times(bound(min, word)?..=bound(max, word)?, [name(item, word)?])?;
            }
        }
    }
    Ok(())
}

fn add_option(builder: &mut TextBuilder, number: u64, line: &str) -> Result<(), Cause> {
    let mut text = String::with_capacity(line.len());
    for word in line.split_ascii_whitespace() {
        match word.split_once(':') {
            Some(("", _)) => return Err(malformed(word, "the item's name is empty")),
            Some((_, "")) => return Err(malformed(word, "the colour is empty")),
            _ => text.extend([if text.is_empty() { "" } else { " " }, word]),
        }
    }
    let plain = line.split_ascii_whitespace().filter(|word| !word.contains(':')).map(String::from);
    let coloured = line.split_ascii_whitespace().filter_map(|word| word.split_once(':'));
    let coloured = coloured.map(|(item, colour)| (item.into(), colour.into()));
    Ok(builder.coloured_option(OptionLine { number, text: text.into() }, plain, coloured)?)
}

/// Checks the part of `word` that names an item.
fn name(name: &str, word: &str) -> Result<String, Cause> {
    if name.is_empty() {
        Err(malformed(word, "the item's name is empty"))
    } else if name.contains([':', '|']) {
        Err(malformed(word, "a name cannot hold `:` or `|`; a multiplicity looks like 2:3|C"))
    } else {
        Ok(name.into())
    }
}

/// Parses the part of `word` that is one bound of a multiplicity.
fn bound(digits: &str, word: &str) -> Result<u32, Cause> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed(word, "a multiplicity is one or two numbers, as in 2|C or 2:3|C"));
    }
    digits.parse().map_err(|_| malformed(word, "the multiplicity is too large"))
}

fn malformed(word: &str, reason: &'static str) -> Cause {
    Cause::Malformed { word: quote(&word), reason }
}

/// The lines of an input that are neither blank nor comments.
struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    number: u64,
    bytes: u64,
}

impl<R: BufRead> Lines<R> {
    fn next(&mut self) -> Result<Option<(u64, &str)>, Cause> {
        loop {
            if !self.read_line()? {
                return Ok(None);
            }
            // A comment may be in any encoding.
            if self.buffer.trim_ascii_start().first().is_some_and(|&first| first != b'|') {
                break;
            }
        }
        let is_stray = |c: char| c.is_control() && !c.is_ascii_whitespace();
        let text = str::from_utf8(&self.buffer).ok().filter(|text| !text.contains(is_stray));
        Ok(Some((self.number, text.ok_or(Cause::NotText)?)))
    }

    /// Reads one line of any kind into the buffer, and returns whether there was one.
    fn read_line(&mut self) -> Result<bool, Cause> {
        self.buffer.clear();
        self.number += 1;
        let mut limited = self.input.by_ref().take(MAX_LINE_BYTES + 1);
        let len = limited.read_until(b'\n', &mut self.buffer)? as u64;
        self.bytes += len;
        if len > MAX_LINE_BYTES {
            return Err(Cause::LineTooLong);
        } else if self.bytes > MAX_TEXT_BYTES {
            return Err(Cause::TextTooLong);
        }
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        if self.number == 1 && self.buffer.starts_with(BYTE_ORDER_MARK) {
            self.buffer.drain(..BYTE_ORDER_MARK.len());
        }
        // Such a file would pass for one line of items, and have no solution.
        if self.buffer.trim_ascii().contains(&b'\r') {
            return Err(if self.buffer.contains(&0) { Cause::NotText } else { Cause::StrayReturn });
        }
        Ok(len > 0)
    }
}
