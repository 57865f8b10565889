//! The fast path: 9x9 puzzles that stand one to a line, read in place.
//!
//! It takes only lines on which the general stages would find the same one puzzle.

use std::collections::VecDeque;

use super::{Outcome, Record, input::Source, lines::Table};
use crate::grid::Board;

const CELLS: usize = 81;
/// Records are made in batches small enough to stay in the first-level cache.
const BATCH: usize = 64;
/// A rating or a comment of this length cannot hide another puzzle, or a broken one.
const SHORT_TAIL: usize = 40;

/// The board that `text` spells in exactly 81 digits and dots.
#[inline]
pub(super) fn classic(text: &[u8]) -> Option<Board> {
    let text: &[u8; CELLS] = text.try_into().ok()?;
    // With no early exit, this loop becomes a few vector instructions.
    let (mut values, mut largest) = ([0; CELLS], 0);
    for (value, &byte) in values.iter_mut().zip(text) {
        *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*value);
    }
    (largest <= 9).then(|| Board::classic(values))
}

/// Moves a batch of such lines from `source` to `ready`. In a dataset they are rows of `table`.
pub(super) fn read(source: &mut Source, table: Option<&Table>, ready: &mut VecDeque<Outcome>) {
    let Some((first, text)) = source.whole_lines() else { return };
    let (mut rest, mut line) = (text, first);
    while ready.len() < BATCH {
        let found = match table {
            Some(table) => table_row(rest, table),
            None => plain_line(rest),
        };
        let Some((cells, length)) = found else { break };
        let Some(board) = classic(cells) else { break };
        ready.push_back(Ok(Record { puzzle: board.into(), line, one_line: true }));
        rest = &rest[length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 }..];
        line += 1;
    }
    let used = text.len() - rest.len();
    source.consume(used, line - first);
}

/// The puzzle's text and the line's length, if the puzzle leads the first line of `text`.
#[inline]
fn plain_line(text: &[u8]) -> Option<(&[u8], usize)> {
    let (cells, rest) = text.split_at_checked(CELLS)?;
    let tail = match rest {
        [b'\n' | b'\r', ..] => return Some((cells, CELLS)),
        [b' ' | b'\t' | b',' | b';', rest @ ..] => first_line(rest)?,
        _ => return None,
    };
    let has_holes = || cells.iter().any(|&byte| byte <= b'0');
    let is_solution = || classic(tail).is_some_and(|board| board.is_full());
    let is_idle =
        || tail.len() < SHORT_TAIL && tail.iter().all(|&byte| byte >= b' ' || byte == b'\t');
    (has_holes() && (is_idle() || is_solution())).then_some((cells, CELLS + 1 + tail.len()))
}

/// The same for a row of a dataset.
#[inline]
fn table_row<'t>(text: &'t [u8], table: &Table) -> Option<(&'t [u8], usize)> {
    let row = first_line(text)?;
    Some((table.plain_field(row)?, row.len()))
}

#[inline]
fn first_line(text: &[u8]) -> Option<&[u8]> {
    memchr::memchr2(b'\n', b'\r', text).map(|length| &text[..length])
}
