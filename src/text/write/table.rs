//! The tables, `csv` and `jsonl`: a record's own fields, and then those of the row it came from.

use std::{collections::VecDeque, io::Write, ops::Range};

use serde::Serialize;
use smallvec::SmallVec;

use super::{
    board::{self, Content},
    carried::{self, Columns, Namesake, Unplaced},
    formula,
    row::{self, Datum, Row, RowSink},
};
use crate::text::{Fields, Value};

const NEVER_FULL: &str = "a vector takes any write";

/// Appends the header of a `csv` of such rows.
pub(super) fn header(row: &impl Row, columns: &Columns, out: &mut Vec<u8>) {
    let mut names = Names(Vec::new());
    row.fields(&mut names);
    out.extend(names.0.join(",").bytes());
    for name in columns.names().filter(|name| !names.0.iter().any(|own| is_named(name, own))) {
        out.push(b',');
        csv_text(name, out);
    }
    out.push(b'\n');
}

/// Appends one line of `jsonl`, or else of `csv`.
#[inline]
pub(super) fn line<const JSON: bool>(
    row: &impl Row,
    others: Option<&Fields>,
    columns: &Columns,
    unplaced: &mut Unplaced,
    out: &mut Vec<u8>,
) {
    out.extend(JSON.then_some(b'{'));
    let mut line = Line::<JSON> { out, others, own: SmallVec::new() };
    row.fields(&mut line);
    if others.is_some() || !columns.is_empty() {
        line.carry(columns, unplaced);
    }
    line.out.extend_from_slice(if JSON { b"}\n" } else { b"\n" });
}

/// The names of a row's columns.
struct Names(Vec<&'static str>);

impl RowSink for Names {
    fn nests(&self) -> bool {
        false
    }

    fn put<'d>(&mut self, name: &'static str, _: impl Into<Datum<'d>>) {
        self.0.push(name);
    }

    fn nest(&mut self, _: &'static str, _: &impl Serialize) {}
}

struct Line<'l, const JSON: bool> {
    out: &'l mut Vec<u8>,
    others: Option<&'l Fields>,
    /// The name of each field so far, and where in `out` its value is.
    own: SmallVec<[(&'static str, Range<usize>); 8]>,
}

impl<const JSON: bool> RowSink for Line<'_, JSON> {
    fn nests(&self) -> bool {
        JSON
    }

    #[inline]
    fn put<'d>(&mut self, name: &'static str, datum: impl Into<Datum<'d>>) {
        self.field(name, |line| line.datum(name, datum.into()));
    }

    fn nest(&mut self, name: &'static str, value: &impl Serialize) {
        if JSON {
            self.field(name, |line| json(value, line.out));
        }
    }
}

