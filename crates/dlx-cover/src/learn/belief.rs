//! Estimates how likely each open option is to be in a solution, by belief propagation.
//!
//! An option's rivals in an item weigh against it, and its odds are the inverse of the product of
//! those weights. Its own weight in an item is what its odds would be without that item. Passes
//! repeat these two rules until they roughly agree.
//!
//! Only sums, products and quotients are used. They round alike on every CPU, so searches repeat.

use std::ops::Range;

use super::trail::Trail;
use crate::{Item, OptionId};

/// The share of its own weight that counts against an option. It keeps odds from running to
/// extremes.
const DAMPING: f32 = 0.13;
/// How far a weight moves towards its new value in one pass.
const STEP: f32 = 0.8;
/// The most that a weight may grow by in one pass.
const MAX_GROWTH: f32 = 4.0;
/// Odds stay between this and its inverse, clear of infinities and subnormal numbers.
const MAX_ODDS: f32 = 1e6;
/// A pass takes options this far apart. Neighbours share items, and the data dependency would stall
/// the CPU.
const STRIDE: usize = 16;
/// The work of a pass, for each item of each option.
const ENTRY_TICKS: u64 = 2;

/// The odds of each option, and the weights that later passes go on from.
pub(super) struct Beliefs {
    pub odds: Vec<f32>,
    /// One for each item of each option, in the model's order.
    weights: Vec<f32>,
    /// For each item, the sum of the open options' weights in it.
    totals: Vec<f32>,
    /// The open options, in the order of a pass.
    rows: Vec<Row>,
    /// The work of a pass.
    ticks: u64,
}

/// What a pass needs of an open option.
struct Row {
    option: OptionId,
    entries: Range<u32>,
    handicap: f32,
}

impl Beliefs {
    pub fn new(trail: &Trail) -> Self {
        let even_share = |&item| 1.0 / trail.model.options_of(item).len() as f32;
        Self {
            odds: vec![1.0; trail.status.len()],
            weights: trail.model.rows.values().iter().map(even_share).collect(),
            totals: Vec::new(),
            rows: Vec::new(),
            ticks: 0,
        }
    }

    /// Prepares passes over the options that are open now. Their odds get divided by `handicap`.
    pub fn sync_with(&mut self, trail: &mut Trail, handicap: impl Fn(usize) -> f32) {
        let model = &trail.model;
        // Leaving a secondary item uncovered is one more rival of its options.
        let spare = |item| f32::from(model.bounds(item).min == 0);
        self.totals = (0..model.item_count() as Item).map(spare).collect();
        let is_open = |&option: &OptionId| trail.is_open(option);
        let open = Vec::from_iter((0..model.option_count() as OptionId).filter(is_open));
        self.ticks = 0;
        for entry in open.iter().flat_map(|&option| model.rows.range(option as usize)) {
            self.totals[model.rows.values()[entry] as usize] += self.weights[entry];
            self.ticks += ENTRY_TICKS;
        }
        self.rows.clear();
        for first in 0..STRIDE {
            self.rows.extend(open.iter().skip(first).step_by(STRIDE).map(|&option| {
                let Range { start, end } = model.rows.range(option as usize);
                Row {
                    option,
                    entries: start as u32..end as u32,
                    handicap: handicap(option as usize),
                }
            }));
        }
        trail.ticks += self.ticks + 2 * (model.option_count() + model.item_count()) as u64;
    }

    /// Makes one pass, which moves the odds closer to agreement.
    pub fn refine(&mut self, trail: &mut Trail) {
        let (all_items, totals) = (trail.model.rows.values(), &mut self.totals[..]);
        for row in &self.rows {
            let entries = row.entries.start as usize..row.entries.end as usize;
            let (items, weights) = (&all_items[entries.clone()], &mut self.weights[entries]);
            self.odds[row.option as usize] = match items {
                // With its totals side by side, an option of four items is one vector.
                &[a, b, c, d] => {
                    let items = [a, b, c, d].map(|item| item as usize);
                    let mut own = items.map(|item| totals[item]);
                    let odds = reweigh(row.handicap, &[0, 1, 2, 3], &mut weights[..4], &mut own);
                    items.into_iter().zip(own).for_each(|(item, total)| totals[item] = total);
                    odds
                }
                _ => reweigh(row.handicap, items, weights, totals),
            };
        }
        trail.ticks += self.ticks;
    }
}

/// Updates one option's `weights` in its items, and the items' `totals`. Returns its odds.
#[inline(always)]
fn reweigh(handicap: f32, items: &[Item], weights: &mut [f32], totals: &mut [f32]) -> f32 {
    let rivals = |total: f32, weight: f32| total - (1.0 - DAMPING) * weight;
    let mut against = handicap;
    for (&item, &weight) in items.iter().zip(&*weights) {
        against *= rivals(totals[item as usize], weight);
    }
    let odds = at_most(1.0 / at_most(against.abs(), MAX_ODDS), MAX_ODDS);
    for (&item, weight) in items.iter().zip(weights) {
        let total = &mut totals[item as usize];
        let target = at_most(odds * rivals(*total, *weight), *weight * MAX_GROWTH);
        let change = (target - *weight) * STEP;
        *total += change;
        *weight += change;
    }
    odds
}

/// One instruction, unlike [`f32::min`]. It too turns a `value` that is no number into `limit`.
#[inline(always)]
fn at_most(value: f32, limit: f32) -> f32 {
    if value < limit { value } else { limit }
}
