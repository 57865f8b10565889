//! Judging the player's digits against the solution.

use super::{Game, Move, position::Position};
use crate::{
    cover::{End, Limits},
    grid::{Board, Cell, DigitSet, Puzzle},
    rules::House,
    solve::{Found, Solver},
};

/// The solver was stopped before it could tell.
struct Undecided;

type Search<'s> = &'s mut dyn FnMut(&Puzzle) -> Found;

/// A solver that ends with the time or the flag of `limits`.
pub(super) fn solver_within(limits: &Limits) -> Solver {
    limits.stop.clone().into_iter().fold(Solver::new().until(limits), Solver::stop_on)
}

impl Game {
    /// The solution that digits are judged against, unless the puzzle has none.
    pub fn solution(&self) -> Option<&Board> {
        self.solution.as_ref()
    }

    /// The cells whose digits differ from the solution's, in reading order.
    /// Call [`Game::refit`] first if the puzzle has several solutions.
    pub fn mistakes(&self) -> Vec<Cell> {
        self.mistakes_on(self.board()).collect()
    }

    fn mistakes_on<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Cell> + 'a {
        let differs = |&(cell, digit): &_| {
            self.solution().is_some_and(|solution| solution.get(cell) != Some(digit))
        };
        board.clues().filter(differs).map(|(cell, _)| cell)
    }

    /// The houses that are full and correct.
    pub fn complete_houses(&self) -> Vec<House> {
        let Some(solution) = self.solution() else { return Vec::new() };
        let is_right = |&cell: &Cell| self.board().get(cell) == solution.get(cell);
        self.rules().houses().iter().filter(|it| it.cells().iter().all(is_right)).cloned().collect()
    }

    /// Undoes moves until the board holds no mistake, and returns how many times [`Game::undo`] would
    /// be needed for that. They can be redone.
    pub fn rewind(&mut self) -> usize {
        let mut position = Position::start(&self.puzzle, self.rules());
        let mut last_sound = 0;
        for (index, &action) in self.moves().iter().enumerate() {
            position.apply(&self.puzzle, action);
            if self.can_stop_at(index + 1) && self.mistakes_on(&position.board).next().is_none() {
                last_sound = index + 1;
            }
        }
        let undone = (last_sound..self.made).filter(|&made| self.can_stop_at(made)).count();
        self.go_back_to(last_sound);
        undone
    }

    /// Gives up, and returns the solution if there is one. The player may still play on, but the
    /// game no longer counts towards best times.
    pub fn reveal(&mut self) -> Option<&Board> {
        if self.solution.is_some() {
            self.pause();
            (self.revealed, self.given_up) = (true, true);
        }
        self.solution()
    }

    /// Whether the player has seen the solution.
    pub fn was_revealed(&self) -> bool {
        self.revealed
    }

    /// Where there are several solutions, turns to the one that the player is heading for, so that
    /// a digit is a mistake only if no solution has it along with the sound digits written before
    /// it. Returns `false` if `solver` gave up.
    #[must_use]
    pub fn refit(&mut self, solver: &mut Solver) -> bool {
        self.refit_by(&mut |puzzle| solver.count(puzzle, Some(1)))
    }

    /// The same, with any `search` for one solution.
    pub(super) fn refit_by(&mut self, search: Search<'_>) -> bool {
        !self.needs_refit() || self.try_refit(search).is_ok()
    }

    pub(super) fn needs_refit(&self) -> bool {
        self.ambiguous && !self.mistakes().is_empty()
    }

    fn try_refit(&mut self, search: Search<'_>) -> Result<(), Undecided> {
        if let Some(solution) = self.complete(self.board(), search)? {
            self.solution = Some(solution);
            return Ok(());
        }
        let mut sound = self.puzzle.givens().clone();
        for cell in self.own_cells_oldest_first() {
            sound.set(cell, self.board().get(cell));
            if self.mistakes_on(&sound).next().is_some() {
                match self.complete(&sound, search)? {
                    Some(solution) => self.solution = Some(solution),
                    None => sound.set(cell, None),
                }
            }
        }
        Ok(())
    }

    fn own_cells_oldest_first(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &made in self.moves().iter().rev() {
            match made {
                Move::Write(cell, _)
                    if self.board().get(cell).is_some() && !cells.contains(&cell) =>
                {
                    cells.insert(0, cell)
                }
                _ => {}
            }
        }
        cells
    }

    /// A solution of the puzzle that keeps the digits of `board`, if there is one.
    fn complete(&self, board: &Board, search: Search<'_>) -> Result<Option<Board>, Undecided> {
        let found = search(&self.puzzle_from(board));
        match found.solution {
            None if found.outcome.end != End::Exhausted => Err(Undecided),
            solution => Ok(solution),
        }
    }

    /// The puzzle with the digits of `board` as further givens.
    pub(super) fn puzzle_from(&self, board: &Board) -> Puzzle {
        Puzzle::with_marks(self.shape(), |cell| {
            board.get(cell).map_or(self.puzzle.allowed(cell), DigitSet::only)
        })
        .with_rules(self.rules().clone())
    }
}
