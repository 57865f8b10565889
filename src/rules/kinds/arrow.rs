//! Arrows, from a circle or a pill.

use super::prelude::*;

/// No line adds up to more digits than this.
const MAX_BULB_LEN: usize = 4;

/// The digits along an arrow add up to the number in its circle or pill.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Arrow {
    /// One to four cells that spell the total in decimal. Only the first may hold more than 9.
    pub bulb: Vec<Cell>,
    /// The cells along the arrow, without the bulb.
    pub line: Vec<Cell>,
}

impl Kind for Arrow {
    const NAME: &str = "arrow";

    fn cells(&self, _: Shape) -> Vec<Cell> {
        [&self.bulb[..], &self.line].concat()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure(
            (1..=MAX_BULB_LEN).contains(&self.bulb.len()),
            format_args!("needs 1 to {MAX_BULB_LEN} cells in its bulb"),
        )?;
        ensure(!self.line.is_empty(), "has no cell beyond its bulb")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.sum(self.terms(), 0);
        if *to.shape.numbers().end() > 9 {
            self.bulb[1..].iter().for_each(|&cell| to.allow(cell, |digit| digit <= 9));
        }
    }

    fn describe(&self, _: Shape) -> Description {
        let is_circle = self.bulb.len() == 1;
        let demand = if is_circle { Phrase::ArrowListed } else { Phrase::PillArrowListed };
        let drawn = Description::new(demand)
            .drawn([Mark::Arrow { bulb: self.bulb.clone(), line: self.line.clone() }]);
        match is_circle {
            true => drawn.legend(Phrase::Arrow),
            false if self.bulb.is_sorted() => drawn.legend(Phrase::PillArrow),
            false => drawn,
        }
    }
}

impl Arrow {
    /// Each cell with its weight, in a sum that must come to 0.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (Cell, i32)> {
        let bulb = self.bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, -10_i32.pow(place)));
        bulb.chain(self.line.iter().map(|&cell| (cell, 1)))
    }
}
