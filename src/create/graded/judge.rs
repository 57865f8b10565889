//! Rates the puzzles of a search, and counts the work that this takes.

use super::target::{Fit, Target};
use crate::{
    cover::Limits,
    create::{
        CreateError,
        general::{Dig, Orbit, board_of},
    },
    grid::Shape,
    logic::{Rater, Rating, Stall},
};

/// A puzzle, and how it compares with the target.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub dig: Dig,
    pub fit: Fit,
    /// The holes that no step within the target could fill.
    pub stalled: Vec<Orbit>,
}

/// A rater that stops at the first step above the target.
pub(super) struct Judge<'j> {
    shape: Shape,
    target: Target,
    limits: &'j Limits,
    rater: Rater,
}

impl<'j> Judge<'j> {
    pub fn new(shape: Shape, target: Target, limits: &'j Limits) -> Self {
        Self { shape, target, limits, rater: Rater::new() }
    }

    /// Rates `dig`. Above [`SOUND`](super::target::SOUND), that needs it to have one solution.
    pub fn judge(&mut self, dig: Dig) -> Result<Trial, CreateError> {
        let puzzle = board_of(self.shape, &dig.given).into();
        match self.rater.rate_within(&puzzle, self.target.highest, self.limits) {
            Ok(grade) => Ok(Trial { dig, fit: self.target.fit(grade, 0), stalled: Vec::new() }),
            Err(Stall::Interrupted(end)) => Err(CreateError::interrupted(end)),
            Err(Stall::Stuck) => {
                let (grade, board) = self.rater.progress();
                let is_open = |orbit: &&Orbit| {
                    orbit.clues().iter().any(|clue| board.values()[clue.cell] == 0)
                };
                let stalled = dig.holes.iter().filter(is_open).copied().collect();
                let holes = self.shape.cell_count() - board.clue_count();
                Ok(Trial { dig, fit: self.target.fit(grade, holes), stalled })
            }
        }
    }

    /// The work that it took to find `fit`. A unit is about a microsecond.
    pub fn cost(&self, fit: Fit) -> u64 {
        let rating = match fit {
            Fit::Within(rating) | Fit::Below(rating) => rating,
            Fit::Nearly(_) | Fit::Above => self.target.highest,
        };
        cost(self.shape, rating)
    }
}

/// The work of rating a puzzle that makes the rater try everything up to `rating`.
pub(super) fn cost(shape: Shape, rating: Rating) -> u64 {
    let (classic, growth) = match rating.tenths() {
        ..25 => (15, 3),
        25..65 => (60, 3),
        65..75 => (400, 4),
        75..85 => (1500, 5),
        85.. => (5000, 5),
    };
    classic * (shape.size() as u64).pow(growth) / 9_u64.pow(growth)
}
