//! Digs one puzzle as deep as its recipe asks, within a fixed amount of work.

use super::{
    dig::{Dig, board_of},
    maker::Maker,
};
use crate::{
    cover::{Budget, Engine},
    create::{
        Context, CreateError, Created, Random,
        context::charge,
        full_grid::FullGrid,
        variant::{Aim, take_out_spare_lines},
    },
    rules::Variant,
};

/// Selective digging gives the best of this many orbits.
const DRAWS: usize = 16;
/// Of the clues that singles cannot take out, search leaves at least about this many.
const SEARCH_KEEPS_PERCENT: usize = 94;
/// The budget of each probe on a large board, in nodes for `dlx` and in conflicts for `learn`.
/// `auto` makes no guess at all: that would take several times as long, to save one clue in fifty.
const DLX_NODES: u64 = 200;
const LEARN_CONFLICTS: u64 = 8;
/// The budget of each probe of a variant that wants fewer clues than deduction leaves.
const VARIANT_DEAD_ENDS: u64 = 20;

/// The work that one puzzle may spend on reaching a range of clues: a few seconds' worth.
const WORK_BUDGET: u64 = 500_000_000;
/// A pass over `n` cells costs `n * (n + PASS_OVERHEAD)` of that, times these if it searches.
const PASS_OVERHEAD: u64 = 256;
const BUDGETED_COST: u64 = 10;
const EXACT_COST: u64 = 30;
/// While the range is over a third of the clues away, work counts this many times over.
const HOPELESS_COST: u64 = 10;
/// Variations that bring a puzzle no nearer before its grid is dropped.
const MAX_STALE_VARIATIONS: usize = 1500;
/// A variation gives back up to two orbits, and one more for each this many.
const ORBITS_PER_EXTRA: usize = 48;

/// Digs the grids of puzzle `number` in turn, until one gives a puzzle or the budget is spent.
pub(in crate::create) fn dig(
    maker: &Maker,
    number: u64,
    mut random: Random,
    context: &Context<'_>,
) -> Result<Created, CreateError> {
    let (Maker { recipe, quota, .. }, budget) = (maker, context.budget(WORK_BUDGET));
    let mut grids = maker.grids(number, &mut random, context)?;
    let is_selective = maker.is_selective();
    let mut digger = Digger { maker, context, random, is_selective, budget };
    let (mut nearest, mut second_best) = ((usize::MAX, 0), None);
    for _ in 0..Maker::MAX_GRIDS {
        let mut full = grids(Aim::plain(recipe))?;
        let dig = digger.dig(&mut full)?;
        if quota.distance(&dig) == 0 {
            let mut made = full.created(board_of(recipe.shape, &dig.given));
            if !recipe.has_lines() || take_out_spare_lines(&mut made, recipe, context)? {
                return Ok(made);
            }
            second_best = Some(made);
        }
        nearest = nearest.min((quota.distance(&dig), dig.clue_count()));
        if digger.budget.left() == 0 {
            break;
        }
    }
    // Many clues or strict rules can leave a line nothing to say, in every grid.
    second_best.ok_or_else(|| recipe.not_found(format_args!("the nearest had {} clues", nearest.1)))
}

/// Of how many orbits the start of a dig gives the best.
pub(super) fn draws(is_selective: bool) -> usize {
    if is_selective { DRAWS } else { 1 }
}

/// The making of one puzzle.
struct Digger<'d> {
    maker: &'d Maker,
    context: &'d Context<'d>,
    random: Random,
    /// Whether to choose clues with care and to try singles first, which saves both clues and
    /// time. If not, each clue is simply probed in random order.
    is_selective: bool,
    budget: Budget<'d>,
}

impl Digger<'_> {
    /// Digs `full`, then varies the puzzle towards the range of clues while that helps.
    fn dig(&mut self, full: &mut FullGrid) -> Result<Dig, CreateError> {
        let Maker { recipe, quota, orbits, .. } = self.maker;
        let mut best = self.maker.start(full, draws(self.is_selective), &mut self.random);
        self.adjust(&mut best, full)?;
        if self.is_selective && recipe.is_minimal() && best.clue_count() < *quota.range.start() {
            self.is_selective = false;
            return self.dig(full);
        }
        let mut stale = 0;
        while quota.distance(&best) > 0 && stale < MAX_STALE_VARIATIONS && self.budget.left() > 0 {
            let mut dig = best.clone();
            dig.give_random(2 + orbits.len() / ORBITS_PER_EXTRA, &mut self.random);
            self.adjust(&mut dig, full)?;
            stale = if quota.distance(&dig) < quota.distance(&best) { 0 } else { stale + 1 };
            if quota.distance(&dig) <= quota.distance(&best) {
                best = dig;
            }
        }
        Ok(best)
    }

    /// Takes out the clues that can go, and gives some back if the recipe wants more.
    fn adjust(&mut self, dig: &mut Dig, full: &mut FullGrid) -> Result<(), CreateError> {
        let Maker { recipe, quota, .. } = self.maker;
        let mut cost = 1;
        if recipe.is_minimal() || dig.clue_count() > *quota.range.start() {
            cost = self.take_out(dig, full)?;
        }
        if !recipe.is_minimal() {
            quota.top_up(dig, &mut self.random);
        }
        if 3 * quota.distance(dig) > dig.clue_count() {
            cost *= HOPELESS_COST;
        }
        let cells = recipe.shape.cell_count() as u64;
        charge(&mut self.budget, cost * cells * (cells + PASS_OVERHEAD))?;
        Ok(())
    }

    /// Passes over the clues as thoroughly as the recipe calls for, and returns the cost in plain passes.
    fn take_out(&mut self, dig: &mut Dig, full: &mut FullGrid) -> Result<u64, CreateError> {
        let Maker { recipe, quota, setter, .. } = self.maker;
        // A clue that needed a search to go makes all later probes harder, so those go last.
        match &mut full.singles {
            _ if !self.is_selective => {}
            Some(singles) => dig.take_out_implied(singles)?,
            None => dig.take_out_implied(&mut full.empty)?,
        }
        let (clues, most) = (dig.clue_count(), *quota.range.end());
        let is_within_reach = setter.is_some() || clues * SEARCH_KEEPS_PERCENT / 100 <= most;
        // Dots and lines are meant to stand in for nearly all the givens.
        let is_sparse = recipe.has_clues() && recipe.is_small() || recipe.has(Variant::Kropki);
        let (budget, cost) = match (setter, recipe.engine) {
            (None, _) if recipe.is_small() => (None, 1),
            (None, _) if !self.is_selective => (None, EXACT_COST),
            _ if recipe.is_minimal() && is_within_reach => (None, EXACT_COST),
            (Some(_), _) if is_sparse || clues > most => (Some(VARIANT_DEAD_ENDS), BUDGETED_COST),
            (Some(_), _) => return Ok(BUDGETED_COST),
            (None, Engine::Dlx) => (Some(DLX_NODES), BUDGETED_COST),
            (None, Engine::Learn) => (Some(LEARN_CONFLICTS), BUDGETED_COST),
            (None, _) => return Ok(1),
        };
        self.maker.take_out_spare(dig, budget, &mut full.empty, self.context)?;
        Ok(cost)
    }
}
