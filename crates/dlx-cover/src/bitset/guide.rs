//! Colour propagation and weighted branching, which shrink the tree at more work for each node.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    bits,
    domains::Domains,
    stack::Stack,
    table::{Columns, Table},
};
use crate::{Item, Matrix, bits::Word, symmetry::Group};

/// How bit sets depart from the plain tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guidance {
    /// Whether a colour goes as soon as some table has lost it.
    pub propagates: bool,
    /// What a branch of each pivot counts for, where that is not one.
    pub prices: Vec<f32>,
    /// Symmetries, with which the tree can only count.
    pub group: Option<Arc<Group>>,
}

/// What a node branches on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pivot {
    /// The live options of a column.
    Options(usize),
    /// The orbits of an item's live options.
    Orbits(usize),
    /// The `untried` colours of a variable.
    Colours { variable: usize, untried: u64 },
}

/// Why there is nothing to branch on.
pub(super) enum Leaf {
    /// This item lacks options.
    Short(usize),
    /// No item needs an option.
    Covered,
}

pub(super) struct Guide {
    /// Present if colours propagate.
    pub domains: Option<Domains>,
    /// What a branch of each primary item counts for, and then one of each variable. The pivot is
    /// that whose branches count for least.
    pub prices: Vec<f32>,
    /// How many masks have been read, and how many words of them.
    pub reads: u64,
    pub words: u64,
}

impl Guide {
    pub fn new(matrix: &Matrix, columns: &Columns, guidance: &Guidance) -> Self {
        let domains = guidance.propagates.then(|| Domains::new(matrix, columns));
        let variables = domains.as_ref().map_or(0, |domains| domains.variables.len());
        let mut prices = guidance.prices.clone();
        prices.resize(matrix.primary_count() + variables, 1.0);
        Self { domains, prices, reads: 0, words: 0 }
    }

    /// Makes forced moves and takes out colours until neither is possible. Returns what to branch on
    /// then, and its number of branches.
    #[inline(always)]
    pub fn expand(
        &mut self,
        stack: &mut Stack,
        table: &Table,
        columns: &Columns,
    ) -> Result<(Pivot, u32), Leaf> {
        let Self { domains, prices, reads, words } = self;
        // A score is positive, so its bits sort as it does.
        let score =
            |pivot: usize, branches: u32| (branches as i32 as f32 * prices[pivot]).to_bits();
        let Some(domains) = domains else {
            loop {
                match stack.narrowest(table, score).ok_or(Leaf::Covered)? {
                    (item, 0) => return Err(Leaf::Short(item)),
                    (item, 1) => stack.choose(stack.first_live(item, table), table, columns),
                    (item, branches) => return Ok((Pivot::Options(item), branches)),
                }
            }
        };
        let key = |pivot: usize, branches| u64::from(score(pivot, branches)) << 32 | pivot as u64;
        let (mut best, mut has_changed) = (u64::MAX, true);
        while std::mem::take(&mut has_changed) {
            best = u64::MAX;
            for word in 0..stack.open().len() {
                let mut left = stack.open()[word];
                while let Some(item) = left.take_first().map(|bit| word * bits::WORD_BITS + bit) {
                    let count = stack.count_in_span(item, table);
                    (*reads, *words) = (*reads + 1, *words + table.span(item).len() as u64);
                    match stack.branches(item, count) {
                        0 => return Err(Leaf::Short(item)),
                        1 => {
                            domains.choose(stack.first_live(item, table), stack, table, columns);
                            (left, has_changed) = (left & stack.open()[word], true);
                        }
                        branches => {
                            best = best.min(key(item, branches));
                            has_changed |=
                                domains.revise(item, count, stack.live_mut(table), table);
                        }
                    }
                }
            }
        }
        if best == u64::MAX {
            return Err(Leaf::Covered);
        }
        let (primary, variables) = (stack.matrix.primary_count(), domains.variables.iter());
        for (pivot, (variable, colours)) in (primary..).zip(variables.zip(domains.colours())) {
            let (is_open, own) =
                (variable.is_whole & (colours.count_ones() > 1), key(pivot, colours.count_ones()));
            best = best.min(std::hint::select_unpredictable(is_open, own, u64::MAX));
        }
        let pivot = best as Item as usize;
        Ok(
            match pivot.checked_sub(primary).map(|variable| (variable, domains.colours()[variable]))
            {
                Some((variable, untried)) => {
                    (Pivot::Colours { variable, untried }, untried.count_ones())
                }
                None => (
                    Pivot::Options(pivot),
                    stack.branches(pivot, stack.count_in_span(pivot, table)),
                ),
            },
        )
    }
}
