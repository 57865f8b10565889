//! Zipper lines.

use super::{palindrome::mirrored, prelude::*};

/// Cells equally far from the middle of this line share one sum, which is the middle digit if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Zipper(pub Vec<Cell>);

impl Kind for Zipper {
    const NAME: &str = "zipper line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let pairs: Vec<[Cell; 2]> = mirrored(&self.0).collect();
        if self.0.len() % 2 == 1 {
            let middle = [self.0[self.0.len() / 2]];
            pairs.iter().for_each(|pair| to.equal_sums(pair, &middle));
        } else {
            to.all_equal_sums(&pairs);
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::ZipperListed)
            .line(&self.0, Ends::Plain, "Z")
            .legend(Phrase::Zipper)
    }
}
