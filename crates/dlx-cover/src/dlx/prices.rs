//! A lower bound on the cost of what is left, from a price on each item.
//!
//! Let an option's *net cost* be its cost less the prices of its items. Every solution costs the
//! prices of all that it covers plus its net costs, and so no less than the prices plus all net costs
//! that are negative. That holds for any prices: it is a Lagrangian relaxation. Good prices are found
//! by raising those of items that the negative options cover too seldom, and lowering the others.

use crate::{Item, Matrix, Multiplicity, OptionId};

/// The share of the last direction that is kept in the next, which damps zigzags.
const MOMENTUM: f64 = 0.7;
/// Far more than the error of a sum of floating-point numbers, as a share of their sizes.
const ROUNDING: f64 = 1e-11;

/// What is left of a problem.
#[derive(Default)]
pub(super) struct Rest {
    /// The items that can take another option, and how many.
    pub items: Vec<(Item, Multiplicity)>,
    pub options: Vec<OptionId>,
}

/// How hard to look for better prices.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub rounds: u32,
    /// Steps are halved after this many rounds without a better bound.
    pub rounds_per_halving: u32,
}

pub(super) struct Prices<'c> {
    costs: &'c [u64],
    /// By item. One that options may share by colour stays at zero.
    pub prices: Vec<f64>,
    /// By item: how many options of negative net cost cover it, and which way its price is going.
    covers: Vec<f64>,
    direction: Vec<f64>,
    /// The entries visited so far.
    pub work: u64,
}

impl<'c> Prices<'c> {
    /// Prices each item that must be covered at its smallest share in the cost of an option.
    pub fn new(matrix: &Matrix, costs: &'c [u64]) -> Self {
        let mut prices = vec![f64::INFINITY; matrix.item_count()];
        for (items, &cost) in matrix.options().zip(costs) {
            let needed = items.iter().filter(|&&item| matrix.multiplicity(item).min > 0);
            let share = cost as f64 / needed.clone().count() as f64;
            needed.for_each(|&item| prices[item as usize] = prices[item as usize].min(share));
        }
        prices.iter_mut().filter(|price| price.is_infinite()).for_each(|price| *price = 0.0);
        let zeros = vec![0.0; prices.len()];
        Self { costs, prices, covers: zeros.clone(), direction: zeros, work: 0 }
    }

    /// An option's net cost, rounded down by more than any error in it.
    #[inline]
    pub fn net_cost(&self, matrix: &Matrix, option: OptionId) -> f64 {
        let cost = self.costs[option as usize] as f64;
        let prices = matrix.items_of(option).iter().map(|&item| self.prices[item as usize]);
        let (net, size) = prices.fold((cost, cost), |(net, size), p| (net - p, size + p.abs()));
        net - ROUNDING * size
    }

    /// Improves the prices until the bound passes `enough` or the `effort` is spent. Returns the best
    /// bound, and leaves the prices that give it.
    pub fn improve(&mut self, matrix: &Matrix, rest: &Rest, enough: f64, effort: Effort) -> f64 {
        let (mut best, mut best_prices) = (f64::NEG_INFINITY, Vec::new());
        let (mut pace, mut idle_rounds) = (1.0, 0);
        rest.items.iter().for_each(|&(item, _)| self.direction[item as usize] = 0.0);
        for _ in 0..effort.rounds {
            let bound = self.bound(matrix, rest);
            idle_rounds += 1;
            if bound > best {
                (best, idle_rounds) = (bound, 0);
                best_prices.clear();
                best_prices.extend(rest.items.iter().map(|&(item, _)| self.prices[item as usize]));
            } else if idle_rounds % effort.rounds_per_halving == 0 {
                pace /= 2.0;
            }
            if best > enough
                || pace < 1e-4
                || !self.step(rest, pace * (1.05 * (enough - bound) + 1.0))
            {
                break;
            }
        }
        for (&(item, _), price) in rest.items.iter().zip(best_prices) {
            self.prices[item as usize] = price;
        }
        best
    }

    /// The bound that the prices give as they are.
    pub fn bound(&mut self, matrix: &Matrix, rest: &Rest) -> f64 {
        let (mut bound, mut size) = (0.0, 0.0);
        for &(item, Multiplicity { min, max }) in &rest.items {
            let price = self.prices[item as usize];
            let paid = price * f64::from(if price > 0.0 { min } else { max });
            (bound, size) = (bound + paid, size + paid.abs());
            self.covers[item as usize] = 0.0;
        }
        for &option in &rest.options {
            let (net, items) = (self.net_cost(matrix, option), matrix.items_of(option));
            self.work += items.len() as u64;
            if net < 0.0 {
                (bound, size) = (bound + net, size - net);
                items.iter().for_each(|&item| self.covers[item as usize] += 1.0);
            }
        }
        let terms = (rest.items.len() + rest.options.len()) as f64;
        bound - size * (ROUNDING + terms * f64::EPSILON)
    }

    /// Moves the prices so far as would raise the bound by `gain` if it were linear. Returns whether
    /// there was any way to move.
    fn step(&mut self, rest: &Rest, gain: f64) -> bool {
        let mut squares = 0.0;
        for &(item, Multiplicity { min, max }) in &rest.items {
            let (price, covers) = (self.prices[item as usize], self.covers[item as usize]);
            let wanted = match price {
                0.0 => covers.clamp(min.into(), max.into()),
                0.0.. => min.into(),
                _ => max.into(),
            };
            let direction = &mut self.direction[item as usize];
            *direction = wanted - covers + MOMENTUM * *direction;
            squares += *direction * *direction;
        }
        if squares < 1e-6 {
            return false;
        }
        for &(item, Multiplicity { min, max }) in &rest.items {
            let price = &mut self.prices[item as usize];
            let moved = *price + gain / squares * self.direction[item as usize];
            // The bound has a corner at zero, where an item with a range often belongs.
            *price = if min < max && moved * *price < 0.0 { 0.0 } else { moved };
        }
        true
    }
}
