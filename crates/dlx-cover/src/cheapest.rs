//! The solutions of least cost.
//!
//! Bounds prune well where costs differ widely, remembering where the problem is narrow, and listing
//! where solutions are few or hard to find. None of that can be told in advance, so `auto` gives them
//! turns, and one more to improving the best solution a few options at a time.

use std::{io, path::Path};

use super::{
    End, Engine, Limits, OptionId, Random,
    checkpoint::Checkpoint,
    dlx::{BranchAndBound, Place},
    memo::{LeastCost, Race, RaceResult},
    pool::Pool,
    searcher::Searcher,
    turns::{Goal, Settings, Turns},
};

/// The most of the cheapest solutions that a front end asks for, as all are held until the end.
#[doc(hidden)]
pub const MAX_CHEAPEST: u64 = 1_000_000;

/// The entries that the bounded search visits in its first turn, and in any one.
const FIRST_TURN: u64 = 1 << 20;
const LONGEST_TURN: u64 = 1 << 24;
/// It visits this many in the time of one unit of a race's work.
const ENTRIES_PER_UNIT: u64 = 4;
/// Once enough solutions are known, listing and improving get a turn that is so many times shorter.
const LISTINGS_SHARE: u64 = 8;
const IMPROVINGS_SHARE: u64 = 2;
/// Listing is given up if it has not come to an end by this many solutions.
const MAX_LISTED: u64 = 1 << 13;
/// The entries that one try at improving may visit, beyond those of the matrix.
const IMPROVING_TRY: u64 = 1 << 20;

/// The result of a search for the cheapest solutions, whose options are labelled with `L`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest<L> {
    /// The cheapest solution that was found, after its cost. None costs less if the search was
    /// [exhausted](End::Exhausted).
    pub best: Option<(u128, Vec<L>)>,
    /// If more than one was asked for, those that come next, in order of cost.
    pub others: Vec<(u128, Vec<L>)>,
    /// No solution costs less than this, however the search ended.
    pub bound: u128,
    /// Why the search ended.
    pub end: End,
    /// The nodes that were searched, and the subproblems that were remembered.
    pub work: u64,
}

impl<L> Cheapest<L> {
    /// The solutions that were found, cheapest first.
    pub fn solutions(&self) -> impl Iterator<Item = &(u128, Vec<L>)> {
        self.best.iter().chain(&self.others)
    }

    pub(super) fn map<M>(self, label: impl Fn(Vec<L>) -> Vec<M>) -> Cheapest<M> {
        let Self { best, others, bound, end, work } = self;
        let label = |(cost, options)| (cost, label(options));
        Cheapest {
            best: best.map(label),
            others: others.into_iter().map(label).collect(),
            bound,
            end,
            work,
        }
    }
}

impl Searcher<'_> {
    /// Finds the cheapest solutions, given the cost of each option.
    pub fn cheapest(&self, costs: &[u64], limits: &Limits) -> Cheapest<OptionId> {
        let mut search = Rivals::new(self, costs, limits);
        let end = std::iter::repeat_with(|| search.round(limits)).find_map(Result::err);
        search.result(end.unwrap_or(End::Exhausted))
    }

    /// Does that from the checkpoint at `path`. It holds the best solutions, the place of the bounded
    /// search, and whether that is over.
    pub(super) fn cheapest_saved(
        &self,
        costs: &[u64],
        limits: &Limits,
        path: &Path,
    ) -> io::Result<Cheapest<OptionId>> {
        let mut search = Rivals::new(self, costs, limits);
        let question = match search.pool.wanted {
            1 => format!("the cheapest solution {}", self.settings),
            wanted => format!("the {wanted} cheapest solutions {}", self.settings),
        };
        let (mut checkpoint, saved) = Checkpoint::open::<(Pool, Place, u64, bool)>(
            path,
            self.matrix.fingerprint(costs),
            question,
        )?;
        let mut end = None;
        if let Some((pool, place, clock, is_over)) = saved {
            search.bounded.resume(place);
            (search.pool, search.clock, end) = (pool, clock, is_over.then_some(End::Exhausted));
            search.listed_from = clock;
        }
        loop {
            if end.is_some() || checkpoint.is_due() {
                let is_over = end == Some(End::Exhausted);
                let saved =
                    checkpoint.save(&(&search.pool, search.bounded.place(), search.clock, is_over));
                // A finished answer is returned even if it cannot be saved.
                saved.or_else(|error| if is_over { Ok(()) } else { Err(error) })?;
            }
            match end {
                Some(end) => return Ok(search.result(end)),
                None => end = search.round(limits).err(),
            }
        }
    }
}

struct Rivals<'s, 'p> {
    searcher: &'s Searcher<'p>,
    costs: &'s [u64],
    pool: Pool,
    bounded: BranchAndBound<'s>,
    /// The entries of the bounded search's turns so far, and of those before the listing began.
    clock: u64,
    listed_from: u64,
    listing: Option<Turns>,
    race: Option<Race>,
    remembered: u64,
    has_rivals: bool,
    improver: Option<Improver<'s>>,
}

