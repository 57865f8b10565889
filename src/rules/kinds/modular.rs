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
        to.along(&self.cells, self.modulus as usize - 1, |a, b| {
            a % self.modulus != b % self.modulus
        });
    }

    fn describe(&self, _: Shape) -> Description {
        let n = self.modulus;
        let differ = format!("leave different remainders when divided by {n}");
        Description::new(format!("any {n} digits in a row on it must {differ}"))
            .line(&self.cells, Ends::Plain, format!("M{n}"))
            .legend(format!("Any {n} digits in a row on a line marked M{n} {differ}."))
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
        to.along(&self.0, 2, |a, b| a.div_ceil(3) != b.div_ceil(3));
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new("any three digits in a row on it must be a low, a middle and a high one")
            .line(&self.0, Ends::Plain, "E")
            .legend("Any three digits in a row on a line marked E are one of 1 to 3, one of 4 to 6 and one of 7 to 9.")
    }
}
