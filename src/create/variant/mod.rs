//! Draws a full grid for a variant, and the rules that are each puzzle's own.
//!
//! ```text
//! grid under the fixed rules -> regions -> lay clues -> move them, and add givens -> to be dug
//! ```
//!
//! Everything is drawn to fit the grid, so the rules always have that solution.

mod aim;
mod climb;
mod fill;
mod lay;
mod layers;
mod needed;
mod partition;
mod regions;
mod samurai;
mod shapes;

use std::sync::OnceLock;

pub(super) use self::{
    aim::Aim,
    fill::{Filled, fill},
    lay::Laying,
    needed::{take_out_spare_lines, without_idle_signs},
};
use self::{
    climb::{Climb, Clues, add_innies},
    lay::Share,
    layers::Layers,
    partition::Cutter,
    regions::Carried,
    shapes::Neighbours,
};
use super::{
    Context, CreateError, Random, Recipe,
    clues::{Filters, GIVEN, Place, Sites, Taken, finished},
    full_grid::FullGrid,
};
use crate::{
    grid::{Board, Puzzle, Symmetry},
    rules::{CellSet, NoBoxes, Rule, Rules, Variant, constraint::Index},
    solve::store::Store,
};

/// The longest search for a grid under the fixed rules: with boxes, with none, and with regions that
/// may have no grid.
const GRID_DEAD_ENDS: u64 = 200_000;
const LATIN_DEAD_ENDS: u64 = 20_000;
const JIGSAW_DEAD_ENDS: u64 = 500;
/// Grids that may come to nothing in a row.
const MAX_FAILED_GRIDS: usize = 500;

/// What all the grids of a run share.
#[derive(Debug)]
pub(super) struct Setter {
    recipe: Recipe,
    /// The rules that are the same in every puzzle.
    fixed: Rules,
    /// The empty board under those and any boxes, even where regions are to take their place.
    boxed: Store,
    /// For the same rules, if they are non-consecutive and the board is small.
    layers: Option<Layers>,
    /// These two are for regions and cages, and only a board of up to 16x16 cells can have them.
    neighbours: OnceLock<Neighbours>,
    /// For each cell, those that the fixed rules make its peers.
    peers: OnceLock<Vec<CellSet>>,
    /// For givens, and then for each kind of clue that is asked for.
    sites: Vec<Sites>,
}

impl Setter {
    /// The variants of `recipe` must suit its board.
    pub fn new(recipe: &Recipe) -> Result<Self, CreateError> {
        if recipe.has(Variant::Jigsaw) && !regions::can_have(recipe.shape, recipe.symmetry) {
            return Err(recipe.not_found(
                "its regions cannot be given that symmetry at this size; rotate180 suits every size",
            ));
        }
        let rules = recipe.variants.iter().filter_map(|variant| variant.rules()).flatten();
        let no_boxes = recipe.latin_variant().map(|_| NoBoxes.into());
        let mut fixed = with(&Rules::classic(recipe.shape), rules.chain(no_boxes));
        let boxed = propagated(&fixed);
        let layers = || Layers::new(&fixed, &Neighbours::new(recipe.shape));
        let layers = recipe.has(Variant::NonConsecutive).then(layers);
        if recipe.has(Variant::Jigsaw) {
            fixed = with(&fixed, [NoBoxes.into()]);
        }
        let kinds = [&GIVEN].into_iter().chain(recipe.kinds());
        Ok(Self {
            sites: kinds.map(|kind| Sites::new(kind, &fixed, recipe.symmetry)).collect(),
            recipe: recipe.clone(),
            peers: OnceLock::new(),
            fixed,
            boxed,
            layers: layers.flatten(),
            neighbours: OnceLock::new(),
        })
    }

    /// A random grid with its rules. Fails if the fixed rules have no grid, or none turns up.
    pub fn grid(
        &self,
        aim: Aim,
        random: &mut Random,
        context: &Context<'_>,
    ) -> Result<FullGrid, CreateError> {
        // On a small board, it is quicker to find a grid for symmetric regions than to carry one along.
        let is_carried = self.recipe.symmetry == Symmetry::None || !self.recipe.is_small();
        let mut may_have_boxes = self.recipe.shape.has_boxes() && is_carried;
        for _ in 0..MAX_FAILED_GRIDS {
            context.check()?;
            let grid = match self.recipe.has(Variant::Jigsaw) {
                true => self.jigsaw(&mut may_have_boxes, random, context)?,
                false => Some((self.boxed_grid(random, context)?, Vec::new())),
            };
            if let Some((grid, regions)) = grid
                && let Some(full) = self.mark(grid, regions, aim, random, context)?
            {
                return Ok(full);
            }
        }
        Err(self.recipe.not_found("ask for fewer variants, or another size"))
    }

