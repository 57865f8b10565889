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
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (line, first) = (self.cells(to.shape), *to.shape.numbers().start());
        // A 0 is no skyscraper, and is never seen.
        let step = |(tallest, seen): (u32, u32), position: usize, digit: u32| {
            let (is_new, seen) =
                (digit != tallest || digit == 0, seen + u32::from(digit > tallest));
            let tallest = tallest.max(digit);
            // The digits differ, so the tallest is at least as high as their number.
            let is_high = tallest >= first + position as u32;
            (is_new && seen <= self.count && is_high).then_some((tallest, seen))
        };
        to.machine(&line, (0, 0), step, |(_, seen)| seen == self.count);
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::new(Phrase::SkyscraperListed.with(self.count))
            .drawn([self.edge.mark(shape, self.count, Frame::Square)])
            .legend(Phrase::Skyscraper)
    }
}

/// Seen from an edge, this digit is the first that is smaller than one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HiddenSkyscraper {
    /// Where the clue stands.
    pub edge: Edge,
    /// The digit.
    pub digit: u32,
}

impl Kind for HiddenSkyscraper {
    const NAME: &str = "hidden skyscraper";
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        self.edge.normalise(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        // The state is the least digit that would be seen next, until one is hidden.
        let step = |visible: Option<u32>, _, digit: u32| match (visible, digit == self.digit) {
            (Some(visible), true) => (digit + 1 < visible).then_some(None),
            (Some(visible), false) => (digit >= visible).then_some(Some(digit + 1)),
            (None, is_again) => (!is_again).then_some(None),
        };
        to.machine(&self.cells(to.shape), Some(0), step, |visible| visible.is_none());
    }

    fn describe(&self, shape: Shape) -> Description {
        let (side, digit) = (self.edge.side(), self.digit);
        Description::new(Phrase::HiddenSkyscraperListed.with(side).with(digit))
            .drawn([self.edge.mark(shape, digit, Frame::Tag('H'))])
            .legend(Phrase::HiddenSkyscraper)
    }
}
