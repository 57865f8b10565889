//! Region sum lines.

use super::prelude::*;

/// The walls cut this line into pieces that all have one sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RegionSumLine(pub Vec<Cell>);

impl Kind for RegionSumLine {
    const NAME: &str = "region sum line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (shape, regions) = (to.shape, to.rules.regions(to.shape));
        if to.rules.has_chaos_construction() {
            return to.refuse("needs fixed regions, and a chaos construction has none");
        }
        let region = |&cell: &Cell| cell.is_on_board().then(|| regions[shape.index_of(cell)])?;
        let pieces: Vec<&[Cell]> = self.0.chunk_by(|a, b| region(a) == region(b)).collect();
        to.all_equal_sums(&pieces);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::RegionSumListed)
            .line(&self.0, Ends::Plain, "S")
            .legend(Phrase::RegionSum)
    }
}
