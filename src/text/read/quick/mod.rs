//! The fast path: ordinary puzzles, read in place from lines, and 9x9s from grids, CSV and JSON Lines.
//! Of a list of ISS strings that differ only in their givens, it parses the rules once.
//!
//! It takes only text in which the general stages would find the same puzzles.

mod grids;

use std::{collections::VecDeque, ops::Range};

use serde::de::IgnoredAny;

use self::grids::{framed_grid, grid, sparse_grid};
use super::{
    ReadOptions, Record, beside,
    buffer::{Buffer, End, Text},
    chars::*,
    column::Column,
    decode::{CELLS, Values, decode_ordinary},
    label::Role,
    record::{self, Extras},
    sniff,
    table::Table,
};
use crate::{
    grid::{Board, Puzzle, Shape},
    rules::{MAX_SIZE, Rules},
    text::{
        fields::{Fields, Value},
        variant,
    },
};

/// Records are made in batches small enough to stay in the first-level cache.
const BATCH: usize = 128;
/// A rating or a comment of this length cannot hide another puzzle, or a broken one.
const SHORT_TAIL: usize = 40;

/// Consecutive boards. Each becomes a record only as it is taken, which spares copies.
#[derive(Default)]
pub struct Batch {
    /// Those of another size lie end to end in the same room.
    boards: Vec<Values>,
    pub waiting: Range<usize>,
    first_line: u64,
    /// The shape of the boards, unless they are classic 9x9s.
    other: Option<Shape>,
    /// Their rules, if they are ISS strings.
    pub rules: Option<Rules>,
    /// Their rules with those that the options add, if they add any.
    with_added: Option<Rules>,
    /// The latest text that led the givens of several lines, and its rules if that is all it states.
    head: (Vec<u8>, Option<Rules>),
    /// The lines from the start of one board to that of the next.
    stride: u64,
    /// The keys of the last JSON object, in order, each with its quotes.
    keys: Vec<(Vec<u8>, Column)>,
    /// The rest of each waiting board's row, if the options keep any of it.
    extras: VecDeque<Option<Box<Extras>>>,
}

impl Batch {
    #[inline]
    pub fn take(&mut self) -> Option<Record> {
        let index = self.waiting.next()?;
        let extras = self.extras.pop_front().flatten();
        Some(Record { extras, ..self.record(index, &self.with_added) })
    }

    /// Takes back the last record, which [`fill`](Self::fill) returned with these `extras`.
    pub fn put_back(&mut self, extras: Extras) {
        self.waiting.end += 1;
        self.extras.push_back(extras.boxed());
    }

    /// Takes `count` records, and builds each where it will stay.
    pub fn take_into(&mut self, count: usize, records: &mut Vec<Record>) {
        let first = self.waiting.start;
        self.waiting.start += count;
        let indices = first..first + count;
        match (self.other, &self.with_added) {
            (None, None) => records.extend(indices.map(|index| self.classic(index))),
            (_, rules) => records.extend(indices.map(|index| self.record(index, rules))),
        }
        let start = records.len() - count;
        for (record, extras) in
            records[start..].iter_mut().zip(self.extras.drain(..count.min(self.extras.len())))
        {
            record.extras = extras;
        }
    }

    #[inline]
    fn classic(&self, index: usize) -> Record {
        self.record_of(Board::classic(self.boards[index]).into(), index)
    }

    /// A board as a record, under these `rules` or else its own.
    #[inline]
    fn record(&self, index: usize, rules: &Option<Rules>) -> Record {
        let shape = self.other.unwrap_or(Shape::CLASSIC);
        let (mut board, len) = (Board::empty(shape), shape.cell_count());
        board.values_mut().copy_from_slice(&self.boards.as_flattened()[index * len..][..len]);
        let rules = rules.as_ref().or(self.rules.as_ref()).cloned();
        self.record_of(rules.into_iter().fold(board.into(), Puzzle::with_rules), index)
    }

    #[inline]
    fn record_of(&self, puzzle: Puzzle, index: usize) -> Record {
        Record::new(puzzle, self.first_line + index as u64 * self.stride, self.stride == 1)
    }

    /// The rules of the ISS string that starts `text`, if they are known or the next line shares them.
    fn shared_rules(&mut self, text: &[u8], options: &ReadOptions) -> Option<Rules> {
        let [b'.', b'A'..=b'Z', ..] = text else { return None };
        let line = first_line(text)?;
        let head = &line[..line.iter().rposition(|&byte| byte == b'.')? + 1];
        if head != self.head.0 {
            text[line.len()..].trim_ascii_start().starts_with(head).then_some(())?;
            self.head = (head.into(), rules_alone(&head[..head.len() - 1], options));
        }
        self.head.1.clone()
    }

