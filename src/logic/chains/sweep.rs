//! Follows an assumption about each of many candidates at once, without reasons.
//!
//! Each assumption has a *lane*: one bit in every word. Here lane 1 assumes that candidate 1 is
//! true, and has found that candidate 0 is false and candidate 2 is true.
//!
//! ```text
//!               true    false
//! lane          0 1 2   0 1 2
//! candidate 0   1 . .   . 1 .
//! candidate 1   . 1 .   1 . .
//! candidate 2   . 1 1   . . .
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Rules, lanes::Lanes, web::Web};

/// What the assumptions about one batch of candidates have led to so far.
pub struct Sweep<'a> {
    web: &'a Web,
    rules: Rules,
    level: Level,
    /// The candidates that the lanes assume something of.
    pub batch: Range<usize>,
    /// For each candidate, the lanes in which it is true.
    pub truths: Vec<Lanes>,
    /// For each candidate, the lanes in which it is false.
    pub falsehoods: Vec<Lanes>,
    /// Room to count the members of each item.
    counts: Vec<Count>,
}

/// The lanes in which at least one member of an item was counted, and at least two.
#[derive(Clone, Copy, Default)]
struct Count {
    once: Lanes,
    twice: Lanes,
}

impl<'a> Sweep<'a> {
    /// Sweeps that between them assume of every candidate that it is true, or else that it is false.
    pub fn all(web: &'a Web, rules: Rules, holds: bool) -> impl Iterator<Item = Self> {
        let total = web.candidates.len();
        (0..total).step_by(Lanes::COUNT).map(move |start| {
            let batch = start..total.min(start + Lanes::COUNT);
            let (mut assumed, other) = (vec![Lanes::NONE; total], vec![Lanes::NONE; total]);
            batch.clone().for_each(|candidate| assumed[candidate].toggle(candidate - start));
            let (truths, falsehoods) = if holds { (assumed, other) } else { (other, assumed) };
            let counts = vec![Count::default(); web.items.len()];
            Self { web, rules, level: Level::new(), batch, truths, falsehoods, counts }
        })
    }

    /// Goes one link on from every true candidate.
    pub fn follow_truths(&mut self) {
        self.rule_out(&[]);
    }

    /// Makes false the other members of each true candidate's items, but for the `skipped` items.
    fn rule_out(&mut self, skipped: &[usize]) {
        let Self { web, rules, level, truths, falsehoods, counts, .. } = self;
        dispatch!(*level, _simd => {
            count(web, truths.iter().copied(), counts);
            counts[..if rules.cells { 0 } else { web.cells }].fill(Count::default());
            for &item in skipped {
                counts[item] = Count::default();
            }
            for ((items, &truth), falsehood) in web.items_of.iter().zip(&*truths).zip(falsehoods) {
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
        if self.rules.dynamic { self.follow_last_members() } else { self.follow_partners() }
    }

    fn follow_partners(&mut self) -> bool {
        let Self { web, rules, level, truths, falsehoods, .. } = self;
        let (truths, falsehoods, mut news) = (&mut truths[..], &falsehoods[..], Lanes::NONE);
        dispatch!(*level, _simd => {
            for [a, b] in web.pairs_under(*rules) {
                news |= (falsehoods[b] & !truths[a]) | (falsehoods[a] & !truths[b]);
                truths[a] |= falsehoods[b];
                truths[b] |= falsehoods[a];
            }
            news != Lanes::NONE
        })
    }

    fn follow_last_members(&mut self) -> bool {
        const FULL: Count = Count { once: Lanes::ALL, twice: Lanes::ALL };
        let Self { web, rules, level, truths, falsehoods, counts, .. } = self;
        dispatch!(*level, _simd => {
            count(web, falsehoods.iter().map(|&lanes| !lanes), counts);
            counts[..if rules.cells { 0 } else { web.cells }].fill(FULL);
            let mut news = Lanes::NONE;
            for ((items, truth), &falsehood) in web.items_of.iter().zip(truths).zip(&*falsehoods) {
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
            news != Lanes::NONE
        })
    }

    /// The lanes that have found their own candidate false.
    pub fn reversed(&self) -> Lanes {
        Lanes::diagonal(&self.falsehoods[self.batch.clone()])
    }

    /// For each candidate, the lanes that have found it both true and false.
    pub fn clashes(&self) -> impl Iterator<Item = Lanes> {
        self.truths.iter().zip(&self.falsehoods).map(|(&truths, &falsehoods)| truths & falsehoods)
    }

    /// The lanes in which `truths`, from some round of this sweep, lead back to the assumption.
    ///
    /// Going out to a partner and straight back is no cycle, and going round a naked pair removes
    /// nothing. So the link into the assumption's partner must come from a third candidate, and
    /// through neither kind of item.
    pub fn returning(mut self, truths: Vec<Lanes>) -> Lanes {
        let (web, batch) = (self.web, self.batch.clone());
        self.truths = truths;
        self.truths[batch.clone()].iter_mut().zip(0..).for_each(|(truth, lane)| truth.toggle(lane));
        self.falsehoods.fill(Lanes::NONE);
        self.rule_out(if self.rules.places { &web.pair_items } else { &web.twin_items });
        self.follow_partners();
        Lanes::diagonal(&self.truths[batch])
    }
}

/// Counts each candidate, for each of its items, in the lanes that `sets` gives for it.
#[inline(always)]
fn count(web: &Web, sets: impl Iterator<Item = Lanes>, counts: &mut [Count]) {
    counts.fill(Count::default());
    for (items, counted) in web.items_of.iter().zip(sets) {
        for &item in items {
            let count = &mut counts[usize::from(item)];
            count.twice |= count.once & counted;
            count.once |= counted;
        }
    }
}
