//! What a player can do to the board, and how a save or a command spells it.

use super::Colour;
use crate::grid::{Cell, Digit, DigitSet, words::join};

/// One change to the board, the notes or the colours. Each can be undone.
///
/// Notes are of two kinds. Those in the centre, which are simply called notes, say what a cell may
/// hold. Those in the corners are for where a digit may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Writes a digit in a hole, and rubs out the notes of both kinds that it rules out.
    Write(Cell, Digit),
    /// Removes the player's own digit, or the centre notes of a hole.
    Remove(Cell),
    /// Notes each of these digits in a hole, or rubs it out if it is noted already.
    Note(Cell, DigitSet),
    /// The same for corner notes.
    Corner(Cell, DigitSet),
    /// Adds a colour to any cell, or takes it off if the cell has it already.
    Colour(Cell, Colour),
    /// Notes in every hole each digit that could be written there.
    FillNotes,
    /// Rubs out every centre note.
    ClearNotes,
    /// Rubs out every corner note.
    ClearCorners,
    /// Takes off every colour.
    ClearColours,
    /// Goes back to the givens. The clock runs on.
    Restart,
}

impl Move {
    /// The cell that it is made in, unless it is for the whole board.
    pub(super) fn cell(self) -> Option<Cell> {
        use Move::*;
        match self {
            Write(cell, _) | Remove(cell) | Note(cell, _) | Corner(cell, _) | Colour(cell, _) => {
                Some(cell)
            }
            FillNotes | ClearNotes | ClearCorners | ClearColours | Restart => None,
        }
    }

    pub(super) fn spelt(self) -> String {
        match self {
            Self::Write(cell, digit) => format!("write {cell} {digit}"),
            Self::Remove(cell) => format!("remove {cell}"),
            Self::Note(cell, digits) => format!("note {cell} {}", join(digits, " ")),
            Self::Corner(cell, digits) => format!("corner {cell} {}", join(digits, " ")),
            Self::Colour(cell, colour) => format!("colour {cell} {}", colour.name()),
            Self::FillNotes => "fill-notes".to_owned(),
            Self::ClearNotes => "clear-notes".to_owned(),
            Self::ClearCorners => "clear-corners".to_owned(),
            Self::ClearColours => "clear-colours".to_owned(),
            Self::Restart => "restart".to_owned(),
        }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let verb = words.next()?;
        let cell = words.next().map(str::parse).transpose().ok()?;
        if verb == "colour" {
            let colour = Colour::named(words.next()?).filter(|_| words.next().is_none());
            return Some(Self::Colour(cell?, colour?));
        }
        let digits = read_digits(words)?;
        match (verb, cell) {
            ("write", Some(cell)) => Some(Self::Write(cell, digits.single()?)),
            ("remove", Some(cell)) if digits.is_empty() => Some(Self::Remove(cell)),
            ("note", Some(cell)) => Some(Self::Note(cell, digits)),
            ("corner", Some(cell)) => Some(Self::Corner(cell, digits)),
            ("fill-notes", None) => Some(Self::FillNotes),
            ("clear-notes", None) => Some(Self::ClearNotes),
            ("clear-corners", None) => Some(Self::ClearCorners),
            ("clear-colours", None) => Some(Self::ClearColours),
            ("restart", None) => Some(Self::Restart),
            _ => None,
        }
    }
}

pub(super) fn read_digits<'a>(words: impl Iterator<Item = &'a str>) -> Option<DigitSet> {
    words.map(|word| Digit::new(word.parse().ok()?)).collect()
}
