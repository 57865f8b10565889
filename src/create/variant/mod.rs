//! Draws a full grid for a variant, and the rules that are each puzzle's own.
//!
//! ```text
//! grid under the fixed rules -> regions -> dots -> lines -> cages -> a draft, to be dug
//! ```
//!
//! Everything is drawn to fit the grid, so the rules always have that solution.

mod cages;
mod dots;
mod fill;
mod layers;
mod lines;
mod needed;
mod partition;
mod regions;
mod shapes;
mod totals;

pub(super) use self::needed::take_out_spare_lines;
use self::{
    fill::{Filled, fill},
    layers::Layers,
    partition::Cutter,
    regions::Carried,
    shapes::Neighbours,
};
use super::{Context, CreateError, Random, Recipe, draft::Draft};
use crate::{
    grid::{Board, Shape},
    logic::Level,
    rules::{CellSet, NoBoxes, Rule, Rules, Variant},
    solve::store::Store,
};

/// The longest search for a grid under the fixed rules: with boxes, with none, and with regions that
/// may have no grid.
const GRID_DEAD_ENDS: u64 = 200_000;
const LATIN_DEAD_ENDS: u64 = 20_000;
const JIGSAW_DEAD_ENDS: u64 = 500;
/// Drafts that may come to nothing in a row.
const MAX_FAILED_DRAFTS: usize = 500;

/// How the cages of a killer are chosen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Caging {
    /// Each is the most telling of this many.
    pub draws: usize,
    /// The search that proves the solution unique may run into this many.
    pub dead_ends: u64,
    /// Deduction must leave this many candidates on the board that has no given.
    pub fewest_candidates: usize,
}

impl Caging {
    /// For a killer of no set difficulty.
    pub const PLAIN: Self = Self { draws: 3, dead_ends: 16, fewest_candidates: 0 };

    /// For a killer of `level`. Cages with few combinations that need no guess make easy ones.
    pub fn for_level(level: Level, recipe: &Recipe) -> Self {
        let is_plain = recipe.shape == Shape::CLASSIC && recipe.variants.len() == 1;
        let (draws, dead_ends, fewest_candidates) = match level {
            Level::Easy | Level::Medium => (8, 0, 0),
            Level::Hard => (3, 0, 0),
            // Of such killers one in six is expert, and of those with few candidates hardly any.
            // Those that take a longer search are often extreme, which is slow to find out.
            Level::Expert if is_plain => (1, 120, 550),
            Level::Expert => (2, 16, 0),
            Level::Extreme => (1, 200, 0),
        };
        Self { draws, dead_ends, fewest_candidates }
    }
}

/// What all the drafts of a run share.
#[derive(Debug)]
pub(super) struct Drafter {
    recipe: Recipe,
    /// The rules that are the same in every puzzle.
    fixed: Rules,
    /// The empty board under those and any boxes, even where regions are to take their place.
    boxed: Store,
    /// For the same rules, if they are non-consecutive and the board is small.
    layers: Option<Layers>,
    neighbours: Neighbours,
    /// For each cell, those that the fixed rules make its peers.
    peers: Vec<CellSet>,
}

impl Drafter {
    /// The variants of `recipe` must suit its board.
    pub fn new(recipe: &Recipe) -> Self {
        let rules = recipe.variants.iter().filter_map(|variant| variant.rules()).flatten();
        let mut fixed = with(&Rules::classic(recipe.shape), rules);
        let boxed = propagated(&fixed);
        let neighbours = Neighbours::new(recipe.shape);
        let layers = recipe.has(Variant::NonConsecutive).then(|| Layers::new(&fixed, &neighbours));
        if recipe.has(Variant::Jigsaw) {
            fixed = with(&fixed, [NoBoxes.into()]);
        }
        Self {
            recipe: recipe.clone(),
            peers: shapes::peer_sets(&fixed).collect(),
            fixed,
            boxed,
            layers: layers.flatten(),
            neighbours,
        }
    }

    /// A random grid with its rules. Fails if the fixed rules have no grid, or none turns up.
    pub fn draft(
        &self,
        caging: Caging,
        random: &mut Random,
        context: &Context<'_>,
    ) -> Result<Draft, CreateError> {
        let mut may_have_boxes = self.recipe.shape.has_boxes();
        for _ in 0..MAX_FAILED_DRAFTS {
            context.check()?;
            let grid = match self.recipe.has(Variant::Jigsaw) {
                true => self.jigsaw(&mut may_have_boxes, random, context)?,
                false => Some((self.boxed_grid(random, context)?, Vec::new())),
            };
            if let Some((grid, regions)) = grid
                && let Some(draft) = self.mark(grid, regions, caging, random, context)?
            {
                return Ok(draft);
            }
        }
        Err(self.recipe.not_found("ask for fewer variants, or another size"))
    }

