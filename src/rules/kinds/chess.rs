//! Cells a chess move apart.

use super::prelude::*;

/// Cells a knight's move apart differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AntiKnight;

impl Kind for AntiKnight {
    const NAME: &str = "anti-knight rule";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.pairs(pairs_apart(to.shape, &[(1, -2), (1, 2), (2, -1), (2, 1)]), |a, b| a != b);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("cells a knight's move apart must differ"))
            .legend(Phrase::AntiKnight)
    }
}

/// Cells a king's move apart differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AntiKing;

impl Kind for AntiKing {
    const NAME: &str = "anti-king rule";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn constrain(&self, to: &mut Compiler<'_>) {
        // The other moves stay within a row or a column.
        to.pairs(pairs_apart(to.shape, &[(1, -1), (1, 1)]), |a, b| a != b);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("cells a king's move apart must differ"))
            .legend(Phrase::AntiKing)
    }
}
