//! A cell's digits, as a rule.

use super::prelude::*;

/// A cell holds one of some digits. It is for an odd or an even cell, an extra cell, or an alternative
/// of an [`Or`](super::Or): a puzzle keeps its other givens on its board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Given {
    /// The cell.
    pub cell: Cell,
    /// The digits.
    pub digits: Vec<u32>,
}

impl Given {
    /// The rule that `cell` holds an odd digit, or else an even one.
    pub fn parity(shape: Shape, cell: Cell, is_odd: bool) -> Self {
        Self { cell, digits: shape.numbers().filter(|it| it % 2 == u32::from(is_odd)).collect() }
    }

    /// Whether its digits are odd, if they are every other one from the first of their kind.
    pub(crate) fn is_odd(&self) -> Option<bool> {
        let is_run = self.digits.windows(2).all(|two| two[1].wrapping_sub(two[0]) == 2);
        (is_run && self.digits.len() > 1 && self.digits[0] <= 2).then(|| self.digits[0] == 1)
    }

    /// The same, if they are all of their kind that this board has.
    pub(crate) fn parity_on(&self, shape: Shape) -> Option<bool> {
        self.is_odd().filter(|&is_odd| *self == Self::parity(shape, self.cell, is_odd))
    }
}

impl Kind for Given {
    const NAME: &str = "given";

    fn name(&self) -> &'static str {
        self.is_odd().map_or(Self::NAME, |is_odd| if is_odd { "odd cell" } else { "even cell" })
    }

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

    fn describe(&self, shape: Shape) -> Description {
        let Some(is_odd) = self.parity_on(shape) else {
            return Description::new(Phrase::GivenListed.with(Wording::any(&self.digits)));
        };
        let (demand, legend) = match is_odd {
            true => (Phrase::OddListed, Phrase::Odd),
            false => (Phrase::EvenListed, Phrase::Even),
        };
        Description::new(demand).drawn([Mark::Parity { cell: self.cell, is_odd }]).legend(legend)
    }
}
