//! Cells that hold each digit once.

use std::fmt;

use crate::grid::{Cell, Notation, Shape, overlap::SAMURAI};

/// Cells that hold each digit once: a row, a column, a box, or a group that a variant's rule makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    kind: HouseKind,
    name: &'static str,
    index: usize,
    cells: Vec<Cell>,
    /// The number of its grid, on a samurai.
    grid: Option<u8>,
}

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row, counted from the top.
    Row,
    /// A column, counted from the left.
    Column,
    /// A box, counted in reading order.
    Box,
    /// A diagonal, a jigsaw region, or any other that a rule makes.
    Other,
}

impl House {
    /// The rows, the columns and any boxes of `shape`. On a board that is not regular, they may be
    /// too short to hold every digit.
    pub(super) fn classic(shape: Shape, with_boxes: bool) -> Vec<Self> {
        if shape.has_gaps() {
            return Self::of_subgrids(shape);
        }
        let kinds = [
            (HouseKind::Row, "row", 1, shape.columns()),
            (HouseKind::Column, "column", shape.rows(), 1),
            (HouseKind::Box, "box", shape.box_rows(), shape.box_columns()),
        ];
        let mut houses = Vec::new();
        let count = if shape.has_lines() { 2 + usize::from(with_boxes) } else { 0 };
        for (kind, name, high, wide) in kinds.into_iter().take(count) {
            let across = shape.columns() / wide;
            houses.extend((0..shape.cell_count() / (high * wide)).map(|index| {
                let (top, left) = (index / across * high, index % across * wide);
                let cells = (0..high * wide).map(|at| Cell::new(top + at / wide, left + at % wide));
                Self { kind, name, index, cells: cells.collect(), grid: None }
            }));
        }
        houses
    }

    /// The rows of each grid in turn, then the columns, then the boxes, of which a shared one comes once.
    fn of_subgrids(shape: Shape) -> Vec<Self> {
        let mut houses = Vec::<Self>::new();
        for alike in Self::classic(Shape::CLASSIC, true).chunk_by(|a, b| a.kind == b.kind) {
            let first = houses.len();
            for (grid, number) in shape.subgrids().iter().zip(0..) {
                for house in alike {
                    let cells = Vec::from_iter(house.cells.iter().map(|&cell| grid.place(cell)));
                    if houses[first..].iter().all(|other| other.cells != cells) {
                        let index = houses.len() - first;
                        houses.push(Self { index, cells, grid: Some(number), ..*house });
                    }
                }
            }
        }
        houses
    }

    /// The house that a rule of this `name` makes of `cells`, after `index` others of that kind.
    pub(crate) fn of_rule(name: &'static str, index: usize, cells: Vec<Cell>) -> Self {
        Self { kind: HouseKind::Other, name, index, cells, grid: None }
    }

    /// Whether this is a row, a column, a box or another.
    pub fn kind(&self) -> HouseKind {
        self.kind
    }

    /// The position among the houses of its kind, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// `row`, `column`, `box`, or the [name](super::Rule::name) of the rule that makes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// This very house: `row 3`, `column C`, `box 5` or `the region at C4`. A samurai's go by
    /// the rows and columns of the whole board: `row 8 of the centre grid`, `the box at G7`.
    pub fn text(&self, notation: Notation) -> String {
        let first = self.cells[0];
        let line = match (self.kind, notation) {
            (HouseKind::Row, _) => format!("row {}", first.row() + 1),
            (HouseKind::Column, Notation::A1) => format!("column {}", first.column_name()),
            (HouseKind::Column, _) => format!("column {}", first.column() + 1),
            (HouseKind::Box, _) if self.grid.is_none() => format!("box {}", self.index + 1),
            _ => return title(self.name, Some(first), notation),
        };
        let name = self.grid.map(|number| SAMURAI[usize::from(number)].name);
        name.map(|grid| format!("{line} of the {grid} grid")).unwrap_or(line)
    }
}

/// Shows the [text](House::text).
impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Notation::default()))
    }
}

/// Names a rule, or one of its groups, by its first cell.
pub(super) fn title(name: &str, first: Option<Cell>, notation: Notation) -> String {
    match first {
        Some(cell) => format!("the {name} at {}", notation.cell(cell)),
        None => format!("the {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_lies_in_its_row_its_column_and_its_box() {
        for shape in
            Shape::all().chain(Shape::with_boxes(3, 2)).chain(Shape::rectangle(6, 9, 0..=9))
        {
            for house in House::classic(shape, true) {
                let index = |cell: &Cell| match house.kind() {
                    HouseKind::Row => cell.row(),
                    HouseKind::Column => cell.column(),
                    _ => shape.box_of(*cell),
                };
                assert!(house.cells().iter().all(|cell| index(cell) == house.index()));
                assert!(house.cells().is_sorted_by(|a, b| a < b));
            }
        }
    }
}
