//! Ctrl-C, termination and hang-up. A signal asks work to stop; once its results are safe, the
//! process dies by that signal, so that a shell's loop ends too.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process,
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use signal_hook::flag;
use sudoku_dlx::cover::{End, Limits, Stop};

use crate::system;

/// How often whatever waits looks for a signal.
pub const POLL_PERIOD: Duration = Duration::from_millis(50);
/// A signal that comes this soon after the first is its echo: GNU `timeout` sends two.
const ECHO: Duration = Duration::from_millis(500);
/// How long a process may stay stuck after a signal, as on a pipe that nobody reads.
const GRACE: Duration = Duration::from_secs(5);

/// The number of the last signal that was caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The temporary files that results have been written to.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Each signal sets it, and the watcher clears it once the first has echoed.
static REPEATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static HANDLERS: Once = Once::new();

static STOP: LazyLock<Stop> = LazyLock::new(|| {
    system::survive_file_size_limit();
    RAISED.clone().into()
});

static IS_PUT_OFF: AtomicBool = AtomicBool::new(false);

/// What ends a wait for a pipe or a terminal, besides a signal.
static WAITS: LazyLock<Mutex<Limits>> = LazyLock::new(Mutex::default);

/// The flag that a signal raises. Unless that is [put off](put_off), signals are caught from the
/// first call on, so a command that calls this must watch the flag.
pub fn stop() -> &'static Stop {
    if !IS_PUT_OFF.load(SeqCst) {
        catch();
    }
    &STOP
}

/// Leaves signals their usual effect until [`catch`] or [`catch_unwatched`] is called, for a run that has
/// nothing to lose until then.
pub fn put_off() {
    // On the first process of a container, the usual effect is none.
    IS_PUT_OFF.store(process::id() != 1, SeqCst);
}

/// From here on, a signal only raises [`stop`], unless it is repeated or the process is stuck.
pub fn catch() {
    catch_unwatched();
    watch_if_caught();
}

/// From here on, a signal only raises [`stop`]. That spares the thread that [watches](watch), which is a
/// tenth of the shortest runs. Before anything that may get stuck, call [`watch_if_caught`].
pub fn catch_unwatched() {
    HANDLERS.call_once(|| {
        for signal in system::ending_signals() {
            // Where no handler can be set, the signal keeps its usual effect.
            flag::register(signal, REPEATED.clone())
                .and_then(|_| flag::register_usize(signal, CAUGHT.clone(), signal as usize))
                .and_then(|_| flag::register(signal, RAISED.clone()))
                .ok();
        }
    });
}

/// Starts the thread that [watches](watch), if signals are caught.
pub fn watch_if_caught() {
    static WATCHER: Once = Once::new();
    if !HANDLERS.is_completed() {
        return;
    }
    WATCHER.call_once(|| {
        if thread::Builder::new().spawn(|| watch(&REPEATED)).is_ok() {
            return;
        }
        // With no thread to spare, any second signal has its usual effect.
        let is_second = Arc::new(AtomicBool::new(RAISED.load(SeqCst)));
        for signal in system::ending_signals() {
            flag::register_conditional_default(signal, is_second.clone())
                .and_then(|_| flag::register(signal, is_second.clone()))
                .ok();
        }
    });
}

/// Limits that end at a signal.
pub fn limits() -> Limits {
    Limits::none().stop_on(stop().clone())
}

/// Dies by the signal that was caught, if any.
pub fn pass_on() {
    match CAUGHT.load(SeqCst) {
        0 => {}
        signal => system::die_by(signal as i32),
    }
}

/// Has this file removed if a second signal ends the process at once.
pub fn remove_if_killed(path: &Path) {
    locked(&TEMPORARY).push(path.into());
}

/// From here on, every wait for a pipe or a terminal ends with `limits`.
pub fn limit_waits(limits: &Limits) {
    locked(&WAITS).clone_from(limits);
}

/// Fails once the time of [`limit_waits`] has passed.
pub fn check_deadline() -> io::Result<()> {
    match locked(&WAITS).check() {
        Err(End::TimedOut) => Err(io::ErrorKind::TimedOut.into()),
        _ => Ok(()),
    }
}

/// Runs `call`, which may block for good, but stops waiting for it at a signal or the deadline.
pub fn unless_stopped<T: Send + 'static>(
    call: impl FnOnce() -> io::Result<T> + Clone + Send + 'static,
) -> io::Result<T> {
    let (stop, (sender, receiver), sent) = (stop(), mpsc::channel(), call.clone());
    if thread::Builder::new().spawn(move || sender.send(sent()).is_ok()).is_err() {
        return call();
    }
    loop {
        match receiver.recv_timeout(POLL_PERIOD) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) if !stop.is_raised() => check_deadline()?,
            Err(_) => return Err(error()),
        }
    }
}

/// The error of a read or an open that a signal ended. Its kind is not one that callers try again.
pub fn error() -> io::Error {
    io::Error::other("interrupted")
}

/// Ends the process at a second signal, or when it is stuck and has no results to save.
fn watch(repeated: &AtomicBool) {
    while CAUGHT.load(SeqCst) == 0 {
        thread::sleep(2 * POLL_PERIOD);
    }
    thread::sleep(ECHO);
    repeated.store(false, SeqCst);
    let start = Instant::now();
    while !repeated.load(SeqCst) && (start.elapsed() < GRACE || !locked(&TEMPORARY).is_empty()) {
        thread::sleep(POLL_PERIOD);
    }
    for path in locked(&TEMPORARY).iter() {
        fs::remove_file(path).ok();
    }
    pass_on();
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
