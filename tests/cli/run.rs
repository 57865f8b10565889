//! Runs the binary.

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

/// What a finished run printed, and its exit code.
#[derive(Debug)]
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub code: i32,
}

impl Ran {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
    }
}

/// The binary with these arguments, ready to be set up further.
pub fn command(arguments: &[&str]) -> Command {
    #[cfg(unix)]
    heed_signals();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command
}

/// Under `nohup` or `&` these signals are ignored, and a child would inherit that. It does not inherit
/// a handler.
#[cfg(unix)]
fn heed_signals() {
    use signal_hook::{consts, flag};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [consts::SIGINT, consts::SIGHUP] {
            flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
        }
    });
}

/// Runs `command` to its end on this standard input.
pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // A run may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    Ran {
        stdout: text(output.stdout),
        stderr: text(output.stderr),
        code: output.status.code().expect("no signal ended it"),
    }
}

/// Runs the binary with space-separated `arguments` on this standard input.
pub fn sudoku(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(&arguments.split_whitespace().collect::<Vec<_>>()), input)
}

/// Runs the binary with space-separated `arguments` in `folder`, on no input.
pub fn run_in(folder: impl AsRef<std::path::Path>, arguments: &str) -> Ran {
    finish(command(&Vec::from_iter(arguments.split_whitespace())).current_dir(folder), "")
}

/// The value of each line of `jsonl`.
pub fn objects(jsonl: &str) -> Vec<serde_json::Value> {
    jsonl.lines().map(|line| line.parse().unwrap()).collect()
}

/// The shell scripts of a page of the manual, from a `heading` on.
#[cfg(unix)]
pub fn scripts<'p>(page: &'p str, heading: &str) -> Vec<&'p str> {
    let blocks = page.split_once(heading).unwrap().1.split("```sh\n").skip(1);
    blocks.map(|block| block.split_once("```").unwrap().0).collect()
}

/// Runs `script` in `folder`, which is also its home, with the binary on the path.
#[cfg(unix)]
pub fn shell(script: &str, folder: &std::path::Path) -> Ran {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_sudoku")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-e", "-o", "pipefail", "-c", script]).current_dir(folder);
    finish(shell.env("PATH", path).env("HOME", folder), "")
}
