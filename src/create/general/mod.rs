//! Makes puzzles of any shape on the general engines.
//!
//! ```text
//! fill -> sow -> sweep by singles -> probe by search -> in the clue range? -> puzzle
//!                   ^-------------------- shake <-------------' no
//! ```

mod catalogue;
mod deck;
mod dig;
mod digger;
mod minimal;
mod permutation;
mod probe;
mod quota;

use std::iter;

use self::{catalogue::Catalogue, deck::Deck, digger::Digger, quota::Quota};
use super::{Context, CreateError, Created, Random, Recipe, fill::fill};
use crate::grid::Cell;

/// How many grids one puzzle may try for its range of clues.
const MAX_GRIDS: usize = 28;

/// What all the puzzles of a run share.
#[derive(Debug)]
pub(super) struct Maker {
    recipe: Recipe,
    seed: u64,
    orbits: Vec<Vec<Cell>>,
    quota: Quota,
    source: Source,
}

/// Where puzzles come from, such that none comes twice.
#[derive(Debug)]
enum Source {
    /// 4x4.
    Catalogue(Catalogue),
    /// 6x6.
    Deck(Deck),
    /// From 8x8 up there are over 10^16 grids, and a repeat would need the same clues as well.
    Chance,
}

impl Maker {
    /// Fails if it is plain that no such puzzle exists.
    pub fn new(recipe: &Recipe, seed: u64) -> Result<Self, CreateError> {
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let quota = Quota::new(recipe, &orbits)?;
        let source = match recipe.shape.size() {
            4 => Source::Catalogue(Catalogue::new(recipe, &orbits, &quota, seed)?),
            6 => {
                let hand_len = if recipe.clues.is_some() { MAX_GRIDS } else { 1 };
                Source::Deck(Deck::new(hand_len, recipe.engine, seed))
            }
            _ => Source::Chance,
        };
        Ok(Self { recipe: recipe.clone(), seed, orbits, quota, source })
    }

    /// Makes puzzle `number` of the run.
    pub fn make(&self, number: u64, context: &Context<'_>) -> Result<Created, CreateError> {
        let mut random = Random::new(self.seed, number);
        match &self.source {
            Source::Catalogue(catalogue) => catalogue.get(number, &self.recipe),
            Source::Deck(deck) => {
                Digger::new(self, random, context).run(deck.hand(number, &self.recipe)?)
            }
            Source::Chance => {
                let mut for_grids = Random::new(random.bits(), number);
                let grids = iter::repeat_with(|| fill(self.recipe.shape, &mut for_grids));
                Digger::new(self, random, context).run(grids.take(MAX_GRIDS))
            }
        }
    }
}
