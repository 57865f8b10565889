//! What the site needs to draw a puzzle, and to put it in a link.

use serde::Serialize;
use sudoku_dlx::{
    Puzzle, Shape,
    game::BoardView,
    print::RulesLayer,
    text::{Entry, Format, WriteError, Writer},
};
use sudoku_dlx_wasm::Result;

/// A puzzle before any move.
#[derive(Serialize)]
pub struct Picture {
    board: BoardView,
    setting: Setting,
}

/// What a puzzle shows that no move changes.
#[derive(Serialize)]
pub struct Setting {
    marks: Option<RulesLayer>,
    text: PuzzleText,
}

/// A puzzle as the reader takes it.
#[derive(Serialize)]
pub struct PuzzleText {
    puzzle: String,
    /// A line of digits does not always tell its size, and never its boxes.
    #[serde(rename = "box")]
    boxes: Option<String>,
}

impl Picture {
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let board = BoardView::of_board(puzzle.givens(), puzzle);
        Ok(Self { board, setting: Setting::of(puzzle)? })
    }
}

impl Setting {
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let marks = (!puzzle.is_classic()).then(|| RulesLayer::of(&puzzle.rules()));
        Ok(Self { marks, text: PuzzleText::of(puzzle)? })
    }
}

impl PuzzleText {
    pub fn of(puzzle: &Puzzle) -> Result<Self, WriteError> {
        let (shape, mut text) = (puzzle.shape(), Vec::new());
        Writer::new().write(Format::plain(shape), &Entry::with_marks(puzzle), &mut text)?;
        let needs_boxes = puzzle.is_classic() && shape != Shape::CLASSIC;
        Ok(Self {
            puzzle: String::from_utf8_lossy(&text).trim_end().to_owned(),
            boxes: needs_boxes.then(|| format!("{}x{}", shape.box_rows(), shape.box_columns())),
        })
    }
}
