//! The input buffer, and the lines in it.

use std::io::{self, Read};

use super::{
    Text,
    decode::{self, Utf16},
};
use crate::text::read::{ReadError, error::Cause, limits::LINE_BYTES};

/// The first read is small, so that one short puzzle costs little. Reads double up to the largest.
const READ_BYTES: std::ops::RangeInclusive<usize> = 1 << 12..=1 << 16;
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// What the source has next.
pub enum Piece {
    /// A line, or the rest of one.
    Line(Text),
    /// The first [`LINE_BYTES`] of what is left of a longer line.
    Cut(Text),
    /// Nothing until more is read.
    Starved,
    End,
    Failed(ReadError),
}

#[derive(Default)]
enum Encoding {
    #[default]
    Unknown,
    Utf8,
    Utf16(Utf16),
}

/// UTF-8 that has been read and not yet used. Lines end in LF, CRLF or CR.
#[derive(Default)]
pub struct Source {
    /// The unused text is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How much of the unused text is known to hold no line end.
    searched: usize,
    encoding: Encoding,
    /// The lines, and the characters of the present line, that are used.
    lines: u64,
    columns: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    read_bytes: usize,
    is_flowing: bool,
    is_ended: bool,
    failure: Option<ReadError>,
}

impl Source {
    /// Reads once, which may wait.
    pub fn fill(&mut self, input: &mut dyn Read) {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.read_bytes = (2 * self.read_bytes).clamp(*READ_BYTES.start(), *READ_BYTES.end());
        let room = self.end..self.end + self.read_bytes;
        if self.buffer.len() < room.end {
            self.buffer.resize(room.end, 0);
        }
        match input.read(&mut self.buffer[room.clone()]) {
            Ok(count) => {
                (self.is_ended, self.is_flowing) = (count == 0, count == room.len());
                self.end += count;
                self.decode(room.start);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.failure = Some(Cause::Io(error).into()),
        }
    }

    /// Makes UTF-8 of the bytes from `fresh` on.
    fn decode(&mut self, mut fresh: usize) {
        if matches!(self.encoding, Encoding::Unknown) {
            let head = &self.buffer[..self.end];
            if head.len() < decode::SNIFFED && !self.is_ended {
                return;
            }
            if let Some(kind) = decode::signature(head) {
                self.failure = Some(Cause::Binary(kind).on_line(1));
                return;
            }
            self.start = if head.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
            self.encoding = Utf16::detect(head).map_or(Encoding::Utf8, Encoding::Utf16);
            fresh = 0;
        }
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            let text = decoder.decode(&self.buffer[fresh..self.end]);
            self.buffer.truncate(fresh);
            self.buffer.extend_from_slice(text.as_bytes());
            self.end = self.buffer.len();
        }
    }

    /// Whether the last read got all that it asked for, so that the next is unlikely to wait.
    pub fn is_flowing(&self) -> bool {
        self.is_flowing
    }

    /// The unused text.
    fn unused(&mut self) -> &[u8] {
        if self.after_cr && self.start < self.end {
            self.after_cr = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        match self.encoding {
            Encoding::Unknown => &[],
            _ => &self.buffer[self.start..self.end],
        }
    }

    /// The unused text with the number of its first line, if it starts a line that has not been
    /// found incomplete before.
    pub fn whole_lines(&mut self) -> Option<(u64, &[u8])> {
        (self.columns == 0 && self.searched < *READ_BYTES.start())
            .then(|| (self.lines + 1, self.unused()))
    }

    /// Uses `bytes` bytes, which are `lines` lines with their line ends.
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        if bytes > 0 {
            self.start += bytes;
            self.lines += lines;
            (self.searched, self.columns) = (0, 0);
            self.after_cr = self.buffer[self.start - 1] == b'\r';
        }
    }

    pub fn next_piece(&mut self) -> Piece {
        let (searched, is_ended) = (self.searched, self.is_ended);
        let (number, columns) = (self.lines + 1, self.columns);
        let unused = self.unused();
        let window = &unused[..unused.len().min(LINE_BYTES + 1)];
        let line_end = memchr::memchr2(b'\n', b'\r', &window[searched..]).map(|at| searched + at);
        let is_cut = line_end.is_none() && window.len() > LINE_BYTES;
        let length = match line_end {
            Some(length) => length,
            // A cut falls between characters.
            None if is_cut => (LINE_BYTES - 3..=LINE_BYTES)
                .rfind(|&at| window[at] & 0xc0 != 0x80)
                .unwrap_or(LINE_BYTES),
            None if is_ended && !window.is_empty() => window.len(),
            None => {
                self.searched = window.len();
                let idle = if is_ended { Piece::End } else { Piece::Starved };
                return self.failure.take().map_or(idle, Piece::Failed);
            }
        };
        if decode::is_binary(&window[..length]) {
            return Piece::Failed(Cause::Binary("").on_line(number));
        }
        let text = Text::of_line(decode::visible(&window[..length]), number, columns);
        self.consume(length + usize::from(line_end.is_some()), u64::from(!is_cut));
        if is_cut {
            self.columns = columns + text.len().max(1);
            return Piece::Cut(text);
        }
        Piece::Line(text)
    }
}
