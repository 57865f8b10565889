//! Rules that say all signs of some kinds are shown.

use super::prelude::*;

/// Neighbours with no white or black [`Dot`](super::Dot) are not consecutive, and neither is twice
/// the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StrictKropki;

impl Kind for StrictKropki {
    const NAME: &str = "rule that all dots are given";
    const IS_LOCAL: bool = false;

    fn constrain(&self, to: &mut Compiler<'_>) {
        forbid_unmarked(to, [DotKind::White, DotKind::Black]);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(
            "neighbours with no dot must not be consecutive, or a digit and its double",
        ))
        .legend(Phrase::StrictKropki)
    }
}

/// Neighbours with no X or V do not add up to 5 or 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StrictXv;

impl Kind for StrictXv {
    const NAME: &str = "rule that every X and V is given";
    const IS_LOCAL: bool = false;

    fn constrain(&self, to: &mut Compiler<'_>) {
        forbid_unmarked(to, [DotKind::X, DotKind::V]);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("neighbours with no X or V must not add up to 5 or 10"))
            .legend(Phrase::StrictXv)
    }
}

fn forbid_unmarked(to: &mut Compiler<'_>, kinds: [DotKind; 2]) {
    if to.rules.has_optional_dot(kinds) {
        return to.refuse("cannot go with such a sign that is only one of some alternatives");
    }
    let mut unmarked = adjacent_pairs(to.shape);
    unmarked.retain(|&cells| !kinds.iter().any(|&kind| to.rules.has_dot(kind, cells)));
    to.pairs(unmarked, |a, b| !kinds.iter().any(|kind| kind.allows(a, b)));
}
