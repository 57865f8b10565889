//! A document's board: its shape, digits, regions, givens and solution.

use serde_json::Value;

use super::types::{Constraint, Type};
use crate::{
    grid::{Board, Cell, Shape},
    rules::AllDifferent,
    text::variant::{
        Result,
        editor::{
            clue::{Clue, is_set, items},
            draft::{self, Draft},
        },
    },
};

/// The least and the largest digit. The least may be above that of any shape.
#[derive(Clone, Copy)]
pub(super) struct Spec {
    pub first: u32,
    pub last: u32,
}

impl Spec {
    /// The digits, and the board with its givens and all that `constraints` say of its houses.
    pub fn read(header: Clue<'_>, constraints: &[Constraint<'_>]) -> Result<(Self, Draft)> {
        let of = |kind| constraints.iter().filter(move |own| own.kind == kind).map(|own| own.clue);
        let has_lines = of(Type::RowsAndColumns).any(|own| own.fields["areas"].is_null());
        let (spec, shape) = Self::with_shape(header, has_lines)?;
        let mut draft = Draft::new(shape);
        for clue in of(Type::Regions) {
            // All of them hold, and other constraints go by the last.
            let earlier = std::mem::replace(&mut draft.regions, regions(Clue { shape, ..clue })?);
            earlier.into_iter().for_each(|cells| draft.add(AllDifferent(cells)));
            draft.check_count(0)?;
        }
        if let Some(region) = draft.regions.first().filter(|_| !shape.is_regular()) {
            draft.shape = shape.with_region_size(region.len()).unwrap_or(shape);
        }
        for clue in of(Type::RowsAndColumns) {
            for fields in clue.list_or_none("areas")? {
                add_area(&mut draft, Clue { fields, shape, ..clue })?;
            }
        }
        spec.add_givens(&mut draft, header)?;
        Ok((spec, draft))
    }

    /// A board of the type `sudoku` always has rows and columns.
    fn with_shape(header: Clue<'_>, has_lines: bool) -> Result<(Self, Shape)> {
        let kind = &header.fields["type"];
        let is_custom = kind == "custom";
        if !is_custom && !kind.is_null() && kind != "sudoku" {
            return Err(header.refuse(kind, "a known type of puzzle"));
        }
        let number = |name, default| header.optional(name).map(|own| own.unwrap_or(default));
        let columns = number("width", number("size", 9)?)?;
        let rows = number("height", if is_custom { 9 } else { columns })?;
        let first = number("minDigit", 1)?;
        let last = number("maxDigit", if is_custom { 9 } else { columns })?;
        if !is_custom && (rows != columns || last.checked_sub(first) != columns.checked_sub(1)) {
            return Err(header.error("a sudoku needs as many rows and digits as it has columns"));
        } else if first > last {
            return Err(header.error("minDigit is above maxDigit"));
        }
        let shape = if is_custom && !has_lines { Shape::raw } else { Shape::rectangle };
        Ok((Self { first, last }, shape(rows as usize, columns as usize, first.min(1)..=last)?))
    }

    fn add_givens(self, draft: &mut Draft, header: Clue<'_>) -> Result<()> {
        let (Self { first, last }, cells) = (self, header.list("cells")?);
        let header = Clue { key: "cells", shape: draft.shape, ..header };
        check_len(header, cells)?;
        for (cell, fields) in draft.shape.cells().zip(cells) {
            let clue = Clue { fields, ..header };
            clue.check_fields("value given candidates cornerPencilMarks colors")?;
            // A value that is not given is the setter's, or the solution's.
            let given = if clue.flag("given")? { clue.value()? } else { None };
            if given.is_some_and(|number| !(first..=last).contains(&number)) {
                let wanted = format!("a digit from {first} to {last}");
                return Err(clue.refuse(&fields["value"], &wanted));
            }
            draft.allow(cell, &|number| number >= first && given.is_none_or(|it| it == number));
        }
        Ok(())
    }
}

fn check_len(clue: Clue<'_>, list: &[Value]) -> Result<()> {
    let (len, shape) = (list.len(), clue.shape);
    let fault = || clue.error(format_args!("there are {len} for a {shape} board"));
    (len == shape.cell_count()).then_some(()).ok_or_else(fault)
}

fn regions(clue: Clue<'_>) -> Result<Vec<Vec<Cell>>> {
    let list = clue.list("regions")?;
    check_len(clue, list)?;
    let number = |value: &Value| (value != -1).then(|| clue.number(value)).transpose();
    Ok(draft::regions(clue.shape, &list.iter().map(number).collect::<Result<Vec<_>>>()?))
}

/// No digit repeats in a row or a column of a rectangle.
fn add_area(draft: &mut Draft, area: Clue<'_>) -> Result<()> {
    let span = |start: &str, len: &str, most: usize| -> Result<_> {
        let (start, len) = (area.number(&area.fields[start])?, area.number(&area.fields[len])?);
        let span = start as usize..start.saturating_add(len) as usize;
        let is_inside = !span.is_empty() && span.end <= most;
        is_inside.then_some(span).ok_or_else(|| area.error("an area is empty or off the board"))
    };
    let rows = span("y", "height", area.shape.rows())?;
    let columns = span("x", "width", area.shape.columns())?;
    for row in rows.clone() {
        draft.add(AllDifferent(columns.clone().map(|column| Cell::new(row, column)).collect()));
    }
    for column in columns {
        draft.add(AllDifferent(rows.clone().map(|row| Cell::new(row, column)).collect()));
    }
    draft.check_count(0)
}

/// The stated solution: a text for SudokuPad, or else a value in every cell. What is no digit
/// becomes a hole.
pub(super) fn solution(json: &Value, shape: Shape) -> Option<Board> {
    let export = &json["export"]["sudokuPad"];
    let text =
        export["solution"]["value"].as_str().filter(|_| export["solution"]["type"] == "string");
    let numbers: Vec<Option<u32>> = match text {
        Some(text) => text.trim().chars().map(|symbol| symbol.to_digit(36)).collect(),
        None => {
            let number = |cell: &Value| cell["value"].as_u64()?.try_into().ok();
            items(&json["cells"]).iter().map(number).collect()
        }
    };
    let may_have_holes = text.is_some() || is_set(&export["useIncompleteGridAsSolution"]);
    if numbers.len() != shape.cell_count() || (!may_have_holes && numbers.contains(&None)) {
        return None;
    }
    let mut board = Board::empty(shape);
    for (cell, number) in shape.cells().zip(numbers) {
        board.set(cell, number.and_then(|number| shape.digit_of(number)));
    }
    Some(board)
}
