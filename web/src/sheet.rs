//! A puzzle as it passes between a page and the `engine` module.

use serde::{Deserialize, Serialize};
use sudoku_dlx::{Board, Cell, Digit, DigitSet, Puzzle, text::Iss};
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::Result;

/// A puzzle whose digits a page can edit, and which takes no reader to open.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Sheet {
    #[serde(rename = "box")]
    boxes: (usize, usize),
    /// In reading order, with 0 for a hole.
    digits: Vec<u8>,
    /// What each cell allows while it is a hole.
    marks: Option<Vec<Vec<u8>>>,
    /// The ISS string of an empty board with a variant's rules, or `samurai`.
    rules: Option<String>,
}

impl Sheet {
    /// The sheet for `puzzle`, whose board must be regular or a samurai.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, givens) = (puzzle.shape(), puzzle.givens());
        let marks_of = |cell| {
            let digits = givens.get(cell).map_or(puzzle.allowed(cell), |_| shape.digits());
            digits.iter().map(Digit::get).collect()
        };
        Self {
            boxes: (shape.box_rows(), shape.box_columns()),
            digits: givens.values().to_vec(),
            marks: puzzle.has_marks().then(|| shape.cells().map(marks_of).collect()),
            rules: Iss(puzzle).rules(),
        }
    }

    /// The puzzle on this sheet.
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        let blank = Iss::blank(self.boxes, self.rules.as_deref())?;
        let shape = blank.shape();
        let givens = Board::from_values(shape, &self.digits)?;
        let puzzle: Puzzle = match &self.marks {
            None => givens.into(),
            Some(marks) if marks.len() == shape.cell_count() => {
                let marked = |cell: Cell| {
                    marks[shape.index_of(cell)].iter().copied().filter_map(Digit::new).collect()
                };
                Puzzle::with_marks(shape, |cell| {
                    givens.get(cell).map_or_else(|| marked(cell), DigitSet::only)
                })
            }
            Some(_) => return Err(JsError::new("the pencil marks are of another board")),
        };
        Ok(puzzle.with_rules(blank.rules()))
    }
}
