//! Any cells that differ.

use super::prelude::*;

/// No digit repeats in these cells. As many cells as there are digits make an extra house.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AllDifferent(pub Vec<Cell>);

impl Kind for AllDifferent {
    const NAME: &str = "extra region";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        normalise_set(&mut self.0)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.distinct(&self.0);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::DifferentListed).drawn([Mark::Shade(self.0.clone())])
    }
}
