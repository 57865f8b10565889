//! The `csv` and `jsonl` formats, which share their fields.
//!
//! No value holds a quote, a comma or a line end, so none needs escaping.

use std::io::Write;

use super::{
    Entry, Writer,
    board::{self, Drawing},
};
use crate::{grid::Shape, logic::Rating, text::Format};

#[derive(Clone, Copy)]
enum Value<'a> {
    Board(Drawing<'a>),
    Boxes(Shape),
    Count(usize),
    Rating(Rating),
    Word(&'static str),
}

/// Appends one row, after the header if it is the first of a `csv`.
pub(super) fn row(writer: &Writer, format: Format, entry: &Entry<'_>, out: &mut Vec<u8>) {
    let is_unusual =
        |&shape: &Shape| format == Format::Jsonl && Shape::of_size(shape.size()) != Ok(shape);
    let boxes = entry.puzzle.map(|puzzle| puzzle.shape()).filter(is_unusual);
    // With no status field, the status keeps the place of a missing puzzle.
    let stand_in = (!writer.with_status).then_some(Value::Word(entry.status));
    let fields = [
        (true, "puzzle", entry.drawing().map(Value::Board).or(stand_in)),
        (true, "solution", entry.solution.map(Drawing::Board).map(Value::Board)),
        (true, "clues", entry.puzzle.map(|puzzle| Value::Count(puzzle.clue_count()))),
        (writer.graded, "rating", entry.rating.map(Value::Rating)),
        (writer.graded, "level", entry.rating.map(|rating| Value::Word(rating.level().name()))),
        (writer.with_technique, "technique", entry.technique.map(|it| Value::Word(it.name()))),
        (writer.with_status, "status", Some(Value::Word(entry.status))),
        (boxes.is_some(), "box", boxes.map(Value::Boxes)),
    ];
    let fields =
        fields.iter().filter(|(wanted, ..)| *wanted).map(|&(_, name, value)| (name, value));
    if format == Format::Csv {
        if !writer.started {
            join(fields.clone(), out, |(name, _), out| out.extend(name.bytes()));
            out.push(b'\n');
        }
        join(fields, out, |(_, value), out| value.into_iter().for_each(|value| bare(value, out)));
    } else {
        out.push(b'{');
        join(fields, out, |(name, value), out| member(name, value, out));
        out.push(b'}');
    }
    out.push(b'\n');
}

fn join<T>(items: impl Iterator<Item = T>, out: &mut Vec<u8>, write: impl Fn(T, &mut Vec<u8>)) {
    for (position, item) in items.enumerate() {
        out.extend((position > 0).then_some(b','));
        write(item, out);
    }
}

fn member(name: &str, value: Option<Value<'_>>, out: &mut Vec<u8>) {
    out.extend(b"\"".iter().chain(name.as_bytes()).chain(b"\":"));
    match value {
        None => out.extend(b"null"),
        Some(number @ (Value::Count(_) | Value::Rating(_))) => bare(number, out),
        Some(text) => {
            out.push(b'"');
            bare(text, out);
            out.push(b'"');
        }
    }
}

fn bare(value: Value<'_>, out: &mut Vec<u8>) {
    const NEVER_FULL: &str = "a vector takes any write";
    match value {
        Value::Board(Drawing::Board(board)) if !Format::Line.fits(board.shape()) => {
            board::numbers(board, b' ', out)
        }
        Value::Board(drawing) => board::line(drawing, out),
        Value::Boxes(shape) => {
            write!(out, "{}x{}", shape.box_rows(), shape.box_columns()).expect(NEVER_FULL)
        }
        Value::Count(count) => write!(out, "{count}").expect(NEVER_FULL),
        // A field that programs read as a number has no room for the `+` of `9.5+`.
        Value::Rating(rating) => out.extend(rating.to_string().trim_end_matches('+').bytes()),
        Value::Word(word) => out.extend(word.bytes()),
    }
}
