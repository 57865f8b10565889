//! Feeds many 9x9 searches with minimal puzzles from the lanes, which are fast only when full.
//!
//! Each search has its own numbered run of starts and takes them in order, so it finds the same
//! puzzle however many were dug ahead, and beside whatever others.

use super::search::GradedSearch;
use crate::create::{CreateError, Created, Random, classic::BatchDigger};

/// The most searches that run side by side, and the most if their ratings are slow.
pub const LONGEST: u64 = 512;
pub const LONGEST_WITH_CHAINS: u64 = 64;
/// For this many rounds, every search takes one start. Then they finish one by one, so that a rare
/// target yields its first puzzles, or its refusal, without waiting for the rest.
const SHARED_ROUNDS: usize = 8;
/// The most starts that are dug ahead for one search.
const LONGEST_LEAD: usize = 1024;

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

    fn take(&mut self, start: Option<Created>) {
        self.taken += 1;
        if let (None, Some(start)) = (&self.end, start) {
            self.end = self.search.try_puzzle(&start).transpose();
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
    let mut entries = Vec::from_iter(entries);
    for _ in 0..SHARED_ROUNDS {
        let open: Vec<_> = entries.iter_mut().filter(|entry| entry.end.is_none()).collect();
        let starts = lanes.dig(open.len(), &|index| open[index].start(0));
        open.into_iter().zip(starts).for_each(|(entry, start)| entry.take(start));
    }
    entries.into_iter().map(|mut entry| {
        loop {
            if let Some(end) = entry.end {
                break end;
            }
            let starts = lanes.dig(entry.taken.min(LONGEST_LEAD), &|ahead| entry.start(ahead));
            starts.into_iter().for_each(|start| entry.take(start));
        }
    })
}
