//! Datasets: a header, then one puzzle a row among other columns.

use std::{borrow::Cow, ops::Range};

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{
    ReadOptions,
    buffer::{End, Halt, Text, folded},
    cells::{self, MOST_IN_ROW, Setting, size_of},
    chars::*,
    column::Column,
    item::Item,
    label::Role,
    line, sniff,
};
use crate::{
    sort,
    text::{
        fields::{Fields, Value},
        write::unguard,
    },
};

/// How many other lines may stand between a header and its first row.
const MOST_MISSES: usize = 32;

/// What a header says about the rows below it.
pub struct Table {
    delimiter: u8,
    csv: Box<csv_core::Reader>,
    names: Vec<Vec<u8>>,
    columns: Vec<Column>,
    /// The columns of the cells, if each has its own.
    cells: Range<usize>,
    /// The column in which the first puzzle was found. Names alone can mislead: `puzzle` may hold
    /// a number, and `clues` the puzzle.
    puzzle: Option<usize>,
    /// Whether the header can be no title, so that each row must hold a puzzle.
    pub is_certain: bool,
    /// The lines that were no rows, since the last that was.
    misses: usize,
}

/// A field as it was written, but for its quotes, and its value.
type Field<'t> = (&'t [u8], Cow<'t, [u8]>);

/// Splits the row that starts `text`. Returns its fields, and its length if a line end closes it.
fn split<'t>(csv: &mut csv_core::Reader, text: &'t [u8]) -> (Vec<Field<'t>>, Option<usize>) {
    let (mut fields, mut value, mut scratch) = (Vec::new(), Vec::new(), [0; 256]);
    let (mut start, mut at) = (0, 0);
    csv.reset();
    loop {
        // People type a space after a comma, even before a quote.
        let padding = text[at..].run(|byte| byte == b' ');
        at += if at == start && text.get(at + padding) == Some(&b'"') { padding } else { 0 };
        let (result, used, length) = csv.read_field(&text[at..], &mut scratch);
        value.extend_from_slice(&scratch[..length]);
        at += used;
        if result == ReadFieldResult::OutputFull {
            continue;
        }
        let is_closed = matches!(result, ReadFieldResult::Field { .. }) && used > 0;
        let written = &text[start..at - usize::from(is_closed)];
        let raw = if written.has(b"\"") {
            written.trim_ascii().trimmed(|own| own == b'"')
        } else {
            written
        };
        let own = unguard(&value);
        fields.push((raw, if own == raw { raw.into() } else { own.to_vec().into() }));
        if result != (ReadFieldResult::Field { record_end: false }) {
            return (fields, is_closed.then(|| at - 1));
        }
        start = at;
        value.clear();
    }
}

impl Table {
    /// The table that this `line` of words heads, if it names two columns or more. Only the name of
    /// a board ends the `previous` one.
    pub fn of_header(line: &[u8], previous: Option<&Self>) -> Option<Self> {
        let (delimiter, 1..) = line.delimiter() else { return None };
        let mut csv = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        let names =
            Vec::from_iter(split(&mut csv, line).0.iter().map(|own| own.1.trim_ascii().to_vec()));
        let mut columns = Vec::from_iter(names.iter().map(|name| Column::of(name)));
        let cells = cell_columns(&names).unwrap_or_default();
        columns[cells.clone()].fill(Column::of(b"state"));
        columns[cells.clone()].iter_mut().take(1).for_each(|first| first.role = Role::Puzzle);
        // A title in a spreadsheet has empty fields beside it.
        let named = names
            .iter()
            .filter(|name| folded(name).any(|own| is_letter(own) || is_figure(own)))
            .count();
        let has_role = |test: fn(Role) -> bool| columns.iter().any(|own| test(own.role));
        let names_boards = has_role(|role| role != Role::Unknown);
        let is_header =
            named + 2 >= names.len() && (named >= 2 || (names[0].is_empty() && names_boards));
        let is_certain = has_role(|role| role == Role::Puzzle) || (names_boards && !line.has(b" "));
        let table =
            Self { delimiter, csv, names, columns, cells, puzzle: None, is_certain, misses: 0 };
        (is_header && (names_boards || !previous.is_some_and(|own| own.is_certain)))
            .then_some(table)
    }

