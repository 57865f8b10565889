//! Picks the next variable of a theory: the one that is most active in conflicts.

use super::{
    decide::Decide,
    literal::{Literal, Status},
    trail::Trail,
};
use crate::OptionId;

/// Each conflict counts this many times as much as the one before.
const GROWTH: f32 = 1.05;
/// Runs between restarts last 1, 2, 1, 4, 1, 2, 1, 8 ... times this many conflicts.
const RESTART_UNIT: u64 = 100;
/// Activities are scaled down by this when they reach it.
const MAX_ACTIVITY: f32 = 1e30;
/// The place of a variable that is not in the heap.
const ABSENT: u32 = u32::MAX;
/// The work of moving a variable in the heap.
const SIFT_TICKS: u64 = 25;

pub(super) struct Activities {
    /// Every open variable and some others, the most active on top, and the place of each.
    heap: Vec<(f32, OptionId)>,
    places: Vec<u32>,
    activity: Vec<f32>,
    /// What the next conflict adds to an activity.
    bump: f32,
    was_chosen: Vec<bool>,
    /// Work that the trail has yet to be told of.
    ticks: u64,
}

impl Activities {
    pub fn new(trail: &Trail) -> Self {
        let (count, shown) = (trail.model.option_count() as OptionId, trail.model.first_value);
        let activity = Vec::from_iter((0..count).map(|it| if it < shown { 1e-3 } else { 0.0 }));
        Self {
            heap: activity.iter().copied().zip(0..).collect(),
            places: (0..count).collect(),
            activity,
            bump: 1.0,
            was_chosen: vec![false; count as usize],
            ticks: 0,
        }
    }

    fn put(&mut self, place: usize, entry: (f32, OptionId)) {
        self.heap[place] = entry;
        self.places[entry.1 as usize] = place as u32;
    }

    /// Puts `variable` at `place`, or as far above it as its activity takes it.
    fn sift_up(&mut self, mut place: usize, variable: OptionId) {
        let activity = self.activity[variable as usize];
        while place > 0 && self.heap[(place - 1) / 2].0 < activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, (activity, variable));
        self.ticks += SIFT_TICKS;
    }

    fn pop(&mut self) -> Option<OptionId> {
        let (top, last) = (self.heap.first()?.1, self.heap.pop()?);
        let (mut place, len) = (0, self.heap.len());
        while 2 * place + 1 < len {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(len - 1));
            let child = if self.heap[right].0 > self.heap[left].0 { right } else { left };
            if self.heap[child].0 <= last.0 {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        if len > 0 {
            self.put(place, last);
        }
        self.places[top as usize] = ABSENT;
        self.ticks += 2 * SIFT_TICKS;
        Some(top)
    }
}

impl Decide for Activities {
    fn bump_activities(&mut self, involved: &[OptionId], _: &Trail) {
        for &variable in involved {
            self.activity[variable as usize] += self.bump;
            match self.places[variable as usize] {
                ABSENT => {}
                place => self.sift_up(place as usize, variable),
            }
        }
        self.bump *= GROWTH;
        if self.bump > MAX_ACTIVITY {
            let all = self.activity.iter_mut().chain(self.heap.iter_mut().map(|it| &mut it.0));
            all.chain([&mut self.bump]).for_each(|it| *it = (*it / MAX_ACTIVITY).max(1e-30));
        }
    }

    fn retreat(&mut self, len: usize, trail: &Trail) {
        for literal in &trail.literals()[len..] {
            self.was_chosen[literal.option()] = literal.status() == Status::Chosen;
            if self.places[literal.option()] == ABSENT {
                self.heap.push((0.0, 0));
                self.sift_up(self.heap.len() - 1, literal.option() as OptionId);
            }
        }
    }

    fn run_length(&self, run: u64, _: u32) -> u64 {
        RESTART_UNIT << run.trailing_zeros()
    }

    fn next(&mut self, trail: &mut Trail) -> Option<Literal> {
        if trail.literals().len() == trail.status.len() {
            return None;
        }
        let variable = std::iter::from_fn(|| self.pop()).find(|&it| trail.is_open(it))?;
        trail.ticks += std::mem::take(&mut self.ticks);
        // To choose one of some rivals settles them all, and to exclude it says little.
        let has_rivals =
            trail.model.items_of(variable).iter().any(|&it| trail.model.bounds(it).max == 1);
        let is_chosen = has_rivals || self.was_chosen[variable as usize];
        Some(if is_chosen { Literal::chosen(variable) } else { Literal::excluded(variable) })
    }
}
