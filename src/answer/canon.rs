//! Which puzzles are the same in disguise?

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Answer, Disguise, Failure, Question, solve};
use crate::{
    grid::{Canonical, Puzzle},
    solve::{Found, Solver},
    text::Datum,
};

/// Some milliseconds of work.
const BATCH_LEN: usize = 2048;

/// Asks for the [canonical form](crate::Board::canonical) of a classic 4x4, 6x6 or 9x9.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canon {
    by_solution: bool,
}

/// The answer to [`Canon`]. It displays and serialises as the form alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonised {
    /// The form, which [`Classes`](crate::grid::Classes) can remember.
    pub result: Result<Canonical, Failure>,
    /// The change that gives the puzzle, or its solution, that form.
    #[doc(hidden)]
    pub disguise: Option<Disguise>,
}

impl Canon {
    /// Takes the form of the givens, whatever their number of solutions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to take the form of the solution, which must then be the only one.
    #[must_use]
    pub fn by_solution(self, by_solution: bool) -> Self {
        Self { by_solution }
    }
}

impl Question for Canon {
    type Answer<'p> = Canonised;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Canonised> {
        let is_searched = |puzzle: &&Puzzle| {
            self.by_solution && puzzle.is_classic() && Canonical::exists_for(puzzle.shape())
        };
        let found = solver.clone().count_batch(puzzles.clone().filter(is_searched), Some(2));
        let mut found = found.into_iter();
        puzzles.map(move |puzzle| {
            let found = if is_searched(&puzzle) { found.next() } else { None };
            match form(puzzle, found.as_ref()) {
                Ok((form, disguise)) => Canonised { result: Ok(form), disguise: Some(disguise) },
                Err(failure) => self.refused(failure),
            }
        })
    }

    fn batch_len(&self, _: &Puzzle, _: &Solver) -> usize {
        BATCH_LEN
    }

    fn refused<'p>(&self, failure: Failure) -> Self::Answer<'p> {
        Canonised { result: Err(failure), disguise: None }
    }
}

/// The form of the solution, if one was searched for, and else of the givens.
fn form(puzzle: &Puzzle, found: Option<&Found>) -> Result<(Canonical, Disguise), Failure> {
    let refuse = |reason: &str| Err(Failure::Unsupported(reason.into()));
    let form = match found {
        Some(found) => solve::only(puzzle, found)?.canonical_disguise(),
        None if !puzzle.shape().is_regular() => {
            return refuse(&format!("a {} has no canonical form", puzzle.shape().title()));
        }
        None if !puzzle.is_classic() => return refuse("a variant has no canonical form"),
        None if puzzle.has_marks() && Canonical::exists_for(puzzle.shape()) => {
            return refuse("a puzzle with pencil marks has no canonical form");
        }
        None => puzzle.givens().canonical_disguise(),
    };
    form.or_else(|error| refuse(&error.to_string()))
}

impl Answer for Canonised {
    fn failure(&self) -> Option<&Failure> {
        self.result.as_ref().err()
    }
}

impl Serialize for Canonised {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.result.as_ref().ok().map(Canonical::to_board);
        Datum::from(board.as_ref()).serialize(serializer)
    }
}

impl fmt::Display for Canonised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.result {
            Ok(form) => form.to_board().fmt(f),
            Err(failure) => f.write_str(failure.name()),
        }
    }
}
