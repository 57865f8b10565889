//! A puzzle and what is known of it, ready to be written in any format.

use serde::{Serialize, Serializer};

use super::{
    board::Content,
    row::{Datum, Row, RowSink},
};
use crate::{
    grid::{Board, Puzzle, Shape},
    logic::{Rating, Technique},
    text::{About, Fields},
};

/// What is known about one puzzle.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The givens, unless they could not be read.
    pub puzzle: Option<&'a Board>,
    /// A solution, if one is known.
    pub solution: Option<&'a Board>,
    /// The difficulty, if the puzzle is graded.
    pub rating: Option<Rating>,
    /// The technique that sets the rating, if that is known.
    pub technique: Option<Technique>,
    /// How the work on the puzzle ended, such as `unique` or `no solution`. It fills the status
    /// field of a table, and stands in for a missing board elsewhere.
    pub status: &'static str,
    /// The puzzle again, if its givens do not say all.
    pub(super) whole: Option<&'a Puzzle>,
    /// The rest of the row that the puzzle came from.
    pub(super) others: Option<&'a Fields>,
    /// Whether a table without a solution keeps whatever that row has in its place.
    pub(in crate::text) keeps_solution: bool,
    pub(super) about: Option<&'a About>,
    /// The solution that a link holds, if no search is needed to tell.
    pub(super) only_solution: Option<Option<&'a Board>>,
}

impl<'a> Entry<'a> {
    /// A puzzle of which nothing else is known.
    #[inline]
    pub fn new(puzzle: &'a Board) -> Self {
        Self { puzzle: Some(puzzle), ..Self::default() }
    }

    /// The same, with any pencil marks and any variant's rules that the puzzle has.
    #[inline]
    pub fn with_marks(puzzle: &'a Puzzle) -> Self {
        Self { whole: (!puzzle.is_plain()).then_some(puzzle), ..Self::new(puzzle.givens()) }
    }

    /// The shape of the puzzle, unless it is a variant, whose text holds its boxes.
    #[inline]
    pub(super) fn boxes(&self) -> Option<Shape> {
        self.content().filter(|it| !matches!(it, Content::Variant(_))).map(Content::shape)
    }

    #[inline]
    pub(super) fn content(&self) -> Option<Content<'a>> {
        self.whole.map(Content::from).or(self.puzzle.map(Content::Board))
    }

    /// Adds a solution, if there is one.
    #[inline]
    #[must_use]
    pub fn solution(self, solution: impl Into<Option<&'a Board>>) -> Self {
        Self { solution: solution.into(), ..self }
    }

    /// Adds a solution that is known to be the only one, so that a link need not search for it. With
    /// `None`, a link holds no solution.
    #[inline]
    #[must_use]
    pub fn only_solution(self, solution: Option<&'a Board>) -> Self {
        Self { solution: solution.or(self.solution), only_solution: Some(solution), ..self }
    }

    /// Adds a title, an author and a text, for a link.
    #[inline]
    #[must_use]
    pub fn about(self, about: &'a About) -> Self {
        Self { about: Some(about), ..self }
    }

    /// Whether this is an entry of that very `puzzle`.
    #[doc(hidden)]
    pub fn is_of(&self, puzzle: &Puzzle) -> bool {
        self.whole
            .map_or(puzzle.is_plain() && self.puzzle == Some(puzzle.givens()), |own| own == puzzle)
    }

    /// Adds a rating, if there is one.
    #[inline]
    #[must_use]
    pub fn rating(self, rating: impl Into<Option<Rating>>) -> Self {
        Self { rating: rating.into(), ..self }
    }

    /// Adds the hardest technique, if there is one.
    #[must_use]
    pub fn technique(self, technique: impl Into<Option<Technique>>) -> Self {
        Self { technique: technique.into(), ..self }
    }

    /// Adds a status.
    #[inline]
    #[must_use]
    pub fn status(self, status: &'static str) -> Self {
        Self { status, ..self }
    }

    /// Adds the rest of the row that the puzzle came from. A table puts it after its own fields.
    #[inline]
    #[must_use]
    pub fn others(self, others: Option<&'a Fields>) -> Self {
        Self { others, ..self }
    }
}

/// Which fields a table of entries has, beside `puzzle`, `solution` and `clues`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EntryFields {
    /// `rating` and `level`.
    pub rating: bool,
    pub technique: bool,
    pub status: bool,
    /// `rating_is_floor`.
    pub floor: bool,
}

/// An entry as a row.
pub(crate) struct EntryRow<'r>(pub &'r Entry<'r>, pub EntryFields);

/// Serialises the digits of a solution's extra cells as an object, by their names.
struct Vars<'v>(&'v Puzzle, &'v Board);

impl Serialize for Vars<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.rules().vars(self.1))
    }
}

impl Row for EntryRow<'_> {
    #[inline]
    fn fields(&self, row: &mut impl RowSink) {
        let Self(entry, has) = *self;
        let puzzle = entry.whole.map(Datum::Puzzle).or(entry.puzzle.map(Datum::Board));
        // With no status field, the status keeps the place of a missing puzzle.
        row.put("puzzle", puzzle.or((!has.status).then_some(Datum::Text(entry.status))));
        let unchanged = entry.keeps_solution.then_some(Datum::Unchanged);
        row.put("solution", entry.solution.map(Datum::Board).or(unchanged));
        if let Some((puzzle, solution)) = entry.whole.zip(entry.solution)
            && !solution.extras().is_empty()
        {
            row.nest("vars", &Vars(puzzle, solution));
        }
        row.put("clues", entry.puzzle.map(|puzzle| puzzle.clue_count() as u64));
        if has.rating {
            row.put("rating", entry.rating);
            row.put("level", entry.rating.map(|rating| rating.level().name()));
        }
        if has.technique {
            row.put("technique", entry.technique.map(Technique::name));
        }
        if has.status {
            row.put("status", entry.status);
        }
        if has.floor {
            row.put("rating_is_floor", entry.rating.map(Rating::is_floor));
        }
        row.put_boxes(entry.boxes());
    }
}
