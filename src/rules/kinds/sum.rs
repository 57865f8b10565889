//! Weighted sums.

use super::prelude::*;

/// Keeps every sum well within 32 bits.
const MAX_WEIGHT: u32 = 10_000;

/// Digits, each times its weight, add up to a total. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sum {
    /// The total.
    pub total: i32,
    /// Each cell with its weight, which lies between -10,000 and 10,000.
    pub terms: Vec<(Cell, i32)>,
}

impl Kind for Sum {
    const NAME: &str = "sum";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        sort::ascending(&mut self.terms);
        let is_light = self.terms.iter().all(|(_, weight)| weight.unsigned_abs() <= MAX_WEIGHT);
        ensure(is_light, format_args!("has a weight beyond the limit of {MAX_WEIGHT}"))
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.sum(self.terms.iter().copied(), self.total.into());
    }

    fn describe(&self, _: Shape) -> Description {
        let weights = || self.terms.iter().map(|&(_, weight)| weight);
        let demand = match weights().all(|weight| weight == 1) {
            true => Phrase::SumListed.into(),
            false => Phrase::WeightedSumListed.with(Wording::all(weights().map(Wording::plain))),
        };
        Description::new(demand.with(Wording::plain(self.total)))
    }
}
