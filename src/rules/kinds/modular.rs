//! Lines that cycle through classes of digits.

use super::prelude::*;

/// Cells fewer than `modulus` steps apart on a line leave different remainders.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Modular {
    /// What the digits are divided by.
    pub modulus: u32,
    /// The cells along the line.
    pub cells: Vec<Cell>,
}

impl Kind for Modular {
    const NAME: &str = "modular line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure(self.modulus > 0, "cannot divide by 0")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.along(&self.cells, self.modulus as usize - 1, &|a, b| {
            a % self.modulus != b % self.modulus
        });
    }

    fn describe(&self, _: Shape) -> Description {
        let n = self.modulus;
        Description::new(Phrase::ModularListed.with(n))
            .line(&self.cells, Ends::Plain, format!("M{n}"))
            .legend(Phrase::Modular.with(n))
    }
}

/// Any three cells in a row on this line hold one of 1 to 3, one of 4 to 6 and one of 7 to 9.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entropic(pub Vec<Cell>);

impl Kind for Entropic {
    const NAME: &str = "entropic line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_one_to_nine(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.along(&self.0, 2, &|a, b| a.div_ceil(3) != b.div_ceil(3));
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::EntropicListed)
            .line(&self.0, Ends::Plain, "E")
            .legend(Phrase::Entropic)
    }
}
