//! One object of a key's list, and the kinds of field that it can have.

use std::fmt::Display;

use serde_json::Value;

use crate::{
    grid::{Cell, Shape},
    rules::{Edge, MAX_CELLS_IN_RULE},
    text::variant::{ReadError, Result, excerpt},
};

#[derive(Clone, Copy)]
pub struct Clue<'j> {
    /// The key that lists it.
    pub key: &'j str,
    pub fields: &'j Value,
    pub shape: Shape,
    /// Whether a cell goes by its number in reading order, and not by a name such as `R2C7`.
    pub numbers_cells: bool,
}

impl<'j> Clue<'j> {
    pub fn named(key: &'j str, fields: &'j Value, shape: Shape) -> Self {
        Self { key, fields, shape, numbers_cells: false }
    }

    pub fn numbered(key: &'j str, fields: &'j Value, shape: Shape) -> Self {
        Self { key, fields, shape, numbers_cells: true }
    }

    pub fn error(self, fault: impl Display) -> ReadError {
        fault!("{}: {fault}", excerpt(self.key).escape_debug())
    }

    /// The error for a `value` that is not `wanted`.
    pub fn refuse(self, value: &Value, wanted: &str) -> ReadError {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        self.error(format_args!("{:?} is not {wanted}", excerpt(&text)))
    }

    /// Refuses a field that is not among the `known`.
    pub fn check_fields(self, known: &str) -> Result<()> {
        let fields = match self.fields {
            Value::Null => return Ok(()),
            other => other.as_object().ok_or_else(|| self.refuse(other, "an object"))?,
        };
        match fields.iter().find(|(name, value)| !value.is_null() && !is_among(name, known)) {
            Some((name, _)) => Err(self.error(format_args!("unknown field {:?}", excerpt(name)))),
            None => Ok(()),
        }
    }

    /// Whether the field `name` is true. It may be missing.
    pub fn flag(self, name: &str) -> Result<bool> {
        let value = &self.fields[name];
        let flag = value.as_bool().or(value.is_null().then_some(false));
        flag.ok_or_else(|| self.refuse(value, "true or false"))
    }

