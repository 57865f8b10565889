//! Solutions as an iterator.

use std::{fmt, iter::FusedIterator};

use super::{
    End, Label, Limits, OptionId, Solver,
    searcher::Searcher,
    turns::{Goal, Turns},
};

/// The solutions of a problem, each as the labels of its options. See [`Solver::solutions`].
#[derive(Debug)]
#[must_use = "the search runs only as solutions are asked for"]
pub struct Solutions<'s, 'p, O, L = &'p O> {
    solver: &'s mut Solver<'p, O, L>,
    listing: Listing,
}

/// The same, from a solver that was given away. That of an [`OwnedSolver`](super::OwnedSolver)
/// borrows nothing.
#[derive(Debug)]
#[must_use = "the search runs only as solutions are asked for"]
#[doc(hidden)]
pub struct IntoSolutions<'p, O, L = &'p O> {
    solver: Solver<'p, O, L>,
    listing: Listing,
}

impl<'s, 'p, O, L> Solutions<'s, 'p, O, L> {
    pub(super) fn new(solver: &'s mut Solver<'p, O, L>) -> Self {
        Self { solver, listing: Listing::default() }
    }
}

impl<'p, O, L: Label<'p, O>> Iterator for Solutions<'_, 'p, O, L> {
    type Item = Vec<L>;

    fn next(&mut self) -> Option<Vec<L>> {
        let mut options = self.listing.next(&mut self.solver.searcher, &Limits::none()).ok()?;
        Some(self.solver.labels.of(&mut options).collect())
    }
}

impl<'p, O, L: Label<'p, O>> FusedIterator for Solutions<'_, 'p, O, L> {}

impl<'p, O, L: Label<'p, O>> IntoIterator for Solver<'p, O, L> {
    type Item = Vec<L>;
    type IntoIter = IntoSolutions<'p, O, L>;

    fn into_iter(self) -> Self::IntoIter {
        IntoSolutions { solver: self, listing: Listing::default() }
    }
}

impl<'p, O, L: Label<'p, O>> IntoSolutions<'p, O, L> {
    /// The next solution, or why there is none: [`End::Exhausted`], or the time or the stop flag of
    /// `limits`. After those it can be asked again, and no solution is lost or comes twice.
    pub fn next_within(&mut self, limits: &Limits) -> Result<Vec<L>, End> {
        let limits = Limits { solutions: None, work: None, ..limits.clone() };
        let mut options = self.listing.next(&mut self.solver.searcher, &limits)?;
        Ok(self.solver.labels.of(&mut options).collect())
    }
}

impl<'p, O, L: Label<'p, O>> Iterator for IntoSolutions<'p, O, L> {
    type Item = Vec<L>;

    fn next(&mut self) -> Option<Vec<L>> {
        self.next_within(&Limits::none()).ok()
    }
}

impl<'p, O, L: Label<'p, O>> FusedIterator for IntoSolutions<'p, O, L> {}

/// How far an iterator has come.
#[derive(Default)]
struct Listing(Option<Box<Turns>>);

impl Listing {
    fn next(&mut self, searcher: &mut Searcher, limits: &Limits) -> Result<Vec<OptionId>, End> {
        let turns = self.0.get_or_insert_with(|| Box::new(searcher.turns(Goal::List, limits)));
        let mut options = Vec::new();
        searcher.next_solution(turns, limits, &mut options).map(|()| options)
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Listing")
            .field(&self.0.as_ref().map_or(0, |turns| turns.solutions()))
            .finish()
    }
}
