//! Feeds many 9x9 searches with minimal puzzles from the lanes, which are fast only when full.
//!
//! Each search has its own numbered run of starts and takes them in order, so it finds the same
//! puzzle however many were dug ahead, and beside whatever others.

use super::{Target, search::GradedSearch};
use crate::{
    create::{CreateError, Created, Random, classic::BatchDigger},
    logic::{Level, Rater},
};

/// The most puzzles of a common target that are made at a time, and the most if their ratings are slow.
const LONGEST: u64 = 512;
const LONGEST_WITH_CHAINS: u64 = 64;
/// Batches on the lanes are this many times as long, since each ends with rounds that are half empty.
const LANES_FACTOR: u64 = 8;
/// The searches take their first so many starts side by side. Then they finish one by one, so that a
/// rare target yields its first puzzles, or its refusal, without waiting for the rest.
const SHARED_STARTS: usize = 32;
/// Once few searches are left, each has some starts dug ahead, so that a round has up to this many.
const FULL_ROUND: usize = 128;
/// A search that shares a round never has more dug ahead than this, since it may need only the first.
const LONGEST_SHARED_LEAD: usize = 4;
/// The most starts that are dug ahead for one search.
const LONGEST_LEAD: usize = 1024;

/// How many of `count` puzzles of a common `target` to make at a time, so that every thread has some.
pub fn batch_len(target: &Target, is_on_lanes: bool, count: u64) -> u64 {
    let longest = if target.highest.level() > Level::Hard { LONGEST_WITH_CHAINS } else { LONGEST };
    let (batches, factor) = if is_on_lanes { (1, LANES_FACTOR) } else { (2, 1) };
    count.div_ceil(batches * crate::pipeline::threads() as u64).clamp(1, longest * factor)
}

/// A search, and how far it has come.
struct Entry<'h> {
    search: GradedSearch<'h>,
    /// The seed of its starts, and how many it has taken.
    seed: u64,
    taken: usize,
    end: Option<Result<Created, CreateError>>,
}

impl Entry<'_> {
    fn start(&self, ahead: usize) -> Random {
        Random::new(self.seed, (self.taken + ahead) as u64)
    }

    /// Tries `start` in the memory of the `shared` rater, which stays in the cache.
    fn take(&mut self, start: Option<Created>, shared: &mut Rater) {
        self.taken += 1;
        if let (None, Some(start)) = (&self.end, start) {
            self.search.grader.rater.swap_memory(shared);
            self.end = self.search.try_puzzle(&start).transpose();
            self.search.grader.rater.swap_memory(shared);
        }
    }
}

/// The puzzle of each of `searches`. Those that take long are made only when they are drawn.
pub fn run<'h>(
    lanes: &BatchDigger,
    searches: impl Iterator<Item = GradedSearch<'h>>,
) -> impl Iterator<Item = Result<Created, CreateError>> {
    let entry = |mut search: GradedSearch<'h>| (search.random.bits(), search);
    let entries =
        searches.map(entry).map(|(seed, search)| Entry { search, seed, taken: 0, end: None });
    let (mut entries, mut rater) = (Vec::from_iter(entries), Rater::classic());
    loop {
        let is_open = |entry: &&mut Entry| entry.end.is_none() && entry.taken < SHARED_STARTS;
        let mut open = Vec::from_iter(entries.iter_mut().filter(is_open));
        let Some(lead) = FULL_ROUND.checked_div(open.len()) else { break };
        let lead = lead.clamp(1, LONGEST_SHARED_LEAD);
        let starts = lanes.dig(open.len() * lead, &|index| open[index / lead].start(index % lead));
        starts
            .into_iter()
            .enumerate()
            .for_each(|(index, start)| open[index / lead].take(start, &mut rater));
    }
    entries.into_iter().map(move |mut entry| {
        loop {
            if let Some(end) = entry.end {
                break end;
            }
            let starts = lanes.dig(entry.taken.min(LONGEST_LEAD), &|ahead| entry.start(ahead));
            starts.into_iter().for_each(|start| entry.take(start, &mut rater));
        }
    })
}
