//! The turns of `learn`.

use std::ops::ControlFlow;

use super::Found;
use crate::{End, Limits, Matrix, learn::Learn};

/// Making the engine takes about this many ticks for each entry.
const SETUP_PER_ENTRY: u64 = 20;

#[derive(Default)]
pub(super) struct Learner {
    /// Made once a turn is long enough for that.
    pub learn: Option<Box<Learn>>,
    pub solutions: u64,
    pub conflicts: u64,
    pub is_exhausted: bool,
    pub found: Vec<Found>,
}

impl Learner {
    pub fn ticks(&self) -> u64 {
        self.learn.as_ref().map_or(0, |learn| learn.ticks())
    }

    /// Ticks that are enough to make the engine.
    pub fn setup_ticks(matrix: &Matrix) -> u64 {
        SETUP_PER_ENTRY * matrix.entries().len() as u64
    }

    /// Goes on until it has done so many `ticks` in all, or holds `quota` solutions. With no quota it
    /// only counts them, up to the cutoff of `limits`.
    pub fn run(
        &mut self,
        matrix: &Matrix,
        ticks: u64,
        quota: Option<usize>,
        limits: &Limits,
    ) -> Result<(), End> {
        let wanted = match quota {
            Some(quota) => quota.saturating_sub(self.found.len()) as u64,
            None => limits.solutions.unwrap_or(u64::MAX).saturating_sub(self.solutions),
        };
        if self.is_exhausted || wanted == 0 || ticks <= self.ticks().max(Self::setup_ticks(matrix))
        {
            return Ok(());
        }
        let work = limits.work.map(|conflicts| conflicts.saturating_sub(self.conflicts));
        let limits = Limits { solutions: Some(wanted), work, ..limits.clone() };
        let learn = self.learn.get_or_insert_with(|| Box::new(Learn::new(matrix)));
        let turn = learn.run(ticks, &limits, &mut |options| {
            self.found.extend(quota.map(|_| Found { options: options.to_vec(), is_reduced: true }));
            ControlFlow::Continue(())
        });
        self.solutions += turn.solutions;
        self.conflicts += turn.work;
        self.is_exhausted = turn.end == End::Exhausted;
        match turn.end {
            End::OutOfWork if learn.ticks() < ticks => Err(End::OutOfWork),
            End::Stopped | End::TimedOut => Err(turn.end),
            _ => Ok(()),
        }
    }
}