    /// Fills the batch from the start of a line, but for the last record, which it returns as it
    /// was written. In a dataset the lines are rows of its table.
    pub fn fill(
        &mut self,
        buffer: &mut Buffer,
        sniffer: &sniff::Sniffer,
        options: &ReadOptions,
        last_rules: &mut Option<[Rules; 2]>,
    ) -> Option<Record> {
        let mut text = Text { bytes: buffer.unused(), end: End::File };
        self.rules = self.shared_rules(text.bytes, options).filter(|_| sniffer.table.is_none());
        // One short puzzle does not pay for a whole batch.
        self.boards.resize(self.boards.len().max(BATCH.min(text.bytes.len() / CELLS)), [0; CELLS]);
        let (boards, text) = (&mut self.boards[..], &mut text);
        let (table, previous) = (sniffer.table.as_ref(), sniffer.previous);
        // A small puzzle could be a row of a larger grid, unless it goes on with a list of its size.
        let is_other = |&size: &usize| size != 9 && size <= MAX_SIZE;
        let listed = previous.listed.filter(|_| previous.is_adjacent && table.is_none());
        let listed = (listed.filter(is_other))
            .filter(|size| text.bytes.get(size * size).is_some_and(|&own| is_line_end(own)))
            .and_then(|size| Shape::of_size(size).ok());
        self.other = self.rules.as_ref().map(Rules::shape).or(listed);
        let keeps = options.keeps_fields || options.keeps_solutions;
        let extras = &mut self.extras;
        extras.clear();
        let (count, stride) = match (table, text.bytes) {
            _ if self.other.is_some() => {
                let shape = self.other?;
                let boards = boards.as_flattened_mut().chunks_exact_mut(shape.cell_count());
                let read = |text: &[u8], values: &mut [u8]| match self.rules {
                    Some(_) => iss_line(text, &self.head.0, shape.size(), values),
                    None => other_line(text, shape.size(), values),
                };
                (each(boards, text, read), 1)
            }
            (_, [b'{', ..]) if keeps => {
                let read = |text: &[u8], values: &mut Values| {
                    Kept::row(options, extras, |kept| {
                        object(text, &mut self.keys, values, |name, role, value| {
                            kept.field(name, role, value)
                        })
                    })
                };
                (each(boards, text, read), 1)
            }
            (_, [b'{', ..]) => {
                let read = |text: &[u8], values: &mut Values| {
                    object(text, &mut self.keys, values, |_, _, _| Some(()))
                };
                (each(boards, text, read), 1)
            }
            (Some(table), _) if keeps => {
                let read = |text: &[u8], values: &mut Values| {
                    Kept::row(options, extras, |kept| {
                        let row = first_line(text)?;
                        let puzzle = table
                            .plain_row(row, |name, role, value| kept.field(name, role, value))?;
                        decode_ordinary(puzzle, values).map(|()| row.len())
                    })
                };
                (each(boards, text, read), 1)
            }
            (Some(table), _) => {
                (each(boards, text, |text, values| table_row(text, table, values)), 1)
            }
            (_, [b',', ..] | [_, b',', ..]) => {
                let read = |text: &[u8], values: &mut Values| {
                    grid::<2>(text, values).or_else(|| sparse_grid(text, values))
                };
                (each(boards, text, read), 10)
            }
            (_, [_, b' ', ..]) => (each(boards, text, grid::<2>), 10),
            (_, own) if own.starts_with("│".as_bytes()) => (each(boards, text, framed_grid), 14),
            (_, [_, _, _, _, _, _, _, _, _, b'\n' | b'\r', ..]) => {
                (each(boards, text, grid::<1>), 10)
            }
            _ => (each(boards, text, |text, values| line(text, options, values)), 1),
        };
        let (last, used) = (count.checked_sub(1)?, buffer.unused().len() - text.bytes.len());
        if !options.added.is_empty() {
            let classic = || Rules::classic(self.other.unwrap_or(Shape::CLASSIC));
            let own = self.rules.clone().unwrap_or_else(classic);
            self.with_added = Some(record::with_added(own, options, last_rules).ok()?);
        }
        (self.waiting, self.first_line, self.stride) = (0..last, buffer.first_line(), stride);
        buffer.consume_lines(used, count as u64 * stride);
        let extras = self.extras.pop_back().flatten();
        Some(Record { extras, ..self.record(last, &None) })
    }
}

