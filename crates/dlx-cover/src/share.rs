//! Shares the work on one problem with the cores that no other such work is using.
//!
//! This is not rayon's `par_iter`, because a thread of its pool that waits for the rest of a job
//! takes up another. That may be a whole other problem, while the time for the first runs out.

use std::{
    panic,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

/// How many threads are inside [`map`], in the whole process.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Some threads, counted as busy until this is dropped.
struct Reservation(usize);

impl Reservation {
    /// This thread, and as many more as leave the process within the size of rayon's current pool.
    fn of_at_most(most: usize) -> Self {
        let threads = crate::pipeline::threads();
        let size = |busy: usize| threads.saturating_sub(busy).min(most).max(1);
        let (Ok(busy) | Err(busy)) =
            BUSY.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |busy| Some(busy + size(busy)));
        Self(size(busy))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        BUSY.fetch_sub(self.0, Ordering::Relaxed);
    }
}

/// Does `work` on each of `jobs`, and gives the results in their order. Each thread gets its own
/// `memory`, and stops at its first error. Unless the work `is_shared`, it all runs on this thread.
pub fn map<J: Send, M, T: Send, E: Send>(
    jobs: Vec<J>,
    is_shared: bool,
    memory: impl Fn() -> M + Sync,
    work: impl Fn(&mut M, J) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let is_shared = is_shared && crate::pipeline::threads() > 1;
    let reservation = is_shared.then(|| Reservation::of_at_most(jobs.len()));
    let Some(&Reservation(size @ 2..)) = reservation.as_ref() else {
        let mut memory = memory();
        return jobs.into_iter().map(|job| work(&mut memory, job)).collect();
    };
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = || -> Result<Vec<_>, E> {
        let mut memory = memory();
        std::iter::from_fn(next).map(|(index, job)| Ok((index, work(&mut memory, job)?))).collect()
    };
    let mut results = thread::scope(|scope| {
        // A thread that cannot start leaves its jobs to the others.
        let helpers: Vec<_> = (1..size)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, run).ok())
            .collect();
        let mut results = run()?;
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        Ok(results)
    })?;
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_error_ends_the_work() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        let squares = |last| {
            let square = |(): &mut (), number: u8| number.checked_mul(number).ok_or(());
            pool.install(|| map(Vec::from_iter(0..=last), true, || (), square))
        };
        assert_eq!(squares(15), Ok(Vec::from_iter((0..=15).map(|number| number * number))));
        assert_eq!(squares(16), Err(()));
    }
}
