//! Sandwich sums.

use super::{edge::Tally, prelude::*};

/// The digits between the 1 and the largest digit of a line add up to a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sandwich {
    /// Where the clue stands. Either end means the same, and becomes the left or the top.
    pub edge: Edge,
    /// The total: 0 if the two are neighbours.
    pub total: u32,
}

impl Kind for Sandwich {
    const NAME: &str = "sandwich";

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let index = self.edge.index();
        self.edge = if self.edge.is_row() { Edge::Left(index) } else { Edge::Top(index) };
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let size = to.size();
        // The state is the first crust, whether the second has come, and what lies between.
        let step = |(first, is_closed, filling): (u32, bool, Tally), _, digit| {
            let is_crust = digit == 1 || digit == size as u32;
            match (first, is_closed, is_crust) {
                (0, _, true) => Some((digit, false, filling)),
                (0, _, false) | (_, true, false) => Some((first, is_closed, filling)),
                (_, true, true) => None,
                (_, false, true) => (digit != first && filling.total == self.total).then_some((
                    1,
                    true,
                    Tally::default(),
                )),
                (_, false, false) => Some((first, false, filling.add(digit, self.total, size)?)),
            }
        };
        to.machine(&self.cells(to.shape), Default::default(), step, |(_, is_closed, _)| is_closed);
    }

    fn describe(&self, shape: Shape) -> Description {
        let filling = format!("the digits between its 1 and its {}", shape.size());
        Description::new(format!("{filling} must add up to {}", self.total))
            .drawn([self.edge.mark(shape, self.total, Frame::Bare)])
            .legend(format!("A plain number beside a row or column is the sum of {filling}."))
    }
}
