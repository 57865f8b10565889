//! Text that knows where each of its characters stood in the input.

use std::{ops::Deref, sync::Arc};

use crate::text::read::symbol::{self, Span};

/// A line of the input as it was written, or a piece of a very long one.
struct Line {
    number: u64,
    /// The characters in earlier pieces.
    columns_before: usize,
    written: String,
}

/// Where a character stood.
#[derive(Clone)]
pub struct Place {
    line: Arc<Line>,
    /// The characters before it in its piece.
    offset: usize,
}

impl Place {
    pub fn line(&self) -> u64 {
        self.line.number
    }

    pub fn column(&self) -> usize {
        self.line.columns_before + self.offset + 1
    }

    /// Up to `length` characters from here on, as they were written.
    pub fn written(&self, length: usize) -> String {
        self.line.written.chars().skip(self.offset).take(length).collect()
    }

    /// Up to `reach` characters before this place and as many from it on, with `…` for the rest.
    pub fn surroundings(&self, reach: usize) -> (String, String) {
        let start = self.offset.saturating_sub(reach);
        let mut characters = self.line.written.chars().skip(start);
        let cut = (start + self.line.columns_before > 0).then_some('…');
        let before = cut.into_iter().chain(characters.by_ref().take(self.offset - start)).collect();
        let mut after: String = characters.by_ref().take(reach).collect();
        after.extend(characters.next().map(|_| '…'));
        (before, after)
    }

    fn after(&self, characters: usize) -> Self {
        Self { line: Arc::clone(&self.line), offset: self.offset + characters }
    }
}

/// A line of the input, or one put together from parts of a document.
/// It derefs to one [folded](symbol::fold) byte a character.
#[derive(Clone)]
pub struct Text {
    bytes: Vec<u8>,
    start: Place,
    /// The later positions at which the text goes on from another place, in order.
    jumps: Vec<(usize, Place)>,
}

impl Text {
    pub fn of_line(written: String, number: u64, columns_before: usize) -> Self {
        let bytes = if written
            .bytes()
            .fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
        {
            written.as_bytes().to_vec()
        } else {
            written.chars().map(symbol::fold).collect()
        };
        let line = Arc::new(Line { number, columns_before, written });
        Self { bytes, start: Place { line, offset: 0 }, jumps: Vec::new() }
    }

    /// An empty text that starts at `start`.
    pub fn empty(start: Place) -> Self {
        Self { bytes: Vec::new(), start, jumps: Vec::new() }
    }

    pub fn span(&self) -> Span {
        0..self.len()
    }

    pub fn place(&self, position: usize) -> Place {
        let (origin, place) = self.origin(position);
        place.after(position - origin)
    }

    pub fn line(&self, position: usize) -> u64 {
        self.origin(position).1.line()
    }

    fn origin(&self, position: usize) -> (usize, &Place) {
        let passed = &self.jumps[..self.jumps_up_to(position)];
        passed.last().map_or((0, &self.start), |(origin, place)| (*origin, place))
    }

    fn jumps_up_to(&self, position: usize) -> usize {
        self.jumps.partition_point(|&(origin, _)| origin <= position)
    }

    pub fn slice(&self, span: Span) -> Self {
        let mut slice = Self::empty(self.place(span.start));
        slice.append(self, span);
        slice
    }

    pub fn append(&mut self, other: &Self, span: Span) {
        let length = self.len();
        if length == 0 {
            self.start = other.place(span.start);
        } else {
            self.jumps.push((length, other.place(span.start)));
        }
        let within = &other.jumps[other.jumps_up_to(span.start)..other.jumps_up_to(span.end)];
        self.jumps
            .extend(within.iter().map(|(at, place)| (length + at - span.start, place.clone())));
        self.bytes.extend_from_slice(&other[span]);
    }

    /// Adds a byte that stood nowhere.
    pub fn push(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Turns the bytes of `span` into spaces.
    pub fn erase(&mut self, span: Span) {
        self.bytes[span].fill(b' ');
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}
