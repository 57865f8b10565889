//! Follows an assumption about each of many candidates at once, without reasons.
//!
//! Each assumption is a *case*: one bit in every word. Here case 1 assumes that candidate 1 is
//! true, and has found that candidate 0 is false and candidate 2 is true.
//!
//! ```text
//!               true    false
//! case          0 1 2   0 1 2
//! candidate 0   1 . .   . 1 .
//! candidate 1   . 1 .   1 . .
//! candidate 2   . 1 1   . . .
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Inferences, graph::Graph};
use crate::rules::BitSet;

/// What the assumptions about some candidates have led to so far.
pub struct Propagation<'a> {
    graph: &'a Graph,
    inferences: Inferences,
    level: Level,
    /// The candidates that the cases assume something of.
    pub assumed: Range<usize>,
    /// For each candidate, the cases in which it is true.
    pub truths: Vec<BitSet>,
    /// For each candidate, the cases in which it is false.
    pub falsehoods: Vec<BitSet>,
    /// Room to count the members of each item.
    counts: Vec<Count>,
}

/// The cases in which at least one member of an item was counted, and at least two.
#[derive(Clone, Copy, Default)]
struct Count {
    once: BitSet,
    twice: BitSet,
}

impl<'a> Propagation<'a> {
    /// Propagations that between them assume of every candidate that it is true, or else that it is false.
    pub fn all(
        graph: &'a Graph,
        inferences: Inferences,
        holds: bool,
    ) -> impl Iterator<Item = Self> {
        let total = graph.candidates.len();
        (0..total).step_by(BitSet::CAPACITY).map(move |start| {
            let assumed = start..total.min(start + BitSet::CAPACITY);
            let (mut own, other) = (vec![BitSet::EMPTY; total], vec![BitSet::EMPTY; total]);
            assumed.clone().for_each(|candidate| own[candidate].insert(candidate - start));
            let (truths, falsehoods) = if holds { (own, other) } else { (other, own) };
            let counts = vec![Count::default(); graph.items.len()];
            Self { graph, inferences, level: Level::new(), assumed, truths, falsehoods, counts }
        })
    }

    /// Goes one link on from every true candidate: makes false the other members of its items.
    pub fn follow_truths(&mut self) {
        let Self { graph, inferences, level, truths, falsehoods, counts, .. } = self;
        dispatch!(*level, _simd => {
            count(graph, truths.iter().copied(), counts);
            counts[..if inferences.cells { 0 } else { graph.cells }].fill(Count::default());
            for ((items, &truth), falsehood) in graph.items_of.iter().zip(&*truths).zip(falsehoods) {
                let mut any = Count::default();
                for &item in items {
                    any.once |= counts[usize::from(item)].once;
                    any.twice |= counts[usize::from(item)].twice;
                }
                *falsehood |= any.twice | (any.once & !truth);
            }
        });
    }

    /// Goes one link on from every false candidate. Returns whether that found anything new.
    pub fn follow_falsehoods(&mut self) -> bool {
        if self.inferences.dynamic { self.follow_last_members() } else { self.follow_partners() }
    }

    fn follow_partners(&mut self) -> bool {
        let Self { graph, inferences, level, truths, falsehoods, .. } = self;
        let (truths, falsehoods, mut news) = (&mut truths[..], &falsehoods[..], BitSet::EMPTY);
        dispatch!(*level, _simd => {
            for [a, b] in graph.pairs_under(*inferences) {
                news |= (falsehoods[b] & !truths[a]) | (falsehoods[a] & !truths[b]);
                truths[a] |= falsehoods[b];
                truths[b] |= falsehoods[a];
            }
            news != BitSet::EMPTY
        })
    }

    fn follow_last_members(&mut self) -> bool {
        const FULL: Count = Count { once: BitSet::ALL, twice: BitSet::ALL };
        let Self { graph, inferences, level, truths, falsehoods, counts, .. } = self;
        dispatch!(*level, _simd => {
            count(graph, falsehoods.iter().map(|&cases| !cases), counts);
            counts[..if inferences.cells { 0 } else { graph.cells }].fill(FULL);
            let mut news = BitSet::EMPTY;
            for ((items, truth), &falsehood) in graph.items_of.iter().zip(truths).zip(&*falsehoods) {
                let mut every = FULL;
                for &item in items {
                    every.once = every.once & counts[usize::from(item)].once;
                    every.twice = every.twice & counts[usize::from(item)].twice;
                }
                // Where an item has no member left, all are made true, so that the contradiction shows.
                let forced = !every.once | !(every.twice | falsehood);
                news |= forced & !*truth;
                *truth |= forced;
            }
            news != BitSet::EMPTY
        })
    }

    /// For each candidate, the cases that have found it both true and false.
    pub fn clashes(&self) -> impl Iterator<Item = BitSet> {
        self.truths.iter().zip(&self.falsehoods).map(|(&truths, &falsehoods)| truths & falsehoods)
    }
}

/// Counts each candidate, for each of its items, in the cases that `sets` gives for it.
#[inline(always)]
fn count(graph: &Graph, sets: impl Iterator<Item = BitSet>, counts: &mut [Count]) {
    counts.fill(Count::default());
    for (items, counted) in graph.items_of.iter().zip(sets) {
        for &item in items {
            let count = &mut counts[usize::from(item)];
            count.twice |= count.once & counted;
            count.once |= counted;
        }
    }
}
