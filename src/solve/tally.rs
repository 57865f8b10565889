//! Makes several searches of one puzzle look like a single one, which shows each solution once.

use std::{collections::HashSet, ops::ControlFlow};

use crate::{
    cover::{Budget, End, Limits, Outcome},
    grid::Board,
    solve::backtrack::Visit,
};

/// The most solutions that are kept, to tell them if another search finds them again.
pub(super) const MAX_SHOWN: u64 = 1024;

pub(super) struct Tally<'t> {
    budget: Budget<'t>,
    visit: Visit<'t>,
    cutoff: Option<u64>,
    /// The number of new solutions.
    solutions: u64,
    shown: HashSet<Board>,
    /// Whether `shown` has them all.
    is_whole: bool,
}

impl<'t> Tally<'t> {
    /// The tally of the solutions other than those `shown` already.
    pub fn new(shown: Vec<Board>, limits: &'t Limits, visit: Visit<'t>) -> Self {
        let (budget, shown) = (Budget::new(limits), shown.into_iter().collect());
        Self { budget, visit, cutoff: limits.solutions, solutions: 0, shown, is_whole: true }
    }

    /// Whether every solution so far has been kept. If not, the last search must be the one to go on.
    pub fn may_switch(&self) -> bool {
        self.is_whole
    }

    /// How many more solutions can be kept.
    pub fn room(&self) -> u64 {
        MAX_SHOWN - self.shown.len() as u64
    }

    /// The work of all searches so far.
    pub fn spent(&self) -> u64 {
        self.budget.spent()
    }

    /// Lets `search` do so much more `work`. Breaks with the whole outcome, unless there is more to do.
    pub fn run(
        &mut self,
        work: u64,
        search: impl FnOnce(&mut Budget<'_>, Visit<'_>) -> End,
    ) -> ControlFlow<Outcome> {
        let Self { budget, visit, cutoff, solutions, shown, is_whole } = self;
        let mut early_end = None;
        let mut show = |solution: &Board| {
            if shown.contains(solution) {
                return ControlFlow::Continue(());
            }
            *solutions += 1;
            *is_whole &= (shown.len() as u64) < MAX_SHOWN;
            shown.extend(is_whole.then(|| solution.clone()));
            if visit(solution).is_break() {
                early_end = Some(End::Stopped);
            } else if *cutoff == Some(*solutions) {
                early_end = Some(End::Cutoff);
            }
            early_end.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        };
        let end = budget.child(work, |part| search(part, &mut show));
        match early_end.unwrap_or(end) {
            End::OutOfWork if budget.left() > 0 => ControlFlow::Continue(()),
            end => ControlFlow::Break(Outcome { solutions: *solutions, end, work: budget.spent() }),
        }
    }
}
