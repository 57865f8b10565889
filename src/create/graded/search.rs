//! The search for one puzzle: fresh starts, and variations on those that come near.

use super::{
    effort,
    grader::{Grader, Trial},
    target::Fit,
};
use crate::{
    create::{
        CreateError, Created, Random,
        full_grid::FullGrid,
        general::{Dig, Maker},
        variant::Aim,
    },
    grid::Board,
    logic::Level,
    solve::store::Store,
};

/// Each clue that is given is the one with the most candidates of this many, on a small board and on a large one.
const SMALL_DRAWS: usize = 2;
const LARGE_DRAWS: usize = 16;
/// A target that turns up within this many starts is found sooner by starting afresh.
const FRESH_STARTS: usize = 32;
/// After those, a near miss gets one variation that brings it no nearer for each this many starts.
const STARTS_PER_VARIATION: usize = 4;
/// It never gets more than this many.
const MAX_STALE_VARIATIONS: usize = 300;
/// A variation gives up to this many orbits, and then takes out what it can.
const MAX_EXTRA_ORBITS: usize = 3;

/// The budget of each probe of a variant that is not to be minimal.
const VARIANT_DEAD_ENDS: u64 = 50;
/// A killer may have more givens than it came with only after this many starts.
const BARE_STARTS: usize = 200;
/// A puzzle may have a line that it can do without only after this many have been dropped for that.
const MAX_SPARE_LINE_MISSES: usize = 100;
/// While puzzles have many givens, up to this many are made, and the one with the fewest is taken.
const MOST_PUZZLES: usize = 3;

/// The making of one puzzle.
pub(in crate::create) struct GradedSearch<'h> {
    pub(super) grader: Grader<'h>,
    pub(super) random: Random,
    starts: usize,
    spare_line_misses: usize,
    /// The fewest clues of any start from the lanes.
    fewest_clues: usize,
}

impl<'h> GradedSearch<'h> {
    pub fn new(grader: Grader<'h>, random: Random) -> Self {
        Self { grader, random, starts: 0, spare_line_misses: 0, fewest_clues: usize::MAX }
    }

    /// Searches from one grid of puzzle `number` after another.
    pub fn run(mut self, number: u64) -> Result<Created, CreateError> {
        let Grader { maker, target, context, .. } = self.grader;
        let mut grids = maker.grids(number, &mut self.random, context)?;
        let aim = Aim::for_levels(target.lowest.level(), target.highest.level(), &maker.recipe);
        let mut found: Vec<Created> = Vec::new();
        while found.len() < MOST_PUZZLES && found.last().is_none_or(|last| self.is_crowded(last)) {
            match grids(aim).and_then(|full| self.try_grid(full)) {
                Err(CreateError::Unmet(_)) if !found.is_empty() => break,
                other => found.extend(other?),
            }
        }
        Ok(found.into_iter().min_by_key(|made| made.puzzle.clue_count()).expect("one is found"))
    }

    /// Whether `made` has more givens than a setter would add to its lines.
    fn is_crowded(&self, made: &Created) -> bool {
        let (recipe, highest) = (&self.grader.maker.recipe, self.grader.target.highest.level());
        let size = recipe.shape.size();
        let is_cheap = recipe.is_small() && highest <= Level::Hard && recipe.tactic.is_none();
        let many = if highest == Level::Easy { 3 * size / 2 } else { size };
        recipe.has_lines() && recipe.clues.is_none() && is_cheap && made.puzzle.clue_count() >= many
    }

    /// Searches from a puzzle dug out of `full`.
    fn try_grid(&mut self, mut full: FullGrid) -> Result<Option<Created>, CreateError> {
        let Grader { maker, target, .. } = self.grader;
        let draws = if maker.recipe.is_small() { SMALL_DRAWS } else { LARGE_DRAWS };
        let mut dig = maker.start(&mut full, draws, &mut self.random);
        let FullGrid { solution, empty, .. } = full;
        self.grader.empty = Some(empty);
        self.grader.spend(if maker.recipe.has_clues() { effort::LAYING } else { 0 })?;
        if maker.recipe.has_cages() {
            self.starts += 1;
            self.grader.spend(effort::pass(solution.shape(), true))?;
            let stays_bare = self.starts <= BARE_STARTS && maker.quota.distance(&dig) == 0;
            let trial = if stays_bare {
                self.grader.grade(dig)?
            } else {
                self.grader.refine(dig, &mut self.random)?
            };
            return self.on_target(&trial, &solution);
        }
        let is_dug_first = match maker.recipe.has_clues() {
            // Its givens are few already, and the rater can tell best which of them may go.
            true => maker.recipe.minimal || target.lowest.level() > Level::Hard,
            // Spare clues make an easy puzzle likelier, so the first start keeps them.
            false => {
                self.starts > 0 || target.starts_minimal || target.highest.level() > Level::Medium
            }
        };
        if is_dug_first {
            self.take_out_spare(&mut dig)?;
        }
        self.starts += 1;
        self.climb(dig, &solution)
    }

