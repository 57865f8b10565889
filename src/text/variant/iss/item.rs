//! One item of an ISS string, and the kinds of argument that it can have.

use std::{fmt::Display, str::FromStr};

use crate::{
    grid::{Cell, Shape},
    rules::{Edge, MAX_CELLS_IN_RULE},
    text::variant::{ReadError, Result, excerpt},
};

/// An item's name, and the arguments that are yet to be read.
pub(super) struct Item<'t> {
    pub name: &'t str,
    pub shape: Shape,
    arguments: std::iter::Peekable<std::str::Split<'t, char>>,
}

impl<'t> Item<'t> {
    pub fn new(text: &'t str, shape: Shape) -> Self {
        let mut arguments = text.split('~').peekable();
        Self { name: arguments.next().unwrap_or_default(), shape, arguments }
    }

    pub fn error(&self, fault: impl Display) -> ReadError {
        let name = if self.name.is_empty() { "Given" } else { self.name };
        fault!("{name}: {fault}")
    }

    /// The error for an argument that is not `wanted`.
    pub fn refuse(&self, argument: &str, wanted: &str) -> ReadError {
        self.error(format_args!("{:?} is not {wanted}", excerpt(argument)))
    }

    pub fn peek(&mut self) -> Option<&'t str> {
        self.arguments.peek().copied()
    }

    pub fn next(&mut self) -> Option<&'t str> {
        self.arguments.next()
    }

    pub fn text(&mut self) -> Result<&'t str> {
        self.next().ok_or_else(|| self.error("an argument is missing"))
    }

    /// Refuses any argument that is left over.
    pub fn finish(mut self) -> Result<()> {
        let extra = self.arguments.find(|argument| !argument.is_empty());
        extra.map_or(Ok(()), |extra| Err(self.refuse(extra, "an argument that can be taken here")))
    }

    pub fn parse<N: FromStr>(&self, text: &str) -> Result<N> {
        text.parse().map_err(|_| self.refuse(text, "a whole number in range"))
    }

    pub fn number(&mut self) -> Result<u32> {
        self.text().and_then(|text| self.parse(text))
    }

    /// A number, unless the argument is empty or missing.
    pub fn optional_number(&mut self) -> Result<Option<u32>> {
        self.next().filter(|text| !text.is_empty()).map(|text| self.parse(text)).transpose()
    }

    /// Numbers between underscores.
    pub fn numbers<N: FromStr>(&self, text: &str) -> Result<Vec<N>> {
        text.split('_').map(|text| self.parse(text)).collect()
    }

    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        let cell = match *text.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => place(row).zip(place(column)),
            _ => None,
        };
        let (row, column) = cell.ok_or_else(|| self.refuse(text, "a cell such as R2C7"))?;
        let cell = Some(Cell::new(row, column)).filter(|&cell| self.shape.contains(cell));
        cell.ok_or_else(|| self.error(format_args!("{text} is off the {} board", self.shape)))
    }

    pub fn cell(&mut self) -> Result<Cell> {
        self.text().and_then(|text| self.parse_cell(text))
    }

    /// The arguments up to the first that `ends` the list, as cells.
    pub fn cells_until(&mut self, ends: impl Fn(&str) -> bool) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        while let Some(text) = self.arguments.next_if(|text| !ends(text)) {
            cells.push(self.parse_cell(text)?);
            if cells.len() > MAX_CELLS_IN_RULE {
                return Err(
                    self.error(format_args!("too many cells: the limit is {MAX_CELLS_IN_RULE}"))
                );
            }
        }
        Ok(cells)
    }

    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        self.cells_until(|_| false)
    }

    /// A row as `R3` or a column as `C3`: the places at its near and its far end.
    pub fn edges(&mut self) -> Result<[Edge; 2]> {
        let text = self.text()?;
        let edges = match *text.as_bytes() {
            [b'R' | b'r', row] => place(row).map(|row| [Edge::Left(row), Edge::Right(row)]),
            [b'C' | b'c', column] => place(column).map(|at| [Edge::Top(at), Edge::Bottom(at)]),
            _ => None,
        };
        edges.ok_or_else(|| self.refuse(text, "a row or a column such as R3 or C3"))
    }
}

/// The row or column, from 0, that one character names.
fn place(symbol: u8) -> Option<usize> {
    (char::from(symbol).to_digit(36)? as usize).checked_sub(1)
}
