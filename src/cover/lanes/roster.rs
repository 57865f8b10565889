//! Which lane works on which job, and how each moves on after a sweep.

use super::{Jobs, Word, stacks::Stacks};

/// The most lanes of any word.
const MAX_LANES: usize = 512;

type LaneSet = [u64; MAX_LANES / 64];

/// The lanes that are both in `word` and in `among`.
#[inline(always)]
pub(super) fn members<W: Word>(word: W, among: LaneSet) -> impl Iterator<Item = usize> {
    let mut halves = [0; MAX_LANES / 32];
    word.scatter(&mut halves, W::BLOCK_BITS / 32);
    let part = move |at: usize| {
        (u64::from(halves[2 * at]) | u64::from(halves[2 * at + 1]) << 32) & among[at]
    };
    let (mut at, mut bits) = (0, part(0));
    std::iter::from_fn(move || {
        while bits == 0 {
            at += 1;
            bits = (at < W::LANES / 64).then(|| part(at))?;
        }
        let lane = 64 * at + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lane)
    })
}

pub(super) struct Roster<const N: usize> {
    pub nodes: Vec<[u32; N]>,
    stacks: Stacks<[u32; N]>,
    slot_of: Vec<usize>,
    slots: Vec<Slot>,
    /// The lanes that hold a node. The others are in `idle`.
    pub busy: LaneSet,
    idle: Vec<usize>,
    has_shared: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    /// How many lanes work on the job. The last to leave starts the next job.
    crew: u16,
    /// Whether the job has ended, so that its crew should leave.
    is_over: bool,
}

impl<const N: usize> Roster<N> {
    pub fn new(count: usize) -> Self {
        Self {
            nodes: vec![[0; N]; count],
            stacks: Stacks::new(count),
            slot_of: (0..count).collect(),
            slots: vec![Slot { crew: 0, is_over: false }; count],
            busy: [u64::MAX; _],
            idle: Vec::new(),
            has_shared: false,
        }
    }

    pub fn busy_count(&self) -> usize {
        self.nodes.len() - self.idle.len()
    }

    pub fn is_busy(&self, lane: usize) -> bool {
        self.busy[lane / 64] >> (lane % 64) & 1 != 0
    }

    /// Starts the next job of the lane's slot, if no other lane is still in that slot.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let slot = self.slot_of[lane];
        if self.slots[slot].crew == 0 && jobs.next(slot, &mut self.nodes[lane]) {
            self.slots[slot] = Slot { crew: 1, is_over: false };
        } else {
            self.busy[lane / 64] &= !(1 << (lane % 64));
            self.idle.push(lane);
        }
    }

    #[inline(always)]
    pub fn branch(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let (slot, now) = (self.slot_of[lane], &mut self.nodes[lane]);
        if self.slots[slot].is_over
            || jobs.branch(slot, now, self.stacks.push(lane, now)).is_break()
        {
            self.end_job(lane, jobs);
        }
    }

    #[inline(always)]
    pub fn solved(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let slot = self.slot_of[lane];
        if self.slots[slot].is_over || jobs.solved(slot, &self.nodes[lane]).is_break() {
            self.abandon(lane);
        }
        self.backtrack(lane, jobs);
    }

    #[inline(always)]
    pub fn backtrack(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        if let Some(node) = self.stacks.pop(lane) {
            self.nodes[lane] = *node;
        } else {
            self.slots[self.slot_of[lane]].crew -= 1;
            self.start(lane, jobs);
        }
    }

    #[inline(always)]
    fn end_job(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        self.abandon(lane);
        self.backtrack(lane, jobs);
    }

    #[inline(always)]
    fn abandon(&mut self, lane: usize) {
        self.slots[self.slot_of[lane]].is_over = true;
        self.stacks.clear(lane);
    }

    /// Frees the lanes whose job has ended, and gives each idle lane a branch of a busy one.
    #[inline(always)]
    pub fn share(&mut self, jobs: &mut impl Jobs<N>) {
        if self.idle.is_empty() && !self.has_shared {
            return;
        }
        self.has_shared = true;
        for lane in 0..self.nodes.len() {
            if self.is_busy(lane) && self.slots[self.slot_of[lane]].is_over {
                self.end_job(lane, jobs);
            }
        }
        for donor in 0..self.nodes.len() {
            let Some(&lane) = self.idle.last() else { return };
            if let Some(node) = self.stacks.pop_bottom(donor) {
                (self.nodes[lane], self.slot_of[lane]) = (*node, self.slot_of[donor]);
                self.slots[self.slot_of[lane]].crew += 1;
                self.busy[lane / 64] |= 1 << (lane % 64);
                self.idle.pop();
            }
        }
    }
}
