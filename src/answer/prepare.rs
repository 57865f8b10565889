//! Is a puzzle fit for a book, and at what level?

use std::{fmt, time::Duration};

use serde::{Serialize, Serializer};

use super::{Answer, Failure, Question, proof, solve};
use crate::{
    cover::End,
    grid::Puzzle,
    logic::{Level, Rater, Rating, Stall},
    print::Entry,
    rules::Task,
    solve::Solver,
};

/// Asks for a puzzle's [`Entry`] in a book: solved, checked, and labelled with its level. The solver's
/// time limit holds for the check, and again for the rating.
///
/// ```
/// use sudoku_dlx::{Solver, answer::{Prepare, Question}, print::Book};
///
/// let (puzzles, mut book) = (["24.......23....1".parse()?], Book::new().solutions(true));
/// for prepared in Prepare::new().ask_all(&puzzles, &Solver::new()) {
///     book.push(prepared.entry);
/// }
/// book.write_pdf(Vec::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Prepare {
    /// Above this, every puzzle is rated [`Rating::BEYOND`].
    cap: Option<Rating>,
}

/// The answer to [`Prepare`]. It displays and serialises as its [status](Self::status).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prepared {
    /// What to print. If there is a failure, its caption says so.
    pub entry: Entry,
    failure: Option<Failure>,
    is_late: bool,
}

impl Prepare {
    /// The time limit of `sudoku print` and of the site's books.
    #[doc(hidden)]
    pub const USUAL_TIMEOUT: Duration = Duration::from_secs(20);

    /// Finds each puzzle's level. Whatever is beyond expert is extreme, so that needs none of the
    /// slowest techniques.
    pub fn new() -> Self {
        Self { cap: Some(*Level::Expert.ratings().end()) }
    }

    /// Finds each puzzle's whole rating, by which a book can be sorted.
    pub fn rated() -> Self {
        Self { cap: Some(Rating::BEYOND) }
    }

    /// Finds no level, as for grids that are printed alone.
    pub fn unrated() -> Self {
        Self { cap: None }
    }

    fn prepare(&self, puzzle: &Puzzle, solver: &mut Solver, rater: &mut Rater) -> Prepared {
        if let Err(cause) = puzzle.supports(Task::Printing) {
            return Prepared { entry: Entry::unsupported(), ..self.refused(cause.into()) };
        }
        let found = solver.count(puzzle, Some(2));
        let mut failure = solve::only(puzzle, &found).err();
        let (mut entry, mut is_late) =
            (Entry::new(puzzle.clone(), found.into_verdict(puzzle)), false);
        if let Some(cap) =
            self.cap.filter(|_| failure.is_none() && puzzle.supports(Task::Rating).is_ok())
        {
            match rater.rate_within(puzzle, cap, &solver.limits(None)) {
                Ok(grade) => entry = entry.rating(grade.rating),
                Err(Stall::Stuck) => entry = entry.rating(Rating::BEYOND),
                Err(Stall::Interrupted(End::Stopped)) => failure = Some(End::Stopped.into()),
                Err(Stall::Interrupted(_)) => is_late = true,
            }
        }
        Prepared { entry, failure, is_late }
    }
}

impl Default for Prepare {
    fn default() -> Self {
        Self::new()
    }
}

impl Question for Prepare {
    type Answer<'p> = Prepared;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Prepared> {
        let (mut solver, mut rater) = (solver.clone(), Rater::new());
        puzzles.map(move |puzzle| self.prepare(puzzle, &mut solver, &mut rater))
    }

    fn batch_len(&self, like: &Puzzle, _: &Solver) -> usize {
        proof::batch_len(like)
    }

    fn refused<'p>(&self, failure: Failure) -> Self::Answer<'p> {
        Prepared { entry: Entry::unreadable(), failure: Some(failure), is_late: false }
    }
}

impl Prepared {
    /// `unique`, or the [name](Failure::name) of the failure.
    pub fn status(&self) -> &'static str {
        self.failure().map_or("unique", Failure::name)
    }
}

impl Answer for Prepared {
    fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    fn warning(&self) -> Option<String> {
        self.is_late.then(|| "printed without a level, as rating it ran out of time".into())
    }
}

impl Serialize for Prepared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.status())
    }
}

impl fmt::Display for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.status())
    }
}
