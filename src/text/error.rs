//! Why a record could not be read, and where.

use super::{Fields, printable};
use crate::{cover, grid::PuzzleError};

/// The error with this message.
macro_rules! fault {
    ($($message:tt)*) => { $crate::text::ReadError::new(format!($($message)*)) };
}

/// The brackets or tags that may be open at once.
pub const DEPTH: usize = 256;
/// What a message holds in place of the column of its fault, and of the line on which its grid
/// starts, until those are known. A user's text has no such character once it is quoted.
pub const COLUMN: &str = "\x01";
pub const START: &str = "\x02";
/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 100;

/// Where a byte lies in memory. A slice of the input needs nothing else to be found again, so the
/// stages pass plain slices, and lines and columns are counted only for what they return.
pub type Address = usize;

pub fn address(text: &[u8]) -> Address {
    text.as_ptr().addr()
}

/// Why a record could not be read. It displays the cause; [`report`](Self::report) adds the place.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message.replace(['\x01', '\x02'], ""))]
pub struct ReadError(pub(super) Box<Details>);

#[derive(Debug, Default)]
pub struct Details {
    message: String,
    /// Where the fault lies, until that is turned into its line and column.
    pub address: Option<Address>,
    place: Option<(u64, usize)>,
    /// The line up to the fault and from it on.
    excerpt: Option<[String; 2]>,
    pub fields: Option<Fields>,
    hint: Option<ReadHint>,
    cut_short: Option<cover::End>,
    pub is_fatal: bool,
}

/// The [option](super::ReadOptions) that bears on an error, for a front end to name in its own words.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadHint {
    /// The shape or the alphabet that was given asks for another size.
    Size,
    /// An alphabet could make a digit of the symbol.
    Alphabet,
    /// The puzzle could be taken for its typed rules alone.
    TypedRules,
}

impl From<PuzzleError> for ReadError {
    fn from(error: PuzzleError) -> Self {
        fault!("{error}")
    }
}

/// The start of a user's text, made safe for a message.
pub fn quoted(text: &[u8]) -> String {
    printable(&String::from_utf8_lossy(&text[..text.len().min(40)]))
}

impl ReadError {
    /// The line at fault, from 1, unless the fault is the whole input's.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|(line, _)| line)
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|(_, column)| column)
    }

    /// The rest of the bad record's row; see [`Record::fields`](super::Record::fields).
    pub fn fields(&self) -> Option<&Fields> {
        self.0.fields.as_ref()
    }

    /// Whether the record is sound, but may have a rule that is given only in words or drawings.
    pub fn is_unsupported(&self) -> bool {
        self.0.hint == Some(ReadHint::TypedRules)
    }

    /// The limit of the [solver](super::ReadOptions::solver) that left that question open.
    #[doc(hidden)]
    pub fn cut_short(&self) -> Option<cover::End> {
        self.0.cut_short
    }

    /// The option that caused the error, or could cure it.
    #[doc(hidden)]
    pub fn hint(&self) -> Option<ReadHint> {
        self.0.hint
    }

    /// Whether the fault lies with the input as a whole, and not with one record: a failed read,
    /// binary data, a limit, or no puzzle at all. Nothing more is read after it.
    pub fn is_fatal(&self) -> bool {
        self.0.is_fatal
    }

    /// `file:line:column: cause`, then the line with a caret under the fault. Control characters
    /// are escaped, and there is no line end at the end.
    pub fn report(&self, file_name: &str) -> String {
        let name = printable(file_name);
        let Some((line, column)) = self.0.place else { return format!("{name}: {self}") };
        let shown = self.0.excerpt.as_ref().map_or_else(String::new, |[before, after]| {
            let (gutter, indent) = (format!("  line {line}"), before.chars().count());
            format!("\n{gutter} | {before}{after}\n{:1$} | {0:indent$}^", "", gutter.len())
        });
        format!("{name}:{line}:{column}: {self}{shown}")
    }

    pub(super) fn new(message: String) -> Self {
        Self(Box::new(Details { message, ..Details::default() }))
    }

    /// This `key` holds words or drawings, and the typed rules alone have this `fault`.
    pub(super) fn untyped(key: &str, fault: &str, cut_short: Option<cover::End>) -> Self {
        let own =
            fault!("{key:?} may hold a rule in words or drawings, and the typed rules {fault}");
        let hint = cut_short.is_none().then_some(ReadHint::TypedRules);
        Self(Box::new(Details { hint, cut_short, ..*own.0 }))
    }

    pub(super) fn binary(kind: &str) -> Self {
        fault!("binary data{kind}, not text")
    }

    pub(super) fn too_deep() -> Self {
        fault!("brackets or tags are nested deeper than the limit of {DEPTH}")
    }

    pub(super) fn rule(name: &[u8]) -> Self {
        let cure = "give the puzzle with all its rules as an ISS string or in f-puzzles JSON";
        fault!("'{}' tells of a rule, in a form that is not read; {cure}", quoted(name))
    }

    pub(super) fn late() -> Self {
        let cause = "which was answered when the input paused";
        fault!("the line continues the puzzle before it, {cause}; write each puzzle in one piece")
    }

    pub(super) fn with_hint(mut self, hint: ReadHint) -> Self {
        self.0.hint = Some(hint);
        self
    }

    /// Puts the fault at the start of `text`, a slice of what is being read.
    pub(super) fn at(mut self, text: &[u8]) -> Self {
        self.0.address = Some(address(text));
        self
    }

    /// The same, at its end.
    pub(super) fn after(self, text: &[u8]) -> Self {
        self.at(&text[text.len()..])
    }

    /// Puts the fault on a line that is not to be shown.
    pub(super) fn on_line(mut self, line: u64) -> Self {
        self.0.place = Some((line, 1));
        self
    }

    /// Puts the fault between two parts of the input. Its record starts on line `start`.
    pub(super) fn place(&mut self, start: u64, place: (u64, usize), [before, after]: [&[u8]; 2]) {
        let near = |text: &mut dyn Iterator<Item = char>| {
            let line = text.take_while(|own| !matches!(own, '\n' | '\r')).take(CONTEXT + 1);
            Vec::from_iter(line.zip(0..).map(|(own, at)| if at == CONTEXT { '…' } else { own }))
        };
        let (reach, lossy) = (4 * (CONTEXT + 1), String::from_utf8_lossy);
        let before = near(&mut lossy(&before[before.len().saturating_sub(reach)..]).chars().rev());
        let after = near(&mut lossy(&after[..after.len().min(reach)]).chars());
        let own = &mut self.0;
        // Folding has lost a character outside ASCII.
        let written = after.iter().find(|own| !own.is_ascii()).map(char::to_string);
        own.message = own.message.replacen('\u{fffd}', &printable(&written.unwrap_or_default()), 1);
        own.message = own.message.replace(COLUMN, &format!(" in column {}", place.1));
        own.message = own.message.replace(START, &format!(" that starts on line {start}"));
        let halves = [String::from_iter(before.iter().rev()), String::from_iter(after)];
        (own.place, own.excerpt) = (Some(place), Some(halves.map(|half| printable(&half))));
    }
}
