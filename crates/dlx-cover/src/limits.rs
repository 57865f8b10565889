//! When a search must end, and how it did.

use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use web_time::Instant;

/// Bounds on one search. The default is none at all.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    #[doc(hidden)]
    pub solutions: Option<u64>,
    #[doc(hidden)]
    pub work: Option<u64>,
    #[doc(hidden)]
    pub deadline: Option<Instant>,
    #[doc(hidden)]
    pub stop: Option<Stop>,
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

    /// Ends the search after this much [work](super::Outcome::work). Unlike time, work is repeatable.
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

    /// Fails if time is up or the caller has asked to stop. This reads the clock.
    #[inline]
    pub fn check(&self) -> Result<(), End> {
        if self.stop.as_ref().is_some_and(Stop::is_raised) {
            Err(End::Stopped)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(End::TimedOut)
        } else {
            Ok(())
        }
    }
}

/// A flag that ends searches from another thread or a signal handler. Clones share the flag.
#[derive(Clone, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    poll: Option<Arc<AssertUnwindSafe<Poll>>>,
}

type Poll = Box<dyn Fn() -> bool + Send + Sync>;

impl Stop {
    /// A flag that raises itself, for good, as soon as `poll` returns `true`. It serves where
    /// nothing else can run to raise one: an interpreter's Ctrl-C, or a worker in a browser.
    ///
    /// Searches call `poll` often, on whichever thread they run, so it should be cheap.
    pub fn when(poll: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { flag: Arc::default(), poll: Some(Arc::new(AssertUnwindSafe(Box::new(poll)))) }
    }

    /// Asks every search that watches this flag to end.
    pub fn raise(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.poll.as_ref().filter(|poll| (poll.0)()).inspect(|_| self.raise()).is_some()
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Stop").field(&self.flag).finish()
    }
}

impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, poll: None }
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

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Exhausted => "every solution was found",
            Self::Cutoff => "the limit on solutions was reached",
            Self::Stopped => "stopped on request",
            Self::OutOfWork => "the work limit was reached",
            Self::TimedOut => "the time limit was reached",
        })
    }
}
