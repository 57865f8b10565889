//! Messages on standard error.

use std::{
    fmt::Display,
    io::Write,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use anstyle::{AnsiColor, Style};
use sudoku_dlx::grid::Notation;
pub use sudoku_dlx::text::printable;

use crate::progress;

static QUIET: AtomicBool = AtomicBool::new(false);
static NOTATION: OnceLock<Notation> = OnceLock::new();

/// Applies `--quiet`, `--color` and `--notation`.
pub fn configure(quiet: bool, color: clap::ColorChoice, notation: Notation) {
    NOTATION.get_or_init(|| notation);
    QUIET.store(quiet, Ordering::Relaxed);
    let choice = match color {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    };
    choice.write_global();
}

pub fn notation() -> Notation {
    NOTATION.get().copied().unwrap_or_default()
}

pub fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// Reports what changes the exit code. `--quiet` does not hide it.
pub fn error(message: impl Display) {
    say("error: ", AnsiColor::Red.on_default().bold(), message);
}

pub fn warning(message: impl Display) {
    if !is_quiet() {
        say("warning: ", AnsiColor::Yellow.on_default().bold(), message);
    }
}

pub fn note(message: impl Display) {
    if !is_quiet() {
        report(message);
    }
}

/// Prints what the user asked for or must not miss, such as statistics. `--quiet` does not hide it.
pub fn report(message: impl Display) {
    say("", Style::new(), message);
}

fn say(label: &str, style: Style, message: impl Display) {
    // Messages quote file names and file contents, which must not drive the terminal.
    let lines: Vec<_> = message.to_string().split('\n').map(printable).collect();
    let line = format!("{style}{label}{style:#}{}\n", lines.join("\n"));
    // There is nowhere left to report a failure to.
    progress::above(|| anstream::stderr().write_all(line.as_bytes()).ok());
}
