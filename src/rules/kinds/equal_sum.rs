//! Groups with one sum.

use super::prelude::*;

/// The digits of each of these groups add up to the same. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EqualSum(pub Vec<Vec<Cell>>);

impl Kind for EqualSum {
    const NAME: &str = "equal sum";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.concat()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure(self.0.iter().all(|group| !group.is_empty()), "has a group with no cells")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.all_equal_sums(&self.0);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(
            Phrase::EqualSumListed.with(Wording::groups(self.0.iter().map(Wording::all))),
        )
    }
}
