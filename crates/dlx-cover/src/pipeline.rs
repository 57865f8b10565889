//! Parallel work whose results come out in order, in flat memory.
//!
//! With a pool of one thread, all runs on the caller's.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

/// Batches under way for each thread. The slack keeps threads busy behind one slow batch.
const BATCHES_PER_THREAD: usize = 4;

/// How often [`Ends::wait`] is called.
const WAIT_PERIOD: Duration = Duration::from_millis(20);

/// The two ends of a pipeline. Both run on the calling thread.
pub trait Ends {
    /// A unit of work together with its results. Batches are used again, so their buffers are too.
    type Batch: Default + Send;
    /// Why the pipeline ended early.
    type Break;

    /// Loads the next piece of work into `batch`, and returns whether there was any.
    ///
    /// Unless `may_wait` is set, results are still to be drained: a source that would have to wait
    /// should return `false`, and will be asked again.
    fn fill(&mut self, batch: &mut Self::Batch, may_wait: bool) -> bool;

    /// Takes the results out of `batch`. Batches arrive in the order they were filled.
    fn drain(&mut self, batch: &mut Self::Batch) -> ControlFlow<Self::Break>;

    /// Is called now and then while other threads work on the next batch: the place to poll for
    /// what only the calling thread can see.
    fn wait(&mut self) {}
}

/// The size of rayon's current pool. In WebAssembly it is known to be 1, so no code for more is linked.
#[inline]
pub fn threads() -> usize {
    if cfg!(target_family = "wasm") { 1 } else { rayon::current_num_threads() }
}

/// Fills batches, does `work` on each in rayon's current pool, and drains them in order.
pub fn run<E: Ends>(ends: &mut E, work: impl Fn(&mut E::Batch) + Sync) -> ControlFlow<E::Break> {
    let threads = threads();
    if threads == 1 {
        let mut batch = E::Batch::default();
        while ends.fill(&mut batch, true) {
            work(&mut batch);
            ends.drain(&mut batch)?;
        }
        return ControlFlow::Continue(());
    }
    let (work, most) = (&work, threads * BATCHES_PER_THREAD);
    let only_waits = rayon::current_thread_index().is_none();
    rayon::in_place_scope_fifo(|scope| {
        let mut under_way = VecDeque::new();
        let mut spare = E::Batch::default();
        loop {
            while under_way.len() < most && ends.fill(&mut spare, under_way.is_empty()) {
                let mut batch = std::mem::take(&mut spare);
                let (sender, receiver) = mpsc::sync_channel(1);
                under_way.push_back(UnderWay { receiver, done: None });
                scope.spawn_fifo(move |_| {
                    work(&mut batch);
                    // The receiver is gone only if the pipeline has ended early.
                    sender.send(batch).ok();
                });
            }
            // To wake costs a busy core some 50 µs, so this thread sleeps through half of the batches.
            if only_waits && under_way.len() == most && !under_way[0].ends_within(Duration::ZERO) {
                under_way[most / 2].ends_within(WAIT_PERIOD);
            }
            // A batch is lost only to a panic, which the scope then passes on.
            let Some(oldest) = under_way.pop_front().and_then(|oldest| oldest.finish(ends)) else {
                return ControlFlow::Continue(());
            };
            spare = oldest;
            ends.drain(&mut spare)?;
        }
    })
}

/// A batch that the pool has been given.
struct UnderWay<B> {
    receiver: mpsc::Receiver<B>,
    done: Option<B>,
}

impl<B> UnderWay<B> {
    /// Whether it is done or lost, or comes to be within `wait`.
    fn ends_within(&mut self, wait: Duration) -> bool {
        self.done.is_some()
            || self.receiver.recv_timeout(wait).map(|batch| self.done = Some(batch))
                != Err(RecvTimeoutError::Timeout)
    }

    /// Waits for it. A caller that is itself one of the pool's threads works meanwhile, since no
    /// other thread may be free.
    fn finish(mut self, ends: &mut impl Ends) -> Option<B> {
        let mut pause = Duration::ZERO;
        while !self.ends_within(pause) {
            ends.wait();
            pause = match rayon::yield_now() {
                Some(rayon::Yield::Executed) => Duration::ZERO,
                Some(rayon::Yield::Idle) => Duration::from_micros(200),
                None => WAIT_PERIOD,
            };
        }
        self.done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Squares {
        numbers: std::ops::Range<u64>,
        results: Vec<u64>,
    }

    impl Ends for Squares {
        type Batch = u64;
        type Break = ();

        fn fill(&mut self, batch: &mut u64, _may_wait: bool) -> bool {
            self.numbers.next().map(|number| *batch = number).is_some()
        }

        fn drain(&mut self, batch: &mut u64) -> ControlFlow<()> {
            self.results.push(*batch);
            if self.results.len() == 300 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }
    }

    #[test]
    fn results_keep_their_order_and_a_break_ends_an_endless_source() {
        for threads in [1, 2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut ends = Squares { numbers: 0..u64::MAX, results: Vec::new() };
            assert!(pool.install(|| run(&mut ends, |number| *number *= *number)).is_break());
            assert!(ends.results.into_iter().eq((0..300).map(|number| number * number)));
        }
    }
}
