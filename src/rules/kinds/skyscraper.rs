//! Skyscraper counts.

use super::prelude::*;

/// Seen from an edge, this many digits are larger than all before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Skyscraper {
    /// Where the clue stands.
    pub edge: Edge,
    /// How many are.
    pub count: u32,
}

impl Kind for Skyscraper {
    const NAME: &str = "skyscraper clue";

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let size = to.size() as u32;
        let step = |(tallest, seen): (u32, u32), position: usize, digit: u32| {
            let (is_new, seen) = (digit != tallest, seen + u32::from(digit > tallest));
            let tallest = tallest.max(digit);
            // The digits differ, so the tallest is at least as high as their number.
            (is_new && seen <= self.count && tallest as usize > position).then_some((tallest, seen))
        };
        to.machine(&self.cells(to.shape), (0, 0), step, |end| end == (size, self.count));
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::new(format!("{} of its digits must be larger than all before them", self.count))
            .drawn([self.edge.mark(shape, self.count, Frame::Square)])
            .legend("A boxed number outside counts the digits, seen from there, that are larger than all before them.")
    }
}
