//! The cells of a document: their givens, their marks and their regions.

use serde_json::Value;

use super::metadata;
use crate::{
    grid::{Cell, Shape},
    rules::MAX_SIZE,
    text::variant::{
        Result,
        editor::{
            clue::{Clue, is_set},
            draft::{self, Draft},
        },
    },
};

/// The board, with no rule yet.
pub(super) fn read(document: &Value) -> Result<Draft> {
    let header = Clue::named("size", document, Shape::CLASSIC);
    let (last, value) = (header.number(&document["size"])?, &document["size"]);
    let size = last as usize;
    if !(3..=MAX_SIZE).contains(&size) {
        return Err(header.refuse(value, "a size from 3 to 16"));
    }
    let usual = Shape::rectangle(size, size, 1..=last)?;
    let is_raw = metadata::switches(document).any(|key| key == "norowcol");
    let shape = if is_raw { Shape::raw(size, size, 1..=last)? } else { usual };
    let (mut draft, mut numbers) = (Draft::new(shape), Vec::new());
    for (cell, fields) in shape.cells().zip(cells(document, size)?) {
        let clue = Clue::named("grid", fields, shape);
        allow(&mut draft, cell, clue)?;
        numbers.push(match fields.get("region") {
            None => Some(usual.box_of(cell) as u32),
            Some(Value::Null) => None,
            Some(number) => Some(clue.number(number)?),
        });
    }
    draft.regions = draft::regions(shape, &numbers);
    Ok(draft)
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
fn allow(draft: &mut Draft, cell: Cell, clue: Clue<'_>) -> Result<()> {
    let mut values = clue.list_or_none("givenPencilMarks")?;
    if is_set(&clue.fields["given"]) && clue.value()?.is_some_and(|value| value > 0) {
        values = std::slice::from_ref(&clue.fields["value"]);
    }
    let numbers = clue.numbers(values)?;
    if let Some(at) = numbers.iter().position(|number| !clue.shape.numbers().contains(number)) {
        return Err(clue.refuse(&values[at], &format!("a digit from 1 to {}", clue.shape.size())));
    }
    draft.allow(cell, &|number| numbers.is_empty() || numbers.contains(&number));
    Ok(())
}
