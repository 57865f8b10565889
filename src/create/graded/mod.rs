//! Makes a puzzle to a difficulty.

mod difficulty;

pub use difficulty::{Difficulty, ParseDifficultyError};

use super::{Context, CreateError, Created, Random, Recipe, general};
use crate::logic::Rater;

const ATTEMPTS: usize = 1000;

pub(super) fn make(
    recipe: &Recipe,
    random: &mut Random,
    context: &Context<'_>,
) -> Result<Created, CreateError> {
    let (wanted, mut rater) = (recipe.difficulty.unwrap_or(Difficulty::ANY), Rater::new());
    for _ in 0..ATTEMPTS {
        let Created { mut puzzle, solution, .. } =
            general::Maker::new(recipe, random.bits())?.make(0, context)?;
        let mut orbits = recipe.symmetry.orbits(recipe.shape);
        random.shuffle(&mut orbits);
        for orbit in orbits {
            let rated = rater.rate_within(&puzzle.clone().into(), wanted.highest, context.limits);
            if let Ok(grade) = rated {
                let is_used = recipe.technique.is_none_or(|it| grade.techniques.contains(it));
                if grade.rating >= wanted.lowest && is_used {
                    return Ok(Created { puzzle, solution, rating: Some(grade.rating) });
                }
                break;
            }
            orbit.iter().for_each(|&cell| puzzle.set(cell, solution.get(cell)));
        }
    }
    Err(CreateError::Unmet(format!("no such {} puzzle turned up", recipe.shape)))
}
