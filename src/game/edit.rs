//! One key, pressed for a whole selection of cells.

use super::{Colour, Game, GameError, Move};
use crate::grid::{Cell, Digit, DigitSet};

/// What to do to each cell of a selection. Cells that cannot take it, such as givens, are passed over.
///
/// A note or a colour goes into the cells that lack it. If none does, it comes out of them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Writes a digit, in place of any of the player's own.
    Put(Digit),
    /// A centre note.
    Note(Digit),
    /// A corner note.
    Corner(Digit),
    /// A colour.
    Colour(Colour),
    /// Removes entries of this kind. If there are none, removes those of the first kind that there is.
    Erase(Entry),
}

/// The kinds of thing that a player enters in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A digit.
    Digit,
    /// Centre notes.
    Note,
    /// Corner notes.
    Corner,
    /// Colours.
    Colour,
}

impl Game {
    /// The moves that do `edit` to `cells`, for [`Game::play_all`]. If no cell can take it, the error
    /// is the first one's.
    pub fn moves_of(&self, edit: Edit, cells: &[Cell]) -> Result<Vec<Move>, GameError> {
        let shape = self.shape();
        if let Some(&outside) = cells.iter().find(|&&cell| !shape.contains(cell)) {
            return Err(GameError::NoSuchCell(outside, shape));
        }
        let live = Vec::from_iter(shape.live_cells().filter(|cell| cells.contains(cell)));
        let moves = self.moves_within(edit, &live);
        let Some(&first) = cells.first().filter(|_| moves.is_empty()) else { return Ok(moves) };
        Err(match (self.puzzle.givens().get(first), self.board().get(first)) {
            (Some(given), _) => GameError::Given(first, given),
            (None, Some(own)) => GameError::Taken(first, own),
            _ if shape.is_gap(first) => GameError::Gap(first),
            _ => GameError::Empty(first),
        })
    }

    fn moves_within(&self, edit: Edit, cells: &[Cell]) -> Vec<Move> {
        // `entered` gives the move for a cell that can take it, and whether the cell has it already.
        let toggles = |entered: &dyn Fn(Cell) -> Option<(Move, bool)>| {
            let open = || cells.iter().filter_map(|&cell| entered(cell));
            let is_in_all = open().all(|(_, has)| has);
            open().filter(|&(_, has)| has == is_in_all).map(|(action, _)| action).collect()
        };
        let is_hole = |cell| self.board().get(cell).is_none();
        match edit {
            Edit::Put(digit) => {
                let open = cells.iter().filter(|&&cell| self.puzzle.givens().get(cell).is_none());
                let mut moves = self.erasures(Entry::Digit, cells);
                moves.extend(open.map(|&cell| Move::Write(cell, digit)));
                moves
            }
            Edit::Note(digit) => toggles(&|cell| {
                let has = self.notes(cell).contains(digit);
                is_hole(cell).then_some((Move::Note(cell, DigitSet::only(digit)), has))
            }),
            Edit::Corner(digit) => toggles(&|cell| {
                let has = self.corners(cell).contains(digit);
                is_hole(cell).then_some((Move::Corner(cell, DigitSet::only(digit)), has))
            }),
            Edit::Colour(colour) => toggles(&|cell| {
                Some((Move::Colour(cell, colour), self.colours(cell).contains(colour)))
            }),
            Edit::Erase(first) => [first, Entry::Digit, Entry::Note, Entry::Corner, Entry::Colour]
                .into_iter()
                .map(|entry| self.erasures(entry, cells))
                .find(|moves| !moves.is_empty())
                .unwrap_or_default(),
        }
    }

    fn erasures(&self, entry: Entry, cells: &[Cell]) -> Vec<Move> {
        let mut moves = Vec::new();
        for &cell in cells {
            let (is_own, corners) =
                (self.board().get(cell) != self.puzzle.givens().get(cell), self.corners(cell));
            match entry {
                Entry::Digit if is_own => moves.push(Move::Remove(cell)),
                Entry::Note if !self.notes(cell).is_empty() => moves.push(Move::Remove(cell)),
                Entry::Corner if !corners.is_empty() => moves.push(Move::Corner(cell, corners)),
                Entry::Colour => {
                    self.colours(cell).iter().for_each(|it| moves.push(Move::Colour(cell, it)));
                }
                _ => {}
            }
        }
        moves
    }
}
