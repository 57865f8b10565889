//! Why a move is not made, or a save not read or written.

use std::path::PathBuf;

use super::save::NEWEST_FORMAT;
use crate::{
    grid::{Cell, Digit, Shape},
    rules::{Unsupported, Violation},
};

/// Why a move is not made, or a save not read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The cell is not on the board.
    #[error("{0} is out of range: the board runs from A1 to {last}", last = .1.cell_at(.1.cell_count() - 1))]
    NoSuchCell(Cell, Shape),
    /// The cell lies between the grids of a samurai.
    #[error("{0} lies outside the grids")]
    Gap(Cell),
    /// The number is not one of the board's digits.
    #[error("that number is out of range: numbers run from 1 to {}", .0.size())]
    NoSuchDigit(Shape),
    /// The cell holds a given.
    #[error("{0} is a given: its {1} cannot be changed or removed")]
    Given(Cell, Digit),
    /// The cell holds one of the player's digits.
    #[error("{0} is taken: remove your {1} first")]
    Taken(Cell, Digit),
    /// The digit would break a rule, or the pencil marks that the puzzle came with. The violation's
    /// cells stand in its way.
    #[error("{0}")]
    Breaks(Violation),
    /// The cell has neither a digit nor notes.
    #[error("{0} is empty: there is nothing to remove")]
    Empty(Cell),
    /// The game is won.
    #[error("the puzzle is solved")]
    Solved,

    /// The verdict for a new game is undecided, or its solution does not solve the puzzle.
    #[error("the solution is missing, or does not fit the puzzle")]
    WrongSolution,

    /// The puzzle has a board or a rule that no game can have.
    #[error("{0}")]
    Unsupported(#[from] Unsupported),

    /// A later version wrote the save, in this format.
    #[error(
        "saved by a newer version, in format {0}; this version reads up to format {NEWEST_FORMAT}"
    )]
    Newer(u64),
    /// The save breaks the format or the rules, in the way described.
    #[error("damaged: {0}")]
    Damaged(String),
    /// The system refused to read the file, for this reason.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, String),
    /// The file is damaged, or too new. It has been left as it is.
    #[error("{} is kept but not used ({})", .0.display(), .1)]
    Load(PathBuf, Box<GameError>),
    /// The system refused to write in this folder, for this reason.
    #[error("cannot save in {}: {}", .0.display(), .1)]
    Write(PathBuf, String),
}
