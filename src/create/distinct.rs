//! Drops the repeats from a run whose puzzles are so few that chance would bring some twice.

use std::{collections::HashSet, sync::Mutex};

use super::{CreateError, Created, Recipe};
use crate::grid::Puzzle;

/// A puzzle can be placed only after all before it are made and remembered, so a run has an end.
const MAX_PUZZLES: u64 = 1_000_000;
/// After this many repeats in a row, there are taken to be no more puzzles.
const MAX_REPEATS: u64 = 2000;
/// The most puzzles that are made at a time, on the way to a late one.
const LONGEST_BATCH: u64 = 512;

/// Numbers the puzzles of a run that are unlike all before them.
#[derive(Debug, Default)]
pub(super) struct Distinct(Mutex<Seen>);

#[derive(Debug, Default)]
struct Seen {
    puzzles: HashSet<Puzzle>,
    /// The number that each had before repeats were dropped.
    numbers: Vec<u64>,
    next: u64,
}

impl Distinct {
    /// The numbers at which `make` gives its distinct puzzles with these rising `indices`, and why any
    /// after those have none. `make` runs under a lock, so it must not wait for other threads.
    pub fn numbers<M: Iterator<Item = Result<Created, CreateError>>>(
        &self,
        indices: Vec<u64>,
        recipe: &Recipe,
        make: impl Fn(Vec<u64>) -> M,
    ) -> (Vec<u64>, Option<CreateError>) {
        if indices == [0] {
            return (indices, None);
        }
        let seen = &mut *self.0.lock().expect("no search has panicked");
        let wanted = indices.iter().rfind(|&&index| index < MAX_PUZZLES).map_or(0, |last| last + 1);
        let error = seen.extend_to(wanted, recipe, make).err();
        let number = |&index: &u64| seen.numbers.get(usize::try_from(index).ok()?).copied();
        let numbers = Vec::from_iter(indices.iter().map_while(number));
        let too_many = || recipe.only("a run holds at most", MAX_PUZZLES);
        let error = (numbers.len() < indices.len()).then(|| error.unwrap_or_else(too_many));
        (numbers, error)
    }
}

impl Seen {
    /// Makes puzzles until so many are distinct.
    fn extend_to<M: Iterator<Item = Result<Created, CreateError>>>(
        &mut self,
        wanted: u64,
        recipe: &Recipe,
        make: impl Fn(Vec<u64>) -> M,
    ) -> Result<(), CreateError> {
        while let missing @ 1.. = wanted.saturating_sub(self.numbers.len() as u64) {
            for made in make((self.next..self.next + missing.min(LONGEST_BATCH)).collect()) {
                if self.numbers.last().is_some_and(|last| self.next - last > MAX_REPEATS) {
                    return Err(recipe.only("found only", self.numbers.len() as u64));
                }
                if self.puzzles.insert(made?.puzzle) {
                    self.numbers.push(self.next);
                }
                self.next += 1;
            }
        }
        Ok(())
    }
}
