//! Which moves are legal, and what each does to the board and the notes.

use super::{Colours, GameError, Move, candidates::candidates, words::listed};
use crate::{
    grid::{Board, Cell, Digit, DigitSet},
    rules::{House, HouseKind, Puzzle, Rules, Violation},
};

/// The board, the notes and the colours at one moment of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    /// The puzzle's, kept so that their tables are built once.
    pub rules: Rules,
    pub board: Board,
    /// In reading order.
    pencil: Vec<Pencil>,
}

/// All that a player adds to a cell but its digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pencil {
    pub notes: DigitSet,
    pub corners: DigitSet,
    pub colours: Colours,
}

impl Pencil {
    fn rub_out(&mut self, digits: DigitSet) {
        (self.notes, self.corners) = (self.notes - digits, self.corners - digits);
    }
}

impl Position {
    /// The givens, with the puzzle's own pencil marks as notes.
    pub fn start(puzzle: &Puzzle, rules: &Rules) -> Self {
        let marks = |cell| if puzzle.has_marks() { puzzle.allowed(cell) } else { DigitSet::EMPTY };
        let pencil = |cell| Pencil { notes: marks(cell), ..Pencil::default() };
        let pencil = puzzle.shape().cells().map(pencil).collect();
        Self { rules: rules.clone(), board: puzzle.givens().clone(), pencil }
    }

    /// What shows in `cell`. Notes stay under a digit, and show again if it goes.
    pub fn pencil(&self, cell: Cell) -> Pencil {
        let pencil = self.pencil[self.board.shape().index_of(cell)];
        match self.board.get(cell) {
            Some(_) => Pencil { colours: pencil.colours, ..Pencil::default() },
            None => pencil,
        }
    }

    fn pencil_mut(&mut self, cell: Cell) -> &mut Pencil {
        &mut self.pencil[self.board.shape().index_of(cell)]
    }

    /// Says why `action` is illegal here, if it is.
    pub fn check(&self, puzzle: &Puzzle, action: Move) -> Result<(), GameError> {
        let shape = puzzle.shape();
        let Some(cell) = action.cell() else { return Ok(()) };
        if !shape.contains(cell) {
            return Err(GameError::NoSuchCell(cell, shape));
        } else if shape.is_gap(cell) {
            return Err(GameError::Gap(cell));
        }
        let digits = match action {
            Move::Write(_, digit) => DigitSet::only(digit),
            Move::Note(_, digits) | Move::Corner(_, digits) => digits,
            Move::Colour(..) => return Ok(()),
            _ => DigitSet::EMPTY,
        };
        if !(digits - shape.digits()).is_empty() {
            return Err(GameError::NoSuchDigit(shape));
        }
        if let Some(given) = puzzle.givens().get(cell) {
            return Err(GameError::Given(cell, given));
        }
        match (action, self.board.get(cell)) {
            (Move::Remove(_), None) if self.pencil(cell).notes.is_empty() => {
                Err(GameError::Empty(cell))
            }
            (Move::Remove(_), _) => Ok(()),
            (_, Some(own)) => Err(GameError::Taken(cell, own)),
            (Move::Write(_, digit), None) => self.check_fit(puzzle, cell, digit),
            _ => Ok(()),
        }
    }

    fn check_fit(&self, puzzle: &Puzzle, cell: Cell, digit: Digit) -> Result<(), GameError> {
        let mut board = self.board.clone();
        board.set(cell, Some(digit));
        // The givens may break other rules already.
        let is_new = |broken: &Violation| broken.cells.contains(&cell);
        let broken = self.repeat(cell, digit).or_else(|| {
            if puzzle.allowed(cell).contains(digit) {
                return self.rules.violations(&board).into_iter().find(is_new);
            }
            let text = format!("the puzzle's own pencil marks rule out {digit} in {cell}");
            Some(Violation::described("candidates", Some(digit), Vec::new(), text))
        });
        broken.map_or(Ok(()), |broken| Err(GameError::Breaks(broken)))
    }

