//! The search for one finished puzzle: starts, and moves that choose a few of their clues anew.

use std::collections::HashSet;

use super::{
    draft::{Cost, Draft, Finish, Solutions},
    split::Splitter,
};
use crate::{
    cover::Budget,
    create::{
        Context, CreateError, Created, Random,
        clues::{Filters, Group},
        context::charge,
        variant::Laying,
    },
    grid::{Board, Puzzle, words},
    logic::{Rater, Rating},
};

// Work is counted, never timed, so that a seed always gives the same puzzle. A unit is about a
// microsecond.

/// The work after which the best so far is taken: where all the draft's solutions are listed, and
/// where they are too many.
const LISTED_WORK: u64 = 200_000;
const UNLISTED_WORK: u64 = 2_000_000;
/// The work after which the request is refused.
const MOST_WORK: u64 = 6_000_000;
/// Moves in vain, for each clue of a start and one more, before the next start.
const MOVES_PER_CLUE: usize = 12;
/// Starts in vain before the best so far is taken, and before the request is refused.
const STALE_STARTS: usize = 8;
const MOST_STARTS: usize = 400;
/// A move gives up if its solutions have more cells than this between them.
const MOST_MOVE_CELLS: usize = 2000 * 81;
/// The clues that are read off solutions to split the draft's own list, and that of a move.
const FIRST_READS: u64 = 8_000_000;
const MOVE_READS: u64 = 300_000;
const READS_PER_UNIT: u64 = 100;

pub(super) struct Search<'s> {
    pub(super) draft: &'s Draft,
    solutions: &'s Solutions,
    /// The puzzles that must not come again.
    earlier: &'s HashSet<Puzzle>,
    pub(super) context: &'s Context<'s>,
    pub(super) laying: Laying<'s>,
    pub(super) rater: Rater,
    pub(super) budget: Budget<'s>,
    best: Option<(Created, Cost)>,
    /// The highest rating among the puzzles that were too easy.
    pub(super) nearest_rating: Option<Rating>,
    /// Whether any clues have left one solution.
    has_finish: bool,
}

impl<'s> Search<'s> {
    pub fn new(
        draft: &'s Draft,
        solutions: &'s Solutions,
        earlier: &'s HashSet<Puzzle>,
        random: &'s mut Random,
        context: &'s Context<'s>,
    ) -> Self {
        let (grid, reserved) = (solutions.listed[0].clone(), draft.taken.clone());
        Self {
            draft,
            solutions,
            earlier,
            context,
            laying: Laying {
                empty: draft.store(),
                grid,
                filters: Filters::default(),
                reserved,
                random,
            },
            rater: draft.target.map_or_else(Rater::new, |target| target.rater()),
            budget: context.budget(MOST_WORK),
            best: None,
            nearest_rating: None,
            has_finish: false,
        }
    }

    /// The cheapest puzzle that turns up. One that costs no more than `enough` is taken at once.
    pub fn run(mut self, enough: Cost) -> Result<(Created, Cost), CreateError> {
        let (solutions, mut stale_starts) = (self.solutions, 0);
        for start in 0..MOST_STARTS {
            let before = self.best.as_ref().map(|best| best.1);
            let (mut groups, mut cost) = (Vec::new(), Cost::ANY);
            if start == 0 && solutions.are_all {
                let reads = if self.earlier.is_empty() { FIRST_READS } else { MOVE_READS };
                (groups, cost) = self
                    .narrow(Vec::new(), &solutions.listed, cost, reads)?
                    .unwrap_or((groups, cost));
            } else {
                self.laying.grid = self.any_solution().clone();
                groups = self.build()?;
            }
            self.improve(groups, cost, enough)?;
            let is_stale = before.is_some() && before == self.best.as_ref().map(|best| best.1);
            stale_starts = if is_stale { stale_starts + 1 } else { 0 };
            if stale_starts == STALE_STARTS || self.is_done(enough) {
                break;
            }
        }
        self.best.take().ok_or_else(|| self.refusal())
    }

