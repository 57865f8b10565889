//! The sum over all layouts of the three stacks, spread over threads.

use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};

use super::{
    chutes::Layout,
    fillings::{Band, Counts, Fillings, LANES},
};
use crate::cover::{Budget, Count, End, Limits};

/// Fewer operations than this are not worth another thread.
const MIN_SHARED_OPERATIONS: f64 = 4e6;
const MIN_TASKS_PER_THREAD: usize = 4;

pub(super) struct Sum<'c> {
    pub bands: [Band; 3],
    /// Each with the number of layouts that it stands for.
    pub outer: Vec<(Layout, u32)>,
    /// In runs that share their first split. A run has at most 56.
    pub inner: Vec<&'c [Layout]>,
    pub lanes: &'c [Layout],
}

/// What the threads share.
struct Progress<T> {
    tasks: T,
    solutions: u128,
    end: End,
}

impl Sum<'_> {
    /// Adds up all terms, which takes about so many `operations`.
    pub fn total(&self, operations: f64, limits: &Limits) -> Count {
        let threads =
            if operations < MIN_SHARED_OPERATIONS { 1 } else { crate::pipeline::threads() };
        // Tasks with the same lanes repeat each other's tables, so there are no more than needed.
        let wanted = if threads == 1 { 1 } else { MIN_TASKS_PER_THREAD * threads };
        let pieces = wanted.div_ceil(self.lanes.len().div_ceil(LANES).max(1));
        let outers = || self.outer.chunks(self.outer.len().div_ceil(pieces).max(1));
        let tasks =
            self.lanes.chunks(LANES).flat_map(|lanes| outers().map(move |outer| (lanes, outer)));

        let progress = Mutex::new(Progress { tasks, solutions: 0, end: End::Exhausted });
        let lock = || progress.lock().unwrap_or_else(PoisonError::into_inner);
        let next_task = || {
            let mut progress = lock();
            let is_enough =
                limits.solutions.is_some_and(|cutoff| progress.solutions >= cutoff.into());
            (progress.end == End::Exhausted && !is_enough).then(|| progress.tasks.next()).flatten()
        };
        let work = || {
            let mut fillings = Default::default();
            while let Some((lanes, outer)) = next_task() {
                match self.terms(lanes, outer, &mut fillings, limits) {
                    Ok(solutions) => lock().solutions += solutions,
                    Err(end) => lock().end = end,
                }
            }
        };
        // A count on one thread must not start rayon's pool.
        if threads == 1 {
            work();
        } else {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        }
        let Progress { solutions, end, .. } = *lock();
        Count { solutions: solutions.into(), end, work: operations as u64, is_remembered: true }
    }

    /// The solutions that have one of these layouts of the `lanes`' stack, and of the `outer` one.
    fn terms(
        &self,
        lanes: &[Layout],
        outer: &[(Layout, u32)],
        fillings: &mut [Fillings; 3],
        limits: &Limits,
    ) -> Result<u128, End> {
        (0..3).for_each(|band| fillings[band].load(&self.bands[band], band, lanes));
        let ([top, middle, bottom], mut total) = (fillings, 0);
        let (level, mut budget) = (Level::new(), Budget::uncapped(limits));
        for &(layout, multiplicity) in outer {
            budget.spend(1)?;
            dispatch!(level, _ => {
                let top = top.given(&self.bands[0], layout[0]);
                let middle = middle.given(&self.bands[1], layout[1]);
                let bottom = bottom.given(&self.bands[2], layout[2]);
                total += u128::from(self.products(top, middle, bottom)) * u128::from(multiplicity);
            });
        }
        Ok(total)
    }

    /// Sums the product of the bands' fillings over all inner layouts and all lanes.
    ///
    /// A run adds up to at most 56 * 1728^2, which fits 32 bits, and the whole to at most
    /// 32 * 94080 * 1728^3, which fits 64.
    #[inline(always)]
    fn products(&self, top: &[Counts], middle: &[Counts], bottom: &[Counts]) -> u64 {
        let mut totals = [0_u64; LANES];
        for run in &self.inner {
            let mut sums = [0_u32; LANES];
            for &[_, second, third] in *run {
                let (a, b) = (&middle[usize::from(second)].0, &bottom[usize::from(third)].0);
                for lane in 0..LANES {
                    sums[lane] += u32::from(a[lane]) * u32::from(b[lane]);
                }
            }
            let top = &top[usize::from(run[0][0])].0;
            for lane in 0..LANES {
                totals[lane] += u64::from(sums[lane]) * u64::from(top[lane]);
            }
        }
        totals.iter().sum()
    }
}
