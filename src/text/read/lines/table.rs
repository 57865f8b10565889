//! Datasets: a header, then one puzzle a row among other columns.

use super::{inline, row::MOST_CELLS, separated};
use crate::{
    grid::Shape,
    text::read::{
        Outcome,
        cells::{self, Context, FEWEST_CELLS},
        error::Cause,
        input::Text,
        label::{self, Role},
        symbol::{self, Span},
    },
};

/// What a header says about the rows below it.
pub struct Table {
    delimiter: u8,
    columns: Vec<Role>,
    /// The column that names the boxes.
    boxes: Option<usize>,
    /// The columns of the cells, if each has its own.
    cells: Option<Span>,
    /// The column in which the first puzzle was found. Names alone can mislead: `puzzle` may
    /// hold a number, and `clues` the puzzle.
    puzzle: Option<usize>,
}

impl Table {
    /// The table that `line` heads, if it names two columns or more and some are for boards.
    pub fn of_header(line: &[u8]) -> Option<Self> {
        let delimiter = symbol::delimiter(line).0;
        let names: Vec<&[u8]> =
            fields(line, delimiter).into_iter().map(|field| line[field].trim_ascii()).collect();
        let mut columns: Vec<Role> = names.iter().map(|name| Role::of_field(name)).collect();
        let cells = cell_columns(&names);
        if let Some(cells) = &cells {
            columns[cells.clone()].fill(Role::State);
            columns[cells.start] = Role::Puzzle;
        }
        let boxes = names.iter().position(|name| label::is_among(name, &["box", "boxes"]));
        // A title in a spreadsheet has empty fields beside it.
        let named = names.iter().filter(|name| name.iter().any(u8::is_ascii_alphanumeric)).count();
        let is_header = named >= 2
            && named + 2 >= names.len()
            && columns.iter().any(|&role| role != Role::Unknown);
        is_header.then_some(Self { delimiter, columns, boxes, cells, puzzle: None })
    }

    /// Whether `line` has this table's columns, and is not an object of its own.
    pub fn holds(&self, line: &[u8]) -> bool {
        !line.starts_with(b"{") && self.fields(line).is_some()
    }

    fn fields(&self, line: &[u8]) -> Option<Vec<Span>> {
        let mut fields = fields(line, self.delimiter);
        if let Some(cells) = &self.cells {
            fields[cells.start].end = fields.get(cells.end - 1)?.end;
        }
        let extra = fields.get(self.columns.len()..)?;
        extra.iter().all(|field| line[field.clone()].trim_ascii().is_empty()).then_some(fields)
    }

    /// The puzzle's field of `row`, if that takes no more than counting delimiters.
    #[inline]
    pub fn plain_field<'r>(&self, row: &'r [u8]) -> Option<&'r [u8]> {
        if self.boxes.is_some() || matches!(row.first()?, b'#' | b'/' | b'%' | b' ') {
            return None;
        }
        let mut start = 0;
        for _ in 0..self.puzzle? {
            let length = memchr::memchr2(self.delimiter, b'"', &row[start..])?;
            start += (row[start + length] == self.delimiter).then_some(length + 1)?;
        }
        let rest = &row[start..];
        Some(&rest[..memchr::memchr(self.delimiter, rest).unwrap_or(rest.len())])
    }

    /// The records of a row, or `None` if `text` is no row of this table.
    pub fn read(&mut self, text: &Text, context: Context<'_>) -> Option<Vec<Outcome>> {
        let fields = self.fields(text)?;
        if !text.iter().any(|&byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            return self.puzzle.map(|_| Vec::new());
        }
        let boxes = self.boxes.and_then(|column| parse_boxes(&text[fields[column].clone()]));
        let context = Context { boxes: boxes.or(context.boxes), ..context };
        let read = |column: usize| read_field(text, fields[column].clone(), context);
        let mut columns: Vec<usize> = match self.puzzle {
            Some(column) => vec![column],
            None => {
                (0..self.columns.len()).filter(|&column| !self.columns[column].is_aside()).collect()
            }
        };
        columns
            .sort_by_key(|&column| std::cmp::Reverse((self.columns[column], fields[column].len())));
        if let Some((column, records)) = columns
            .iter()
            .map(|&column| (column, read(column)))
            .find(|(_, records)| !records.is_empty())
        {
            self.puzzle = self.puzzle.or(records[0].is_ok().then_some(column));
            return Some(records);
        }
        let column = *columns.first()?;
        let is_promised = self.puzzle.is_some() || self.columns[column] == Role::Puzzle;
        let is_header = Role::of(&text[fields[column].clone()]) != Role::Unknown;
        (is_promised && !is_header)
            .then(|| vec![Err(Cause::MissingField.at(&text.place(fields[column].start)))])
    }
}

/// The columns named like `c1` to `c81`, or `r1c1` to `r9c9`.
fn cell_columns(names: &[&[u8]]) -> Option<Span> {
    let is_numbered = |name: &[u8]| name.iter().any(u8::is_ascii_digit);
    let are_alike = |a: &&[u8], b: &&[u8]| {
        is_numbered(a) && is_numbered(b) && label::words(a).eq(label::words(b))
    };
    let mut start = 0;
    names.chunk_by(are_alike).find_map(|alike| {
        start += alike.len();
        let is_board = alike.len() > MOST_CELLS
            && cells::size_of(alike.len()).is_some()
            && !Role::of_field(alike[0]).is_aside();
        is_board.then_some(start - alike.len()..start)
    })
}

fn read_field(text: &Text, field: Span, context: Context<'_>) -> Vec<Outcome> {
    let (mut records, _) = inline::read(text, field.clone(), context);
    if records.is_empty() && field.len() >= FEWEST_CELLS {
        // A small board, whose cells are too few to stand out by themselves.
        records.extend(separated::read(text, field, context).ok().map(Ok));
    }
    records
}

/// The fields of `line`, between delimiters that are not in double quotes.
fn fields(line: &[u8], delimiter: u8) -> Vec<Span> {
    let mut fields: Vec<Span> = Vec::new();
    let mut in_quotes = false;
    for piece in symbol::pieces(line, 0..line.len(), |byte| byte == delimiter) {
        let bytes = &line[piece.clone()];
        let is_odd = symbol::count(bytes, |byte| byte == b'"') % 2 == 1;
        match fields.last_mut().filter(|_| in_quotes) {
            Some(open) => (open.end, in_quotes) = (piece.end, !is_odd),
            None => {
                in_quotes = is_odd && bytes.trim_ascii_start().starts_with(b"\"");
                fields.push(piece);
            }
        }
    }
    fields
}

/// The boxes that `3x2` or `3,2` names, rows first.
pub fn parse_boxes(bytes: &[u8]) -> Option<Shape> {
    let mut sides = bytes
        .split(|byte| !byte.is_ascii_digit())
        .filter(|side| !side.is_empty())
        .map(symbol::number);
    match (sides.next()?, sides.next()?, sides.next()) {
        (Some(rows), Some(columns), None) => Shape::with_boxes(rows, columns).ok(),
        _ => None,
    }
}
