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

use std::{
    array,
    ops::{BitAnd, BitOr, BitOrAssign, Not, Range},
};

use super::{
    Rules,
    web::{Item, Web},
};
use crate::logic::bits::{bit, members};

const WORDS: usize = 2;
const LANES: usize = 64 * WORDS;

/// A set of lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Lanes([u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn contains(self, lane: usize) -> bool {
        self.0[lane / 64] & bit(lane % 64) != 0
    }

    #[inline]
    fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= bit(lane % 64);
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| members(self.0[word]).map(move |at| word * 64 + at))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Lanes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

/// The lanes that are in at least one of `sets`, and those in at least two.
#[inline]
fn once_and_twice(sets: impl Iterator<Item = Lanes>) -> (Lanes, Lanes) {
    sets.fold(Default::default(), |(once, twice), set| (once | set, twice | (once & set)))
}

/// Adds to `falsehoods` what `truths` rule out within `items`.
#[inline]
fn rule_out<'a>(
    web: &Web,
    items: impl Iterator<Item = &'a Item>,
    truths: &[Lanes],
    falsehoods: &mut [Lanes],
) {
    for item in items {
        let (once, twice) = once_and_twice(web.members(item).map(|member| truths[member]));
        for member in web.members(item) {
            falsehoods[member] |= twice | (once & !truths[member]);
        }
    }
}

/// What the assumptions about one batch of candidates have led to so far.
pub struct Sweep<'a> {
    web: &'a Web,
    rules: Rules,
    /// The candidates that the lanes assume something of.
    pub batch: Range<usize>,
    /// For each candidate, the lanes in which it is true.
    pub truths: Vec<Lanes>,
    /// For each candidate, the lanes in which it is false.
    pub falsehoods: Vec<Lanes>,
}

impl<'a> Sweep<'a> {
    /// Sweeps that between them assume of every candidate that it is true, or else that it is false.
    pub fn all(web: &'a Web, rules: Rules, holds: bool) -> impl Iterator<Item = Self> {
        let count = web.candidates.len();
        (0..count).step_by(LANES).map(move |start| {
            let batch = start..count.min(start + LANES);
            let (mut assumed, other) = (vec![Lanes::NONE; count], vec![Lanes::NONE; count]);
            batch.clone().for_each(|candidate| assumed[candidate].insert(candidate - start));
            let (truths, falsehoods) = if holds { (assumed, other) } else { (other, assumed) };
            Self { web, rules, batch, truths, falsehoods }
        })
    }

    /// Goes one link on from every true candidate.
    pub fn follow_truths(&mut self) {
        let items = self.web.items_under(self.rules).iter();
        rule_out(self.web, items, &self.truths, &mut self.falsehoods);
    }

    /// Goes one link on from every false candidate. Returns whether that found anything new.
    pub fn follow_falsehoods(&mut self) -> bool {
        let (web, truths, falsehoods) = (self.web, &mut self.truths[..], &self.falsehoods[..]);
        let mut news = Lanes::NONE;
        let mut make_true = |candidate: usize, lanes: Lanes| {
            news |= lanes & !truths[candidate];
            truths[candidate] |= lanes;
        };
        if self.rules.dynamic {
            for item in web.items_under(self.rules) {
                let (any, several) = once_and_twice(web.members(item).map(|it| !falsehoods[it]));
                // Where none is left, all are made true as well, so that the contradiction shows.
                for member in web.members(item) {
                    make_true(member, !any | (!several & !falsehoods[member]));
                }
            }
        } else {
            for [a, b] in web.pairs_under(self.rules) {
                make_true(a, falsehoods[b]);
                make_true(b, falsehoods[a]);
            }
        }
        news != Lanes::NONE
    }

    /// The lanes that have found their own candidate false.
    pub fn reversed(&self) -> Lanes {
        self.own(&self.falsehoods)
    }

    /// The lanes in which `truths`, from this sweep, lead back to the assumption by a new way.
    ///
    /// Going out to a partner and straight back is no cycle. So the link into the assumption's
    /// partner must come from another candidate, and through an item that is not a pair of partners.
    pub fn returning(&self, mut truths: Vec<Lanes>) -> Lanes {
        let web = self.web;
        for (lane, truths) in truths[self.batch.clone()].iter_mut().enumerate() {
            truths.0[lane / 64] &= !bit(lane % 64);
        }
        let is_one_way = |item: &&Item| web.members(item).len() > 2 || !self.rules.places;
        let mut falsehoods = vec![Lanes::NONE; truths.len()];
        rule_out(
            web,
            web.items_under(self.rules).iter().filter(is_one_way),
            &truths,
            &mut falsehoods,
        );
        for [a, b] in web.pairs_under(self.rules) {
            truths[a] |= falsehoods[b];
            truths[b] |= falsehoods[a];
        }
        self.own(&truths)
    }

    /// The lanes that are in their own candidate's set.
    fn own(&self, sets: &[Lanes]) -> Lanes {
        let mut own = Lanes::NONE;
        for (lane, set) in sets[self.batch.clone()].iter().enumerate() {
            own.0[lane / 64] |= set.0[lane / 64] & bit(lane % 64);
        }
        own
    }

    /// For each candidate, the lanes that have found it both true and false.
    pub fn clashes(&self) -> impl Iterator<Item = Lanes> {
        self.truths.iter().zip(&self.falsehoods).map(|(&truths, &falsehoods)| truths & falsehoods)
    }
}
