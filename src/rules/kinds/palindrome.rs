//! Palindrome lines.

use super::prelude::*;

/// The digits along these cells read the same both ways.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Palindrome(pub Vec<Cell>);

impl Kind for Palindrome {
    const NAME: &str = "palindrome";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.pairs(mirrored(&self.0), |a, b| a == b);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::PalindromeListed)
            .line(&self.0, Ends::Plain, "P")
            .legend(Phrase::Palindrome)
    }
}

/// The first cell with the last, the second with the last but one, and so on up to the middle.
pub(super) fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.iter().zip(line.iter().rev()).take(line.len() / 2).map(|(&a, &b)| [a, b])
}
