//! Thermometers.

use super::prelude::*;

/// Digits rise along these cells, from the bulb.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Thermo(pub Vec<Cell>);

impl Kind for Thermo {
    const NAME: &str = "thermometer";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.along(&self.0, 1, &|a, b| a < b);
        if self.0.len() > 2 {
            to.distinct(&self.0);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::ThermoListed)
            .drawn([Mark::Thermo(self.0.clone())])
            .legend(Phrase::Thermo)
    }
}
