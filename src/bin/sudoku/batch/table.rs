//! Rows of `csv` and `jsonl` that hold a puzzle and a command's own fields.

use serde_json::Value;
use sudoku_dlx::{Puzzle, text::Format};

use crate::proper;

/// A column's name, and its value in one row.
pub type Field = (&'static str, Value);

/// The first field of every row. A board too large for a line is numbers between spaces.
pub fn puzzle_field(puzzle: Option<&Puzzle>) -> Field {
    ("puzzle", puzzle.map(|puzzle| proper::marked_word(puzzle).replace(',', " ")).into())
}

/// The first line of a `csv`.
pub fn header(fields: &[Field]) -> String {
    join(fields, |(name, _)| (*name).to_owned())
}

pub fn row(format: Format, fields: &[Field]) -> String {
    if format == Format::Csv {
        join(fields, |(_, value)| csv_cell(value))
    } else {
        format!("{{{}}}", join(fields, |(name, value)| format!("\"{name}\":{value}")))
    }
}

fn join(fields: &[Field], text: impl Fn(&Field) -> String) -> String {
    fields.iter().map(text).collect::<Vec<_>>().join(",")
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains([',', '"', '\n', '\r']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
