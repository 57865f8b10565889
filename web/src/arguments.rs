//! What the npm package passes to either of its modules.

use sudoku_dlx::{Board, DigitSet, Shape, options::Named};
use wasm_bindgen::JsError;

use crate::Result;

/// The cells of one call's new puzzles. Their text must fit the longest string of JavaScript.
const MOST_CELLS: u64 = 81_000_000;

/// The options in a list of names and values in turn.
pub fn named(list: &[String]) -> Named {
    let name = |name| if name == "typedRulesOnly" { "typed_rules_only" } else { name };
    list.chunks_exact(2).map(|pair| (name(pair[0].as_str()), pair[1].as_str())).collect()
}

/// Refuses more new puzzles than one call can return.
pub fn check_count(count: u64, shape: Shape) -> Result<()> {
    let most = MOST_CELLS / shape.cell_count() as u64;
    if count > most {
        let advice = format!("count: one call makes at most {most} such puzzles; go on with start");
        return Err(JsError::new(&advice));
    }
    Ok(())
}

/// A player's digits, which may repeat the `givens` or leave them out.
pub fn entries(values: Option<Vec<u8>>, givens: &Board) -> Result<Board> {
    let (shape, mut board) = (givens.shape(), givens.clone());
    let Some(values) = values else { return Ok(board) };
    check_length("entries", values.len(), shape)?;
    for (index, number) in values.into_iter().enumerate().filter(|it| it.1 > 0) {
        let (cell, digit) = (shape.cell_at(index), shape.digit_of(number.into()));
        let cause = match givens.get(cell) {
            _ if digit.is_none() => "is no digit of this board",
            _ if shape.is_gap(cell) => "lies outside the grids",
            given @ Some(_) if given != digit => "differs from the given",
            _ => {
                board.set(cell, digit);
                continue;
            }
        };
        return Err(JsError::new(&format!("entries: at index {index}: {number} {cause}")));
    }
    Ok(board)
}

/// A player's notes. Each cell's come as a whole number, with the bit of each digit set.
pub fn notes(masks: &[f64], shape: Shape) -> Result<Vec<DigitSet>> {
    check_length("notes", masks.len(), shape)?;
    let set = |(index, &mask): (usize, &f64)| {
        let numbers = (0..f64::MANTISSA_DIGITS).filter(|number| mask as u64 >> number & 1 == 1);
        let refuse =
            |number| format!("notes: at index {index}: {number} is no digit of this board");
        numbers.map(|it| shape.digit_of(it).ok_or_else(|| JsError::new(&refuse(it)))).collect()
    };
    masks.iter().enumerate().map(set).collect()
}

fn check_length(name: &str, found: usize, shape: Shape) -> Result<()> {
    match shape.cell_count() {
        cells if cells == found => Ok(()),
        cells => Err(JsError::new(&format!("{name}: {found} cells, but the puzzle has {cells}"))),
    }
}
