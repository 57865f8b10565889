//! Sandwich sums.

use super::{edge::RunningTotal, prelude::*};

/// The digits between the least and the largest digit of a line add up to a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sandwich {
    /// Where the clue stands. Either end means the same, and becomes the left or the top.
    pub edge: Edge,
    /// The total: 0 if the two are neighbours.
    pub total: u32,
}

impl Kind for Sandwich {
    const NAME: &str = "sandwich";
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let index = self.edge.index();
        self.edge = if self.edge.is_row() { Edge::Left(index) } else { Edge::Top(index) };
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (size, line, (low, high)) =
            (to.size(), self.cells(to.shape), to.shape.numbers().into_inner());
        if line.len() < size {
            return super::lunchbox::fill(to, &line, self.total);
        }
        // The state is any first crust, whether the second has come, and what lies between.
        let step = |(first, is_closed, filling): (Option<u32>, bool, RunningTotal), _, digit| {
            let is_crust = digit == low || digit == high;
            match (first, is_closed, is_crust) {
                (_, true, true) => None,
                (None, false, true) => Some((Some(digit), false, filling)),
                (None, _, false) | (_, true, false) => Some((first, is_closed, filling)),
                (_, false, true) => (first != Some(digit) && filling.total == self.total)
                    .then_some((None, true, RunningTotal::default())),
                (_, false, false) => Some((first, false, filling.add(digit, self.total, size)?)),
            }
        };
        to.machine(&line, Default::default(), step, |(_, is_closed, _)| is_closed);
    }

    fn describe(&self, shape: Shape) -> Description {
        let (low, high) = shape.numbers().into_inner();
        let (demand, legend) = match self.cells(shape).len() == shape.size() {
            true => {
                (Phrase::SandwichListed.with(low).with(high), Phrase::Sandwich.with(low).with(high))
            }
            false => (Phrase::ShortSandwichListed.into(), Phrase::ShortSandwich.into()),
        };
        Description::new(demand.with(self.total))
            .drawn([self.edge.mark(shape, self.total, Frame::Bare)])
            .legend(legend)
    }
}
