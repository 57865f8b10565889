//! Irregular regions, and boards without boxes.

use super::prelude::*;

/// The most regions in one jigsaw.
const MAX_REGIONS: usize = 36;

/// The boxes need not hold each digit once. With a [`Jigsaw`], its regions take their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NoBoxes;

impl Kind for NoBoxes {
    const NAME: &str = "latin square";
    const IS_LOCAL: bool = false;

    fn constrain(&self, _: &mut Compiler<'_>) {}

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain("there are no boxes"))
    }
}

/// Regions that each hold every digit once. They do not overlap, and need not cover the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Jigsaw(pub Vec<Vec<Cell>>);

impl Kind for Jigsaw {
    const NAME: &str = "region";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.concat()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let size = shape.region_size();
        for region in &mut self.0 {
            normalise_set(region)?;
            ensure(region.len() == size, format_args!("has {} cells, not {size}", region.len()))?;
        }
        sort::ascending(&mut self.0);
        let mut cells = self.0.concat();
        normalise_set(&mut cells)?;
        ensure(cells.iter().all(|cell| cell.is_on_board()), "must be on the board")?;
        ensure(cells.len() == self.0.len() * size, "overlaps another")?;
        // A map of these could not be written: it has a label for each region, and one for the rest.
        ensure(self.0.len() <= MAX_REGIONS, format_args!("is past the limit of {MAX_REGIONS}"))?;
        let is_one_short = !shape.is_regular() && cells.len() + size == shape.cell_count();
        ensure(!is_one_short, "may not leave out just as many cells as make one more")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        self.0.iter().for_each(|region| to.distinct(region));
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::of_house([Phrase::Jigsaw, Phrase::ShortJigsaw], shape.region_size(), shape)
    }
}

impl Jigsaw {
    /// The rule in words, for a board that does not show it.
    pub(in crate::rules) fn listing(&self, shape: Shape) -> Wording {
        let is_whole = shape.region_size() == shape.size();
        let phrase = if is_whole { Phrase::RegionsListed } else { Phrase::ShortRegionsListed };
        phrase.with(Wording::groups(self.0.iter().map(Wording::all)))
    }

    pub(in crate::rules) fn is_connected(&self) -> bool {
        self.0.iter().all(|region| is_connected(region))
    }
}
