//! One object of a key's list, and the kinds of field that it can have.

use std::fmt::Display;

use serde_json::Value;

use crate::{
    grid::{Cell, Shape},
    rules::{Edge, MAX_CELLS_IN_RULE},
    text::variant::{ReadError, Result, excerpt},
};

#[derive(Clone, Copy)]
pub(super) struct Clue<'j> {
    /// The key that lists it.
    pub key: &'j str,
    pub fields: &'j Value,
    pub shape: Shape,
}

impl<'j> Clue<'j> {
    pub fn error(self, fault: impl Display) -> ReadError {
        fault!("{}: {fault}", excerpt(self.key).escape_debug())
    }

    /// The error for a `value` that is not `wanted`.
    pub fn refuse(self, value: &Value, wanted: &str) -> ReadError {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        self.error(format_args!("{:?} is not {wanted}", excerpt(&text)))
    }

    /// The items of the field `name`, which must be a list.
    pub fn list(self, name: &str) -> Result<&'j [Value]> {
        let list = self.fields[name].as_array().map(Vec::as_slice);
        list.ok_or_else(|| self.error(format_args!("the list of {name} is missing")))
    }

    /// A number, which may be written as a string.
    pub fn number(self, value: &Value) -> Result<u32> {
        let written = value.as_str().and_then(|text| text.trim().parse().ok());
        let number = written.or_else(|| value.as_u64()?.try_into().ok());
        number.ok_or_else(|| self.refuse(value, "a whole number in range"))
    }

    /// The number in `value`, unless that is blank.
    pub fn value(self) -> Result<Option<u32>> {
        let value = &self.fields["value"];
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
        let is_inside = |number| (1..=self.shape.size()).contains(&number);
        (is_inside(row) && is_inside(column)).then(|| Cell::new(row - 1, column - 1))
    }

    fn parse_cell(self, name: &Value) -> Result<Cell> {
        let place @ (row, column) = self.place(name)?;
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

    /// Its lines. The editor may leave an empty one behind.
    pub fn lines(self) -> Result<Vec<Vec<Cell>>> {
        let lines = self.list("lines")?.iter().map(|line| self.parse_cells(line));
        lines.filter(|line| !line.as_ref().is_ok_and(Vec::is_empty)).collect()
    }

    /// Where a clue stands that looks along a row or a column.
    pub fn edge(self) -> Result<Edge> {
        let (name, last) = (&self.fields["cell"], self.shape.size());
        match self.place(name)? {
            (row @ 1.., 0) if row <= last => Ok(Edge::Left(row - 1)),
            (0, column @ 1..) if column <= last => Ok(Edge::Top(column - 1)),
            (row @ 1.., column) if row <= last && column == last + 1 => Ok(Edge::Right(row - 1)),
            (row, column @ 1..) if column <= last && row == last + 1 => {
                Ok(Edge::Bottom(column - 1))
            }
            _ => Err(self.refuse(name, "beside a row or a column")),
        }
    }
}

/// Whether `value` says anything. Editors leave keys behind that are null, false or empty.
pub(super) fn is_set(value: &Value) -> bool {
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
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
