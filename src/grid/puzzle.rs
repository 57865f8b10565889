//! What a solver is asked: givens, and perhaps pencil marks.

use super::{Board, Cell, DigitSet, Shape};

/// A board's givens, with any pencil marks that narrow what its holes may take.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Board,
    /// One set a cell, in reading order. A given's set is its digit alone.
    marks: Option<Box<[DigitSet]>>,
}

impl Puzzle {
    /// The puzzle in which each cell may take only the digits that `marks` names for it.
    /// A cell with one mark becomes a given.
    pub fn with_marks(shape: Shape, mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let marks: Box<[DigitSet]> =
            shape.cells().map(|cell| marks(cell) & shape.digits()).collect();
        let mut givens = Board::empty(shape);
        for (cell, set) in shape.cells().zip(&marks) {
            givens.set(cell, set.single());
        }
        let narrowed = marks.iter().any(|&set| set.len() != 1 && set != shape.digits());
        Self { givens, marks: narrowed.then_some(marks) }
    }

    /// The size and the shape of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The digits that are given.
    #[inline]
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// Whether pencil marks rule out any digit in any hole.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The digits that `cell` itself allows: its given, its marks, or else all of them.
    /// What other cells rule out is not taken into account.
    ///
    /// # Panics
    /// If the cell is not on this board.
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        match &self.marks {
            Some(marks) => marks[self.shape().index_of(cell)],
            None => self.givens.get(cell).map_or(self.shape().digits(), DigitSet::only),
        }
    }
}

impl From<Board> for Puzzle {
    #[inline]
    fn from(givens: Board) -> Self {
        Self { givens, marks: None }
    }
}