/// What the options keep of one row.
struct Kept<'o> {
    options: &'o ReadOptions,
    extras: Extras,
}

impl<'o> Kept<'o> {
    /// Adds to `all` what `read` keeps, if it finds a record.
    #[inline]
    fn row(
        options: &'o ReadOptions,
        all: &mut VecDeque<Option<Box<Extras>>>,
        read: impl FnOnce(&mut Self) -> Option<usize>,
    ) -> Option<usize> {
        let like = || all.back()?.as_ref()?.fields.as_ref();
        let fields =
            options.keeps_fields.then(|| like().map_or_else(Fields::default, Fields::blank));
        let mut kept = Self { options, extras: Extras { fields, ..Extras::default() } };
        read(&mut kept).inspect(|_| all.push_back(kept.extras.boxed()))
    }

    /// Takes a field, unless it is no strict JSON, or may state a solution in another notation.
    #[inline]
    fn field(&mut self, name: &[u8], role: Role, value: Value<'_>) -> Option<()> {
        if let Value::Json(text) = value {
            serde_json::from_slice::<IgnoredAny>(text).ok().filter(|_| !name.is_empty())?;
        }
        if role == Role::Solution && self.options.keeps_solutions {
            let (Value::Json([b'"', text @ .., _]) | Value::Json(text) | Value::Text(text)) = value;
            let mut values = [0; CELLS];
            if !text.is_empty() && value != Value::Json(b"null") {
                decode_ordinary(text, &mut values)?;
                self.extras.solution.get_or_insert(Ok(Board::classic(values)));
            }
        }
        if let Some(fields) = self.extras.fields.as_mut().filter(|_| role != Role::Puzzle) {
            fields.push(name, value);
        }
        Some(())
    }
}

/// Fills `boards` while `read` finds a record, and gives its length up to its last line end.
#[inline]
fn each<'b, V: ?Sized + 'b>(
    boards: impl IntoIterator<Item = &'b mut V>,
    text: &mut Text<'_>,
    mut read: impl FnMut(&[u8], &mut V) -> Option<usize>,
) -> usize {
    let mut rest = *text;
    let count = boards
        .into_iter()
        .map_while(|values| read(rest.bytes, values).map(|own| rest.skip_line(own)))
        .count();
    *text = rest;
    count
}

#[inline]
fn first_line(text: &[u8]) -> Option<&[u8]> {
    memchr::memchr2(b'\n', b'\r', text).map(|length| &text[..length])
}

/// A puzzle that leads its line. What follows it there may be its solution, which this would not keep.
#[inline]
fn line(text: &[u8], options: &ReadOptions, values: &mut Values) -> Option<usize> {
    let (cells, rest) = text.split_at_checked(CELLS)?;
    decode_ordinary(cells, values)?;
    let tail = match rest {
        [b'\n' | b'\r', ..] => return Some(CELLS),
        [b' ' | b'\t' | b',' | b';', rest @ ..] if !options.keeps_solutions => first_line(rest)?,
        _ => return None,
    };
    let is_solution = || decode_ordinary(tail, &mut [0; CELLS]).is_some() && !tail.has(b".0");
    let is_text = |&byte: &u8| byte == b'\t' || (byte >= b' ' && byte != b'~');
    let has_rule = || tail.windows(2).any(|pair| matches!(pair, [b'.', b'A'..=b'Z']));
    let is_idle = || {
        tail.len() < SHORT_TAIL
            && tail.iter().all(is_text)
            && !has_rule()
            && beside::rules_beside(tail, options).next().is_none()
    };
    (values.contains(&0) && (is_idle() || is_solution())).then_some(CELLS + 1 + tail.len())
}

