//! Lines whose ends bound the digits on them.

use super::prelude::*;

/// The inner cells of this line lie strictly between its two ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Between(pub Vec<Cell>);

impl Kind for Between {
    const NAME: &str = "between line";
    const FEWEST_CELLS: usize = 2;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        bound_by_ends(to, &self.0, 0, |low, high, digit| low < digit && digit < high);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::BetweenListed)
            .line(&self.0, Ends::Circles, "B")
            .legend(Phrase::Between)
    }
}

/// The ends of a line differ by at least some amount, and its inner cells are below both or above both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lockout {
    /// The least difference between the ends. They differ even if it is 0.
    pub gap: u32,
    /// The cells along the line.
    pub cells: Vec<Cell>,
}

impl Kind for Lockout {
    const NAME: &str = "lockout line";
    const FEWEST_CELLS: usize = 2;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let gap = self.gap.max(1);
        bound_by_ends(to, &self.cells, gap, |low, high, digit| digit < low || high < digit);
    }

    fn describe(&self, _: Shape) -> Description {
        let gap = self.gap.max(1);
        Description::new(Phrase::LockoutListed.with(gap))
            .line(&self.cells, Ends::Diamonds, format!("L{gap}"))
            .legend(Phrase::Lockout.with(gap))
    }
}

/// The ends are `gap` or more apart, and each inner digit `fits` the lower and the higher of them.
fn bound_by_ends(to: &mut Compiler<'_>, line: &[Cell], gap: u32, fits: fn(u32, u32, u32) -> bool) {
    let mut cells = line.to_vec();
    cells.rotate_right(1);
    let step = |(low, high): (u32, u32), position, digit: u32| match position {
        0 => Some((digit, digit)),
        1 => (digit.abs_diff(low) >= gap).then_some((low.min(digit), high.max(digit))),
        _ => fits(low, high, digit).then_some((low, high)),
    };
    to.machine(&cells, (0, 0), step, |_| true);
}
