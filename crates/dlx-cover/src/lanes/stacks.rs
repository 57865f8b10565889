//! The branches that each lane has yet to search.

use std::{hint::select_unpredictable, mem::replace};

/// The stacks are seldom deeper than this on average. Room that is never touched costs nothing.
const USUAL_DEPTH: usize = 16;

/// The index of no frame.
const NONE: u32 = u32::MAX;

/// A stack of nodes for each lane, linked through one arena. A freed frame is the next to be used,
/// so the stacks stay in cache however the depth moves between lanes.
pub(super) struct Stacks<T> {
    /// They are not aligned to cache lines: glibc cannot reuse a freed block for an aligned one of the
    /// same size, so each batch would touch fresh pages.
    frames: Vec<T>,
    /// For each frame, the next down its stack, or down the free list. Kept apart, these stay in
    /// the nearest cache, and a push waits for no frame to be fetched.
    below: Vec<u32>,
    ends: Vec<Ends>,
    free: u32,
}

/// The newest frame of a stack, and the oldest if there is any.
#[derive(Clone, Copy)]
struct Ends {
    top: u32,
    bottom: u32,
}

/// The stack of one lane, for a branch to push on.
pub struct Later<'s, const N: usize> {
    pub(super) stacks: &'s mut Stacks<[u32; N]>,
    pub(super) lane: usize,
}

impl<const N: usize> Later<'_, N> {
    /// Pushes a node for the caller to write.
    #[inline(always)]
    pub fn push(&mut self) -> &mut [u32; N] {
        self.stacks.push(self.lane, &[0; N])
    }
}

impl<T: Copy> Stacks<T> {
    pub fn new(lanes: usize) -> Self {
        Self {
            frames: Vec::with_capacity(USUAL_DEPTH * lanes),
            below: Vec::with_capacity(USUAL_DEPTH * lanes),
            ends: vec![Ends { top: NONE, bottom: NONE }; lanes],
            free: NONE,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self, lane: usize) -> bool {
        self.ends[lane].top == NONE
    }

    /// Pushes a node for the caller to write. It starts as `filler`, or as whatever it last held.
    #[inline(always)]
    pub fn push(&mut self, lane: usize, filler: &T) -> &mut T {
        if self.free == NONE {
            self.grow(filler);
        }
        let (frame, ends) = (self.free, &mut self.ends[lane]);
        self.free = replace(&mut self.below[frame as usize], ends.top);
        ends.bottom = select_unpredictable(ends.top == NONE, frame, ends.bottom);
        ends.top = frame;
        &mut self.frames[frame as usize]
    }

    #[cold]
    fn grow(&mut self, filler: &T) {
        self.free = self.frames.len() as u32;
        self.frames.push(*filler);
        self.below.push(NONE);
    }

    #[inline(always)]
    pub fn pop(&mut self, lane: usize) -> Option<&T> {
        let top = &mut self.ends[lane].top;
        let below = replace(self.below.get_mut(*top as usize)?, self.free);
        self.free = replace(top, below);
        Some(&self.frames[self.free as usize])
    }

    /// Takes the oldest node of a stack: the root of the largest subtree that is left.
    #[inline(always)]
    pub fn pop_bottom_if(&mut self, lane: usize, is_wanted: impl Fn(&T) -> bool) -> Option<&T> {
        let Ends { top: mut above, bottom } = self.ends[lane];
        if above == NONE || !is_wanted(&self.frames[bottom as usize]) {
            return None;
        } else if above == bottom {
            return self.pop(lane);
        }
        while self.below[above as usize] != bottom {
            above = self.below[above as usize];
        }
        (self.below[above as usize], self.ends[lane].bottom) = (NONE, above);
        self.below[bottom as usize] = replace(&mut self.free, bottom);
        Some(&self.frames[bottom as usize])
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: usize) {
        let ends = &mut self.ends[lane];
        if ends.top != NONE {
            self.below[ends.bottom as usize] =
                replace(&mut self.free, replace(&mut ends.top, NONE));
        }
    }
}
