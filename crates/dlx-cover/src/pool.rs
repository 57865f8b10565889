//! The cheapest solutions so far.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::OptionId;

#[derive(Serialize, Deserialize)]
pub(super) struct Pool {
    pub wanted: usize,
    /// Each as its cost and its options, sorted.
    solutions: BTreeSet<(u128, Vec<OptionId>)>,
}

impl Pool {
    pub fn new(wanted: usize) -> Self {
        Self { wanted, solutions: BTreeSet::new() }
    }

    /// Once there are enough, the cost that another must stay below.
    pub fn ceiling(&self) -> Option<u128> {
        (self.solutions.len() == self.wanted)
            .then(|| self.solutions.last().map_or(0, |&(cost, _)| cost))
    }

    pub fn best(&self) -> Option<&[OptionId]> {
        self.solutions.first().map(|(_, options)| &options[..])
    }

    /// Keeps a solution if it is new, and cheap enough.
    pub fn offer(&mut self, cost: u128, options: impl IntoIterator<Item = OptionId>) {
        if self.ceiling().is_none_or(|ceiling| cost < ceiling) {
            let mut options = Vec::from_iter(options);
            options.sort_unstable();
            self.solutions.insert((cost, options));
            if self.solutions.len() > self.wanted {
                self.solutions.pop_last();
            }
        }
    }

    pub fn into_solutions(self) -> impl Iterator<Item = (u128, Vec<OptionId>)> {
        self.solutions.into_iter()
    }
}
