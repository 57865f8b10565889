//! One item of an ISS string, and the kinds of argument that it can have.

use std::{fmt::Display, str::FromStr};

use crate::{
    grid::{Cell, Shape},
    rules::{Edge, MAX_CELLS_IN_RULE, layers::Layers},
    text::variant::{ReadError, Result, excerpt},
};

/// From one cell to another of its layer.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub from: Cell,
    pub to: Cell,
}

/// An item's name, and the arguments that are yet to be read.
pub(super) struct Item<'t> {
    pub name: &'t str,
    pub shape: Shape,
    pub layers: &'t Layers,
    /// What moves each cell, if the item is a copy.
    pub shift: Option<Shift>,
    arguments: std::iter::Peekable<std::str::Split<'t, char>>,
}

impl<'t> Item<'t> {
    pub fn new(text: &'t str, shape: Shape, layers: &'t Layers) -> Self {
        let mut arguments = text.split('~').peekable();
        Self { name: arguments.next().unwrap_or_default(), shape, layers, shift: None, arguments }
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
            [b'R' | b'r', row, b'C' | b'c', column] => {
                place(row).zip(place(column)).map(|(row, column)| Cell::new(row, column))
            }
            _ => self.extra_cell(text),
        };
        let cell =
            cell.ok_or_else(|| self.refuse(text, "a cell such as R2C7, or one that a Var adds"))?;
        if !self.layers.has(cell) {
            return Err(self.error(format_args!("{text} is off the {} board", self.shape)));
        }
        let Some(Shift { from, to }) = self.shift else { return Ok(cell) };
        if cell.layer() != from.layer() {
            return Err(
                self.error(format_args!("{text} is not among the cells that Replicate is on"))
            );
        }
        let step = |place: fn(Cell) -> usize| place(to) as isize - place(from) as isize;
        let moved =
            cell.moved(step(Cell::row), step(Cell::column)).filter(|&it| self.layers.has(it));
        moved.ok_or_else(|| self.error(format_args!("Replicate moves {text} off the board")))
    }

    fn extra_cell(&self, text: &str) -> Option<Cell> {
        let name = text.trim_end_matches(|sign: char| sign.is_ascii_digit());
        let layer = self.layers.named(name).filter(|_| !name.is_empty())?;
        let number = match &text[name.len()..] {
            "" if layer.count == 1 => 0,
            number => number.parse::<usize>().ok()?.checked_sub(1)?,
        };
        (number < layer.count).then(|| layer.cell(number))
    }

    pub fn cell(&mut self) -> Result<Cell> {
        self.text().and_then(|text| self.parse_cell(text))
    }

    /// The arguments up to the first that `ends` the list, as cells. There may be so many at `most`.
    pub fn cells_until(&mut self, most: usize, ends: impl Fn(&str) -> bool) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        while let Some(text) = self.arguments.next_if(|text| !ends(text)) {
            cells.push(self.parse_cell(text)?);
            if cells.len() > most {
                return Err(self.error(format_args!("too many cells: the limit is {most}")));
            }
        }
        Ok(cells)
    }

    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        self.cells_until(MAX_CELLS_IN_RULE, |_| false)
    }

    /// Lists of cells with `-` between them, up to the first argument that `ends` them all.
    pub fn segments(&mut self, mut most: usize, ends: fn(&str) -> bool) -> Result<Vec<Vec<Cell>>> {
        let mut segments = Vec::new();
        loop {
            let cells = self.cells_until(most, |text| text == "-" || ends(text))?;
            most -= cells.len();
            segments.push(cells);
            if self.arguments.next_if_eq(&"-").is_none() {
                return Ok(segments);
            }
        }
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
