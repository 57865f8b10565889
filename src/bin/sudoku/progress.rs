//! The progress bar, which shows only on a terminal and only once work has lasted a moment.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use sudoku_dlx::answer::Headway;

use crate::{console, interrupt};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
/// The bar's length. Callers give shares of the whole.
const STEPS: u64 = 10_000;

/// The bar on the screen, if any.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn with_shown<T>(action: impl FnOnce(&mut Option<ProgressBar>) -> T) -> T {
    action(&mut SHOWN.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Runs `print` with the bar out of the way.
pub fn above<T>(print: impl FnOnce() -> T) -> T {
    with_shown(|shown| match shown {
        Some(bar) => bar.suspend(print),
        None => print(),
    })
}

/// Says beside the bar, if one is shown, how far nested chains have brought a puzzle.
pub fn headway(Headway { rating, candidates, .. }: Headway) {
    with_shown(|shown| {
        if let Some(bar) = shown {
            bar.set_message(format!("({rating} so far, {candidates} candidates left)"));
        }
    });
}

/// Shows progress until it is dropped.
pub struct Progress(Meter);

/// Moves a [`Progress`], from any thread.
#[derive(Clone)]
pub struct Meter(Option<ProgressBar>);

impl Progress {
    /// Starts as a spinner beside `verb`, and becomes a bar once it is told a share.
    pub fn start(verb: &'static str) -> Self {
        if console::is_quiet() || !io::stderr().is_terminal() {
            return Self::hidden();
        }
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style("{spinner} {prefix} {msg} [{elapsed}]"))
            .with_prefix(verb);
        let ticking = bar.clone();
        // With no thread to spare there is no bar.
        thread::Builder::new().spawn(move || show(&ticking)).ok();
        Self(Meter(Some(bar)))
    }

    pub fn hidden() -> Self {
        Self(Meter(None))
    }

    pub fn meter(&self) -> &Meter {
        &self.0
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0.0 {
            with_shown(|shown| {
                bar.finish_and_clear();
                *shown = None;
            });
        }
    }
}

impl Meter {
    /// Sets the share of the work that is done, from 0 to 1.
    pub fn share(&self, share: f64) {
        let Some(bar) = &self.0 else { return };
        if bar.length().is_none() {
            bar.set_length(STEPS);
            bar.set_style(style(
                "{spinner} {prefix} {bar:24} {percent:>3}% {msg} [{elapsed}, {eta} left]",
            ));
        }
        bar.set_position((share * STEPS as f64) as u64);
    }

    /// Sets the tally beside the bar, such as `120 puzzles`.
    pub fn tally(&self, count: u64, noun: &str) {
        if let Some(bar) = &self.0 {
            bar.set_message(format!("{} {noun}", indicatif::HumanCount(count)));
        }
    }
}

/// Puts `bar` on the screen after a moment, and keeps it moving until it is finished.
fn show(bar: &ProgressBar) {
    thread::sleep(DELAY);
    // A signal must not leave the bar on the screen.
    interrupt::catch();
    while with_shown(|shown| {
        if !bar.is_finished() && shown.replace(bar.clone()).is_none() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        !bar.is_finished()
    }) {
        bar.tick();
        thread::sleep(TICK);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