    /// A random grid under the fixed rules and any boxes.
    fn boxed_grid(&self, random: &mut Random, context: &Context<'_>) -> Result<Board, CreateError> {
        if self.recipe.shape.has_boxes() && self.boxed.rules().is_classic() {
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
        let Recipe { shape, symmetry, .. } = self.recipe;
        if *may_have_boxes {
            match self.boxed_grid(random, context) {
                Ok(mut grid) => {
                    let peers = self.peers.get_or_init(|| shapes::peer_sets(&self.fixed).collect());
                    let peers = self.digits_are_alike().then_some(&peers[..]);
                    let carried = Carried { grid: &mut grid, peers };
                    let regions =
                        regions::draw(shape, symmetry, self.neighbours(), Some(carried), random);
                    return Ok(regions.map(|regions| (grid, vec![regions.into()])));
                }
                Err(CreateError::Unmet(_)) => *may_have_boxes = false,
                Err(interruption) => return Err(interruption),
            }
            // If not even rows and columns have a grid, no regions will.
            self.grid_of(self.fill(propagated(&self.fixed), LATIN_DEAD_ENDS, random, context)?)?;
        }
        let Some(regions) = regions::draw(shape, symmetry, self.neighbours(), None, random) else {
            return Ok(None);
        };
        let regions = vec![regions.into()];
        let empty = propagated(&with(&self.fixed, regions.clone()));
        Ok(match self.fill(empty, JIGSAW_DEAD_ENDS, random, context)? {
            Filled::Grid(grid) => Some((grid, regions)),
            Filled::Impossible | Filled::Unknown => None,
        })
    }

    /// Adds clues to a grid and its `regions`, unless it has no room for them.
    fn mark(
        &self,
        grid: Board,
        regions: Vec<Rule>,
        aim: Aim,
        random: &mut Random,
        context: &Context<'_>,
    ) -> Result<Option<FullGrid>, CreateError> {
        let (recipe, shape) = (&self.recipe, self.recipe.shape);
        let (mut own, mut kinds) = (regions, &self.sites[1..]);
        if let [sites] = kinds
            && let Some(rules) = sites.kind.all_shown
            && (rules.is_empty() || recipe.symmetry == Symmetry::None)
        {
            own.extend(lay::every_clue(sites, &self.fixed, &grid, random));
            if !own.iter().any(|rule| Variant::of(rule) == sites.kind.variant) {
                return Ok(None);
            }
            own.extend_from_slice(rules);
            kinds = &[];
        }
        let mut empty = match own.is_empty() {
            true => self.boxed.clone(),
            false => propagated(&with(&self.fixed, own)),
        };
        empty.guide = Some(grid.clone());
        if shape.has_gaps() {
            let barred = samurai::barred(&grid, recipe.symmetry, &mut empty, random);
            return Ok(barred.map(|barred| FullGrid { barred, ..FullGrid::variant(grid, empty) }));
        } else if self.sites.len() == 1 {
            return Ok(Some(FullGrid::variant(grid, empty)));
        }

        let mut reserved = Taken::none(shape);
        let pattern = recipe.pattern.iter().flat_map(|pattern| pattern.indices());
        pattern.for_each(|cell| reserved.reserve(shape.cell_at(cell), shape));
        let rules = empty.rules().clone();
        let mut laying = Laying { empty, grid, filters: Filters::default(), reserved, random };
        let is_cage = |sites: &&Sites| sites.kind.place == Place::Cage;
        let shared = self.sites[..1].iter().chain(kinds).filter(|sites| !is_cage(sites));
        let shares = Vec::from_iter(shared.map(|sites| Share::new(sites, shape, kinds.len())));
        // The search for another grid is slow on a large board, and only a symmetry needs it.
        let may_change_grid = recipe.is_small() || recipe.symmetry != Symmetry::None;
        let Some(groups) = laying.lay(&shares[1..], may_change_grid, context)? else {
            return Ok(None);
        };
        let cutter = kinds.iter().find(is_cage).map(|sites| Cutter {
            kind: sites.kind,
            rules: rules.clone(),
            grid: laying.grid.clone(),
            neighbours: self.neighbours(),
            symmetry: recipe.symmetry,
            draws: aim.draws,
            lone_cages: aim.lone_cages,
            salt: if sites.kind.forms > 1 { laying.random.bits() } else { 0 },
        });
        let mut climb = Climb { laying: &mut laying, shares, cutter, aim };
        // A pattern says where the givens go.
        let climbed = match recipe.pattern.is_some() && climb.cutter.is_none() {
            true => Some(Clues { groups, cages: Vec::new() }),
            false => climb.run(groups, context)?,
        };
        let Some(mut clues) = climbed else { return Ok(None) };
        for _ in 0..shape.cell_count() {
            if clues.given_count() < aim.fewest_givens {
                let cell = climb.laying.random.below(shape.cell_count());
                climb.give(&mut clues, cell as Index);
            }
        }

        let blank = Puzzle::from(Board::empty(shape)).with_rules(rules);
        let drawn = finished(&blank, &climb.drawn(&clues)).expect("the clues suit the board");
        let mut empty = Store::new(&drawn.rules());
        climb.cutter.iter().for_each(|cutter| add_innies(cutter, &clues.cages, &mut empty));
        empty.propagate();
        empty.guide = Some(laying.grid.clone());
        let (givens, others): (Vec<_>, Vec<_>) =
            clues.groups.iter().partition(|group| *group.kind() == GIVEN);
        let (taken, givens) = (laying.taken(others), givens.iter().flat_map(|it| it.cells()));
        let is_barred = |&cell: &usize| taken.bars_given(shape.cell_at(cell), shape);
        Ok(Some(FullGrid {
            givens: Some(givens.collect()),
            barred: (0..shape.cell_count()).filter(is_barred).collect(),
            ..FullGrid::variant(laying.grid, empty)
        }))
    }

    fn neighbours(&self) -> &Neighbours {
        self.neighbours.get_or_init(|| Neighbours::new(self.recipe.shape))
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
