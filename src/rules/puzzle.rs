//! What a solver is asked: givens, and perhaps pencil marks and a variant's rules.

use std::sync::Arc;

use super::{
    Rule, Rules, Violation,
    constraint::{Constraint, Index},
};
use crate::grid::{Board, Cell, Digit, DigitSet, Shape};

/// A board's givens, with any pencil marks that narrow what its holes may take, and its rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Board,
    /// Out of line, as plain puzzles come by the million. It holds marks, or rules, or both.
    extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Extras {
    /// One set a cell, in reading order. A given's set is its digit alone.
    marks: Option<Box<[DigitSet]>>,
    /// `None` if the shape is regular and has only its classic rules.
    rules: Option<Rules>,
}

impl Puzzle {
    fn new(givens: Board, marks: Option<Box<[DigitSet]>>, rules: Option<Rules>) -> Self {
        let extras =
            (marks.is_some() || rules.is_some()).then(|| Arc::new(Extras { marks, rules }));
        Self { givens, extras }
    }

    /// The puzzle in which each cell may take only the digits that `marks` names for it.
    /// A cell with one mark becomes a given.
    pub fn with_marks(shape: Shape, mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let own =
            |cell| if shape.is_gap(cell) { DigitSet::EMPTY } else { marks(cell) & shape.digits() };
        Self::of_marks(shape, shape.cells().map(own).collect())
    }

    fn of_marks(shape: Shape, marks: Box<[DigitSet]>) -> Self {
        let mut givens = Board::empty(shape);
        for (cell, set) in shape.cells().zip(&marks) {
            givens.set(cell, set.single());
        }
        let narrowed = (shape.cells().zip(&marks))
            .any(|(cell, &set)| set.len() != 1 && set != shape.digits() && !shape.is_gap(cell));
        let rules = (!shape.is_regular()).then(|| Rules::classic(shape));
        Self::new(givens, narrowed.then_some(marks), rules)
    }

    /// The same puzzle with each hole narrowed to its `notes`, which are in reading order. A hole with
    /// none is left as it is, and one with a single note stays a hole.
    #[doc(hidden)]
    #[must_use]
    pub fn with_notes(self, notes: &[DigitSet]) -> Self {
        let narrowed = |(index, allowed): (usize, DigitSet)| match notes.get(index) {
            Some(&own) if !own.is_empty() && self.givens.values()[index] == 0 => allowed & own,
            _ => allowed,
        };
        let marks = self.allowed_sets().enumerate().map(narrowed).collect();
        Self::new(self.givens.clone(), Some(marks), self.own_rules().cloned())
    }

