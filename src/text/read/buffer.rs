//! The text that has been read and not yet used, and the way back to it from any part or copy.

use std::{
    borrow::Cow,
    io::{self, Read},
    ops::Range,
};

use super::{
    chars::*,
    item::{Event, Item},
    line,
};
use crate::text::error::{Address, ReadError, address};

/// The bytes in one line, row, tag or value. A list or a document may be longer, so long as it
/// keeps giving records.
pub const RECORD_BYTES: usize = 1 << 20;

impl ReadError {
    pub(super) fn too_long() -> Self {
        fault!("the record is longer than the limit of {} MiB", RECORD_BYTES >> 20)
    }
}

/// What follows some text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum End {
    /// More may come at any moment.
    #[default]
    Open,
    /// The input has fallen silent. A record that is whole waits for nothing further.
    Silence,
    File,
}

/// Why a stage uses none of the text.
pub enum Halt {
    /// It depends on text that has not arrived. The stage keeps no state, and starts again then.
    NeedMore,
    /// Nothing further can be read.
    Fatal(ReadError),
}

/// Text that has arrived, which can be taken line by line. Lines end in LF, CRLF or CR.
#[derive(Clone, Copy)]
pub struct Text<'t> {
    pub bytes: &'t [u8],
    pub end: End,
}

impl<'t> Text<'t> {
    /// Takes the next line. Returns `None` at the end of the input, and at a silence.
    pub fn line(&mut self) -> Result<Option<&'t [u8]>, Halt> {
        let line = match (memchr::memchr2(b'\n', b'\r', self.bytes), self.end) {
            (Some(length), _) => &self.bytes[..length],
            (None, End::File | End::Silence) if self.bytes.is_empty() => return Ok(None),
            (None, End::File) => self.bytes,
            (None, _) => return Err(Halt::NeedMore),
        };
        self.skip_line(line.len());
        Ok(Some(line))
    }

    /// Skips `length` bytes, and the line end after them.
    #[inline]
    pub fn skip_line(&mut self, length: usize) {
        self.bytes = match &self.bytes[length..] {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
        };
    }

    /// Whether so much has arrived that a record may not wait for more.
    pub fn is_too_long(&self) -> bool {
        self.bytes.len() > RECORD_BYTES
    }
}

/// An offset in the buffer, with the lines before it and the characters before it on its line.
#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines: u64,
    characters: usize,
}

#[derive(Default)]
pub struct Buffer {
    /// The unused text is `bytes[start.offset..length]`.
    bytes: Vec<u8>,
    start: Cursor,
    length: usize,
    /// The last place that was asked for. The next is counted on from there.
    cursor: Cursor,
    /// Whether the last read brought less than it could, so that the next may well wait.
    pub is_short: bool,
}

impl Buffer {
    /// Reads once, which may wait. Returns the text that came.
    pub fn fill(&mut self, input: &mut dyn Read) -> io::Result<&[u8]> {
        // If the used text ends in CR, an LF that comes next belongs to it.
        let after_cr = self.unused().is_empty() && self.bytes[..self.length].ends_with(b"\r");
        let kept = self.start.offset - usize::from(after_cr);
        self.bytes.copy_within(kept..self.length, 0);
        (self.length, self.start.offset) = (self.length - kept, usize::from(after_cr));
        // The first read is small, so that one short puzzle costs little. An unfinished record is
        // parsed anew after each read, so reads grow with it.
        let room = (2 * self.bytes.len()).clamp(1 << 12, 1 << 15).max(self.length / 2);
        self.bytes.resize(self.bytes.len().max(self.length + room), 0);
        self.cursor = self.start;
        let count = input.read(&mut self.bytes[self.length..][..room])?;
        (self.length, self.is_short) = (self.length + count, count < room);
        self.start.offset += usize::from(after_cr && self.unused().starts_with(b"\n"));
        self.cursor = self.start;
        Ok(&self.bytes[self.length - count..self.length])
    }

    #[inline]
    pub fn unused(&self) -> &[u8] {
        &self.bytes[self.start.offset..self.length]
    }

    /// The number of the line on which the unused text starts.
    pub fn first_line(&self) -> u64 {
        self.start.lines + 1
    }

