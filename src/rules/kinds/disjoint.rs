//! The same place in every box.

use super::prelude::*;

/// The cells at one place in all the boxes hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DisjointSets;

impl DisjointSets {
    /// The cells of each set.
    pub fn sets(shape: Shape) -> Vec<Vec<Cell>> {
        let (high, wide) = (shape.box_rows(), shape.box_columns());
        let place = |cell: &Cell| cell.row() % high * wide + cell.column() % wide;
        (0..high * wide)
            .map(|at| shape.cells().filter(|cell| place(cell) == at).collect())
            .collect()
    }
}

impl Kind for DisjointSets {
    const NAME: &str = "disjoint set";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_square(shape)?;
        ensure(shape.has_boxes(), format_args!("needs boxes, and a {shape} board has none"))
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        Self::sets(to.shape).iter().for_each(|set| to.distinct(set));
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("cells at the same place in their boxes must differ"))
            .legend(Phrase::Disjoint)
    }
}
