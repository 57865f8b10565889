//! How each search ended, and the totals for `--stats`.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use sudoku_dlx::cover::{End, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Unique,
    /// One solution was found, and no other was looked for.
    Solved,
    Several,
    NoSolution,
    Timeout,
}

impl Ending {
    const ALL: [Self; 5] =
        [Self::Unique, Self::Solved, Self::Several, Self::NoSolution, Self::Timeout];

    /// Returns `None` for a search that Ctrl-C ended.
    #[inline]
    pub fn of(outcome: Outcome) -> Option<Self> {
        match (outcome.solutions, outcome.end) {
            (1, End::Exhausted) => Some(Self::Unique),
            (1, End::Cutoff) => Some(Self::Solved),
            (0, End::Exhausted) => Some(Self::NoSolution),
            (_, End::Exhausted | End::Cutoff) => Some(Self::Several),
            (_, End::Stopped) => None,
            _ => Some(Self::Timeout),
        }
    }

    /// The word for a status field, or for the place of a missing solution.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Several => "several",
            Self::NoSolution => "no solution",
            Self::Timeout => "timeout",
        }
    }
}

#[derive(Default)]
pub struct Tally(Mutex<Totals>);

#[derive(Default)]
struct Totals {
    by_ending: [u64; Ending::ALL.len()],
    work: u64,
}

impl Tally {
    pub fn add(&self, outcomes: impl IntoIterator<Item = Outcome>) {
        let mut totals = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for outcome in outcomes {
            if let Some(ending) = Ending::of(outcome) {
                totals.by_ending[ending as usize] += 1;
                totals.work += outcome.work;
            }
        }
    }

    pub fn summary(&self, elapsed: Duration) -> String {
        let totals = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (puzzles, seconds) = (totals.by_ending.iter().sum::<u64>(), elapsed.as_secs_f64());
        let mut rows = vec![("puzzles", puzzles.to_string())];
        let endings = Ending::ALL.iter().zip(totals.by_ending).filter(|&(_, count)| count > 0);
        rows.extend(endings.map(|(ending, count)| (ending.name(), count.to_string())));
        rows.push(("search steps", totals.work.to_string()));
        rows.push(("seconds", format!("{seconds:.3}")));
        rows.push(("puzzles a second", format!("{:.0}", puzzles as f64 / seconds)));
        Vec::from_iter(rows.iter().map(|(name, value)| format!("{name:<18}{value}"))).join("\n")
    }
}
