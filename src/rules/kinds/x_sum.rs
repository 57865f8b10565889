//! X-sums.

use super::{edge::RunningTotal, prelude::*};

/// The first digit seen from an edge tells how many digits, itself included, add up to a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct XSum {
    /// Where the clue stands.
    pub edge: Edge,
    /// The total.
    pub total: u32,
}

impl Kind for XSum {
    const NAME: &str = "X-sum";
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let size = to.size();
        // The state is how many digits are still to be counted, and those so far.
        let step = |(left, counted): (u32, RunningTotal), position, digit| {
            let Some(left) = if position == 0 { digit } else { left }.checked_sub(1) else {
                return Some((0, counted));
            };
            Some((left, counted.add(digit, self.total, size)?))
        };
        to.machine(&self.cells(to.shape), Default::default(), step, |(left, counted)| {
            left == 0 && counted.total == self.total
        });
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::new(Phrase::XSumListed.with(self.total))
            .drawn([self.edge.mark(shape, self.total, Frame::Circle)])
            .legend(Phrase::XSum)
    }
}
