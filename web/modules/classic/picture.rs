//! The setting of a classic puzzle that fits on a line.

use sudoku_dlx::{Puzzle, text::WriteError};
use sudoku_dlx_wasm::{PuzzleText, Result, Setting};

/// It has none.
pub type Marks = ();

pub fn setting_of(puzzle: &Puzzle) -> Result<Setting<Marks>> {
    Ok(Setting { marks: (), text: text_of(puzzle)? })
}

pub fn text_of(puzzle: &Puzzle) -> Result<PuzzleText, WriteError> {
    let line = puzzle.plain_line().ok_or(WriteError::Line(puzzle.shape()))?;
    Ok(PuzzleText::new(puzzle, &line))
}
