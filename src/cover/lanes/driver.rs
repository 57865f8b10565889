//! Keeps every lane busy: branches, backtracks and refills between sweeps.

use std::ops::ControlFlow;

use super::{Planes, Word, compiled_for, stacks::Stacks, transpose::Transposer};

/// Propagation for one matrix, on the planes of nodes that are `N` 32-bit integers long.
pub(crate) trait Sweep<W: Word, const N: usize> {
    fn new(zero: W) -> Self;

    /// Propagates in one node, with no planes, until nothing changes.
    fn settle(simd: W::Simd, node: &mut [u32; N]) -> State;

    /// Removes options that no solution can use.
    fn propagate(&mut self, planes: &mut Planes<W, N>) -> Standing<W>;
}

/// Where a node stands after propagation.
pub(crate) enum State {
    /// It has no solution.
    Dead,
    /// It is a solution.
    Solved,
    /// It needs a branch.
    Stalled,
}

/// The lanes in each [`State`]. A lane in none of them needs more propagation.
pub(crate) struct Standing<W> {
    pub dead: W,
    pub solved: W,
    pub stalled: W,
}

/// The searches to run. Each job is one search tree, which may spread over several lanes.
///
/// At most one job for each lane is under way, so a job is named by a *slot* below the lane count.
pub(crate) trait Jobs<const N: usize> {
    /// Ends the job in `slot`, if there is one, and writes the root of that slot's next job to
    /// `root`. Returns `false` to retire the slot.
    fn next(&mut self, slot: usize, root: &mut [u32; N]) -> bool;

    /// Splits a node, given as two copies, into the part to search now and the rest.
    /// A break abandons the job.
    fn branch(&mut self, slot: usize, now: &mut [u32; N], later: &mut [u32; N]) -> ControlFlow<()>;

    /// Takes a solution. A break ends the job.
    fn solved(&mut self, slot: usize, solution: &[u32; N]) -> ControlFlow<()>;
}

/// A round costs the same however few lanes are busy. Below one in this many, it is cheaper to
/// [settle](Sweep::settle) nodes one by one.
const SPARSEST_ROUND: usize = 8;

/// The most lanes of any word.
const MAX_LANES: usize = 512;

/// Runs jobs until there are none left. `side_by_side` is the most that can be under way at once.
#[inline(always)]
pub(crate) fn search<W: Word, S: Sweep<W, N>, const N: usize>(
    zero: W,
    jobs: &mut impl Jobs<N>,
    side_by_side: usize,
) {
    let is_dense = |busy: usize| busy.saturating_mul(SPARSEST_ROUND) > W::LANES;
    let mut lanes = Lanes::<N>::new(if is_dense(side_by_side) { W::LANES } else { 1 });
    for lane in 0..lanes.nodes.len() {
        lanes.start(lane, jobs);
    }
    let mut sliced = None;
    while is_dense(lanes.nodes.len() - lanes.idle.len()) {
        let sliced = sliced.get_or_insert_with(|| Sliced::<W, S, N>::new(zero));
        let (standing, busy) = (sliced.round(&mut lanes.nodes), lanes.busy);
        // One kind at a time, so that the CPU can predict what comes next.
        for lane in members(standing.stalled, busy) {
            lanes.branch(lane, jobs);
        }
        for lane in members(standing.solved, busy) {
            lanes.solved(lane, jobs);
        }
        for lane in members(standing.dead, busy) {
            lanes.backtrack(lane, jobs);
        }
        if lanes.has_shared || !lanes.idle.is_empty() {
            lanes.share(jobs);
        }
    }
    for lane in 0..lanes.nodes.len() {
        while lanes.is_busy(lane) {
            match S::settle(zero.simd(), &mut lanes.nodes[lane]) {
                State::Stalled => lanes.branch(lane, jobs),
                State::Solved => lanes.solved(lane, jobs),
                State::Dead => lanes.backtrack(lane, jobs),
            }
        }
    }
}

/// What a round works in.
struct Sliced<W, S, const N: usize> {
    planes: Planes<W, N>,
    transposer: Transposer<W>,
    sweep: S,
}

impl<W: Word, S: Sweep<W, N>, const N: usize> Sliced<W, S, N> {
    /// Kept out of line, so that only a search that needs this much stack has to touch it.
    #[inline(never)]
    fn new(zero: W) -> Box<Self> {
        Box::new(Self {
            planes: [[zero; 32]; N],
            transposer: Transposer::new(zero),
            sweep: S::new(zero),
        })
    }

    /// Kept out of line, so that it is compiled once for each word and not for each kind of job.
    #[inline(never)]
    fn round(&mut self, nodes: &mut [[u32; N]]) -> Standing<W> {
        compiled_for!(self.planes[0][0].simd(), {
            self.transposer.slice(nodes, &mut self.planes);
            let standing = self.sweep.propagate(&mut self.planes);
            self.transposer.unslice(&self.planes, nodes);
            standing
        })
    }
}

type LaneSet = [u64; MAX_LANES / 64];

/// The lanes that are both in `word` and in `among`.
#[inline(always)]
fn members<W: Word>(word: W, among: LaneSet) -> impl Iterator<Item = usize> {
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

struct Lanes<const N: usize> {
    nodes: Vec<[u32; N]>,
    stacks: Stacks<[u32; N]>,
    slot_of: Vec<usize>,
    slots: Vec<Slot>,
    /// The lanes that hold a node. The others are in `idle`.
    busy: LaneSet,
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

impl<const N: usize> Lanes<N> {
    fn new(count: usize) -> Self {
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

    fn is_busy(&self, lane: usize) -> bool {
        self.busy[lane / 64] >> (lane % 64) & 1 != 0
    }

    /// Starts the next job of the lane's slot, if no other lane is still in that slot.
    #[inline(always)]
    fn start(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let slot = self.slot_of[lane];
        if self.slots[slot].crew == 0 && jobs.next(slot, &mut self.nodes[lane]) {
            self.slots[slot] = Slot { crew: 1, is_over: false };
        } else {
            self.busy[lane / 64] &= !(1 << (lane % 64));
            self.idle.push(lane);
        }
    }

    #[inline(always)]
    fn branch(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let (slot, now) = (self.slot_of[lane], &mut self.nodes[lane]);
        if self.slots[slot].is_over
            || jobs.branch(slot, now, self.stacks.push(lane, now)).is_break()
        {
            self.end_job(lane, jobs);
        }
    }

    #[inline(always)]
    fn solved(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
        let slot = self.slot_of[lane];
        if self.slots[slot].is_over || jobs.solved(slot, &self.nodes[lane]).is_break() {
            self.abandon(lane);
        }
        self.backtrack(lane, jobs);
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize, jobs: &mut impl Jobs<N>) {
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
    fn share(&mut self, jobs: &mut impl Jobs<N>) {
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
