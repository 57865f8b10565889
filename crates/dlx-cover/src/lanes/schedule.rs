//! Which lane works on which job, and how each moves on after a sweep.

use std::mem::take;

use super::{
    Jobs, Next, Word,
    stacks::{Later, Stacks},
};
use crate::bits::{self, members_across};

/// The most lanes of any word.
const MAX_LANES: usize = 512;

type LaneSet = [u64; MAX_LANES / 64];

/// The lanes that are both in `word` and in `among`.
#[inline(always)]
pub(super) fn members<W: Word>(word: W, among: LaneSet) -> impl Iterator<Item = usize> {
    let halves = word.to_bits();
    let part = move |at: usize| {
        (u64::from(halves[2 * at]) | u64::from(halves[2 * at + 1]) << 32) & among[at]
    };
    members_across((0..W::LANES / 64).map(part))
}

pub(super) struct Schedule<const N: usize> {
    pub nodes: Vec<[u32; N]>,
    stacks: Stacks<[u32; N]>,
    slot_of: Vec<usize>,
    /// Whether each lane began its job, and was not given a branch of it.
    is_leading: Vec<bool>,
    slots: Vec<Slot>,
    /// The lanes that hold a node. The others are in `idle`.
    pub busy: LaneSet,
    idle: Vec<usize>,
    /// The lanes that have left their node, by whether they have a branch to go back to.
    backtracking: Queue,
    finished: Queue,
    /// Room for [`Schedule::pick`].
    picked: Vec<u16>,
    has_shared: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    /// How many lanes work on the job. The last to leave starts the next job.
    lane_count: u16,
    /// Whether the job has ended, so that its lanes should leave.
    is_over: bool,
}

/// A list of lanes that grows without a branch, where one would be hard to predict.
struct Queue {
    lanes: Vec<u16>,
    len: usize,
}

impl Queue {
    #[inline(always)]
    fn push_if(&mut self, condition: bool, lane: usize) {
        self.lanes[self.len] = lane as u16;
        self.len += usize::from(condition);
    }
}

impl<const N: usize> Schedule<N> {
    /// Lanes that are all ready to [move on](Self::move_on) to their first job.
    pub fn new(count: usize) -> Self {
        let all = |len| Queue { lanes: (0..count as u16).collect(), len };
        Self {
            nodes: vec![[0; N]; count],
            stacks: Stacks::new(count),
            slot_of: (0..count).collect(),
            is_leading: vec![true; count],
            slots: vec![Slot { lane_count: 1, is_over: false }; count],
            busy: std::array::from_fn(|part| {
                !u64::MAX.unbounded_shl(count.saturating_sub(64 * part) as u32)
            }),
            idle: Vec::new(),
            backtracking: all(0),
            finished: all(count),
            picked: vec![0; count],
            has_shared: false,
        }
    }

    pub fn busy_count(&self) -> usize {
        self.nodes.len() - self.idle.len()
    }

    pub fn is_busy(&self, lane: usize) -> bool {
        self.busy[lane / 64] >> (lane % 64) & 1 != 0
    }

    /// Whether another lane has ended this one's job.
    pub fn is_over(&self, lane: usize) -> bool {
        self.slots[self.slot_of[lane]].is_over
    }

    #[inline(always)]
    pub fn branch(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let (slot, now) = (self.slot_of[lane], &mut self.nodes[lane]);
        if jobs.branch(slot, now, Later { stacks: &mut self.stacks, lane }).is_break() {
            self.end_job(lane);
        }
    }

    #[inline(always)]
    pub fn solved(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let slot = self.slot_of[lane];
        if self.slots[slot].is_over
            || jobs.solved(slot, &self.nodes[lane], self.is_leading[lane]).is_break()
        {
            self.end_job(lane);
        } else {
            self.leave_node(lane);
        }
    }

    /// Queues a lane to [move on](Self::move_on).
    #[inline(always)]
    pub fn leave_node(&mut self, lane: usize) {
        let is_finished = self.stacks.is_empty(lane);
        self.backtracking.push_if(!is_finished, lane);
        self.finished.push_if(is_finished, lane);
    }

    #[inline(always)]
    pub fn end_job(&mut self, lane: usize) {
        self.slots[self.slot_of[lane]].is_over = true;
        self.stacks.clear(lane);
        self.finished.push_if(true, lane);
    }

    /// Gives each lane that has left its node another: its last branch, or else the root of its
    /// slot's next job. A lane falls idle if there is none, or if others are still in that slot.
    #[inline(always)]
    pub fn move_on(&mut self, jobs: &mut impl Jobs<N>) {
        for &lane in &self.backtracking.lanes[..take(&mut self.backtracking.len)] {
            let lane = usize::from(lane);
            if let Some(node) = self.stacks.pop(lane) {
                self.nodes[lane] = *node;
                jobs.resume(&mut self.nodes[lane], Later { stacks: &mut self.stacks, lane });
            }
        }
        while self.finished.len > 0 {
            for at in 0..take(&mut self.finished.len) {
                let lane = usize::from(self.finished.lanes[at]);
                let (slot, root) = (self.slot_of[lane], &mut self.nodes[lane]);
                let state = &mut self.slots[slot];
                let next = if state.lane_count == 1 { jobs.next(slot, root) } else { Next::Done };
                if next == Next::Done {
                    state.lane_count -= 1;
                    self.busy[lane / 64] &= !(1 << (lane % 64));
                    self.idle.push(lane);
                } else {
                    (state.is_over, self.is_leading[lane]) = (false, true);
                    self.finished.push_if(next == Next::Again, lane);
                }
            }
        }
    }

    /// Frees the lanes whose job has ended, and gives each idle lane a branch of a busy one.
    #[inline(always)]
    pub fn share<J: Jobs<N>>(&mut self, jobs: &mut J) {
        if self.idle.is_empty() && !self.has_shared {
            return;
        }
        self.has_shared = true;
        for at in 0..self.pick(|lanes, lane| lanes.is_over(lane)) {
            self.end_job(self.picked[at].into());
        }
        self.move_on(jobs);
        for at in 0..self.pick(|lanes, lane| !lanes.stacks.is_empty(lane)) {
            let donor = usize::from(self.picked[at]);
            let Some(&lane) = self.idle.last() else { return };
            if let Some(node) = self.stacks.pop_bottom_if(donor, J::is_worth_sharing) {
                (self.nodes[lane], self.slot_of[lane]) = (*node, self.slot_of[donor]);
                jobs.resume(&mut self.nodes[lane], Later { stacks: &mut self.stacks, lane });
                self.slots[self.slot_of[lane]].lane_count += 1;
                self.is_leading[lane] = false;
                self.busy[lane / 64] |= 1 << (lane % 64);
                self.idle.pop();
            }
        }
    }

    /// Lists in `picked` the busy lanes that pass a test, and returns their number.
    #[inline(always)]
    fn pick(&mut self, passes: impl Fn(&Self, usize) -> bool) -> usize {
        let mut count = 0;
        for part in 0..self.nodes.len().div_ceil(64) {
            for bit in bits::members(self.busy[part]) {
                let lane = 64 * part + bit;
                self.picked[count] = lane as u16;
                count += usize::from(passes(self, lane));
            }
        }
        count
    }
}
