//! What a rung is, and what its search is given. The [`ladder`](super::ladder) lists the rungs.

use super::{
    Position, Rating, Step, Technique,
    clues::{Clue, Masks},
    position::Tick,
};
use crate::cover::{End, Limits};

/// The lowest rating of a rung's steps in tenths, its technique, what it needs, and its method.
pub(super) type Rung = (u8, Technique, Needs, Method);

/// The rules under which a rung is tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    /// It takes one solution for granted, and that no rule tells two swapped digits apart.
    Uniqueness,
    /// Some cages, lines or dots, stated or implied.
    Clues,
    /// Its search is built on three houses for each cell.
    Classic,
    /// Under classic rules another rung finds the same.
    Variant,
}

/// How a rung searches.
#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Over the whole board, quickly.
    Pattern(fn(&Position, Technique, Tick, Visit) -> Option<()>),
    /// In each clue that has changed, and takes no more than this effort.
    Clue(fn(&ClueInPlay, Visit) -> Option<()>, Effort),
    /// In each clue, for what the rest of the board leaves of it.
    AcrossClues(fn(&Position, (Technique, Rating), Visit) -> Option<()>),
    /// Over the whole board, for long enough to mind the limits. The best step comes first.
    Long(fn(&Position, &Query) -> Result<Vec<Step>, End>),
}

/// Takes a step, and returns something to end the search.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Step) -> Option<()>;

/// What a long search is asked for.
pub(super) struct Query<'a> {
    pub technique: Technique,
    /// When the search last found nothing.
    pub since: Tick,
    /// Whether steps after the best are wanted too.
    pub wants_all: bool,
    pub limits: &'a Limits,
}

/// The most that a rung asks a player to hold in mind.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The clue's empty cells. Of a rule of the whole board, only the cell at the centre counts.
    pub cells: usize,
    /// The houses that the clue follows from.
    pub houses: usize,
    /// The combinations that fit it, or the ways to place its crusts. With a limit, only a clue that
    /// has either will do.
    pub combinations: usize,
}

/// A clue in a position, as one rung searches it.
pub(super) struct ClueInPlay<'a> {
    pub position: &'a Position,
    pub clue: &'a Clue,
    pub masks: Masks,
    pub number: usize,
    pub technique: Technique,
    pub rating: Rating,
}

/// The rungs that are of use under some rules.
#[derive(Default)]
pub(super) struct Ladder {
    pub rungs: Vec<RungInUse>,
    pub search_count: usize,
}

pub(super) struct RungInUse {
    pub rung: Rung,
    /// The clues that it searches one by one, if that is its method.
    pub clues: Vec<usize>,
    /// The number of its first search. It has one for each of those clues, or else just one.
    pub first_search: usize,
    /// Whether it can have a step where the rungs before it have none.
    pub can_be_easiest: bool,
}