    /// Where `digit` already stands in the row, the column and the box of `cell`, all in one sentence:
    /// `7 is already in row 1 and box 1, at A1, and in column B, at B7`.
    fn repeat(&self, cell: Cell, digit: Digit) -> Option<Violation> {
        let mut places: Vec<(Cell, Vec<&House>)> = Vec::new();
        for house in self.rules.houses_of(cell).filter(|house| house.kind() != HouseKind::Other) {
            let holder = house.cells().iter().find(|&&other| self.board.get(other) == Some(digit));
            let Some(&holder) = holder else { continue };
            match places.iter_mut().find(|(other, _)| *other == holder) {
                Some((_, houses)) => houses.push(house),
                None => places.push((holder, vec![house])),
            }
        }
        let rule = places.first()?.1[0].name();
        let phrase = |(holder, houses): &(Cell, Vec<_>)| format!("{}, at {holder}", listed(houses));
        let text = Vec::from_iter(places.iter().map(phrase)).join(", and in ");
        let (cells, text) = (places.iter().map(|it| it.0), format!("{digit} is already in {text}"));
        Some(Violation::described(rule, Some(digit), cells.collect(), text))
    }

    /// Makes a move that has passed [`Position::check`].
    pub fn apply(&mut self, puzzle: &Puzzle, action: Move) {
        let shape = puzzle.shape();
        let toggle = |notes: &mut DigitSet, digits| *notes = (*notes | digits) - (*notes & digits);
        match action {
            Move::Write(cell, digit) => self.write(puzzle, cell, digit),
            Move::Remove(cell) if self.board.get(cell).is_some() => self.board.set(cell, None),
            Move::Remove(cell) => self.pencil_mut(cell).notes = DigitSet::EMPTY,
            Move::Note(cell, digits) => toggle(&mut self.pencil_mut(cell).notes, digits),
            Move::Corner(cell, digits) => toggle(&mut self.pencil_mut(cell).corners, digits),
            Move::Colour(cell, colour) => self.pencil_mut(cell).colours.toggle(colour),
            Move::FillNotes => {
                for (index, digits) in self.candidates(puzzle).into_iter().enumerate() {
                    if self.board.get(shape.cell_at(index)).is_none() {
                        self.pencil[index].notes = digits;
                    }
                }
            }
            Move::ClearNotes => self.pencil.iter_mut().for_each(|it| it.notes = DigitSet::EMPTY),
            Move::ClearCorners => {
                self.pencil.iter_mut().for_each(|it| it.corners = DigitSet::EMPTY)
            }
            Move::ClearColours => {
                self.pencil.iter_mut().for_each(|it| it.colours = Colours::default())
            }
            Move::Restart => *self = Self::start(puzzle, &self.rules),
        }
    }

    fn write(&mut self, puzzle: &Puzzle, cell: Cell, digit: Digit) {
        let shape = puzzle.shape();
        let has_notes = self.pencil.iter().any(|it| !(it.notes | it.corners).is_empty());
        let before = has_notes.then(|| self.candidates(puzzle));
        self.board.set(cell, Some(digit));
        for &peer in self.rules.houses_of(cell).flat_map(House::cells).filter(|&&it| it != cell) {
            self.pencil[shape.index_of(peer)].rub_out(DigitSet::only(digit));
        }
        // Under a variant's rules, a digit can rule out others than itself.
        let Some(before) = before else { return };
        for (index, after) in self.candidates(puzzle).into_iter().enumerate() {
            if index != shape.index_of(cell) {
                self.pencil[index].rub_out(before[index] - after);
            }
        }
    }

    /// For each cell in reading order, the digits that could be written there.
    pub fn candidates(&self, puzzle: &Puzzle) -> Vec<DigitSet> {
        candidates(puzzle, &self.rules, &self.board)
    }
}
