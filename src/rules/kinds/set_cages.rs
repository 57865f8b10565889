//! Cages that ask something else of their digits than a total.

use super::prelude::*;

/// No digit repeats in these cells, and no one or more of them add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RellikCage {
    /// The total. Nothing keeps a total of 0.
    pub total: u32,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Kind for RellikCage {
    const NAME: &str = "rellik cage";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        normalise_set(&mut self.cells)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.distinct_set(&self.cells, &|digits| {
            // A set of digits makes a total just if the others make the rest.
            let Some(rest) = digits.iter().sum::<u32>().checked_sub(self.total) else {
                return true;
            };
            let totals = digits.iter().fold(1_u128, |totals, digit| totals | totals << digit);
            totals >> rest.min(self.total) & 1 == 0
        });
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::RellikCageListed.with(self.total)).cage(
            &self.cells,
            format!("R{}", self.total),
            Phrase::RellikCage,
        )
    }
}

/// No digit repeats in these cells. As many are odd as even, and as many low as high: a middle digit
/// is not among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EqualityCage(pub Vec<Cell>);

impl Kind for EqualityCage {
    const NAME: &str = "equality cage";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        normalise_set(&mut self.0)?;
        ensure(self.0.len().is_multiple_of(2), "needs an even number of cells")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let ends = to.shape.numbers().start() + to.shape.numbers().end();
        to.distinct_set(&self.0, &|digits| {
            let is_half = |test: &dyn Fn(u32) -> bool| {
                2 * digits.iter().filter(|&&digit| test(digit)).count() == digits.len()
            };
            is_half(&|it| it % 2 == 1)
                && is_half(&|it| 2 * it < ends)
                && is_half(&|it| 2 * it > ends)
        });
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::EqualityCageListed).cage(&self.0, "E".into(), Phrase::EqualityCage)
    }
}
