//! A puzzle as a setter's format gives it, and the one test of whether that is all of it.

use std::ops::ControlFlow;

use super::{ReadError, Result};
use crate::{
    cover::End,
    grid::{Board, Puzzle},
    solve::Solver,
    solve::plan::Plan,
    text::About,
};

/// A puzzle's typed rules, and what came with them.
#[derive(Clone, Debug)]
pub(in crate::text) struct Document {
    pub puzzle: Puzzle,
    /// The solution that the text states. It may have holes, or be wrong.
    pub solution: Option<Board>,
    /// A key that holds words, or drawings that belong to no typed rule.
    pub untyped: Option<String>,
    /// Whether the format has a way to state the boxes, so that the usual ones are meant.
    pub states_boxes: bool,
    pub about: Option<Box<About>>,
}

impl From<Puzzle> for Document {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, solution: None, untyped: None, states_boxes: true, about: None }
    }
}

/// How many solutions a puzzle has.
pub(super) enum Solutions {
    None,
    One(Board),
    Several,
}

impl Solutions {
    /// Fails if a limit of `solver` ends the search.
    pub fn of(puzzle: &Puzzle, solver: &Solver) -> std::result::Result<Self, End> {
        // The plain search keeps the lanes and the counting engines out of a browser's reader.
        let mut solution = None;
        let outcome = Plan::default().search(puzzle, &solver.limits(Some(2)), &mut |found| {
            solution = Some(found.clone());
            ControlFlow::Continue(())
        });
        match outcome.end {
            _ if outcome.solutions > 1 => Ok(Self::Several),
            End::Exhausted => Ok(solution.map_or(Self::None, Self::One)),
            end => Err(end),
        }
    }
}

impl Document {
    pub fn about(self, about: About) -> Self {
        Self { about: (about != About::default()).then(|| about.into()), ..self }
    }

    /// Refuses a puzzle whose words or drawings may hold a rule that matters.
    ///
    /// If the typed rules leave one solution, a further rule can only confirm it. That fails where
    /// the words change what a clue means, which a stated solution shows.
    pub fn check_typed_rules(&self, solver: &Solver) -> Result<()> {
        let Some(key) = &self.untyped else { return Ok(()) };
        let fault = match Solutions::of(&self.puzzle, solver) {
            Ok(Solutions::Several) => "alone leave several solutions",
            Ok(Solutions::None) => "alone leave no solution",
            Ok(Solutions::One(solution)) if self.allows(&solution) => return Ok(()),
            Ok(Solutions::One(_)) => "alone lead to a solution other than the stated one",
            Err(end) => return Err(ReadError::untyped(key, "were not solved in time", Some(end))),
        };
        Err(ReadError::untyped(key, fault, None))
    }

    /// Whether `solution` has every digit of any stated one.
    fn allows(&self, solution: &Board) -> bool {
        let stated = self.solution.iter().flat_map(Board::values);
        stated.zip(solution.values()).all(|(&stated, &found)| stated == 0 || stated == found)
    }
}
