//! Ctrl-C and termination: the first signal asks work to stop, and a second ends the process.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};
use sudoku_dlx::cover::{Limits, Stop};

/// The number of the signal that was caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static STOP: LazyLock<Stop> = LazyLock::new(|| {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Where no handler can be set, the signal keeps its usual effect.
        flag::register_conditional_default(signal, raised.clone())
            .and_then(|_| flag::register_usize(signal, CAUGHT.clone(), signal as usize))
            .and_then(|_| flag::register(signal, raised.clone()))
            .ok();
    }
    raised.into()
});

/// The flag that a signal raises. Signals are caught from the first call on, so a command that
/// calls this must watch the flag.
pub fn stop() -> &'static Stop {
    &STOP
}

/// Limits that end at a signal.
pub fn limits() -> Limits {
    Limits::none().stop_on(stop().clone())
}

/// The shell's code for the signal that was caught, if any: 130 for Ctrl-C.
pub fn exit_code() -> Option<u8> {
    Some(CAUGHT.load(Ordering::SeqCst) as u8)
        .filter(|&signal| signal != 0)
        .map(|signal| 128 + signal)
}
