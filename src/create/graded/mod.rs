//! Makes puzzles to a difficulty.
//!
//! ```text
//!                          too hard: ease
//! start -> judge -> refine too easy: deepen   -> on target? -> puzzle
//!   ^        ^             clues: deepen, pad        | no
//!   |        '------ vary <------ near miss ---------|
//!   '-------------------------------- far off -------'
//! ```
//!
//! Whatever the search does, a puzzle is given out only after the [`Rater`] has rated just that
//! puzzle, and only with the clues of one that is known to have a single solution.

mod batch;
mod difficulty;
mod effort;
mod hunt;
mod judge;
mod refine;
mod refusal;
mod target;

use std::collections::BTreeSet;

pub use difficulty::{Difficulty, ParseDifficultyError};

use self::{
    hunt::Hunt,
    target::{Fit, SOUND, Target},
};
use super::{
    Context, CreateError, Created, Random, Recipe, classic,
    general::{Maker, Source},
};
use crate::{
    grid::{Board, Symmetry},
    logic::{Level, Rater},
};

/// Up to this size, it costs little to dig until no clue can go.
const MAX_SMALL_SIZE: usize = 9;
/// The 6x6 grids that each puzzle has to itself, where most grids hold one and where few may.
const SHORT_HAND: usize = 28;
const LONG_HAND: usize = 1024;

/// What a graded run adds to the [`Maker`] of a plain one.
#[derive(Debug)]
pub(super) struct Aim {
    target: Target,
    is_small: bool,
    /// Whether a search starts from puzzles that can spare no clue.
    starts_minimal: bool,
    /// Digs those starts, if they are for the lanes.
    lanes: Option<classic::Maker>,
    /// Whether a puzzle takes only a few starts.
    is_common: bool,
}

impl Aim {
    /// Narrows `maker` to the difficulty of its recipe. Fails if it is plain that nothing is left.
    pub fn new(maker: &mut Maker) -> Result<Self, CreateError> {
        let recipe = &maker.recipe;
        let is_small = recipe.shape.size() <= MAX_SMALL_SIZE;
        // On a large board, a proof of uniqueness costs more than the rating that replaces it.
        let target =
            if is_small { Target::new(recipe) } else { Target::new(recipe).preferring(SOUND) };
        let starts_minimal = recipe.minimal || (is_small && target.highest.level() > Level::Easy);
        let plain = Recipe { difficulty: None, technique: None, clues: None, ..recipe.clone() };
        let lanes = classic::Maker::new(&plain, maker.seed).filter(|_| starts_minimal);
        let has_level = |level: &Level| target.covers(*level) && *level < Level::Extreme;
        let is_common =
            Level::ALL.iter().any(has_level) && recipe.clues.is_none() && !recipe.minimal;
        let aim = Self { target, is_small, starts_minimal, lanes, is_common };
        aim.narrow(maker)?;
        Ok(aim)
    }

    fn narrow(&self, maker: &mut Maker) -> Result<(), CreateError> {
        let Maker { recipe, seed, quota, source, .. } = maker;
        if self.is_small && recipe.clues.is_none() {
            quota.range = *quota.range.start()..=recipe.shape.cell_count().div_ceil(2);
        }
        match source {
            Source::Catalogue(catalogue) => {
                let (mut rater, mut seen) = (Rater::new(), BTreeSet::new());
                let is_wanted = |puzzle: Board| {
                    quota.range.contains(&puzzle.clue_count()) && {
                        let grade = rater.rate(&puzzle.into());
                        seen.insert(grade.rating);
                        grade.rating <= self.target.highest
                            && matches!(self.target.fit(grade, 0), Fit::Within(_))
                    }
                };
                let has_any = catalogue.retain(*seed, is_wanted);
                return if has_any { Ok(()) } else { Err(refusal::none_among(&seen, recipe)) };
            }
            Source::Deck(deck) => {
                let is_roomy = self.is_common && recipe.symmetry != Symmetry::Rotate90;
                deck.hand_len = if is_roomy { SHORT_HAND } else { LONG_HAND };
            }
            Source::Chance => {}
        }
        refusal::check(recipe, quota)
    }

    /// How many of `count` puzzles to make at a time: enough to fill the lanes, and few enough that
    /// every thread has some and that results come soon.
    pub fn batch_len(&self, count: u64) -> u64 {
        let longest = match self.target.highest.level() {
            _ if !(self.is_common && self.is_small) => 1,
            Level::Easy | Level::Medium | Level::Hard => batch::LONGEST,
            Level::Expert | Level::Extreme => batch::LONGEST_WITH_CHAINS,
        };
        count.div_ceil(2 * rayon::current_num_threads() as u64).clamp(1, longest)
    }

    /// Appends the puzzles with these `numbers` to `made`, up to the first that fails.
    pub fn make(
        &self,
        maker: &Maker,
        numbers: impl Iterator<Item = u64>,
        context: &Context<'_>,
        made: &mut Vec<Created>,
    ) -> Result<(), CreateError> {
        let hunt = |number| Hunt::new(maker, self, Random::new(maker.seed, number), context);
        if let Some(lanes) = &self.lanes {
            return batch::run(lanes, numbers.map(hunt), made);
        }
        for number in numbers {
            made.push(if let Source::Catalogue(_) = maker.source {
                let listed = maker.make(number, context)?;
                let grade = Rater::new().rate(&listed.puzzle.clone().into());
                Created { rating: Some(grade.rating), ..listed }
            } else {
                hunt(number).run(number)?
            });
        }
        Ok(())
    }
}
