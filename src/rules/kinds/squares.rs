//! Rules for every 2x2 square.

use super::prelude::*;

/// Each 2x2 square holds one of 1 to 3, one of 4 to 6 and one of 7 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalEntropy;

impl Kind for GlobalEntropy {
    const NAME: &str = "entropy rule";
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_one_to_nine(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        hold_three_classes(to, |digit| (digit - 1) / 3);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(
            "each 2x2 square must hold a low, a middle and a high digit",
        ))
        .legend(Phrase::GlobalEntropy)
    }
}

/// Each 2x2 square holds digits that leave 0, 1 and 2 when divided by 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalMod;

impl Kind for GlobalMod {
    const NAME: &str = "remainder rule";
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure(shape.size() == 9, format_args!("is for nine digits, not {}", shape.size()))
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        hold_three_classes(to, |digit| digit % 3);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(
            "each 2x2 square must hold all three remainders of division by 3",
        ))
        .legend(Phrase::GlobalMod)
    }
}

fn hold_three_classes(to: &mut Compiler<'_>, class: fn(u32) -> u32) {
    for [corner, _] in pairs_apart(to.shape, &[(1, 1)]) {
        let cells = Vec::from_iter((0..4).filter_map(|at| corner.moved(at / 2, at % 2)));
        let step = |met: u32, _, digit| Some(met | 1 << class(digit));
        to.machine(&cells, 0, step, |met| met == 0b111);
    }
}
