//! A problem whose options carry the caller's labels.

use super::{Matrix, OptionId, Solver};

/// An exact-cover problem whose options are labelled with `O`.
///
/// A [`Builder`](super::Builder) makes one, and so does [`read`](super::read()).
#[derive(Clone, Debug)]
pub struct Problem<O> {
    pub(super) matrix: Matrix,
    pub(super) labels: Vec<O>,
}

impl<O> Problem<O> {
    /// A solver that picks its own engine and works on the calling thread.
    pub fn solver(&self) -> Solver<'_, O> {
        Solver::new(self)
    }

    /// The labels of the options, in the order they were added.
    pub fn options(&self) -> &[O] {
        &self.labels
    }

    /// The number of primary items.
    pub fn primary_count(&self) -> usize {
        self.matrix.primary_count()
    }

    /// The number of secondary items.
    pub fn secondary_count(&self) -> usize {
        self.matrix.item_count() - self.matrix.primary_count()
    }

    /// Sorts the options of a solution, and returns their labels.
    pub(super) fn label(&self, options: &mut [OptionId]) -> impl Iterator<Item = &O> {
        options.sort_unstable();
        options.iter().map(|&option| &self.labels[option as usize])
    }
}
