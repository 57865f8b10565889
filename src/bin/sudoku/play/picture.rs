//! A board as the player is to see it, before a front end gives it colours and characters.

use std::ops::{Index, IndexMut};

use sudoku_dlx::{Board, Cell, Digit, DigitSet, Shape, game::Game, grid::House};

#[derive(Clone, Debug)]
pub struct Picture {
    pub shape: Shape,
    spots: Vec<Spot>,
    /// The rows, columns and boxes that are full and correct.
    pub complete: Vec<House>,
}

/// One cell of a [`Picture`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub digit: Option<(Digit, Ink)>,
    pub notes: DigitSet,
    pub light: Option<Light>,
}

/// What kind of digit a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Given,
    /// The player's or the solver's, not judged.
    Written,
    Right,
    Wrong,
}

/// Why a cell is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// It lies in the part of the board that a hint is about.
    Region,
    /// A hint is about this very cell.
    Focus,
    /// It stands in the way of a move.
    Obstacle,
}

impl Picture {
    /// `board`, with the digits of `givens` told apart.
    pub fn of_board(board: &Board, givens: &Board) -> Self {
        let spot = |cell| {
            let ink = if givens.get(cell).is_some() { Ink::Given } else { Ink::Written };
            Spot { digit: board.get(cell).map(|digit| (digit, ink)), ..Spot::default() }
        };
        let shape = board.shape();
        Self { shape, spots: shape.cells().map(spot).collect(), complete: Vec::new() }
    }

    pub fn of_game(game: &Game) -> Self {
        let mut picture = Self::of_board(game.board(), game.puzzle().givens());
        picture.complete = game.complete_houses();
        for cell in game.shape().cells() {
            picture[cell].notes = game.notes(cell);
        }
        picture
    }

    /// Changes the ink of the digits in `cells`.
    pub fn ink(&mut self, cells: impl IntoIterator<Item = Cell>, ink: Ink) {
        for cell in cells {
            self[cell].digit = self[cell].digit.map(|(digit, _)| (digit, ink));
        }
    }

    pub fn light(&mut self, cells: impl IntoIterator<Item = Cell>, light: Light) {
        for cell in cells {
            self[cell].light = Some(light);
        }
    }

    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self[cell].digit.map(|(digit, _)| digit)
    }

    /// The cells whose digits are in `ink`.
    pub fn cells_in(&self, ink: Ink) -> Vec<Cell> {
        let has_ink = |&cell: &Cell| self[cell].digit.is_some_and(|(_, other)| other == ink);
        self.shape.cells().filter(has_ink).collect()
    }

    /// The characters that the largest digit takes.
    pub fn digit_width(&self) -> usize {
        self.shape.size().to_string().len()
    }
}

impl Index<Cell> for Picture {
    type Output = Spot;

    fn index(&self, cell: Cell) -> &Spot {
        &self.spots[self.shape.index_of(cell)]
    }
}

impl IndexMut<Cell> for Picture {
    fn index_mut(&mut self, cell: Cell) -> &mut Spot {
        &mut self.spots[self.shape.index_of(cell)]
    }
}