    fn any_solution(&mut self) -> &'s Board {
        let listed = &self.solutions.listed;
        &listed[self.laying.random.below(listed.len())]
    }

    fn is_done(&self, enough: Cost) -> bool {
        let work = if self.solutions.are_all { LISTED_WORK } else { UNLISTED_WORK };
        (self.context.progress)((self.budget.spent() as f64 / work as f64).min(1.0));
        let is_good = |best: &(_, Cost)| best.1 <= enough || self.budget.spent() >= work;
        self.budget.left() == 0 || self.best.as_ref().is_some_and(is_good)
    }

    /// Drops a few of `groups`, and looks for as few or fewer in their place, while that helps. Their
    /// `cost` is [`Cost::ANY`] unless they make a puzzle such as was asked for.
    fn improve(
        &mut self,
        mut groups: Vec<Group>,
        mut cost: Cost,
        enough: Cost,
    ) -> Result<(), CreateError> {
        let most = (MOST_MOVE_CELLS / self.draft.recipe.shape.cell_count()).max(1);
        let (mut dropped, mut stale) = (0, 0);
        // The first move drops nothing, and is made however late it is.
        while stale == 0 && cost == Cost::ANY
            || stale < MOVES_PER_CLUE * (groups.len() + 1) && !self.is_done(enough)
        {
            stale += 1;
            let mut kept = groups.clone();
            self.laying.random.shuffle(&mut kept);
            kept.truncate(kept.len().saturating_sub(dropped));
            let Some(solutions) = self.list(&kept, most)? else {
                dropped = dropped.saturating_sub(1).max(1);
                continue;
            };
            // The more clues go, the more can be saved, for as long as the solutions can be listed.
            let is_roomy = solutions.len() < most / 8 && dropped < groups.len();
            dropped = if is_roomy { dropped + 1 } else { dropped.saturating_sub(1).max(1) };
            if let Some(next) = self.narrow(kept, &solutions, cost, MOVE_READS)? {
                stale = if next.1 < cost { 1 } else { stale };
                (groups, cost) = next;
            }
        }
        Ok(())
    }

    /// The cheapest clues that make a puzzle with those that are `kept` and leave these `solutions`, if
    /// all together cost no more than `most`.
    fn narrow(
        &mut self,
        kept: Vec<Group>,
        solutions: &[Board],
        most: Cost,
        reads: u64,
    ) -> Result<Option<(Vec<Group>, Cost)>, CreateError> {
        let splitter = Splitter::new(self.draft, solutions, self.laying.random, self.context);
        let (finishes, reads) = splitter.run(kept, most, reads)?;
        self.spend(reads / READS_PER_UNIT)?;
        let mut cheapest: Option<(Vec<Group>, Cost)> = None;
        for finish in finishes {
            self.has_finish = true;
            let Some((Finish { groups, solution }, rating)) = self.settle(finish)? else {
                continue;
            };
            let (cost, puzzle) = (Cost::of(&groups), self.draft.with(&groups)?);
            if self.earlier.contains(&puzzle) {
                continue;
            }
            let is_proved =
                groups.is_empty() && self.solutions.are_all && self.solutions.listed.len() == 1;
            // What a clue reads is checked here against what its rule means.
            if self.best.as_ref().is_none_or(|best| cost < best.1)
                && (is_proved || self.draft.proves(&puzzle, &solution, self.context)?)
            {
                self.best = Some((Created { puzzle, solution, rating }, cost));
            }
            if cost <= cheapest.as_ref().map_or(most, |it| it.1) {
                cheapest = Some((groups, cost));
            }
            if self.draft.target.is_none() || self.is_done(Cost::default()) {
                break;
            }
        }
        Ok(cheapest)
    }

    /// All the solutions that `groups` leave, if a short search finds them to be `most` or fewer.
    pub(super) fn list(
        &mut self,
        groups: &[Group],
        most: usize,
    ) -> Result<Option<Vec<Board>>, CreateError> {
        let (found, work) = self.draft.list(groups, most, self.context)?;
        self.spend(work)?;
        Ok(Some(found.listed).filter(|listed| found.are_all && !listed.is_empty()))
    }

    /// Counts `work`. It fails only at the caller's limits.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), CreateError> {
        charge(&mut self.budget, work)?;
        self.context.check()
    }

    fn refusal(&self) -> CreateError {
        let recipe = &self.draft.recipe;
        let kinds = words::any(&recipe.variants);
        match (self.earlier.len(), self.nearest_rating) {
            (count @ 1.., _) => recipe.only("found only", count as u64),
            _ if !self.has_finish && recipe.bars_givens => recipe.not_found(format_args!(
                "{kinds} clues left it several solutions; add another kind, or ask for a variant, which may add givens too"
            )),
            _ if !self.has_finish => recipe.not_found("it kept several solutions"),
            (_, Some(rating)) => recipe.not_found(format_args!(
                "the nearest below was rated {rating} ({}); a draft with fewer clues can be harder",
                rating.level()
            )),
            (_, None) => recipe.not_found("all were harder"),
        }
    }
}