    /// Uses the text up to `end`.
    pub fn consume(&mut self, end: Address) {
        self.line(end);
        self.start = self.cursor;
    }

    /// Uses `length` bytes, which are so many `lines` with their ends.
    pub fn consume_lines(&mut self, length: usize, lines: u64) {
        let (offset, lines) = (self.start.offset + length, self.start.lines + lines);
        self.start = Cursor { offset, lines, characters: 0 };
        self.cursor = self.start;
    }

    /// The number of the line at `at`.
    pub fn line(&mut self, at: Address) -> u64 {
        let offset = at.saturating_sub(address(&self.bytes)).clamp(self.start.offset, self.length);
        let from = if offset < self.cursor.offset { self.start } else { self.cursor };
        let passed = &self.bytes[from.offset..offset];
        let ends = memchr::memchr2_iter(b'\n', b'\r', passed);
        let ends =
            ends.filter(|&at| !self.bytes[from.offset + at..self.length].starts_with(b"\r\n"));
        let (lines, last) = ends.fold((0, 0), |(lines, _), at| (lines + 1, at + 1));
        let before = if lines == 0 { from.characters } else { 0 };
        let characters = before + passed[last..].count(|byte| byte & 0xc0 != 0x80);
        self.cursor = Cursor { offset, lines: from.lines + lines, characters };
        self.cursor.lines + 1
    }

    /// Gives `error` its line and column. Its record starts on line `start`.
    pub fn locate(&mut self, error: &mut ReadError, start: u64) {
        if let Some(at) = error.0.address.take() {
            let place = (self.line(at), self.cursor.characters + 1);
            error.place(
                start,
                place,
                self.unused().split_at(self.cursor.offset - self.start.offset).into(),
            );
        }
    }
}

/// Text that is put together from parts of other text, and knows where each part stood.
#[derive(Default)]
pub struct Rewrite {
    pub bytes: Vec<u8>,
    /// Where each part starts in `bytes`, and the text that it stands for.
    parts: Vec<(usize, Range<Address>)>,
}

impl Rewrite {
    pub fn push(&mut self, bytes: &[u8], origin: &[u8]) {
        self.parts.push((self.bytes.len(), address(origin)..address(origin) + origin.len()));
        self.bytes.extend_from_slice(bytes);
    }

    /// Adds `line` with one [folded](fold) byte a character, without what takes no room on a
    /// screen, and [tidied](line::tidy). Returns where it went.
    pub fn push_line(&mut self, mut line: &[u8]) -> Range<usize> {
        let start = self.bytes.len();
        loop {
            let (plain, rest) = line.split_at(line.run(|byte| matches!(byte, b' '..=b'~' | b'\t')));
            self.push(plain, plain);
            let Some((character, mut length)) = rest.character() else { break };
            let code = rest.strip_prefix(b"\x1b[").unwrap_or_default();
            let parameters = code.run(|byte| is_figure(byte) || byte == b';');
            match character {
                '\x1b' if code.get(parameters) == Some(&b'm') => length = parameters + 3,
                '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' => {}
                _ => self.bytes.push(fold(character)),
            }
            line = &rest[length..];
        }
        line::tidy(&mut self.bytes[start..]);
        // The end of this line is not the start of the next.
        self.bytes.push(b'\n');
        start..self.bytes.len() - 1
    }

    /// Makes `at`, if it is in this text, point at what that was made from.
    pub fn restore(&self, at: &mut Address) {
        let offset = at.wrapping_sub(address(&self.bytes));
        let passed = &self.parts[..self.parts.partition_point(|part| part.0 <= offset)];
        if let Some((start, part)) = passed.last().filter(|_| offset <= self.bytes.len()) {
            *at = part.end.min(part.start + offset - start);
        }
    }

    pub fn restore_events(&self, events: &mut [Event]) {
        events.iter_mut().flat_map(Event::addresses).for_each(|at| self.restore(at));
    }

    pub fn restored(&self, mut items: Vec<Item>) -> Vec<Item> {
        items.iter_mut().flat_map(Item::addresses).flatten().for_each(|at| self.restore(at));
        items
    }
}

/// `text` with one folded byte a character, where places do not matter.
pub fn folded(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        text.into()
    } else {
        String::from_utf8_lossy(text).chars().map(fold).collect()
    }
}