    /// Searches from a minimal puzzle.
    pub(super) fn try_puzzle(&mut self, start: &Created) -> Result<Option<Created>, CreateError> {
        let Maker { recipe, quota, orbits, .. } = self.grader.maker;
        self.grader.spend(effort::probe(recipe.shape))?;
        self.starts += 1;
        if self.grader.target.is_common && self.starts <= FRESH_STARTS {
            return self.grader.try_fresh(start, &mut self.random);
        }
        // Few clues are cheaper to come by than a rating, so only the best are rated.
        let clues = start.puzzle.clue_count();
        self.fewest_clues = self.fewest_clues.min(clues);
        if clues > self.fewest_clues.max(*quota.range.end()) {
            return Ok(None);
        }
        let dig = Dig::of_puzzle(orbits, start.puzzle.givens(), &start.solution);
        self.climb(dig, &start.solution)
    }

    /// Varies `dig` for as long as that looks better than to start afresh.
    fn climb(&mut self, dig: Dig, solution: &Board) -> Result<Option<Created>, CreateError> {
        let fresh_starts = if self.grader.maker.recipe.is_small() { FRESH_STARTS } else { 0 };
        let variations = self.starts.saturating_sub(fresh_starts) / STARTS_PER_VARIATION;
        let (mut best, mut stale) = (self.grader.refine(dig, &mut self.random)?, 0);
        while let Some(distance) = self.distance(&best) {
            if let Some(made) = self.on_target(&best, solution)? {
                return Ok(Some(made));
            }
            if stale >= variations.min(MAX_STALE_VARIATIONS) {
                break;
            }
            let next = self.vary(best.dig.clone())?;
            stale += 1;
            if let Some(nearer) = self.distance(&next).filter(|&next| next <= distance) {
                (best, stale) = (next, if nearer < distance { 0 } else { stale });
            }
        }
        Ok(None)
    }

    /// The puzzle of `trial`, if it is what was asked for.
    fn on_target(
        &mut self,
        trial: &Trial,
        solution: &Board,
    ) -> Result<Option<Created>, CreateError> {
        let (Fit::Within(rating), 0) = (trial.fit, self.grader.maker.quota.distance(&trial.dig))
        else {
            return Ok(None);
        };
        let made = Created::new(self.grader.puzzle_of(&trial.dig), solution.clone()).rated(rating);
        let Grader { maker: Maker { recipe, kit, .. }, context, .. } = self.grader;
        if !(recipe.has_lines() && recipe.is_small())
            || self.spare_line_misses >= MAX_SPARE_LINE_MISSES
        {
            return Ok(Some(made));
        }
        // It keeps only the lines that it needs, and may then need other givens to stay on target.
        self.spare_line_misses += 1;
        let mut leaner = made.clone();
        if !(kit.take_out_spare_lines)(&mut leaner, recipe, context)? {
            return Ok(None);
        } else if leaner == made {
            return Ok(Some(made));
        }
        let mut empty = Store::new(&leaner.puzzle.rules());
        empty.propagate();
        empty.guide = Some(leaner.solution);
        let with_all_lines = self.grader.empty.replace(empty);
        let trial = self.grader.refine(trial.dig.clone(), &mut self.random)?;
        let made = self.on_target(&trial, solution);
        self.grader.empty = with_all_lines;
        made
    }

    /// How far `trial` is from the target, and then from the range of clues.
    fn distance(&self, trial: &Trial) -> Option<(usize, usize)> {
        Some((
            self.grader.target.distance(trial.fit)?,
            self.grader.maker.quota.distance(&trial.dig),
        ))
    }

    /// A puzzle that shares most of its clues with `dig`.
    fn vary(&mut self, mut dig: Dig) -> Result<Trial, CreateError> {
        dig.give_random(MAX_EXTRA_ORBITS, &mut self.random);
        self.take_out_spare(&mut dig)?;
        self.grader.refine(dig, &mut self.random)
    }

    /// Takes out the clues that can go, with no regard to the rating.
    fn take_out_spare(&mut self, dig: &mut Dig) -> Result<(), CreateError> {
        let Grader { maker, target, context, .. } = self.grader;
        let (recipe, empty) = (&maker.recipe, self.grader.empty());
        if !(target.starts_minimal && recipe.is_small()) {
            dig.take_out_implied(empty)?;
        }
        if target.starts_minimal {
            let budget = (maker.setter.is_some() && !recipe.minimal).then_some(VARIANT_DEAD_ENDS);
            maker.take_out_spare(dig, budget, empty, context)?;
        }
        self.grader.spend(effort::pass(recipe.shape, target.starts_minimal))
    }
}