    /// A random grid under the fixed rules and any boxes.
    fn boxed_grid(&self, random: &mut Random, context: &Context<'_>) -> Result<Board, CreateError> {
        if self.recipe.shape.has_boxes() && self.recipe.fixed_variants() == 0 {
            return Ok(super::fill::fill(self.recipe.shape, random));
        }
        self.grid_of(match &self.layers {
            Some(layers) => layers.fill(random, context)?,
            None => self.fill(self.boxed.clone(), GRID_DEAD_ENDS, random, context)?,
        })
    }

    fn fill(
        &self,
        mut empty: Store,
        dead_ends: u64,
        random: &mut Random,
        context: &Context<'_>,
    ) -> Result<Filled, CreateError> {
        fill(&mut empty, self.digits_are_alike(), dead_ends, random, context.limits)
    }

    fn grid_of(&self, filled: Filled) -> Result<Board, CreateError> {
        match filled {
            Filled::Grid(grid) => Ok(grid),
            Filled::Impossible => Err(self.recipe.impossible("no grid obeys those rules")),
            Filled::Unknown => {
                Err(self.recipe.not_found("no grid turned up that obeys those rules"))
            }
        }
    }

    /// A grid and its regions. They start from a grid with boxes, until there proves to be none.
    fn jigsaw(
        &self,
        may_have_boxes: &mut bool,
        random: &mut Random,
        context: &Context<'_>,
    ) -> Result<Option<(Board, Vec<Rule>)>, CreateError> {
        let shape = self.recipe.shape;
        if *may_have_boxes {
            match self.boxed_grid(random, context) {
                Ok(mut grid) => {
                    let peers = self.digits_are_alike().then_some(&self.peers[..]);
                    let carried = Carried { grid: &mut grid, peers };
                    let regions = regions::draw(shape, &self.neighbours, Some(carried), random);
                    return Ok(regions.map(|regions| (grid, vec![regions.into()])));
                }
                Err(CreateError::Unmet(_)) => *may_have_boxes = false,
                Err(interruption) => return Err(interruption),
            }
            // If not even rows and columns have a grid, no regions will.
            self.grid_of(self.fill(propagated(&self.fixed), LATIN_DEAD_ENDS, random, context)?)?;
        }
        let Some(regions) = regions::draw(shape, &self.neighbours, None, random) else {
            return Ok(None);
        };
        let regions = vec![regions.into()];
        let empty = propagated(&with(&self.fixed, regions.clone()));
        Ok(match self.fill(empty, JIGSAW_DEAD_ENDS, random, context)? {
            Filled::Grid(grid) => Some((grid, regions)),
            Filled::Impossible | Filled::Unknown => None,
        })
    }

    /// Adds dots, lines and cages to the puzzle's `own` rules, unless `solution` has no room for them.
    fn mark(
        &self,
        solution: Board,
        mut own: Vec<Rule>,
        caging: Caging,
        random: &mut Random,
        context: &Context<'_>,
    ) -> Result<Option<Draft>, CreateError> {
        let recipe = &self.recipe;
        let kinds = [Variant::Thermo, Variant::Arrow].into_iter().filter(|&kind| recipe.has(kind));
        let (kinds, is_killer) = (Vec::from_iter(kinds), recipe.has(Variant::Killer));
        if recipe.has(Variant::Kropki) {
            let dots = if kinds.is_empty() && !is_killer { dots::all } else { dots::some };
            own.extend(dots(&solution, random));
        }
        own.extend(lines::draw(&solution, &kinds, random));
        let is_drawn = |&kind: &Variant| own.iter().any(|rule| Variant::of(rule) == Some(kind));
        if !kinds.iter().all(is_drawn) || recipe.has(Variant::Kropki) && !is_drawn(&Variant::Kropki)
        {
            return Ok(None);
        }
        let mut empty = match own.is_empty() {
            true => self.boxed.clone(),
            false => propagated(&with(&self.fixed, own)),
        };
        empty.guide = Some(solution.clone());
        if is_killer {
            let (neighbours, symmetry) = (&self.neighbours, recipe.symmetry);
            let cutter = Cutter { grid: &solution, neighbours, symmetry, draws: caging.draws };
            let Some(caged) = cages::draw(&cutter, empty, caging, random, context)? else {
                return Ok(None);
            };
            empty = caged;
        }
        Ok(Some(Draft::variant(solution, empty, is_killer)))
    }

    /// Whether the fixed rules say only which cells differ.
    fn digits_are_alike(&self) -> bool {
        !self.recipe.has(Variant::NonConsecutive)
    }
}

fn with(rules: &Rules, more: impl IntoIterator<Item = Rule>) -> Rules {
    rules.with_all(more).expect("the rules suit the board")
}

fn propagated(rules: &Rules) -> Store {
    let mut empty = Store::new(rules);
    empty.propagate();
    empty
}