impl<'s, 'p> Rivals<'s, 'p> {
    fn new(searcher: &'s Searcher<'p>, costs: &'s [u64], limits: &Limits) -> Self {
        let (matrix, engine) = (&searcher.matrix, searcher.settings.engine);
        let has_rivals = searcher.settings.has_rivals(limits);
        let lists = has_rivals || engine == Engine::Learn && limits.work.is_none();
        Self {
            searcher,
            costs,
            pool: Pool::new(limits.solutions.unwrap_or(1).try_into().unwrap_or(usize::MAX)),
            bounded: BranchAndBound::new(matrix, costs),
            clock: 0,
            listed_from: 0,
            listing: lists.then(|| {
                Turns::new(
                    matrix,
                    Settings { is_parallel: false, ..searcher.settings },
                    Goal::List,
                    limits,
                )
            }),
            race: has_rivals.then(|| Race::new(matrix, searcher.settings.memory)),
            remembered: 0,
            has_rivals,
            improver: None,
        }
    }

    /// Gives each a turn. Fails, with the reason, once the search is over.
    fn round(&mut self, limits: &Limits) -> Result<(), End> {
        let (turn, limits) = (
            self.clock.clamp(FIRST_TURN, LONGEST_TURN),
            &Limits { solutions: None, ..limits.clone() },
        );
        if self.pool.wanted == 0 {
            return Err(End::Cutoff);
        }
        self.clock += turn;
        self.bounded.run(turn, &mut self.pool, limits)?;
        self.remember(turn, limits)?;
        self.list(limits)?;
        if self.has_rivals && self.clock > 4 * LONGEST_TURN && self.pool.ceiling().is_some() {
            let improver =
                self.improver.get_or_insert_with(|| Improver::new(self.searcher, self.costs));
            improver.run(turn / IMPROVINGS_SHARE, &mut self.pool, limits)?;
        }
        Ok(())
    }

    fn remember(&mut self, turn: u64, limits: &Limits) -> Result<(), End> {
        let Some(race) = &mut self.race else { return Ok(()) };
        let allowance = 2 * self.clock / ENTRIES_PER_UNIT;
        let result =
            race.run(allowance as f64 / 2.0, allowance, 2 * turn / ENTRIES_PER_UNIT, limits)?;
        self.remembered = race.work;
        let Some(race) =
            self.race.take_if(|_| matches!(result, RaceResult::Won(_) | RaceResult::OutOfMemory))
        else {
            return Ok(());
        };
        if let RaceResult::Won(_) = result {
            let mut descent = race.into_descent(LeastCost(self.costs));
            for (cost, options) in descent.cheapest(self.pool.wanted, limits)? {
                self.pool.offer(cost, options);
            }
            self.remembered = descent.work;
            return Err(End::Exhausted);
        }
        Ok(())
    }

    fn list(&mut self, limits: &Limits) -> Result<(), End> {
        let mut options = Vec::new();
        let ticks =
            (self.clock - self.listed_from) / self.pool.ceiling().map_or(1, |_| LISTINGS_SHARE);
        while let Some(listing) = self.listing.as_mut().filter(|it| it.solutions() < MAX_LISTED) {
            let go_on = &mut |turns: &Turns| {
                turns.clock().filter(|&clock| clock < ticks).map(drop).ok_or(End::OutOfWork)
            };
            match listing.next_solution(limits, &mut options, go_on) {
                Err(End::OutOfWork) => break,
                next => next?,
            }
            let cost = options.iter().map(|&option| u128::from(self.costs[option as usize])).sum();
            self.pool.offer(cost, options.iter().copied());
            if self.pool.ceiling().is_some_and(|ceiling| ceiling <= self.bounded.bound()) {
                return Err(End::Exhausted);
            }
        }
        Ok(())
    }

    fn result(self, end: End) -> Cheapest<OptionId> {
        let mut solutions = self.pool.into_solutions();
        let best = solutions.next();
        let proved = if end == End::Exhausted { u128::MAX } else { self.bounded.bound() };
        let bound = best.as_ref().map_or(self.bounded.bound(), |&(cost, _)| cost.min(proved));
        Cheapest {
            best,
            others: solutions.collect(),
            bound,
            end,
            work: self.remembered + self.bounded.nodes,
        }
    }
}

/// Keeps most options of the best solution, and looks for the cheapest way to do the rest.
struct Improver<'c> {
    search: BranchAndBound<'c>,
    /// The entries of one try.
    work: u64,
    /// How many options go. It grows while tries come to an end, and shrinks while they do not.
    freed: usize,
    random: Random,
}

impl<'c> Improver<'c> {
    fn new(searcher: &Searcher, costs: &'c [u64]) -> Self {
        let (search, entries) =
            (BranchAndBound::new(&searcher.matrix, costs), searcher.matrix.entries().len());
        Self { search, work: IMPROVING_TRY + entries as u64, freed: 8, random: Random::new(0, 0) }
    }

    fn run(&mut self, entries: u64, pool: &mut Pool, limits: &Limits) -> Result<(), End> {
        let end = self.search.work() + entries;
        while self.search.work() < end
            && let Some(best) = pool.best()
        {
            let mut kept = best.to_vec();
            // Options that are neighbours in the problem are often so in what it describes.
            let start = self.random.below(kept.len().max(1));
            if self.random.below(2) == 0 {
                kept.rotate_left(start)
            } else {
                self.random.shuffle(&mut kept)
            }
            self.freed = self.freed.clamp(2, kept.len().max(2));
            kept.truncate(kept.len().saturating_sub(self.freed));
            self.search.restart_with(&kept);
            match self.search.run(self.work, pool, limits) {
                Err(End::Exhausted) => self.freed += 1 + self.freed / 16,
                run => self.freed -= run.map(|()| 1 + self.freed / 4)?,
            }
        }
        Ok(())
    }
}