    /// Notes a line that was no row. Returns whether there have been so many that the header was a
    /// title. Plain lines then get their fast path back.
    pub fn is_disproved(&mut self) -> bool {
        self.misses += 1;
        self.puzzle.is_none() && self.misses > MOST_MISSES
    }

    /// The puzzle's field of `line`, if no other says anything about the puzzle.
    #[inline]
    pub fn plain_field<'l>(&self, line: &'l [u8]) -> Option<&'l [u8]> {
        self.plain_fields(line, |_, _| Some(())).map(|(puzzle, _)| puzzle)
    }

    /// The same, if `keep` also takes each field with its name and its column, and no field has none.
    #[inline]
    pub fn plain_row<'l>(
        &self,
        line: &'l [u8],
        mut keep: impl FnMut(&[u8], Role, Value<'_>) -> Option<()>,
    ) -> Option<&'l [u8]> {
        (self.cells.is_empty() && self.delimiter != b'|').then_some(())?;
        let (puzzle, rest) = self.plain_fields(line, |at, written| {
            let role = match self.columns[at].role {
                _ if self.puzzle == Some(at) => Role::Puzzle,
                Role::Puzzle => Role::Unknown,
                role => role,
            };
            let value = if let [b'"', inner @ .., _] = written { inner } else { written };
            (!self.names[at].is_empty() || !value.is_empty()).then_some(())?;
            keep(&self.names[at], role, Value::Text(unguard(value)))
        })?;
        rest.is_none().then_some(puzzle)
    }

    /// Shows each field to `visit`. Returns the puzzle's, and what lies past the last column.
    #[inline]
    fn plain_fields<'l>(
        &self,
        line: &'l [u8],
        mut visit: impl FnMut(usize, &[u8]) -> Option<()>,
    ) -> Option<(&'l [u8], Option<&'l [u8]>)> {
        let (own, mut rest, mut puzzle) = (self.puzzle?, Some(line), None);
        for (index, column) in self.columns.iter().enumerate() {
            let text = rest?;
            let mut length = memchr::memchr2(self.delimiter, b'"', text).unwrap_or(text.len());
            if text.get(length) == Some(&b'"') {
                length = memchr::memchr(b'"', text.strip_prefix(b"\"")?)? + 2;
                text.get(length).is_none_or(|&next| next == self.delimiter).then_some(())?;
            }
            puzzle = puzzle.or((index == own).then_some(&text[..length]));
            (index == own || column.is_idle(&text[..length])).then_some(())?;
            visit(index, &text[..length])?;
            rest = text.get(length + 1..);
        }
        let is_comment = matches!(line.trim_ascii_start(), [b'#' | b'%' | b'/', ..]);
        Some((puzzle.filter(|_| !is_comment)?, rest))
    }

    /// Takes the row that starts `text` with this `line`, unless it is none of this table's.
    pub fn read(
        &mut self,
        text: &mut Text,
        line: &[u8],
        options: &ReadOptions,
    ) -> Result<Option<Vec<Item>>, Halt> {
        if line.trim_ascii().is_empty() || line.starts_with(b"{\"") {
            return Ok(None);
        }
        let (mut fields, length) = split(&mut self.csv, text.bytes);
        let is_last = text.end == End::File || text.is_too_long();
        let mut row =
            &text.bytes[..length.or(is_last.then_some(text.bytes.len())).ok_or(Halt::NeedMore)?];
        // A quote that is never closed must not take the next rows with it.
        let is_closed = |own: &Field| {
            !own.0.any(is_line_end) || row[own.0.span_in(row).end..].starts_with(b"\"")
        };
        if row.len() > line.len()
            && (fields.len() != self.names.len() || !fields.iter().all(is_closed))
        {
            (fields, row) = (split(&mut self.csv, line).0, line);
        }
        let items = self.items(row, fields, options);
        Ok(items.inspect(|_| {
            text.skip_line(row.len());
            self.misses = 0;
        }))
    }

    /// The records of the `row` that has these `fields`.
    fn items<'t>(
        &mut self,
        row: &'t [u8],
        mut fields: Vec<Field<'t>>,
        options: &ReadOptions,
    ) -> Option<Vec<Item>> {
        let (count, width, is_comment) = (fields.len(), self.names.len(), line::is_comment(row));
        let fits = fields
            .get(width..)
            .is_some_and(|rest| rest.iter().all(|own| own.1.trim_ascii().is_empty()));
        fields.resize(count.max(width), (&row[row.len()..], Cow::default()));
        // The columns that may hold the puzzle, likeliest first.
        let role = |at: usize| self.columns[at].role;
        let mut candidates = Vec::from_iter(
            (0..width).filter(|&at| self.puzzle.map_or(!role(at).is_aside(), |own| own == at)),
        );
        sort::by_key(&mut candidates, |&at| std::cmp::Reverse((role(at), fields[at].1.len())));
        if !row.any(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            return self.puzzle.filter(|_| fits).map(|_| Vec::new());
        } else if (!fits && (!self.is_certain || !self.cells.is_empty() || is_comment))
            || (is_comment && candidates == [0])
        {
            return None;
        }
        let cells = Vec::from_iter(fields[self.cells.clone()].iter().map(|own| own.0.trim_ascii()));
        let read = |at: usize| match self.cells.contains(&at) {
            true => Vec::from_iter(
                most(&cells, |own| own.is_cell())
                    .then(|| cells::read(&cells, Setting::Line(None), options)),
            ),
            false => sniff::field(&fields[at].1, fields[at].0, role(at), options),
        };
        let found = candidates.iter().map(|&at| (at, read(at))).find(|own| !own.1.is_empty());
        let missing = || {
            let at = *candidates.first()?;
            // A row that lacks its last fields is told from a remark by its lack of spaces.
            let is_cut = self.puzzle >= Some(count)
                && self.misses == 0
                && !row.has(b" ")
                && !line::holds_puzzle(row);
            let is_row = (fits || is_cut)
                && self.is_certain
                && !is_comment
                && Role::of(&fields[at].1) == Role::Unknown;
            is_row.then(|| {
                (at, vec![Item::bad(fault!("the puzzle field holds no puzzle"), fields[at].0)])
            })
        };
        // In a row of another length, the column may hold a mere part of the puzzle.
        let (own, mut items) =
            found.map_or_else(missing, |own| (fits || own.1[0].is_ok()).then_some(own))?;
        self.puzzle = self.puzzle.or(items[0].is_ok().then_some(own));
        self.is_certain |= self.puzzle.is_some();
        items.iter_mut().for_each(|item| self.complete(item, &fields, own, options));
        Some(items)
    }

    /// Adds what the other columns say to the record in column `own`.
    fn complete(&self, item: &mut Item, row: &[Field], own: usize, options: &ReadOptions) {
        let others = || self.columns.iter().zip(row).enumerate().filter(|&(at, _)| at != own);
        for (at, (column, (raw, value))) in others() {
            column.apply(item, &self.names[at], value, raw, options);
        }
        let solutions = others().filter(|(_, (column, _))| column.role == Role::Solution);
        sniff::state_solution(item, solutions.map(|(at, _)| &row[at].1), options);
        item.beside.is_closed = true;
        let lengths = others().map(|(at, _)| self.names[at].len() + row[at].1.len());
        let room = || Fields::with_capacity(lengths.clone().sum(), row.len());
        for (at, (_, value)) in row.iter().enumerate().filter(|_| options.keeps_fields) {
            let (fields, name) = (
                item.beside.fields.get_or_insert_with(room),
                self.names.get(at).map_or(&[][..], |own| own),
            );
            // A table of Markdown pads its values.
            let value = if self.delimiter == b'|' { value.trim_ascii() } else { value };
            if at != own && !self.cells.contains(&at) && name.len() + value.len() > 0 {
                fields.push(name, Value::Text(value));
            }
        }
    }
}

/// The columns named like `c1` to `c81`, or `r1c1` to `r9c9`.
fn cell_columns(names: &[Vec<u8>]) -> Option<Range<usize>> {
    let are_alike =
        |a: &Vec<u8>, b: &Vec<u8>| a.any(is_figure) && b.any(is_figure) && a.names().eq(b.names());
    let mut end = 0;
    names.chunk_by(are_alike).find_map(|alike| {
        end += alike.len();
        let is_board = alike.len() > MOST_IN_ROW && size_of(alike.len()).is_some();
        (is_board && !Role::of_field(&alike[0]).is_aside()).then_some(end - alike.len()..end)
    })
}
