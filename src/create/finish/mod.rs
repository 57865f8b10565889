//! Finishes a draft with as few clues as it can find.
//!
//! ```text
//! few solutions: list them ------------------> split the list -> trim, or ease -> keep the cheapest
//! many: add the clues that deduce most -> list ---^                   |
//!                                          ^------ drop a few clues --'
//! ```
//!
//! A new puzzle has its grid first, and clues that suit it. A draft needs fewest clues for its most
//! unusual solutions, so here the clues choose the grid.

mod build;
mod draft;
mod search;
mod settle;
mod split;

use std::{collections::HashSet, sync::Mutex};

use self::{
    draft::{Cost, Draft, Solutions},
    search::Search,
};
use super::{Context, CreateError, Created, Random, Recipe};
use crate::grid::Puzzle;

/// The numbered puzzles of one draft and one seed. Each differs from all before it, so they are made
/// in turn, and kept.
#[derive(Debug)]
pub(super) struct Finisher {
    draft: Draft,
    seed: u64,
    so_far: Mutex<SoFar>,
}

#[derive(Debug, Default)]
struct SoFar {
    solutions: Option<Solutions>,
    made: Vec<Created>,
    puzzles: HashSet<Puzzle>,
    /// What the last one added. The search for the next ends as soon as it does as well.
    cost: Cost,
    /// Why there is no next one, so that no other thread searches for it again.
    refusal: Option<CreateError>,
}

impl Finisher {
    /// Fails if `recipe` does not suit its `draft`.
    pub fn new(recipe: &Recipe, draft: &Puzzle, seed: u64) -> Result<Self, CreateError> {
        let (draft, seed) = (Draft::new(recipe, draft)?, recipe.run_seed(seed));
        Ok(Self { draft, seed, so_far: Mutex::default() })
    }

    pub fn make(&self, number: u64, context: &Context<'_>) -> Result<Created, CreateError> {
        let so_far = &mut *self.so_far.lock().expect("no search has panicked");
        if so_far.refusal.is_none() {
            match self.make_up_to(number, so_far, context) {
                Err(end @ CreateError::CutShort(_)) => return Err(end),
                other => so_far.refusal = other.err(),
            }
        }
        let made = usize::try_from(number).ok().and_then(|number| so_far.made.get(number));
        made.cloned().ok_or_else(|| so_far.refusal.clone().expect("it is made or refused"))
    }

    fn make_up_to(
        &self,
        number: u64,
        so_far: &mut SoFar,
        context: &Context<'_>,
    ) -> Result<(), CreateError> {
        let solutions = match &mut so_far.solutions {
            Some(solutions) => solutions,
            unknown => unknown.insert(self.draft.solutions(context)?),
        };
        while so_far.made.len() as u64 <= number {
            let random = &mut Random::new(self.seed, so_far.made.len() as u64);
            let search = Search::new(&self.draft, solutions, &so_far.puzzles, random, context);
            let (made, cost) = search.run(so_far.cost)?;
            so_far.puzzles.insert(made.puzzle.clone());
            so_far.made.push(made);
            so_far.cost = cost;
        }
        Ok(())
    }
}
