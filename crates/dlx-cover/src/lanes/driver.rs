//! The search loop, and what it asks of a matrix and of a source of jobs.

use std::ops::ControlFlow;

use super::{
    Planes, Word, compiled_for,
    schedule::{Schedule, members},
    stacks::Later,
    transpose,
};

/// Propagation for one matrix, on the planes of nodes that are `N` 32-bit integers long.
pub trait Sweep<W: Word, const N: usize> {
    fn new(zero: W) -> Self;

    /// Propagates in one node, with no planes, until nothing changes.
    fn propagate_one(simd: W::Simd, node: &mut [u32; N]) -> State;

    /// Removes options that no solution can use, in this many passes over the matrix.
    fn propagate(&mut self, planes: &mut Planes<W, N>, passes: usize) -> Standing<W>;
}

/// Where a node stands after propagation.
pub enum State {
    /// It has no solution.
    Dead,
    /// It is a solution.
    Solved,
    /// It needs a branch.
    Stalled,
}

/// The lanes in each [`State`].
pub struct Standing<W> {
    pub dead: W,
    pub solved: W,
    pub stalled: W,
    /// The lanes in none of those: more propagation may yet get further.
    pub moving: W,
    /// The lanes that a job which is not [eager](Jobs::IS_EAGER) treats otherwise than the rest in their
    /// state. This decides only the order in which lanes are taken.
    pub unusual: W,
}

/// What came of looking for a job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// There is one, and its root is written.
    Job,
    /// There is none yet, so ask again. The driver does that with no branch, for a source that
    /// skips jobs unpredictably.
    Again,
    /// The slot has no more.
    Done,
}

/// The searches to run. Each job is one search tree, which may spread over several lanes.
///
/// At most one job for each lane is under way, so a job is named by a *slot* below the lane count.
pub trait Jobs<const N: usize> {
    /// Whether to branch without waiting for a stall. That pays when most nodes have solutions.
    const IS_EAGER: bool;

    /// Passes of the sweep in a round. With too few, transposing dominates; with too many, lanes
    /// that are ready wait.
    const PASSES: usize;

    /// Ends the job in `slot`, if there is one, and looks for that slot's next job.
    fn next(&mut self, slot: usize, root: &mut [u32; N]) -> Next;

    /// Narrows the node `now` to the part to search first, and pushes the rest on `later`.
    /// A break abandons the job, though other lanes may still branch in that round.
    fn branch(&mut self, slot: usize, now: &mut [u32; N], later: Later<'_, N>) -> ControlFlow<()>;

    /// Readies a node that has come off a stack. A [branch](Jobs::branch) may push several parts as one
    /// node, and leave it to this to split them.
    #[inline(always)]
    fn resume(&mut self, _now: &mut [u32; N], _later: Later<'_, N>) {}

    /// Whether an idle lane should take this node off the stack of a busy one.
    fn is_worth_sharing(_node: &[u32; N]) -> bool {
        true
    }

    /// Takes a solution. A break ends the job.
    ///
    /// The lane that began a job `is_leading`. It gives away only its last branches, so it finds
    /// solutions in the order that a search on one lane would.
    fn solved(&mut self, slot: usize, solution: &[u32; N], is_leading: bool) -> ControlFlow<()>;
}

/// A round costs the same however few lanes are busy. Up to one in this many, it is cheaper to
/// [propagate](Sweep::propagate_one) nodes one by one.
const SPARSEST_ROUND: usize = 6;
/// Past this many lanes, a round costs little more.
const DEAREST_ROUND: usize = 256;

fn is_dense<W: Word>(busy: usize) -> bool {
    busy > W::LANES.min(DEAREST_ROUND) / SPARSEST_ROUND
}

/// Runs jobs until there are none left. `side_by_side` is the most that can be under way at once.
/// Say [`usize::MAX`] to have even one job spread over all the lanes, which pays if it is long.
#[inline(always)]
pub fn search<W: Word, S: Sweep<W, N>, J: Jobs<N>, const N: usize>(
    zero: W,
    jobs: &mut J,
    side_by_side: usize,
) {
    let mut lanes = Schedule::<N>::new(if is_dense::<W>(side_by_side) { W::LANES } else { 1 });
    lanes.move_on(jobs);
    while lanes.busy_count() > 0 {
        if is_dense::<W>(lanes.busy_count()) {
            in_rounds::<W, S, J, N>(zero, &mut lanes, jobs);
        } else {
            one_by_one::<W, S, J, N>(zero.simd(), &mut lanes, jobs, side_by_side == usize::MAX);
        }
    }
}

/// Runs rounds for as long as enough lanes are busy. Kept out of line, so that only a search that needs
/// this much stack has to touch it.
#[inline(never)]
fn in_rounds<W: Word, S: Sweep<W, N>, J: Jobs<N>, const N: usize>(
    zero: W,
    lanes: &mut Schedule<N>,
    jobs: &mut J,
) {
    compiled_for!(zero.simd(), {
        // Known to be zero, the sweep is cleared in place, and not built beside it and copied.
        let zero = zero.repeat(0);
        let mut planes = [[zero; 32]; N];
        let mut sweep = S::new(zero);
        while is_dense::<W>(lanes.busy_count()) {
            let standing = round(&mut lanes.nodes, &mut planes, &mut sweep, J::PASSES);
            // One kind at a time, so that the CPU can predict what comes next.
            let (busy, Standing { dead, solved, stalled, moving, unusual }) =
                (lanes.busy, standing);
            let (branching, kinds): (W, &[W]) = match J::IS_EAGER {
                true => (stalled | moving, &[!zero]),
                false => (stalled, &[unusual, !unusual]),
            };
            for &kind in kinds {
                for lane in members(branching & kind, busy) {
                    lanes.branch(lane, jobs);
                }
                for lane in members(solved & kind, busy) {
                    lanes.solved(lane, jobs);
                }
            }
            for lane in members(dead, busy) {
                lanes.leave_node(lane);
            }
            lanes.move_on(jobs);
            lanes.share(jobs);
        }
    })
}

/// Kept out of line, so that it is compiled once for each word and not for each kind of job.
#[inline(never)]
fn round<W: Word, S: Sweep<W, N>, const N: usize>(
    nodes: &mut [[u32; N]],
    planes: &mut Planes<W, N>,
    sweep: &mut S,
    passes: usize,
) -> Standing<W> {
    compiled_for!(planes[0][0].simd(), {
        transpose::slice(nodes, planes);
        let standing = sweep.propagate(planes, passes);
        transpose::unslice(planes, nodes);
        standing
    })
}

/// Settles the nodes of each busy lane: all of them, or only one if the search `is_spreading`. Kept out
/// of line, so that it takes no registers from the loop of rounds.
#[inline(never)]
fn one_by_one<W: Word, S: Sweep<W, N>, J: Jobs<N>, const N: usize>(
    simd: W::Simd,
    lanes: &mut Schedule<N>,
    jobs: &mut J,
    is_spreading: bool,
) {
    compiled_for!(simd, {
        for lane in 0..lanes.nodes.len() {
            while lanes.is_busy(lane) {
                match S::propagate_one(simd, &mut lanes.nodes[lane]) {
                    _ if lanes.is_over(lane) => lanes.end_job(lane),
                    State::Stalled => lanes.branch(lane, jobs),
                    State::Solved => lanes.solved(lane, jobs),
                    State::Dead => lanes.leave_node(lane),
                }
                lanes.move_on(jobs);
                if is_spreading {
                    break;
                }
            }
        }
        lanes.share(jobs);
    })
}