    /// The same givens and marks, under these rules in place of its own.
    ///
    /// # Panics
    /// If the rules are for another shape.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        assert_eq!(rules.shape(), self.shape(), "the rules are for another board");
        let is_implied = rules.shape().is_regular()
            && rules.list().len() == usize::from(!rules.shape().has_boxes());
        let marks = self.marks().map(Box::from);
        Self::new(self.givens, marks, (!is_implied).then_some(rules))
    }

    /// The size and the shape of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The digits that are given. They alone are the puzzle only if it [is classic](Puzzle::is_classic)
    /// and has no [marks](Puzzle::has_marks).
    #[inline]
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// The number of givens.
    pub fn clue_count(&self) -> usize {
        self.givens.clue_count()
    }

    /// Whether its board is regular, and rows, columns and boxes are its only rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.own_rules().is_none() && self.shape().is_classic()
    }

    /// Whether it is classic and has no marks, so that its givens say all.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.extras.is_none() && self.shape().is_classic()
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules_in_place().clone()
    }

    fn rules_in_place(&self) -> &Rules {
        self.own_rules().unwrap_or_else(|| Rules::of_regular(self.shape()))
    }

    #[inline]
    fn own_rules(&self) -> Option<&Rules> {
        self.extras.as_ref()?.rules.as_ref()
    }

    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.own_rules() == other.own_rules()
    }

    /// Whether its board is regular, and its rules are all of kinds that say only which cells differ.
    #[inline]
    pub(crate) fn has_only_peers(&self) -> bool {
        use Rule::*;
        let is_house =
            |it: &Rule| matches!(it, Jigsaw(_) | Diagonal(_) | Windoku(_) | DisjointSets(_));
        let is_other =
            |it: &Rule| matches!(it, NoBoxes(_) | AllDifferent(_) | AntiKnight(_) | AntiKing(_));
        self.shape().is_regular()
            && self
                .own_rules()
                .is_none_or(|own| own.list().iter().all(|it| is_house(it) || is_other(it)))
    }

    /// A key that is equal for puzzles that are best solved in batches of the same length.
    #[doc(hidden)]
    #[inline]
    pub fn batch_kind(&self) -> (Shape, bool, bool) {
        (self.shape(), self.is_classic(), self.has_only_peers())
    }

    /// Whether pencil marks rule out any digit in any hole.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks().is_some()
    }

    /// Whether `cell` is a hole in which pencil marks rule out a digit.
    pub(crate) fn is_marked(&self, cell: Cell) -> bool {
        let is_hole = self.givens.get(cell).is_none() && !self.shape().is_gap(cell);
        is_hole && self.allowed(cell) != self.shape().digits()
    }

    #[inline]
    fn marks(&self) -> Option<&[DigitSet]> {
        self.extras.as_ref()?.marks.as_deref()
    }

    /// The digits that `cell` itself allows: its given, its marks, or else all of them. A gap allows none.
    /// What other cells rule out is not taken into account.
    ///
    /// # Panics
    /// If the cell is not on this board.
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        match self.marks() {
            Some(marks) => marks[self.shape().index_of(cell)],
            None if self.shape().is_gap(cell) => DigitSet::EMPTY,
            None => self.givens.get(cell).map_or(self.shape().digits(), DigitSet::only),
        }
    }

    /// What each cell [allows](Puzzle::allowed), in reading order.
    pub(crate) fn allowed_sets(&self) -> impl Iterator<Item = DigitSet> {
        let (marks, shape) = (self.marks(), self.shape());
        self.givens.values().iter().enumerate().map(move |(cell, &value)| match marks {
            Some(marks) => marks[cell],
            None if shape.has_gaps() && shape.is_gap(shape.cell_at(cell)) => DigitSet::EMPTY,
            None => Digit::new(value).map_or(shape.digits(), DigitSet::only),
        })
    }

    /// What a player would pencil in, in reading order: the digit of a given, and for a hole those that
    /// it [allows](Puzzle::allowed), less any that a given peer holds or a rule of that cell alone forbids.
    ///
    /// ```
    /// let puzzle: sudoku_dlx::Puzzle = "24.......23....1".parse()?;
    /// assert_eq!(Vec::from_iter(puzzle.candidates()[4].iter().map(|it| it.get())), [1, 3]);
    /// # Ok::<(), sudoku_dlx::text::ReadError>(())
    /// ```
    pub fn candidates(&self) -> Vec<DigitSet> {
        let (rules, values) = (self.rules_in_place(), self.givens.values());
        let mut forbidden = vec![0; rules.geometry().cell_count()];
        for (cell, &value) in values.iter().enumerate().filter(|it| *it.1 != 0) {
            let peers = rules.geometry().peers(cell as Index);
            peers.iter().for_each(|&peer| forbidden[usize::from(peer)] |= 1 << (value - 1));
        }
        for constraint in rules.constraints() {
            if let &Constraint::Allowed(cell, digits) = constraint {
                forbidden[usize::from(cell)] |= u64::from(!digits);
            }
        }
        let left = |((allowed, &value), forbidden)| match value {
            0 => allowed - DigitSet::from_bits(forbidden),
            _ => allowed,
        };
        self.allowed_sets().zip(values).zip(forbidden).map(left).collect()
    }

    /// The rules that the givens break.
    pub fn violations(&self) -> Vec<Violation> {
        self.rules_in_place().violations(&self.givens)
    }
}

impl From<Board> for Puzzle {
    #[inline]
    fn from(givens: Board) -> Self {
        if givens.shape().is_regular() {
            return Self { givens, extras: None };
        }
        let rules = Rules::classic(givens.shape());
        Self::new(givens, None, Some(rules))
    }
}
