//! Double arrows.

use super::prelude::*;

/// The inner cells of this line add up to the same as its two ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DoubleArrow(pub Vec<Cell>);

impl Kind for DoubleArrow {
    const NAME: &str = "double arrow";
    const FEWEST_CELLS: usize = 3;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let last = self.0.len() - 1;
        to.equal_sums(&self.0[1..last], &[self.0[0], self.0[last]]);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::DoubleArrowListed)
            .line(&self.0, Ends::Circles, "D")
            .legend(Phrase::DoubleArrow)
    }
}
