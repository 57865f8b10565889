//! Sixteen boards at once, of any one geometry whose rules say only which cells differ.
//!
//! A cell's candidates are 16 bits, so one SIMD word holds that cell of every board:
//!
//! ```text
//!             lane 0    lane 1    ...  lane 15
//!   cell 0  [ 1 4 9   | 2       | ... | 3 5    ]
//!   cell 1  [ 7       | 1 3 8 9 | ... | 2 3 5  ]
//! ```
//!
//! A *job* is an `async` function that works on the board of one [`Lane`], and awaits its singles. The
//! pack sweeps all boards together, and resumes each job whose board has no more. No lane sees another,
//! so a job's result depends neither on the others nor on the width of the registers.

mod counting;
mod lane;
mod sweep;

use std::{
    cell::{Cell, RefCell},
    pin::Pin,
    task::{Context, Waker},
};

pub(super) use self::counting::count;
pub(crate) use self::lane::Lane;
use self::sweep::{Boards, LANES};
use crate::{
    bits::members,
    cover::{
        Budget, Limits, Width,
        lanes::{Kernel, Word},
    },
    grid::Puzzle,
    rules::Geometry,
};

/// On larger boards, a search needs more than singles.
pub(super) const MAX_SIZE: usize = 12;
/// A sweep costs the same however few lanes are busy. With fewer jobs than this, the store is faster.
pub(crate) const FEWEST_JOBS: usize = 4;

/// Whether a pack can hold boards with the rules of `puzzle`.
pub(crate) fn suits(puzzle: &Puzzle) -> bool {
    puzzle.shape().size() <= MAX_SIZE && puzzle.has_only_peers()
}

/// The results of the jobs numbered up to `count`, on rules that a pack [`suits`]. Those that the deadline
/// or the stop flag of `limits` cut short have none.
pub(crate) fn run<T>(
    geometry: &Geometry,
    width: Width,
    limits: &Limits,
    count: usize,
    job: impl AsyncFn(&mut Lane<'_>, usize) -> Option<T>,
) -> Vec<Option<T>> {
    let results = RefCell::new(Vec::from_iter((0..count).map(|_| None)));
    let (boards, begun) = (&*Boards::new(), Cell::new(0));
    let work = async |mut lane| {
        while begun.get() < count {
            let number = begun.replace(begun.get() + 1);
            let result = job(&mut lane, number).await;
            results.borrow_mut()[number] = result;
        }
    };
    let lanes = (0..count.min(LANES)).map(|index| Lane::new(boards, geometry, index));
    let workers = lanes.map(|lane| Box::pin(work(lane)) as Worker<'_>).collect();
    Rounds { boards, geometry, workers, budget: Budget::uncapped(limits) }.start(width);
    results.into_inner()
}

/// Does one job after another in its lane.
type Worker<'w> = Pin<Box<dyn Future<Output = ()> + 'w>>;

struct Rounds<'r> {
    boards: &'r Boards,
    geometry: &'r Geometry,
    workers: Vec<Worker<'r>>,
    budget: Budget<'r>,
}

impl Rounds<'_> {
    /// Not generic, so that the kernel is compiled once for all kinds of job.
    fn start(self, width: Width) {
        width.run(self);
    }
}

impl Kernel for Rounds<'_> {
    #[inline(always)]
    fn run<W: Word>(mut self, zero: W) {
        let context = &mut Context::from_waker(Waker::noop());
        let mut busy = (1_u64 << self.workers.len()) - 1;
        let mut settled = busy;
        loop {
            for lane in members(settled & busy) {
                busy ^= u64::from(self.workers[lane].as_mut().poll(context).is_ready()) << lane;
            }
            if busy == 0 || self.budget.spend(1).is_err() {
                return;
            }
            settled = self.boards.sweep(zero.simd(), self.geometry);
        }
    }
}