impl<const JSON: bool> Line<'_, JSON> {
    #[inline]
    fn field(&mut self, name: &'static str, write_value: impl FnOnce(&mut Self)) {
        if !self.own.is_empty() {
            self.out.push(b',');
        }
        if JSON {
            self.out.push(b'"');
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
        }
        let start = self.out.len();
        write_value(self);
        self.own.push((name, start..self.out.len()));
    }

    #[inline]
    fn datum(&mut self, name: &str, datum: Datum<'_>) {
        let out = &mut *self.out;
        match datum {
            Datum::Missing => Self::value(None, out),
            Datum::Unchanged => {
                let mut others = self.others.into_iter().flat_map(Fields::iter);
                let same = others.find(|(other, _)| is_named(other, name));
                Self::value(same.map(|(_, value)| value), out);
            }
            Datum::Flag(flag) => json(&flag, out),
            Datum::Count(count) => json(&count, out),
            Datum::BigCount(count) => write!(out, "{count}").expect(NEVER_FULL),
            Datum::Decimal(number, decimals) => {
                write!(out, "{number:.decimals$}").expect(NEVER_FULL)
            }
            Datum::Magnitude(number) if JSON => json(&number, out),
            Datum::Magnitude(number) => write!(out, "{number}").expect(NEVER_FULL),
            Datum::Rating(rating) => {
                let tenths = row::tenths(rating);
                write!(out, "{}.{}", tenths / 10, tenths % 10).expect(NEVER_FULL);
            }
            Datum::Text(text) if JSON => json(&text, out),
            Datum::Text(text) => csv_text(text.as_bytes(), out),
            Datum::Board(board) => Self::content(Content::Board(board), out),
            Datum::Puzzle(puzzle) => Self::content(puzzle.into(), out),
        }
    }

    #[inline]
    fn content(content: Content<'_>, out: &mut Vec<u8>) {
        if let Content::Variant(puzzle) = content {
            return Self::value(Some(Value::Text(puzzle.to_string().as_bytes())), out);
        }
        // No board's text needs escaping.
        if JSON {
            out.push(b'"');
            board::field(content, false, b' ', out);
            out.push(b'"');
        } else {
            board::field(content, true, b' ', out);
        }
    }

    /// Appends a value of the input, in this table's syntax.
    fn value(value: Option<Value<'_>>, out: &mut Vec<u8>) {
        match (JSON, value) {
            (true, None) => out.extend_from_slice(b"null"),
            (true, Some(Value::Json(value))) => out.extend_from_slice(value),
            (true, Some(Value::Text(text))) => json(&String::from_utf8_lossy(text), out),
            (false, None | Some(Value::Json(b"null"))) => {}
            (false, Some(Value::Text(text))) => csv_text(text, out),
            (false, Some(Value::Json(value))) => {
                let string = serde_json::from_slice::<String>(value);
                csv_text(string.as_ref().map_or(value, String::as_bytes), out);
            }
        }
    }

    /// Appends the input's fields. One that has the name of a result is kept under another, unless
    /// it says the same.
    fn carry(&mut self, columns: &Columns, unplaced: &mut Unplaced) {
        let (own, all) = (std::mem::take(&mut self.own), self.others.into_iter());
        let (all, mut others) = (all.flat_map(Fields::iter), VecDeque::new());
        let result = |name: &[u8]| own.iter().find(|(own, _)| is_named(name, own));
        for (name, value @ (Value::Text(text) | Value::Json(text))) in all {
            let result = result(name);
            let differs = result.is_none_or(|(_, range)| {
                !is_blank(value) && !says_the_same(text, &self.out[range.clone()])
            });
            match result {
                _ if JSON && differs => {
                    let taken = self.others.into_iter().flat_map(Fields::iter).map(|it| it.0);
                    let old = result.map(|_| carried::old_name(name, taken));
                    self.out.push(b',');
                    json(&String::from_utf8_lossy(old.as_deref().unwrap_or(name)), self.out);
                    self.out.push(b':');
                    Self::value(Some(value), self.out);
                }
                _ if JSON => {}
                Some(&(name, ref result)) => {
                    let (at, start) = (result.start, unplaced.values.len());
                    if differs || is_blank(value) {
                        Self::value(Some(value), &mut unplaced.values);
                    } else {
                        unplaced.values.extend_from_slice(&self.out[result.clone()]);
                    }
                    let value = start..unplaced.values.len();
                    unplaced.namesakes.push(Namesake { name, at, value, differs });
                }
                None => others.push_back((name, value)),
            }
        }
        for column in columns.names().filter(|name| !JSON && result(name).is_none()) {
            self.out.push(b',');
            Self::value(carried::take(&mut others, column), self.out);
        }
        if let Some((name, _)) = others.iter().find(|(_, value)| !is_blank(*value)) {
            unplaced.lost.get_or_insert_with(|| String::from_utf8_lossy(name).into());
        }
    }
}

/// Whether two values differ only in how they are quoted, spaced or bracketed.
fn says_the_same(one: &[u8], other: &[u8]) -> bool {
    let counts = |byte: &&u8| !byte.is_ascii_whitespace() && !b"\"',[]".contains(byte);
    fn bare(text: &[u8]) -> &[u8] {
        if let [b'"', inner @ .., b'"'] = text { inner } else { text }
    }
    bare(one) == bare(other) || one.iter().filter(counts).eq(other.iter().filter(counts))
}

fn is_blank(value: Value<'_>) -> bool {
    matches!(value, Value::Text(b"") | Value::Json(b"null"))
}

/// Databases and spreadsheets do not tell `Rating` from `rating`.
fn is_named(name: &[u8], own: &str) -> bool {
    name.eq_ignore_ascii_case(own.as_bytes())
}

fn json(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("a field is plain data");
}

/// Appends `text` so that a spreadsheet keeps it as text, in quotes if RFC 4180 needs them.
fn csv_text(text: &[u8], out: &mut Vec<u8>) {
    let guard = formula::needs_guard(text).then_some(b'\'');
    if !text.iter().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        out.extend(guard);
        return out.extend_from_slice(text);
    }
    out.push(b'"');
    out.extend(guard);
    for &byte in text {
        out.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
    }
    out.push(b'"');
}
