//! A puzzle as it passes between a page and the `engine` module.

use serde::{Deserialize, Serialize};
use sudoku_dlx::{Board, Digit, DigitSet, Puzzle, text::Iss};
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

    /// The puzzle on this sheet. A digit that its cell's pencil marks rule out leaves the cell none.
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        let blank = self.blank()?;
        let givens = self.givens(&blank)?;
        let allowed = |cell| {
            givens.get(cell).map_or(blank.shape().digits(), DigitSet::only) & blank.allowed(cell)
        };
        Ok(Puzzle::with_marks(blank.shape(), allowed).with_rules(blank.rules()))
    }

    /// Its rules and pencil marks, without its digits.
    pub fn blank(&self) -> Result<Puzzle> {
        let bare = Iss::blank(self.boxes, self.rules.as_deref())?;
        let (shape, Some(marks)) = (bare.shape(), &self.marks) else { return Ok(bare) };
        if marks.len() != shape.cell_count() {
            return Err(JsError::new("the pencil marks are of another board"));
        }
        let marked =
            |cell| marks[shape.index_of(cell)].iter().copied().filter_map(Digit::new).collect();
        Ok(Puzzle::with_marks(shape, marked).with_rules(bare.rules()))
    }

    /// Its digits, on the board of its [`blank`](Self::blank).
    pub fn givens(&self, blank: &Puzzle) -> Result<Board> {
        Ok(Board::from_values(blank.shape(), &self.digits)?)
    }

    /// This sheet, with the digits of `other` in its holes if their boards are of one size.
    #[must_use]
    pub fn over(mut self, other: &Self) -> Self {
        if self.digits.len() == other.digits.len() {
            let holes = self.digits.iter_mut().zip(&other.digits).filter(|it| *it.0 == 0);
            holes.for_each(|(hole, &digit)| *hole = digit);
        }
        self
    }
}
