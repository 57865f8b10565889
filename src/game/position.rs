//! The rules: which moves are legal, and what each does to the board and the notes.

use super::{Move, Refusal};
use crate::grid::{Board, Cell, Digit, DigitSet, Puzzle};

/// The board and the notes at one moment of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub board: Board,
    /// One set a cell, in reading order. Notes stay under a digit, and show again if it goes.
    notes: Vec<DigitSet>,
}

impl Position {
    /// The givens, with the puzzle's own pencil marks as notes.
    pub fn start(puzzle: &Puzzle) -> Self {
        let marks = |cell| if puzzle.has_marks() { puzzle.allowed(cell) } else { DigitSet::EMPTY };
        Self { board: puzzle.givens().clone(), notes: puzzle.shape().cells().map(marks).collect() }
    }

    pub fn notes(&self, cell: Cell) -> DigitSet {
        match self.board.get(cell) {
            Some(_) => DigitSet::EMPTY,
            None => self.notes[self.board.shape().index_of(cell)],
        }
    }

    /// Says why `action` is illegal here, if it is.
    pub fn check(&self, puzzle: &Puzzle, action: Move) -> Result<(), Refusal> {
        let shape = puzzle.shape();
        let (cell, digits) = match action {
            Move::Write(cell, digit) => (cell, DigitSet::only(digit)),
            Move::Note(cell, digits) => (cell, digits),
            Move::Remove(cell) => (cell, DigitSet::EMPTY),
            Move::FillNotes | Move::ClearNotes | Move::Restart => return Ok(()),
        };
        if !shape.contains(cell) {
            return Err(Refusal::NoSuchCell(cell, shape));
        }
        if !(digits - shape.digits()).is_empty() {
            return Err(Refusal::NoSuchDigit(shape));
        }
        if let Some(given) = puzzle.givens().get(cell) {
            return Err(Refusal::Given(cell, given));
        }
        match (action, self.board.get(cell)) {
            (Move::Remove(_), None) if self.notes(cell).is_empty() => Err(Refusal::Empty(cell)),
            (Move::Write(..) | Move::Note(..), Some(own)) => Err(Refusal::Taken(cell, own)),
            (Move::Write(_, digit), None) => self.check_fit(puzzle, cell, digit),
            _ => Ok(()),
        }
    }

    fn check_fit(&self, puzzle: &Puzzle, cell: Cell, digit: Digit) -> Result<(), Refusal> {
        let shape = puzzle.shape();
        let place_in = |house| {
            let holder = shape.cells_of(house).find(|&other| self.board.get(other) == Some(digit));
            Some((house, holder?))
        };
        let places: Vec<_> = shape.houses_of(cell).into_iter().filter_map(place_in).collect();
        if !places.is_empty() {
            Err(Refusal::Repeats(digit, places))
        } else if !puzzle.allowed(cell).contains(digit) {
            Err(Refusal::RuledOut(cell, digit))
        } else {
            Ok(())
        }
    }

    /// Makes a move that has passed [`Position::check`].
    pub fn apply(&mut self, puzzle: &Puzzle, action: Move) {
        let shape = puzzle.shape();
        match action {
            Move::Write(cell, digit) => {
                self.board.set(cell, Some(digit));
                for peer in self.peers(cell).filter(|&peer| peer != cell) {
                    self.notes[shape.index_of(peer)].remove(digit);
                }
            }
            Move::Remove(cell) if self.board.get(cell).is_some() => self.board.set(cell, None),
            Move::Remove(cell) => self.notes[shape.index_of(cell)] = DigitSet::EMPTY,
            Move::Note(cell, digits) => {
                let notes = &mut self.notes[shape.index_of(cell)];
                *notes = (*notes | digits) - (*notes & digits);
            }
            Move::FillNotes => {
                for hole in shape.cells() {
                    if self.board.get(hole).is_none() {
                        self.notes[shape.index_of(hole)] = self.candidates(puzzle, hole);
                    }
                }
            }
            Move::ClearNotes => self.notes.fill(DigitSet::EMPTY),
            Move::Restart => *self = Self::start(puzzle),
        }
    }

    /// The digits that could be written in `hole`.
    pub fn candidates(&self, puzzle: &Puzzle, hole: Cell) -> DigitSet {
        puzzle.allowed(hole) - self.peers(hole).filter_map(|peer| self.board.get(peer)).collect()
    }

    /// The cells of the three houses of `cell`, with repeats.
    fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let shape = self.board.shape();
        shape.houses_of(cell).into_iter().flat_map(move |house| shape.cells_of(house))
    }
}
