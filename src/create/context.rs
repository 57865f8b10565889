//! What every search for a puzzle gets from its caller.

use super::{CreateError, Created};
use crate::cover::{Budget, End, Limits};

/// Whether to give out a puzzle that a search has come across. It may add the rating.
pub(super) type Filter<'f> = &'f mut dyn FnMut(Created) -> Result<Option<Created>, CreateError>;

/// The caller's limits and progress report, for the making of one puzzle.
pub(super) struct Context<'g> {
    /// The deadline and the stop flag.
    pub limits: &'g Limits,
    /// Is told how far a slow puzzle has come, from 0 to 1.
    pub progress: &'g (dyn Fn(f64) + Send + Sync),
}

impl<'g> Context<'g> {
    /// A budget of `cap` that also ends at the caller's limits.
    pub fn budget(&self, cap: u64) -> Budget<'g> {
        Budget::capped(self.limits, cap)
    }

    /// Fails if time is up, or the caller has asked to stop.
    pub fn check(&self) -> Result<(), CreateError> {
        self.limits.check().map_err(CreateError::CutShort)
    }
}

/// Counts `work`, and returns whether `budget` had any left for it. So the last step may overrun,
/// and a step that costs more than the whole budget is still taken once.
pub(super) fn charge(budget: &mut Budget, work: u64) -> Result<bool, CreateError> {
    let had_work_left = budget.left() > 0;
    match budget.spend(work) {
        Ok(()) | Err(End::OutOfWork) => Ok(had_work_left),
        Err(end) => Err(CreateError::CutShort(end)),
    }
}
