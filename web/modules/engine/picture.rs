//! What the site needs to draw any puzzle, and to put it in a link.

use serde::Serialize;
use sudoku_dlx::{
    Puzzle,
    game::BoardView,
    print::RulesLayer,
    text::{Entry, Format, WriteError, Writer},
};
use sudoku_dlx_wasm::{PuzzleText, Result, Setting};
use tsify::Tsify;

pub type Marks = Option<RulesLayer>;

/// A puzzle before any move.
#[derive(Serialize, Tsify)]
pub struct Picture {
    board: BoardView,
    #[tsify(type = "Setting")]
    setting: Setting<Marks>,
}

impl Picture {
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let board = BoardView::of_board(puzzle.givens(), puzzle);
        Ok(Self { board, setting: setting_of(puzzle)? })
    }
}

pub fn setting_of(puzzle: &Puzzle) -> Result<Setting<Marks>> {
    let marks = (!puzzle.is_classic()).then(|| RulesLayer::of(&puzzle.rules()));
    Ok(Setting { marks, text: text_of(puzzle)? })
}

pub fn text_of(puzzle: &Puzzle) -> Result<PuzzleText, WriteError> {
    let mut text = Vec::new();
    Writer::new().write(Format::plain(puzzle.shape()), &Entry::with_marks(puzzle), &mut text)?;
    Ok(PuzzleText::new(puzzle, &String::from_utf8_lossy(&text)))
}
