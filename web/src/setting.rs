//! What the site needs to draw a puzzle's rules, and to put it in a link.

use serde::Serialize;
use sudoku_dlx::{Puzzle, Shape};
use tsify::Tsify;

/// What a puzzle shows that no move changes.
#[derive(Serialize, Tsify)]
#[tsify(type_params = "")]
pub struct Setting<Marks> {
    /// The drawing of a variant's rules.
    #[tsify(type = "RulesLayer | null")]
    pub marks: Marks,
    /// The puzzle, for a link.
    pub text: PuzzleText,
}

/// A puzzle as the reader takes it.
#[derive(Serialize, Tsify)]
pub struct PuzzleText {
    puzzle: String,
    /// A line of digits does not always tell its size, and never its boxes.
    #[serde(rename = "box")]
    boxes: Option<String>,
}

impl PuzzleText {
    /// For a puzzle that is `written` in its plain format.
    pub fn new(puzzle: &Puzzle, written: &str) -> Self {
        let shape = puzzle.shape();
        let needs_boxes = puzzle.is_classic() && shape != Shape::CLASSIC;
        Self {
            puzzle: written.trim_end().to_owned(),
            boxes: needs_boxes.then(|| format!("{}x{}", shape.box_rows(), shape.box_columns())),
        }
    }
}
