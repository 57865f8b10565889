//! The turns of counting by remembered subproblems.

use std::sync::Arc;

use num_bigint::BigUint;

use super::SLICE;
use crate::{
    End, Limits, Matrix,
    memo::{self, Descent, Number, Race, RaceResult, TICKS_PER_UNIT},
};

#[derive(Default)]
pub(super) struct Rememberer {
    race: Option<Race>,
    /// Takes over if the race runs out of memory.
    descent: Option<Descent<Number>>,
    /// Whether it promised to win when it last ran.
    is_ahead: bool,
    pub whole: Option<BigUint>,
}

impl Rememberer {
    pub fn resume(matrix: &Matrix, memory: u64, saved: memo::Saved) -> Self {
        let (race, descent) = saved.resume(matrix, memory);
        Self { race, descent, ..Self::default() }
    }

    pub fn save(&self) -> Option<memo::Saved<'_>> {
        self.descent.as_ref().map(Descent::save).or_else(|| self.race.as_ref()?.save())
    }

    /// Goes on for a slice, while it has done fewer `ticks` than these and promises to need fewer than
    /// a `rival`. Returns whether its turn is over.
    pub fn run(
        &mut self,
        matrix: &Arc<Matrix>,
        memory: u64,
        ticks: u64,
        rival: f64,
        limits: &Limits,
    ) -> Result<bool, End> {
        let (work, most) = (self.work(), ticks / TICKS_PER_UNIT);
        let slice = most.saturating_sub(work).min(SLICE / TICKS_PER_UNIT);
        if let Some(descent) = &mut self.descent {
            match descent.whole(&limits.clone().work(slice)) {
                Err(End::OutOfWork) => {}
                whole => self.whole = Some(whole?),
            }
            return Ok(slice < SLICE / TICKS_PER_UNIT);
        }
        let race = self.race.get_or_insert_with(|| Race::new(matrix, memory));
        let result = race.run(rival / TICKS_PER_UNIT as f64, most, slice, limits)?;
        self.is_ahead = !matches!(result, RaceResult::Behind);
        match result {
            RaceResult::Won(whole) => self.whole = Some(whole),
            RaceResult::OutOfMemory => self.descent = self.take_descent(),
            RaceResult::Ahead | RaceResult::Behind => {}
        }
        Ok(!self.is_ahead || self.work() >= most)
    }

    pub fn take_descent(&mut self) -> Option<Descent<Number>> {
        self.descent.take().or_else(|| Some(self.race.take()?.into_descent(Number)))
    }

    /// About the number of subproblems met.
    pub fn work(&self) -> u64 {
        self.race.as_ref().map_or(0, |it| it.work) + self.descent.as_ref().map_or(0, |it| it.work)
    }

    /// How many ticks it should get for each of the tree's.
    pub fn pace(&self) -> u64 {
        match self.race.as_ref().and_then(Race::is_near_its_end) {
            Some(true) => 32,
            Some(false) => 1,
            None => 4,
        }
    }

    pub fn share_done(&self) -> Option<f64> {
        self.race.as_ref().filter(|_| self.is_ahead)?.share_done()
    }
}
