//! Makes puzzles to a difficulty.

mod difficulty;
mod hunt;
mod judge;
mod refusal;
mod target;

use std::collections::BTreeSet;

pub use difficulty::{Difficulty, ParseDifficultyError};

use self::{
    hunt::Hunt,
    target::{Fit, SINGLES, SOUND, Target},
};
use super::{
    Context, CreateError, Created, Random,
    general::{Maker, Source},
};
use crate::logic::Rater;

/// Up to this size, it costs little to dig until no clue can go.
const MAX_SMALL_SIZE: usize = 9;

/// What a graded run adds to the [`Maker`] of a plain one.
#[derive(Debug)]
pub(super) struct Aim {
    target: Target,
    is_small: bool,
    /// Whether a search starts from puzzles that can spare no clue.
    starts_minimal: bool,
}

impl Aim {
    /// Narrows `maker` to the difficulty of its recipe. Fails if it is plain that nothing is left.
    pub fn new(maker: &mut Maker) -> Result<Self, CreateError> {
        let Maker { recipe, seed, quota, source, .. } = maker;
        let (mut target, is_small) = (Target::new(recipe), recipe.shape.size() <= MAX_SMALL_SIZE);
        if !is_small {
            target = target.preferring(SOUND);
        } else if recipe.clues.is_none() {
            quota.range = *quota.range.start()..=recipe.shape.cell_count().div_ceil(2);
        }
        if let Source::Catalogue(catalogue) = source {
            let (mut rater, mut seen) = (Rater::new(), BTreeSet::new());
            let is_wanted = |puzzle: crate::Board| {
                quota.range.contains(&puzzle.clue_count()) && {
                    let grade = rater.rate(&puzzle.into());
                    seen.insert(grade.rating);
                    matches!(target.fit(grade, 0), Fit::Within(_))
                }
            };
            if !catalogue.retain(*seed, is_wanted) {
                return Err(refusal::none_among(&seen, recipe));
            }
        } else {
            refusal::check(recipe, quota)?;
        }
        let is_deep = is_small && target.highest.level() > SINGLES.level();
        Ok(Self { target, is_small, starts_minimal: recipe.minimal || is_deep })
    }

    /// Makes puzzle `number` of the run.
    pub fn make(
        &self,
        maker: &Maker,
        number: u64,
        context: &Context<'_>,
    ) -> Result<Created, CreateError> {
        if let Source::Catalogue(_) = maker.source {
            let made = maker.make(number, context)?;
            let rating = Some(Rater::new().rate(&made.puzzle.clone().into()).rating);
            return Ok(Created { rating, ..made });
        }
        let mut random = Random::new(maker.seed, number);
        let mut grids = maker.grids(number, &mut random)?;
        let mut hunt = Hunt::new(maker, self, random, context);
        grids.find_map(|grid| hunt.try_grid(&grid).transpose()).expect("the grids never end")
    }
}
