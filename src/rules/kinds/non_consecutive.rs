//! No neighbours in sequence.

use super::prelude::*;

/// No two cells that share an edge differ by 1, with a dot or without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NonConsecutive;

impl Kind for NonConsecutive {
    const NAME: &str = "non-consecutive rule";
    const IS_LOCAL: bool = false;

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.pairs(adjacent_pairs(to.shape), |a, b| a.abs_diff(b) != 1);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("neighbours must not be consecutive"))
            .legend(Phrase::NonConsecutive)
    }
}
