//! A cell's digits, as a rule.

use super::prelude::*;

/// A cell holds one of some digits. It is for an extra cell, or an alternative of an
/// [`Or`](super::Or): a puzzle keeps its other givens on its board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Given {
    /// The cell.
    pub cell: Cell,
    /// The digits.
    pub digits: Vec<u32>,
}

impl Kind for Given {
    const NAME: &str = "given";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        vec![self.cell]
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        sort::ascending(&mut self.digits);
        self.digits.dedup();
        ensure(!self.digits.is_empty(), "needs a digit")?;
        ensure_digits(&self.digits, shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.allow(self.cell, |digit| self.digits.contains(&digit));
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(format!("it must be {}", words::any(&self.digits)))
    }
}
