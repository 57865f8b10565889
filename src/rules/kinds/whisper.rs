//! Whisper lines.

use super::prelude::*;

/// Neighbours along a line differ by at least some amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Whisper {
    /// The least difference: 5 for a German whisper.
    pub gap: u32,
    /// The cells along the line.
    pub cells: Vec<Cell>,
}

impl Kind for Whisper {
    const NAME: &str = "whisper line";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.along(&self.cells, 1, &|a, b| a.abs_diff(b) >= self.gap);
    }

    fn describe(&self, _: Shape) -> Description {
        let gap = self.gap;
        Description::new(Phrase::WhisperListed.with(gap))
            .line(&self.cells, Ends::Plain, format!("W{gap}"))
            .legend(Phrase::Whisper.with(gap))
    }
}
