//! What a solver calls the options of a solution.

use std::{marker::PhantomData, ops::ControlFlow};

use super::OptionId;

/// What a [`Solver`](super::Solver) hands out for an option: a reference to the problem's own label,
/// or the option's index.
#[doc(hidden)]
pub trait Label<'p, O> {
    /// The label of option `index`, among those of `all` options.
    fn of(all: &'p [O], index: usize) -> Self;
}

impl<'p, O> Label<'p, O> for &'p O {
    fn of(all: &'p [O], index: usize) -> Self {
        &all[index]
    }
}

impl Label<'_, ()> for usize {
    fn of(_: &[()], index: usize) -> Self {
        index
    }
}

/// The labels of a problem, to be handed out as `L`.
pub(super) struct Labels<'p, O, L>(&'p [O], PhantomData<fn() -> L>);

impl<'p, O, L: Label<'p, O>> Labels<'p, O, L> {
    pub fn new(all: &'p [O]) -> Self {
        Self(all, PhantomData)
    }

    /// Sorts the options of a solution, and returns their labels.
    pub fn of(&self, options: &mut [OptionId]) -> impl Iterator<Item = L> {
        options.sort_unstable();
        options.iter().map(|&option| L::of(self.0, option as usize))
    }

    /// Turns a visitor of labels into one of options.
    pub fn show(
        &self,
        mut visit: impl FnMut(&[L]) -> ControlFlow<()>,
    ) -> impl FnMut(&mut [OptionId]) -> ControlFlow<()> {
        let mut labels = Vec::new();
        move |options| {
            labels.clear();
            labels.extend(self.of(options));
            visit(&labels)
        }
    }
}