    /// The items of the field `name`, which must be a list.
    pub fn list(self, name: &str) -> Result<&'j [Value]> {
        let list = self.fields[name].as_array().map(Vec::as_slice);
        list.ok_or_else(|| self.error(format_args!("the list of {name} is missing")))
    }

    /// The same for a field that may be missing.
    pub fn list_or_none(self, name: &str) -> Result<&'j [Value]> {
        if self.fields[name].is_null() { Ok(&[]) } else { self.list(name) }
    }

    /// A number, which may be written as a string.
    pub fn number(self, value: &Value) -> Result<u32> {
        let written = value.as_str().and_then(|text| text.trim().parse().ok());
        let number = written.or_else(|| value.as_u64()?.try_into().ok());
        number.ok_or_else(|| self.refuse(value, "a whole number in range"))
    }

    pub fn numbers(self, list: &[Value]) -> Result<Vec<u32>> {
        list.iter().map(|value| self.number(value)).collect()
    }

    pub fn value(self) -> Result<Option<u32>> {
        self.optional("value")
    }

    /// The number in the field `name`, unless that is blank.
    pub fn optional(self, name: &str) -> Result<Option<u32>> {
        let value = &self.fields[name];
        let is_blank = value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        (!is_blank).then(|| self.number(value)).transpose()
    }

    /// The row and the column of `R2C7`, both from 1, on the board or around it.
    pub fn place(self, name: &Value) -> Result<(usize, usize)> {
        let place = name.as_str().and_then(|text| {
            let (row, column) = text.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            row.parse().ok().zip(column.parse().ok())
        });
        place.ok_or_else(|| self.refuse(name, "a cell such as R2C7"))
    }

    pub fn cell_at(self, (row, column): (usize, usize)) -> Option<Cell> {
        let is_inside =
            (1..=self.shape.rows()).contains(&row) && (1..=self.shape.columns()).contains(&column);
        is_inside.then(|| Cell::new(row - 1, column - 1))
    }

    fn parse_cell(self, name: &Value) -> Result<Cell> {
        let place @ (row, column) = if self.numbers_cells {
            let (number, columns) = (self.number(name)? as usize, self.shape.columns());
            ((number / columns).saturating_add(1), number % columns + 1)
        } else {
            self.place(name)?
        };
        let fault = || self.error(format_args!("R{row}C{column} is off the {} board", self.shape));
        self.cell_at(place).ok_or_else(fault)
    }

    fn parse_cells(self, list: &Value) -> Result<Vec<Cell>> {
        let names = list.as_array().ok_or_else(|| self.refuse(list, "a list of cells"))?;
        if names.len() > MAX_CELLS_IN_RULE {
            return Err(
                self.error(format_args!("too many cells: the limit is {MAX_CELLS_IN_RULE}"))
            );
        }
        names.iter().map(|name| self.parse_cell(name)).collect()
    }

    pub fn cell(self) -> Result<Cell> {
        self.parse_cell(&self.fields["cell"])
    }

    /// The cells that the field `name` lists.
    pub fn cells_of(self, name: &str) -> Result<Vec<Cell>> {
        self.list(name).and_then(|_| self.parse_cells(&self.fields[name]))
    }

    pub fn cells(self) -> Result<Vec<Cell>> {
        self.cells_of("cells")
    }

    /// The two cells of a sign between them, in reading order.
    pub fn pair(self) -> Result<[Cell; 2]> {
        match self.cells()?[..] {
            [a, b] if a != b => Ok([a.min(b), a.max(b)]),
            _ => Err(self.error("the sign needs two cells")),
        }
    }

    /// The lines that the field `name` lists. An editor may leave an empty one behind.
    pub fn lines_of(self, name: &str) -> Result<Vec<Vec<Cell>>> {
        let lines = self.list(name)?.iter().map(|line| self.parse_cells(line));
        lines.filter(|line| !line.as_ref().is_ok_and(Vec::is_empty)).collect()
    }

    /// The edge of a clue that looks along a row or a column, from the `place` of this `name`.
    pub fn edge_at(self, place: (usize, usize), name: &Value) -> Result<Edge> {
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        match place {
            (row @ 1.., 0) if row <= rows => Ok(Edge::Left(row - 1)),
            (0, column @ 1..) if column <= columns => Ok(Edge::Top(column - 1)),
            (row @ 1.., column) if row <= rows && column == columns + 1 => Ok(Edge::Right(row - 1)),
            (row, column @ 1..) if column <= columns && row == rows + 1 => {
                Ok(Edge::Bottom(column - 1))
            }
            _ => Err(self.refuse(name, "beside a row or a column")),
        }
    }

    /// The cells that a clue points along, from the place of this `name`, by steps down and right.
    pub fn ray(
        self,
        start: (usize, usize),
        (down, right): (isize, isize),
        name: &Value,
    ) -> Result<Vec<Cell>> {
        let next = |&(row, column): &(usize, usize)| {
            row.checked_add_signed(down).zip(column.checked_add_signed(right))
        };
        let places = std::iter::successors(next(&start), next);
        let cells: Vec<Cell> = places.map_while(|place| self.cell_at(place)).collect();
        let is_sound = self.cell_at(start).is_none() && !cells.is_empty();
        is_sound
            .then_some(cells)
            .ok_or_else(|| self.refuse(name, "beside the board and pointing into it"))
    }
}

/// Whether `word` is one of those in `list`, which has spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|own| own == word)
}

/// Whether `value` says anything. Editors leave keys behind that are null, false or empty.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Bool(true) => true,
        Value::Number(number) => number.as_u64() != Some(0),
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(list) => !list.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
    }
}

/// The items of `value`, if it is a list.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
