//! Dutch flatmates.

use super::prelude::*;

/// Each 5 has a 1 just above it, or a 9 just below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DutchFlatmates;

impl Kind for DutchFlatmates {
    const NAME: &str = "Dutch flatmates rule";
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_one_to_nine(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        // The state is whether the last digit was a 1, and whether it was a 5 that still needs a 9.
        let step = |(was_one, needs_nine): (bool, bool), _, digit: u32| {
            (!needs_nine || digit == 9).then_some((digit == 1, digit == 5 && !was_one))
        };
        for column in 0..to.shape.columns() {
            let line = Edge::Top(column).line(to.shape);
            to.machine(&line, (false, false), step, |(_, needs_nine)| !needs_nine);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("each 5 must have a 1 just above it or a 9 just below it"))
            .legend(Phrase::DutchFlatmates)
    }
}
