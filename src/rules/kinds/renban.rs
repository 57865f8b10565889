//! Renban lines.

use super::prelude::*;

/// These cells hold a run of consecutive digits, in any order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Renban(pub Vec<Cell>);

impl Kind for Renban {
    const NAME: &str = "renban line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let size = to.size();
        let run = |low: usize, len: usize| {
            mask_of(size, |digit| (low..low + len).contains(&(digit as usize)))
        };
        to.one_set_of(&self.0, |len| {
            (1..=(size + 1).saturating_sub(len)).map(|low| run(low, len)).collect()
        });
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::RenbanListed)
            .line(&self.0, Ends::Plain, "R")
            .legend(Phrase::Renban)
    }
}
