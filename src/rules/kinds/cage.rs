//! Killer cages.

use super::prelude::*;

/// No digit repeats in these cells, and they add up to any total.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cage {
    /// What the digits add up to, if that is given. A total of 0 is none.
    pub total: Option<u32>,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Kind for Cage {
    const NAME: &str = "cage";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        sort::ascending(&mut self.cells);
        self.total.take_if(|total| *total == 0);
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        match self.total {
            Some(total) => to.distinct_sum(&self.cells, total),
            None => to.distinct(&self.cells),
        }
    }

    fn describe(&self, _: Shape) -> Description {
        let summed = |total| Phrase::CageListed.with(total);
        let drawn = Description::new(self.total.map_or(Phrase::DifferentListed.into(), summed))
            .drawn([Mark::Cage { cells: self.cells.clone(), total: self.total }]);
        // An outline cannot show that separate pieces are one cage.
        if is_connected(&self.cells) { drawn.legend(Phrase::Killer) } else { drawn }
    }
}
