//! Lines that fall into pieces of one sum.

use super::prelude::*;

/// A line can be cut into pieces that each add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SumLine {
    /// The total, from 1 to 100.
    pub total: u32,
    /// Whether the last cell leads back to the first, so that a piece may hold both.
    pub is_loop: bool,
    /// The cells along the line.
    pub cells: Vec<Cell>,
}

impl Kind for SumLine {
    const NAME: &str = "sum line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure((1..=100).contains(&self.total), "needs a total from 1 to 100")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let total = self.total;
        // The state is what the first piece has from the far end, and what this piece has so far.
        let step = |state: (u32, u32), position, digit: u32| {
            let guesses = if position == 0 && self.is_loop { total } else { 1 };
            (0..guesses).filter_map(move |guess| {
                let (carried, sum) = if position == 0 { (guess, guess) } else { state };
                (sum + digit <= total).then(|| (carried, (sum + digit) % total))
            })
        };
        to.machine(&self.cells, (0, 0), step, |(carried, sum)| carried == sum);
        // The machine above accepts a line of zeros, but a loop must have at least one piece.
        if self.is_loop && to.shape.numbers().contains(&0) {
            let step = |has_piece: bool, _, digit: u32| Some(has_piece || digit > 0);
            to.machine(&self.cells, false, step, |has_piece| has_piece);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        let total = self.total;
        let closing = self.cells.first().filter(|_| self.is_loop);
        let cells = Vec::from_iter(self.cells.iter().chain(closing).copied());
        Description::new(Phrase::SumLineListed.with(total))
            .line(&cells, Ends::Plain, format!("T{total}"))
            .legend(Phrase::SumLine.with(total))
    }
}
