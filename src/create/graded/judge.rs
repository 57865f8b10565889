//! Rates the puzzles of one search, and ends it when its effort is spent.

use super::{
    effort,
    refusal::Nearest,
    target::{Fit, Target},
};
use crate::{
    create::{
        Context, CreateError,
        general::{Dig, Maker, Orbit, board_of},
    },
    logic::{Rater, Stall},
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
    maker: &'j Maker,
    target: &'j Target,
    context: &'j Context<'j>,
    rater: Rater,
    spent: u64,
    nearest: Nearest,
}

impl<'j> Judge<'j> {
    pub fn new(maker: &'j Maker, target: &'j Target, context: &'j Context<'j>) -> Self {
        Self { maker, target, context, rater: Rater::new(), spent: 0, nearest: Nearest::default() }
    }

    /// Rates `dig`. Above [`SOUND`](super::target::SOUND), that needs it to have one solution.
    pub fn judge(&mut self, dig: Dig) -> Result<Trial, CreateError> {
        let (shape, cap) = (self.maker.recipe.shape, self.target.highest);
        let puzzle = board_of(shape, &dig.given).into();
        let (trial, hardest) = match self.rater.rate_within(&puzzle, cap, self.context.limits) {
            Ok(grade) => {
                (Trial { dig, fit: self.target.fit(grade, 0), stalled: Vec::new() }, grade.rating)
            }
            Err(Stall::Stuck) => (self.stalled(dig), cap),
            Err(Stall::Interrupted(end)) => return Err(CreateError::interrupted(end)),
        };
        self.spend(effort::rating(shape, hardest))?;
        Ok(trial)
    }

    /// The trial of `dig`, on which the rater has just stalled.
    fn stalled(&self, dig: Dig) -> Trial {
        let (grade, board) = self.rater.progress();
        let is_open = |orbit: &&Orbit| orbit.clues().iter().any(|it| board.values()[it.cell] == 0);
        let stalled = dig.holes.iter().filter(is_open).copied().collect();
        let holes = board.values().len() - board.clue_count();
        Trial { dig, fit: self.target.fit(grade, holes), stalled }
    }

    /// Takes note of a puzzle that will come no nearer, for the refusal that may follow.
    pub fn note(&mut self, trial: &Trial) {
        self.nearest.note(trial, &self.maker.quota);
    }

    /// Counts `work` that was done. Fails if the budget was spent before it, or the limits say so.
    pub fn spend(&mut self, work: u64) -> Result<(), CreateError> {
        let recipe = &self.maker.recipe;
        if self.spent > effort::BUDGET {
            return Err(self.nearest.refusal(recipe));
        }
        let is_long_shot =
            self.nearest.only_lacks_clues() || effort::is_long_shot(recipe, self.target);
        self.spent += if is_long_shot {
            work * effort::long_shot_cost(recipe.shape, self.target)
        } else {
            work
        };
        self.context.check()
    }
}
