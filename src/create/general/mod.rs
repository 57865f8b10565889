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

use self::{catalogue::Catalogue, deck::Deck, digger::Digger};
pub(super) use self::{
    dig::{Dig, Orbit, board_of},
    minimal::{minimise, probe_one},
    probe::{Finding, Probe},
    quota::{Quota, describe},
};
use super::{Context, CreateError, Created, Random, Recipe, fill::fill};
use crate::grid::{Board, Cell};

/// How many grids one puzzle may try for its range of clues.
const MAX_GRIDS: usize = 28;

/// What all the puzzles of a run share.
#[derive(Debug)]
pub(super) struct Maker {
    pub recipe: Recipe,
    pub seed: u64,
    pub orbits: Vec<Vec<Cell>>,
    pub quota: Quota,
    pub source: Source,
}

/// Where puzzles come from, such that none comes twice.
#[derive(Debug)]
pub(super) enum Source {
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
        if let Source::Catalogue(catalogue) = &self.source {
            return catalogue.get(number, &self.recipe);
        }
        let mut random = Random::new(self.seed, number);
        let grids = self.grids(number, &mut random)?;
        Digger::new(self, random, context).run(grids.take(MAX_GRIDS))
    }

    /// The grids that puzzle `number` may be dug out of. They never end, but may come round again.
    pub fn grids(
        &self,
        number: u64,
        random: &mut Random,
    ) -> Result<Box<dyn Iterator<Item = Board> + '_>, CreateError> {
        if let Source::Deck(deck) = &self.source {
            return Ok(Box::new(deck.hand(number, &self.recipe)?.cycle()));
        }
        let mut for_grids = Random::new(random.bits(), number);
        Ok(Box::new(iter::repeat_with(move || fill(self.recipe.shape, &mut for_grids))))
    }
}
