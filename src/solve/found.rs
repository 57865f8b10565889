//! What a search has found.

use crate::{
    cover::{End, Outcome},
    grid::{Board, Puzzle},
    rules::Violation,
};

/// Whether a puzzle has no, one or several solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A digit repeats in a row, a column or a box of the givens; this is the first such place.
    Clash(Violation),
    /// The givens have no such clash, but cannot be completed. Under a variant's rules they may have
    /// other [violations](Puzzle::violations).
    NoSolution,
    /// This is the only solution.
    Unique(Board),
    /// This is one solution of several.
    Several(Board),
    /// The solver was stopped, or ran out of time, before it could tell.
    GaveUp,
}

/// The result of searching one puzzle up to a cutoff.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// How many solutions were found, and why the search ended.
    pub outcome: Outcome,
    /// One of them, if there was any.
    pub solution: Option<Board>,
}

impl Found {
    /// What a search of `puzzle` with a cutoff of 2 or more has shown.
    pub fn into_verdict(self, puzzle: &Puzzle) -> Verdict {
        match (self.solution, self.outcome.end) {
            (Some(solution), _) if self.outcome.solutions > 1 => Verdict::Several(solution),
            (Some(solution), End::Exhausted) => Verdict::Unique(solution),
            (None, End::Exhausted) => {
                let clash = puzzle.rules().clashes(puzzle.givens()).into_iter().next();
                clash.map_or(Verdict::NoSolution, Verdict::Clash)
            }
            _ => Verdict::GaveUp,
        }
    }
}

/// The outcome of a search that ended before it did any work.
pub(super) fn unsearched(end: End) -> Outcome {
    Outcome { solutions: 0, end, work: 0 }
}
