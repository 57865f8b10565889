//! When a search must end, and how it did.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// Bounds on one search. The default is none at all.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(crate) solutions: Option<u64>,
    pub(crate) work: Option<u64>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) stop: Option<Stop>,
}

impl Limits {
    /// No bounds.
    pub fn none() -> Self {
        Self::default()
    }

    /// Ends the search at this many solutions.
    #[must_use]
    pub fn solutions(self, cutoff: u64) -> Self {
        Self { solutions: Some(cutoff), ..self }
    }

    /// Ends the search after this much [work](Outcome::work). Unlike time, work is repeatable.
    #[must_use]
    pub fn work(self, budget: u64) -> Self {
        Self { work: Some(budget), ..self }
    }

    /// Ends the search once this much time has passed from now.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Ends the search soon after `stop` is raised.
    #[must_use]
    pub fn stop_on(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Whether time is up or the caller has asked to stop. This reads the clock, so engines ask
    /// only now and then.
    pub(crate) fn interruption(&self) -> Option<End> {
        if self.stop.as_ref().is_some_and(Stop::is_raised) {
            Some(End::Stopped)
        } else {
            self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| End::TimedOut)
        }
    }
}

/// A flag that ends searches from another thread or a signal handler. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks every search that watches this flag to end.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// Every solution was found.
    Exhausted,
    /// The solution cutoff was reached. There may be more.
    Cutoff,
    /// The visitor or a [`Stop`] flag asked to end.
    Stopped,
    /// The work limit was reached.
    OutOfWork,
    /// The time limit was reached.
    TimedOut,
}

/// What a search found, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of solutions found: all there are, if the search was [exhausted](End::Exhausted).
    pub solutions: u64,
    /// Why the search ended.
    pub end: End,
    /// The effort spent, in the engine's own unit: nodes of the search tree, or conflicts for `learn`.
    pub work: u64,
}
