//! How tightly the clues of a new puzzle are to pin its solution down.

use crate::{create::Recipe, grid::Shape, logic::Level, rules::Variant};

#[derive(Clone, Copy, Debug)]
pub(in crate::create) struct Aim {
    /// Each cage is the most telling of this many.
    pub(super) draws: usize,
    /// The budget of the search that proves the solution unique. With `None`, deduction must prove it.
    pub(super) dead_ends: Option<u64>,
    /// Deduction must leave this many candidates.
    pub(super) fewest_candidates: usize,
    pub(super) fewest_givens: usize,
    /// The most cages of one cell, which a calcudoku has in place of givens.
    pub(super) lone_cages: usize,
}

impl Aim {
    /// For a puzzle of no set difficulty.
    pub fn plain(recipe: &Recipe) -> Self {
        let dead_ends = recipe.has_cages().then_some(16);
        let aim =
            Self { draws: 3, dead_ends, fewest_candidates: 0, fewest_givens: 0, lone_cages: 0 };
        aim.for_calcudoku(Level::Medium, recipe)
    }

    /// For a puzzle of these levels. Cages with few combinations that need no guess make easy ones.
    pub fn for_levels(lowest: Level, highest: Level, recipe: &Recipe) -> Self {
        let is_plain_killer = recipe.shape == Shape::CLASSIC
            && recipe.variants.len() == 1
            && recipe.has(Variant::Killer);
        let (draws, dead_ends, fewest_candidates) = match lowest {
            Level::Easy | Level::Medium => (8, 0, 0),
            Level::Hard => (3, 0, 0),
            // Of such killers one in six is expert, and of those with few candidates hardly any.
            // Those that take a longer search are often extreme, which is slow to find out.
            Level::Expert if is_plain_killer => (1, 120, 550),
            Level::Expert => (2, 16, 0),
            Level::Extreme => (1, 200, 0),
        };
        // Givens can go later, which is a cheaper way to a hard puzzle than a search after each move.
        let dead_ends = recipe.has_cages().then_some(dead_ends);
        // A beginner needs somewhere to start.
        let is_for_beginners = highest == Level::Easy && recipe.clues.is_none() && !recipe.minimal;
        let fewest_givens = if is_for_beginners { recipe.shape.size() / 2 } else { 0 };
        Self { draws, dead_ends, fewest_candidates, fewest_givens, lone_cages: 0 }
            .for_calcudoku(lowest, recipe)
    }

    /// Adjusts the aim for a calcudoku, whose small cages need fewer draws and no givens.
    fn for_calcudoku(self, level: Level, recipe: &Recipe) -> Self {
        if !recipe.has(Variant::Calcudoku) {
            return self;
        }
        let (draws, lone_thirds) = match level {
            Level::Easy => (3, 2),
            Level::Medium => (1, 1),
            Level::Hard | Level::Expert | Level::Extreme => (1, 0),
        };
        let lone_cages = recipe.shape.size() * lone_thirds / 3;
        Self { draws, lone_cages, fewest_givens: 0, ..self }
    }
}
