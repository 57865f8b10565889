//! Rates the puzzles of one search, and ends it when its budget is spent.

use super::{
    effort, refusal,
    target::{Fit, Target},
};
use crate::{
    cover::Budget,
    create::{
        Context, CreateError,
        context::charge,
        general::{Dig, Maker, Orbit, board_of},
    },
    grid::Puzzle,
    logic::{Rater, Rating},
    rules::Rules,
    solve::store::Store,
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
pub(in crate::create) struct Grader<'j> {
    pub(super) maker: &'j Maker,
    pub(super) target: &'j Target,
    pub(super) context: &'j Context<'j>,
    /// The empty board under the rules of the current grid. Most searches on the lanes need none.
    pub(super) empty: Option<Store>,
    pub(super) rater: Rater,
    budget: Budget<'j>,
    /// Of the puzzles on target, the least distance from the range of clues, and its clues.
    pub(super) nearest_clues: Option<(usize, usize)>,
    /// The highest rating among those that were too easy.
    pub(super) nearest_rating: Option<Rating>,
}

impl<'j> Grader<'j> {
    pub fn new(maker: &'j Maker, target: &'j Target, context: &'j Context<'j>) -> Self {
        let rater = (maker.kit.rater)(target);
        let (empty, nearest_clues, nearest_rating) = (None, None, None);
        let budget = context.budget(effort::budget(&maker.recipe));
        Self { maker, target, context, empty, rater, budget, nearest_clues, nearest_rating }
    }

    pub(super) fn empty(&mut self) -> &mut Store {
        self.empty.get_or_insert_with(|| Store::new(&Rules::classic(self.maker.recipe.shape)))
    }

    /// The clues of `dig`, under the rules of the current grid.
    pub(super) fn puzzle_of(&self, dig: &Dig) -> Puzzle {
        let givens = board_of(self.maker.recipe.shape, &dig.given);
        match &self.empty {
            Some(empty) => empty.puzzle(givens),
            None => givens.into(),
        }
    }

    /// Rates `dig`. Above [`SOUND`](super::target::SOUND), that needs it to have one solution.
    pub(super) fn grade(&mut self, dig: Dig) -> Result<Trial, CreateError> {
        let (fit, has_stalled) = self.fit(&self.puzzle_of(&dig))?;
        let mut stalled = Vec::new();
        if has_stalled {
            let values = self.rater.progress().1.values();
            let is_open = |orbit: &&Orbit| orbit.clues().iter().any(|it| values[it.cell] == 0);
            stalled.extend(dig.holes.iter().filter(is_open));
        }
        Ok(Trial { dig, fit, stalled })
    }

    /// The rating of a puzzle that has one solution and cannot be changed, if it is on target.
    pub fn rating_on_target(&mut self, puzzle: &Puzzle) -> Result<Option<Rating>, CreateError> {
        match self.fit(puzzle)?.0 {
            Fit::Within(rating) => return Ok(Some(rating)),
            Fit::Below(rating) => self.nearest_rating = self.nearest_rating.max(Some(rating)),
            Fit::Nearly(_) | Fit::Above => {}
        }
        Ok(None)
    }

    /// How `puzzle` compares with the target, and whether the rater stopped short of its solution.
    pub(super) fn fit(&mut self, puzzle: &Puzzle) -> Result<(Fit, bool), CreateError> {
        let (fit, has_stalled, work) =
            self.target.rate(puzzle, &mut self.rater, self.context.limits)?;
        self.spend(work)?;
        Ok((fit, has_stalled))
    }

    /// Counts `work` that was done. Fails if the budget was spent before it, or the limits say so.
    pub fn spend(&mut self, work: u64) -> Result<(), CreateError> {
        let recipe = &self.maker.recipe;
        let factor = effort::factor(recipe, self.target, self.nearest_clues.is_some());
        match charge(&mut self.budget, work * factor)? {
            true => Ok(()),
            false => Err(refusal::spent(recipe, self.nearest_clues, self.nearest_rating)),
        }
    }
}
