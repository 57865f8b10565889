//! Work that runs without the GIL, while the calling thread sees to signals and progress.

use std::{
    ops::{ControlFlow, Range},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyTimeoutError, prelude::*};
use sudoku_dlx::{
    Engine, Solver,
    cover::{Limits, Stop},
    pipeline::{self, Ends},
};

use crate::pool;

/// How often Python gets to handle signals and to hear of progress.
const POLL_PERIOD: Duration = Duration::from_millis(50);

/// How many puzzles to take at a time, where each takes microseconds.
pub const PART_LEN: usize = 1024;

/// One call from Python.
pub struct Job {
    threads: usize,
    pub timeout: Option<Duration>,
    /// Raised once a signal handler or the progress callback has raised an exception.
    pub stop: Stop,
    pub watch: Arc<Watch>,
}

/// What the work shares with the calling thread.
pub struct Watch {
    caller: ThreadId,
    progress: Option<Py<PyAny>>,
    done: AtomicU64,
    /// Progress is not reported while this is 0.
    total: AtomicU64,
    state: Mutex<State>,
}

struct State {
    last_poll: Instant,
    exception: Option<PyErr>,
}

impl<'py> FromPyObject<'_, 'py> for Job {
    type Error = PyErr;

    fn extract(job: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (threads, timeout, progress): (_, Option<f64>, _) = job.extract()?;
        // What is too long for a `Duration` is no limit.
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Self::new(threads, timeout, progress))
    }
}

impl Default for Job {
    fn default() -> Self {
        Self::new(0, None, None)
    }
}

impl Job {
    fn new(threads: usize, timeout: Option<Duration>, progress: Option<Py<PyAny>>) -> Self {
        let watch = Arc::new(Watch {
            caller: thread::current().id(),
            progress,
            done: 0.into(),
            total: 0.into(),
            state: Mutex::new(State { last_poll: Instant::now(), exception: None }),
        });
        let polled = Arc::clone(&watch);
        Self { threads, timeout, stop: Stop::when(move || polled.poll()), watch }
    }

    /// Limits that end at an exception, or when the timeout has passed from now.
    pub fn limits(&self) -> Limits {
        self.timeout.into_iter().fold(Limits::none().stop_on(self.stop.clone()), Limits::timeout)
    }

    /// A solver that ends at an exception, and gives each puzzle the timeout.
    pub fn solver(&self, engine: Engine) -> Solver {
        let solver = Solver::new().engine(engine).stop_on(self.stop.clone());
        self.timeout.into_iter().fold(solver, Solver::timeout)
    }

    /// Does `work` on this thread, which saves the microseconds of waking another. It must not use
    /// rayon, which would start the global pool.
    pub fn here<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let result = py.detach(work);
        self.watch.finish(py).map(|()| result)
    }

    /// Does `work` in a pool of threads.
    pub fn pooled<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let wait = move || loop {
            match receiver.recv_timeout(POLL_PERIOD) {
                Err(RecvTimeoutError::Timeout) => _ = self.stop.is_raised(),
                received => return received.ok(),
            }
        };
        let run = move |pool: &rayon::ThreadPool| {
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| _ = sender.send(work()));
                wait()
            })
        };
        let result = self.here(py, || pool::lend(self.threads, run))??;
        Ok(result.expect("only a panic loses the result, and the scope passes that on"))
    }

    /// Cuts `0..len` into parts, each of at most `part_len` of its start. The pool's threads do `work`
    /// on them, and `sink` takes the results in order.
    pub fn map<T: Send>(
        &self,
        py: Python<'_>,
        len: usize,
        part_len: impl Fn(usize) -> usize + Send,
        work: impl Fn(Range<usize>, &mut Vec<T>) + Sync,
        sink: impl FnMut(T) -> PyResult<()> + Send,
    ) -> PyResult<()> {
        let work = &work;
        self.pooled(py, move || {
            let share = len.div_ceil(rayon::current_num_threads());
            let part_len = |start| part_len(start).clamp(1, share);
            let mut ends = Parts { job: self, rest: 0..len, part_len, sink: Box::new(sink) };
            let ended = pipeline::run(&mut ends, |(part, results)| {
                if !self.stop.is_raised() {
                    work(part.clone(), results);
                }
            });
            ended.break_value().unwrap_or(Ok(()))
        })?
    }

    /// Does [`Self::map`] for `work` that takes microseconds an item. One part is done [here](Self::here).
    pub fn each<T: Send>(
        &self,
        py: Python<'_>,
        len: usize,
        work: impl Fn(Range<usize>, &mut Vec<T>) + Sync,
        sink: impl FnMut(T) -> PyResult<()> + Send,
    ) -> PyResult<()> {
        if len > PART_LEN {
            return self.map(py, len, |_| PART_LEN, work, sink);
        }
        let mut results = Vec::new();
        self.here(py, || {
            work(0..len, &mut results);
            self.watch.reach(len as u64);
        })?;
        results.into_iter().try_for_each(sink)
    }
}

impl Watch {
    /// Says how much there is to do, which starts the reports of progress.
    pub fn expect(&self, total: u64) {
        self.reach(0);
        self.total.store(total, Relaxed);
    }

    /// Says how much is done.
    pub fn reach(&self, done: u64) {
        self.done.store(done, Relaxed);
    }

    /// Whether an exception has come up. Only the calling thread can find one.
    fn poll(&self) -> bool {
        if thread::current().id() != self.caller || self.state().last_poll.elapsed() < POLL_PERIOD {
            return false;
        }
        let polled = Python::try_attach(|py| py.check_signals().and_then(|()| self.report(py)));
        let mut state = self.state();
        *state = State { last_poll: Instant::now(), exception: polled.and_then(Result::err) };
        state.exception.is_some()
    }

    fn finish(&self, py: Python<'_>) -> PyResult<()> {
        let exception = self.state().exception.take();
        exception.map_or_else(|| self.report(py), Err)
    }

    fn report(&self, py: Python<'_>) -> PyResult<()> {
        match (&self.progress, self.total.load(Relaxed)) {
            (Some(progress), total @ 1..) => {
                progress.call1(py, (self.done.load(Relaxed), total)).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The error of a call whose timeout has passed.
pub fn timed_out() -> PyErr {
    PyTimeoutError::new_err("the time limit was reached")
}

/// The ends of the pipeline behind [`Job::map`].
struct Parts<'j, T, L> {
    job: &'j Job,
    rest: Range<usize>,
    part_len: L,
    sink: Box<dyn FnMut(T) -> PyResult<()> + 'j>,
}

impl<T: Send, L: Fn(usize) -> usize> Ends for Parts<'_, T, L> {
    type Batch = (Range<usize>, Vec<T>);
    type Break = PyResult<()>;

    fn fill(&mut self, (part, _): &mut Self::Batch, _may_wait: bool) -> bool {
        let Range { start, end } = self.rest;
        if start < end {
            *part = start..end.min(start + (self.part_len)(start));
            self.rest.start = part.end;
        }
        start < end
    }

    fn drain(&mut self, (part, results): &mut Self::Batch) -> ControlFlow<Self::Break> {
        if self.job.stop.is_raised() {
            return ControlFlow::Break(Ok(()));
        }
        self.job.watch.reach(part.end as u64);
        match results.drain(..).try_for_each(&mut self.sink) {
            Ok(()) => ControlFlow::Continue(()),
            error => {
                self.job.stop.raise();
                ControlFlow::Break(error)
            }
        }
    }
}
