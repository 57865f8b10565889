//! The cells of a document: their givens, their marks and their regions.

use std::collections::BTreeMap;

use serde_json::Value;

use super::clue::{Clue, is_set};
use crate::{
    grid::{Cell, Digit, DigitSet, Shape},
    rules::MAX_SIZE,
    sort,
    text::variant::{Result, boxes},
};

pub(super) struct Grid {
    pub shape: Shape,
    /// The digits that each cell allows.
    pub marks: Vec<DigitSet>,
    /// The cells of each region, in order. A cell may be in none.
    pub regions: Vec<Vec<Cell>>,
}

impl Grid {
    pub fn of(document: &Value) -> Result<Self> {
        let header = Clue { key: "size", fields: document, shape: Shape::CLASSIC };
        let size = header.number(&document["size"])? as usize;
        let shape = Shape::of_variant_size(size).ok().filter(|_| size <= MAX_SIZE);
        let shape = shape.ok_or_else(|| header.refuse(&document["size"], "a size from 4 to 16"))?;
        let (mut marks, mut regions) = (Vec::new(), BTreeMap::<u32, Vec<Cell>>::new());
        for (cell, fields) in shape.cells().zip(cells(document, size)?) {
            let clue = Clue { key: "grid", fields, shape };
            marks.push(allowed(clue)?);
            let region = match fields.get("region") {
                None => boxes::number(shape, cell) as u32,
                Some(Value::Null) => continue,
                Some(number) => clue.number(number)?,
            };
            regions.entry(region).or_default().push(cell);
        }
        let mut regions: Vec<Vec<Cell>> = regions.into_values().collect();
        sort::ascending(&mut regions);
        Ok(Self { shape, marks, regions })
    }
}

fn cells(document: &Value, size: usize) -> Result<Vec<&Value>> {
    let rows = document["grid"].as_array().filter(|rows| rows.len() == size);
    let rows =
        rows.into_iter().flatten().filter_map(Value::as_array).filter(|row| row.len() == size);
    let cells: Vec<&Value> = rows.flatten().filter(|cell| cell.is_object()).collect();
    let fault = || fault!("grid: it must have {size} rows of {size} objects");
    (cells.len() == size * size).then_some(cells).ok_or_else(fault)
}

/// A value that is not given is a player's, or the solution's.
fn allowed(cell: Clue<'_>) -> Result<DigitSet> {
    let size = cell.shape.size();
    let digit = |value: &Value| match cell.number(value)? as usize {
        number if (1..=size).contains(&number) => Ok(Digit::from_index(number - 1)),
        _ => Err(cell.refuse(value, &format!("a digit from 1 to {size}"))),
    };
    let marks = match cell.fields["givenPencilMarks"] {
        Value::Null => &[],
        _ => cell.list("givenPencilMarks")?,
    };
    if is_set(&cell.fields["given"]) && cell.value()?.is_some_and(|value| value > 0) {
        digit(&cell.fields["value"]).map(DigitSet::only)
    } else if marks.is_empty() {
        Ok(cell.shape.digits())
    } else {
        marks.iter().map(digit).collect()
    }
}
