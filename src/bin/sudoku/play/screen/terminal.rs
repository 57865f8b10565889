//! Borrowing the terminal, and giving it back as it was however the program ends.

use std::{
    io::{self, BufWriter, Stdout},
    mem::ManuallyDrop,
    panic,
    sync::atomic::{AtomicBool, Ordering},
};

use ratatui::{
    Terminal,
    backend::CrosstermBackend,
    crossterm::{
        cursor::Show,
        event::{
            DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        },
        execute,
        terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
    },
};

/// Both the panic hook and `drop` give the terminal back, and only the first may: leaving the
/// alternate screen twice would move the cursor up over the panic's message.
static BORROWED: AtomicBool = AtomicBool::new(false);

/// Large enough to send a whole frame at once, which keeps it from flickering.
const FRAME_BYTES: usize = 1 << 16;

/// The terminal in raw mode, on its alternate screen, reporting clicks and pastes.
///
/// `Terminal`'s own `drop` is skipped: it only shows the cursor, and panics after a hang-up.
pub struct Borrowed(pub ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Borrowed {
    pub fn new() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |cause| {
            give_back();
            report(cause);
        }));
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let borrowed = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?));
        terminal::enable_raw_mode()?;
        BORROWED.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Old Windows consoles lack this, and a paste then arrives as typing.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        Ok(borrowed)
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if BORROWED.swap(false, Ordering::SeqCst) {
        // Each step is worth trying even if another fails, and there is nowhere to report to.
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::{env, io::Read};

    use super::*;

    /// The test runs itself again in a pseudo-terminal, with this variable set, to do the panicking.
    const CHILD: &str = "SUDOKU_TEST_PANIC";

    #[test]
    fn a_panic_gives_the_terminal_back() {
        if env::var_os(CHILD).is_some() {
            let _terminal = Borrowed::new().unwrap();
            panic!("on purpose");
        }
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        let mut child = pty_process::blocking::Command::new("sh")
            .args(["-c", "\"$0\" --nocapture a_panic_gives_the_terminal_back; stty -a"])
            .arg(env::current_exe().unwrap())
            .env(CHILD, "1")
            .env("RUST_BACKTRACE", "0")
            .spawn(pts)
            .unwrap();
        let mut output = Vec::new();
        // Linux reports the other side's closing as an error.
        pty.read_to_end(&mut output).ok();
        child.wait().unwrap();

        let side = 200.try_into().unwrap();
        let mut parser = vt100::Parser::new(side, side, 0);
        parser.process(&output);
        let (screen, text) = (parser.screen(), parser.screen().contents());
        assert!(!screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(text.contains("on purpose") && text.contains(" icanon"), "{text}");
    }
}
