//! Messages on standard error.

use std::{
    fmt::{Display, Write as _},
    io::Write,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use anstyle::AnsiColor;
use sudoku_dlx::grid::Notation;
pub use sudoku_dlx::text::printable;

use crate::{interrupt, progress};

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
    problems([(true, message)]);
}

pub fn warning(message: impl Display) {
    problems([(false, message)]);
}

/// Reports messages in one write, each with whether it is an [`error`] and not a [`warning`].
pub fn problems(messages: impl IntoIterator<Item = (bool, impl Display)>) {
    let mut text = String::new();
    for (is_error, message) in messages.into_iter().filter(|it| it.0 || !is_quiet()) {
        let (label, colour) =
            if is_error { ("error: ", AnsiColor::Red) } else { ("warning: ", AnsiColor::Yellow) };
        let style = colour.on_default().bold();
        _ = write!(text, "{style}{label}{style:#}");
        push_lines(&mut text, message);
    }
    say(&text);
}

pub fn note(message: impl Display) {
    if !is_quiet() {
        report(message);
    }
}

/// Prints what the user asked for or must not miss, such as statistics. `--quiet` does not hide it.
pub fn report(message: impl Display) {
    let mut text = String::new();
    push_lines(&mut text, message);
    say(&text);
}

/// Messages quote file names and file contents, which must not drive the terminal.
fn push_lines(text: &mut String, message: impl Display) {
    for line in message.to_string().split('\n') {
        _ = writeln!(text, "{}", printable(line));
    }
}

fn say(text: &str) {
    if text.is_empty() {
        return;
    }
    interrupt::watch_if_caught();
    // Left to strip the colours, the stream would make a write of each piece between them.
    let is_plain = anstream::stderr().current_choice() == anstream::ColorChoice::Never;
    let plain = is_plain.then(|| anstream::adapter::strip_str(text).to_string());
    // There is nowhere left to report a failure to.
    progress::above(|| {
        anstream::stderr().write_all(plain.as_deref().unwrap_or(text).as_bytes()).ok()
    });
}
