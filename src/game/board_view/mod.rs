//! A board as the player is to see it, before a front end gives it colours and characters.

mod draft;
mod json;

use std::ops::Index;

use serde::Serialize;

use super::{Colours, Game};
use crate::{
    grid::{Board, Cell, Digit, DigitSet, Puzzle, Shape},
    logic::{Candidate, Claim, Position, Step},
    rules::{House, Rule, Rules},
};

/// Digits, notes and highlights. Index it with a [`Cell`].
///
/// It serialises as its `rules` in words, its `size` in digits and its `side` in cells, its `cells`
/// in reading order with any gaps, the names of the `complete` houses,
/// and the `links` of any chains, whose ends give a cell by its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardView {
    rules: Rules,
    cells: Vec<CellView>,
    complete: Vec<House>,
    /// Each premise of a step's chains, with what follows from it.
    links: Vec<(Candidate, Claim)>,
}

/// One cell of a [`BoardView`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellView {
    /// The digit, and what kind it is.
    pub digit: Option<(Digit, Ink)>,
    /// The player's centre notes.
    pub notes: DigitSet,
    /// The puzzle's own pencil marks, if they narrow what the cell may take.
    pub allowed: Option<DigitSet>,
    /// The player's corner notes.
    pub corners: DigitSet,
    /// The colours that the player has given it.
    pub colours: Colours,
    /// Why the cell is pointed at, if it is.
    pub highlight: Option<Highlight>,
    /// The candidates here that a step rests on.
    pub pattern: DigitSet,
    /// The candidates that a step removes here.
    pub removed: DigitSet,
    /// The digit that a step places here.
    pub placed: Option<Digit>,
}

/// What kind of digit a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ink {
    /// Part of the puzzle.
    Given,
    /// The player's or the solver's, not judged.
    Written,
    /// Judged, and part of the solution.
    Right,
    /// Judged, and a mistake.
    Wrong,
}

/// Why a cell is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Highlight {
    /// It lies in the part of the board that a hint is about.
    Area,
    /// A hint is about this very cell.
    Focus,
    /// It stands in the way of a move.
    Obstacle,
    /// The solutions of a draft have different digits in it.
    Differs,
    /// A rule on it is one of those that leave a draft no solution.
    Clash,
}

impl BoardView {
    /// `board`, with the givens of `puzzle` told apart and any that break a rule marked as wrong.
    ///
    /// # Panics
    /// If the board is smaller than the puzzle.
    pub fn of_board(board: &Board, puzzle: &Puzzle) -> Self {
        let view_of = |cell| {
            let ink = if puzzle.givens().get(cell).is_some() { Ink::Given } else { Ink::Written };
            let digit = board.get(cell).map(|digit| (digit, ink));
            let allowed = puzzle.is_marked(cell).then(|| puzzle.allowed(cell));
            CellView { digit, allowed, ..CellView::default() }
        };
        let cells = puzzle.shape().cells().map(view_of).collect();
        let mut view =
            Self { rules: puzzle.rules(), cells, complete: Vec::new(), links: Vec::new() };
        let broken = view.rules.violations(puzzle.givens());
        view.ink(broken.into_iter().flat_map(|broken| broken.cells), Ink::Wrong);
        view
    }

    /// The digits of a position that `puzzle` has led to, with its candidates as notes.
    ///
    /// # Panics
    /// If the position is of a smaller board.
    pub fn of_position(position: &Position, puzzle: &Puzzle) -> Self {
        let mut view = Self::of_board(position.board(), puzzle);
        for cell in puzzle.shape().cells() {
            if view.digit(cell).is_none() {
                view.at(cell).notes = position.candidates(cell);
            }
        }
        view
    }

    /// The player's board, with its notes and its complete houses.
    pub(super) fn of_game(game: &Game) -> Self {
        let mut view = Self::of_board(game.board(), game.puzzle());
        view.complete = game.complete_houses();
        for cell in game.shape().cells() {
            let at = view.at(cell);
            (at.notes, at.corners) = (game.notes(cell), game.corners(cell));
            at.colours = game.colours(cell);
        }
        view
    }

    /// The rules that the board is under, with their walls and marks.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A sentence for each cage, line, dot or other rule that is drawn on `cell`.
    pub fn rules_at(&self, cell: Cell) -> Vec<String> {
        // The walls show a cell's region.
        let is_here = |rule: &&Rule| {
            !matches!(rule, Rule::Jigsaw(_)) && rule.cells(self.shape()).contains(&cell)
        };
        self.rules.list().iter().filter(is_here).map(|rule| rule.sentence(self.shape())).collect()
    }

    /// The size and the shape of the boxes.
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The houses that are full and correct.
    pub fn complete(&self) -> &[House] {
        &self.complete
    }

    /// The digit in `cell`, of whatever kind.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self[cell].digit.map(|(digit, _)| digit)
    }

    /// The cells whose digits are in `ink`.
    pub fn cells_in(&self, ink: Ink) -> Vec<Cell> {
        let has_ink = |&cell: &Cell| self[cell].digit.is_some_and(|(_, other)| other == ink);
        self.shape().cells().filter(has_ink).collect()
    }

    /// Marks the houses, the pattern and the chains of `step`, and what it places or removes.
    ///
    /// # Panics
    /// If the step belongs to a larger board.
    pub fn show_step(&mut self, step: &Step) {
        self.highlight(step.area(), Highlight::Area);
        for &cell in step.cells() {
            self.focus(cell);
        }
        for used in step.pattern() {
            self.focus(used.cell).pattern.insert(used.digit);
        }
        for removal in step.removals() {
            self.focus(removal.cell).removed.insert(removal.digit);
        }
        if let Some(placed) = step.placement() {
            self.focus(placed.cell).placed = Some(placed.digit);
        }
        for chain in step.chains() {
            for link in chain {
                self.links.extend(
                    link.premises.iter().map(|&at| (chain[at].claim.candidate, link.claim)),
                );
            }
        }
    }

    /// Changes the ink of the digits in `cells`.
    pub(super) fn ink(&mut self, cells: impl IntoIterator<Item = Cell>, ink: Ink) {
        for cell in cells {
            self.at(cell).digit = self.digit(cell).map(|digit| (digit, ink));
        }
    }

    pub(super) fn highlight(&mut self, cells: impl IntoIterator<Item = Cell>, why: Highlight) {
        for cell in cells {
            self.at(cell).highlight = Some(why);
        }
    }

    fn focus(&mut self, cell: Cell) -> &mut CellView {
        let view = self.at(cell);
        view.highlight = Some(Highlight::Focus);
        view
    }

    fn at(&mut self, cell: Cell) -> &mut CellView {
        &mut self.cells[self.rules.shape().index_of(cell)]
    }
}

impl Index<Cell> for BoardView {
    type Output = CellView;

    fn index(&self, cell: Cell) -> &CellView {
        &self.cells[self.shape().index_of(cell)]
    }
}
