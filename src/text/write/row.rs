//! A record as named fields, which is all that a table needs to know of it.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::value::RawValue;

use super::board::{self, Boxes, Content};
use crate::{
    cover::{BigUint, Magnitude},
    grid::{Board, Puzzle, Shape},
    logic::Rating,
};

/// A record that can be a row of `csv` or an object of `jsonl`.
///
/// ```
/// use sudoku_dlx::text::{Format, Row, RowSink, Writer};
///
/// struct Score(&'static str, u64);
///
/// impl Row for Score {
///     fn fields(&self, row: &mut impl RowSink) {
///         row.put("player", self.0);
///         row.put("points", self.1);
///     }
/// }
///
/// let mut text = Vec::new();
/// Writer::new().write_row(Format::Csv, &Score("Doe, J.", 7), None, &mut text);
/// assert_eq!(text, b"player,points\n\"Doe, J.\",7\n");
/// ```
#[doc(hidden)]
pub trait Row {
    /// Puts each field, in order. Every record of one table must put the same ones, apart from
    /// those that it [nests](RowSink::nest).
    fn fields(&self, row: &mut impl RowSink);

    /// Serialises the fields as one object, the same as that of `jsonl`.
    fn serialize_fields<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = Object { map: serializer.serialize_map(None)?, written: Ok(()) };
        self.fields(&mut object);
        object.written.and_then(|()| object.map.end())
    }
}

/// Takes the fields of a [`Row`]. Names are plain words, which need no escaping.
#[doc(hidden)]
pub trait RowSink {
    /// Takes a field that every table has.
    fn put<'d>(&mut self, name: &'static str, datum: impl Into<Datum<'d>>);

    /// Takes a field that only JSON has, such as a list.
    fn nest(&mut self, name: &'static str, value: &impl Serialize);

    /// Takes a field that is `value` in JSON, and `text` in a table that has no lists or objects.
    fn put_either(
        &mut self,
        name: &'static str,
        value: &impl Serialize,
        text: impl FnOnce() -> Option<String>,
    ) {
        if self.nests() { self.nest(name, value) } else { self.put(name, text().as_deref()) }
    }

    /// Whether it keeps the fields that are [nested](Self::nest).
    fn nests(&self) -> bool;

    /// Takes the shape of a classic puzzle's boxes, where the size alone does not tell it.
    fn put_boxes(&mut self, shape: Option<Shape>) {
        if let Some(boxes) = shape.and_then(Boxes::unusual) {
            self.nest("box", &format_args!("{boxes}"));
        }
    }
}

/// The value of one field. It borrows, so that a row costs no allocation.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Datum<'d> {
    /// Nothing: `null` in JSON.
    Missing,
    /// Whatever the input has under the same name.
    Unchanged,
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Count(u64),
    /// A whole number of any length.
    BigCount(&'d BigUint),
    /// A finite number, and how many decimals to write of it.
    Decimal(f64, usize),
    /// An inexact number of any size.
    Magnitude(Magnitude),
    /// A rating as a number, which has no room for the `+` of `9.5+`: `rating_is_floor` holds that.
    Rating(Rating),
    /// Any text.
    Text(&'d str),
    /// A board in the `line` format, or where that runs out of letters, numbers between spaces.
    Board(&'d Board),
    /// The same, with any pencil marks; for a variant, its ISS string.
    Puzzle(&'d Puzzle),
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*) => {$(
        impl<'d> From<$type> for Datum<'d> {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(
    Flag(bool),
    Count(u64),
    Magnitude(Magnitude),
    Rating(Rating),
    Text(&'d str),
    Board(&'d Board),
    Puzzle(&'d Puzzle)
);

impl<'d, T: Into<Datum<'d>>> From<Option<T>> for Datum<'d> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, T::into)
    }
}

/// The rating in tenths, as a number is written.
pub(super) fn tenths(rating: Rating) -> u8 {
    if rating.is_floor() { 95 } else { rating.tenths() }
}

impl Serialize for Datum<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |content| board::to_string(|out| board::field(content, false, b' ', out));
        match *self {
            Self::Missing | Self::Unchanged => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Count(count) => serializer.serialize_u64(count),
            Self::BigCount(count) => RawValue::from_string(count.to_string())
                .expect("digits are JSON")
                .serialize(serializer),
            Self::Decimal(number, decimals) => {
                let scale = 10_f64.powi(decimals as i32);
                serializer.serialize_f64((number * scale).round() / scale)
            }
            Self::Magnitude(number) => number.serialize(serializer),
            Self::Rating(rating) => serializer.serialize_f64(rating.into()),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Board(board) => serializer.serialize_str(&text(Content::Board(board))),
            Self::Puzzle(puzzle) => serializer.serialize_str(&text(puzzle.into())),
        }
    }
}

struct Object<M: SerializeMap> {
    map: M,
    written: Result<(), M::Error>,
}

impl<M: SerializeMap> RowSink for Object<M> {
    fn nests(&self) -> bool {
        true
    }

    fn put<'d>(&mut self, name: &'static str, datum: impl Into<Datum<'d>>) {
        self.nest(name, &datum.into());
    }

    fn nest(&mut self, name: &'static str, value: &impl Serialize) {
        if self.written.is_ok() {
            self.written = self.map.serialize_entry(name, value);
        }
    }
}
