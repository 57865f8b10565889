//! Hints: the steps that lead from the player's board to one more digit.

use super::{Game, Move};
use crate::{
    cover::Limits,
    grid::{Board, Cell, DigitSet},
    logic::{Rating, Stall, Step},
};

/// The hardest rating whose techniques do not rely on there being only one solution.
const SOUND_WITHOUT_UNIQUENESS: Rating = Rating::from_tenths(44);

/// How much the player knows of the way from one board to its next digit.
#[derive(Clone, Debug)]
pub(super) struct Told {
    /// Notes may change without starting the hints over.
    pub board: Board,
    /// The step that is being told, counting from 0.
    pub step: usize,
    pub stage: Stage,
}

/// The parts of a hint, by their numbers in a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    What = 1,
    Where,
    Why,
}

impl Game {
    /// The easiest way on: any steps that only rule digits out, and then one that places a digit.
    /// Where no technique helps, that last step tells a digit of the solution. Otherwise only the
    /// steps that lead to that digit are kept.
    ///
    /// There are no steps if the board is full or has [mistakes](Game::mistakes), if the puzzle has
    /// no solution, or if `limits` end the search.
    pub fn next_steps(&self, limits: &Limits) -> Vec<Step> {
        let Some(solution) = self.solution().filter(|_| self.mistakes().is_empty()) else {
            return Vec::new();
        };
        let cap = if self.ambiguous { SOUND_WITHOUT_UNIQUENESS } else { Rating::BEYOND };
        let start = (self.kit.position)(&self.puzzle_from(self.board()));
        let mut position = start.clone();
        let mut steps: Vec<Step> = Vec::new();
        while steps.last().is_none_or(|step| step.placement().is_none()) {
            match position.next_step_within(cap, limits) {
                Ok(step) => {
                    position.apply(&step);
                    steps.push(step);
                }
                Err(Stall::Stuck) => {
                    return steps.into_iter().chain(position.reveal(solution)).collect();
                }
                Err(_) => return Vec::new(),
            }
        }
        start.key_steps(&steps, limits).unwrap_or(steps)
    }

    /// The moves that carry `step` out: its digit, or else the changes to the notes.
    /// There are none if the notes show the step already.
    ///
    /// # Panics
    /// If the step belongs to a larger board.
    pub fn moves_for(&self, step: &Step) -> Vec<Move> {
        if let Some(placed) = step.placement() {
            return vec![Move::Write(placed.cell, placed.digit)];
        }
        let candidates = self.position.candidates(&self.puzzle);
        let change = |cell: Cell| {
            let removals = step.removals().iter().filter(|removal| removal.cell == cell);
            let removed: DigitSet = removals.map(|removal| removal.digit).collect();
            let toggled = match self.notes(cell) {
                _ if removed.is_empty() => return None,
                DigitSet::EMPTY => candidates[self.shape().index_of(cell)] - removed,
                notes => notes & removed,
            };
            (!toggled.is_empty()).then_some(Move::Note(cell, toggled))
        };
        let cornered = step.removals().iter().filter(|it| self.corners(it.cell).contains(it.digit));
        let corners = cornered.map(|it| Move::Corner(it.cell, DigitSet::only(it.digit)));
        corners.chain(self.shape().cells().filter_map(change)).collect()
    }

    /// What has been told about the board as it stands.
    pub(super) fn told(&self) -> Option<&Told> {
        self.told.as_ref().filter(|told| told.board == *self.board())
    }

    /// Records that the player has been given a hint.
    pub fn count_hint(&mut self) {
        self.hints = self.hints.saturating_add(1);
    }

    /// How many hints the player has been given.
    pub fn hints_taken(&self) -> u32 {
        self.hints
    }
}
