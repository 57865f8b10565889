//! The time spent on a game.

use std::time::{Duration, Instant};

/// A stopwatch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The time up to the last pause.
    banked: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub(super) fn paused_at(banked: Duration) -> Self {
        Self { banked, running_since: None }
    }

    /// The time for which the clock has run.
    pub fn elapsed(&self) -> Duration {
        self.banked.saturating_add(self.running_since.map(|at| at.elapsed()).unwrap_or_default())
    }

    /// Whether the clock is running.
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub(super) fn start(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    pub(super) fn pause(&mut self) {
        *self = Self::paused_at(self.elapsed());
    }
}
