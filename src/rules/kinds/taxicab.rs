//! Digits that keep their distance.

use super::prelude::*;

/// No two cells that hold one digit are just that many steps apart, across shared edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AntiTaxicab;

impl Kind for AntiTaxicab {
    const NAME: &str = "anti-taxicab rule";
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure(*shape.numbers().start() == 1, "needs digits that start at 1")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        for digit in to.shape.numbers() {
            let steps = digit as isize;
            let mut moves = Vec::from_iter(
                (1 - steps..=steps).map(|right| ((steps - right.abs()) as usize, right)),
            );
            moves.retain(|&(down, right)| !to.shape.has_lines() || down != 0 && right != 0);
            to.pairs(pairs_apart(to.shape, &moves), |a, b| a != digit || b != digit);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(
            "two equal digits must not be as many steps apart as they say",
        ))
        .legend(Phrase::AntiTaxicab)
    }
}