/// A puzzle of this `size`, other than 9, that is all its line. No map has a dot, and a Sukaku of 64
/// characters has no digit above 4. Above 9x9, `0` may be a digit, and so may `A` be 1 if none is a figure.
fn other_line(text: &[u8], size: usize, values: &mut [u8]) -> Option<usize> {
    let cells = text.get(..values.len())?;
    let (mut largest, mut has_dot, mut has_figure) = (0, false, false);
    for (value, &byte) in values.iter_mut().zip(cells) {
        let (figure, letter) =
            (byte.wrapping_sub(b'0'), byte.wrapping_sub(b'A').saturating_add(10));
        let is_figure = (figure <= 9) & ((figure > 0) | (size < 9));
        let symbol = if is_figure { figure } else { letter };
        *value = if byte == b'.' { 0 } else { symbol };
        largest = largest.max(*value);
        has_dot |= byte == b'.';
        has_figure |= is_figure;
    }
    let largest = usize::from(largest);
    let is_ordinary = largest <= size
        && (size != 8 || largest > 4)
        && (size <= 9 || largest > 9)
        && has_dot
        && has_figure;
    (is_ordinary && is_line_end(*text.get(cells.len())?)).then_some(cells.len())
}

/// The rules of an ISS string that is one word and states nothing else, on a board of up to 9x9.
fn rules_alone(text: &[u8], options: &ReadOptions) -> Option<Rules> {
    text.all(|byte| byte.is_ascii_alphanumeric() || b".~_-".contains(&byte)).then_some(())?;
    let puzzle = variant::parse_iss(str::from_utf8(text).ok()?).ok()?.puzzle;
    let (shape, is_blank) = (puzzle.shape(), puzzle.clue_count() == 0 && !puzzle.has_marks());
    let is_allowed = options.shape_of(shape.size(), Some(shape)).is_ok_and(|own| own == shape);
    (is_blank && is_allowed && shape.is_regular() && shape.size() <= 9).then(|| puzzle.rules())
}

/// A line that is `head`, and then givens such as `~R1C2_3`, each in a cell of its own.
fn iss_line(text: &[u8], head: &[u8], size: usize, values: &mut [u8]) -> Option<usize> {
    let givens = text.strip_prefix(head)?;
    let index = |symbol: u8| Some(usize::from(symbol.wrapping_sub(b'1'))).filter(|&it| it < size);
    let mut rest = givens;
    values.fill(0);
    while let &[b'~', b'R', row, b'C', column, b'_', digit, ref after @ ..] = rest {
        let value = &mut values[index(row)? * size + index(column)?];
        (std::mem::replace(value, index(digit)? as u8 + 1) == 0).then_some(())?;
        rest = after;
    }
    let is_ordinary = rest.len() < givens.len() && values.contains(&0);
    (is_ordinary && is_line_end(*rest.first()?)).then_some(text.len() - rest.len())
}

#[inline]
fn table_row(text: &[u8], table: &Table, values: &mut Values) -> Option<usize> {
    let row = first_line(text)?;
    decode_ordinary(table.plain_field(row)?, values).map(|()| row.len())
}

/// An object on one line whose members are strings with no escape, or bare words, if `keep` takes each.
#[inline]
fn object(
    text: &[u8],
    keys: &mut Vec<(Vec<u8>, Column)>,
    values: &mut Values,
    mut keep: impl FnMut(&[u8], Role, Value<'_>) -> Option<()>,
) -> Option<usize> {
    fn string(text: &[u8]) -> Option<usize> {
        let inner = text.strip_prefix(b"\"")?;
        memchr::memchr2(b'"', b'\\', inner).filter(|&end| inner[end] == b'"').map(|end| end + 2)
    }
    fn after(sign: u8, text: &[u8]) -> Option<&[u8]> {
        text.strip_prefix(&[sign]).map(|rest| rest.strip_prefix(b" ").unwrap_or(rest))
    }
    let line = first_line(text)?;
    let (mut rest, mut puzzles) = (line.strip_prefix(b"{")?, 0);
    for index in 0.. {
        if keys.get(index).is_none_or(|(key, _)| !rest.starts_with(key)) {
            let key = &rest[..string(rest)?];
            keys.truncate(index);
            keys.push((key.into(), Column::of(&key[1..key.len() - 1])));
        }
        let (key, column) = &keys[index];
        rest = after(b':', &rest[key.len()..])?;
        let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
        let value;
        (value, rest) =
            rest.split_at(string(rest).unwrap_or_else(|| rest.iter().take_while(is_bare).count()));
        if column.role == Role::Puzzle {
            decode_ordinary(value.strip_prefix(b"\"")?.strip_suffix(b"\"")?, values)?;
            puzzles += 1;
        } else if !column.is_idle(value) {
            return None;
        }
        keep(&key[1..key.len() - 1], column.role, Value::Json(value))?;
        match rest {
            b"}" => break,
            _ => rest = after(b',', rest)?,
        }
    }
    (puzzles == 1).then_some(line.len())
}
