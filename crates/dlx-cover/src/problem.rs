//! A problem whose options carry the caller's labels.

use std::sync::Arc;

use super::{End, Limits, Matrix, Names, OwnedSolver, Part, Solver, searcher::Searcher};

/// An exact-cover problem whose options are labelled with `O`.
///
/// A [`Builder`](super::Builder) makes one, and so does [`read`](super::read()).
#[derive(Clone, Debug)]
pub struct Problem<O> {
    pub(super) matrix: Arc<Matrix>,
    pub(super) labels: Vec<O>,
    pub(super) names: Option<Arc<Names>>,
}

impl<O> Problem<O> {
    /// A solver that picks its own engine and works on the calling thread.
    pub fn solver(&self) -> Solver<'_, O> {
        Solver::new(Searcher::new(self.matrix.clone()), &self.labels)
    }

    /// Such a solver that borrows nothing, so that it can be stored or sent to another thread. It
    /// names options by their index in [`Self::options`]. The matrix is shared, not copied.
    #[doc(hidden)]
    pub fn owned_solver(&self) -> OwnedSolver {
        Solver::new(Searcher::new(self.matrix.clone()), &[])
    }

    /// The problem whose solutions are one [`Part`] of this one's. It lacks some options, and may
    /// have more items.
    ///
    /// The parts depend on nothing but the problem, its order and the version of this library, so
    /// each can be made and solved on another machine, by any engine.
    #[must_use]
    pub fn part(self, part: Part) -> Self {
        self.part_within(part, &Limits::none()).expect("there is no limit")
    }

    /// Does [`Self::part`] until the time or the stop flag of `limits` ends it.
    pub fn part_within(self, part: Part, limits: &Limits) -> Result<Self, End> {
        let (matrix, kept) = part.of(Arc::unwrap_or_clone(self.matrix), limits)?;
        let mut kept = kept.into_iter().peekable();
        let labels = (0..).zip(self.labels).filter(|(option, _)| kept.next_if_eq(option).is_some());
        Ok(Self {
            matrix: matrix.into(),
            labels: labels.map(|(_, label)| label).collect(),
            names: None,
        })
    }

    /// A hash of this problem and of the way that it is divided into `parts`. Counts of parts belong
    /// together only if it is the same for all.
    pub fn division_hash(&self, parts: u32) -> String {
        let version = env!("CARGO_PKG_VERSION").bytes().map(u64::from);
        format!("{:032x}", self.matrix.fingerprint(&Vec::from_iter(version.chain([parts.into()]))))
    }

    /// The labels of the options, in the order they were added.
    pub fn options(&self) -> &[O] {
        &self.labels
    }

    /// What its items and colours are called, if it is a whole problem that was read in Knuth's format.
    pub fn names(&self) -> Option<&Names> {
        self.names.as_deref()
    }

    /// The problem without its labels.
    #[doc(hidden)]
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The number of primary items.
    pub fn primary_count(&self) -> usize {
        self.matrix.primary_count()
    }

    /// The number of secondary items.
    pub fn secondary_count(&self) -> usize {
        self.matrix.item_count() - self.matrix.primary_count()
    }
}
