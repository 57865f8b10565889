//! Runs that end early: a closed pipe, a full disk, an unreadable file, a time limit, a signal.
#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::run::{command, finish, run_in, sudoku};

const ENDLESS: [&str; 5] = ["create", "--count", "1000000000", "--seed", "5"];

fn spawn(arguments: &[&str]) -> Child {
    command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Sends each of the space-separated `signals`.
fn send(signals: &str, child: &Child) {
    let script = format!("for signal in {signals}; do kill -$signal {}; done", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

fn press_ctrl_c(child: &Child) {
    send("INT", child);
}

/// The name and the length of each file in `folder`.
fn files(folder: &Path) -> Vec<(String, u64)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), it.metadata().unwrap().len()))
        .collect()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_so()), "it did not come about");
}

/// Whether `child` has a handler for Ctrl-C.
fn catches_ctrl_c(child: &Child) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    // The handler for SIGTERM is set after it.
    u128::from_str_radix(mask.trim(), 16).unwrap() >> 14 & 1 == 1
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(&ENDLESS);
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(0), 0));
}

#[test]
fn a_full_disk_is_reported() {
    let ran = sudoku("create --count 10 --output /dev/full", "");
    assert!(ran.code == 2 && ran.stderr.contains("cannot write /dev/full"), "{ran:?}");
}

#[test]
fn a_write_that_fails_half_way_leaves_whole_records() {
    let folder = tempfile::tempdir().unwrap();
    let script = "ulimit -f 1000; exec \"$0\" create --count 100000 > bank.txt";
    let mut shell = Command::new("sh");
    let ran =
        finish(shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_sudoku")]), "");
    let written = fs::read(folder.path().join("bank.txt")).unwrap().len();
    assert!(ran.code == 2 && written > 0 && written.is_multiple_of(82), "{written} bytes: {ran:?}");
}

#[test]
fn an_unreadable_file_costs_neither_the_next_nor_the_old_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "precious").unwrap();
    let arguments = ["count", "missing.txt", "-", "--output", "out.txt"];
    let ran = finish(command(&arguments).current_dir(&folder), ".".repeat(16));
    assert!(ran.code == 2 && ran.stderr.contains("missing.txt"), "{ran:?}");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("out.txt"), read("out.txt.partial")], ["precious", "288\n"]);
}

#[test]
fn a_timeout_says_where_to_carry_on() {
    let ran = sudoku(&format!("{} --timeout 0.2", ENDLESS.join(" ")), "");
    assert_eq!((ran.code, ran.stdout.len() % 82), (3, 0));
    assert!(
        ran.stderr.contains(&format!("--seed 5 --start {} ", ran.stdout.len() / 82)),
        "{}",
        ran.stderr
    );
}

#[test]
fn ctrl_c_leaves_whole_records_and_says_where_to_carry_on() {
    let (mut child, mut made) = (spawn(&ENDLESS), vec![0; 82]);
    child.stdout.as_mut().unwrap().read_exact(&mut made).unwrap();
    press_ctrl_c(&child);
    let ended = child.wait_with_output().unwrap();
    made.extend(ended.stdout);
    assert_eq!((ended.status.signal(), made.len() % 82), (Some(2), 0));
    let advice = format!("--seed 5 --start {} ", made.len() / 82);
    assert!(String::from_utf8(ended.stderr).unwrap().contains(&advice));
}

#[test]
fn a_slow_pipe_is_answered_at_once_and_ctrl_c_ends_the_wait() {
    let mut child = spawn(&["count", "--limit", "5"]);
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..2 {
        writeln!(input, "{}", ".".repeat(81)).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "5+");
    }
    press_ctrl_c(&child);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn ctrl_c_ends_solve_before_its_first_puzzle_and_after() {
    for lines in [0, 1] {
        let mut child = spawn(&["solve", "--first"]);
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for _ in 0..lines {
            writeln!(input, "{}", ".".repeat(81)).unwrap();
            assert_eq!(answers.next().unwrap().unwrap().len(), 81);
            assert!(catches_ctrl_c(&child));
        }
        press_ctrl_c(&child);
        assert_eq!(child.wait().unwrap().signal(), Some(2));
    }
}

#[test]
fn a_coprocess_answers_each_line_without_more_input() {
    for arguments in [&["count"][..], &["convert", "--format", "jsonl"]] {
        let mut child = spawn(arguments);
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for (line, count) in [
            ("123456456123........................", "1000+"),
            ("1234............", "12"),
            (".Shape~4x4.Cage~2~R1C1~R1C2", "0"),
        ] {
            writeln!(input, "{line}").unwrap();
            let answer = answers.next().unwrap().unwrap();
            assert!(answer == count || answer.contains(line), "{answer}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_hang_up_or_a_doubled_signal_leaves_the_results_under_their_name() {
    for (signals, number) in [("HUP", 1), ("TERM TERM", 15), ("INT INT", 2)] {
        let folder = tempfile::tempdir().unwrap();
        let mut create = Command::new("env");
        create.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_sudoku")]).args(ENDLESS);
        create.args(["-o", "bank"]).current_dir(&folder).stderr(Stdio::null());
        let mut child = create.spawn().unwrap();
        wait_until(|| files(folder.path()).iter().any(|&(_, len)| len > 0));
        send(signals, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        let [(name, len)] = &files(folder.path())[..] else { panic!("{signals}: not one file") };
        assert_eq!((&**name, len % 82), ("bank", 0), "{signals}");
    }
}

#[test]
fn nohup_still_shields_a_run() {
    let mut count = Command::new("nohup");
    count.args([env!("CARGO_BIN_EXE_sudoku"), "count"]).stderr(Stdio::null());
    let mut child = count.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| catches_ctrl_c(&child));
    send("HUP", &child);
    writeln!(child.stdin.take().unwrap(), "{}", ".".repeat(16)).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stdout), (Some(0), &b"288\n"[..]));
}

#[test]
fn ctrl_c_ends_the_wait_for_a_named_pipe() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new("mkfifo").arg("pipe").current_dir(&folder).status().unwrap().success());
    // With a result to save, nothing but the first signal can end the first of these.
    for arguments in [
        &["solve", "pipe", "-o", "out"][..],
        &["create", "-o", "pipe"],
        &["print", "--back", "pipe", "-o", "out.pdf"],
        &["print", "--font", "pipe", "-o", "out.pdf"],
        &["print", "--words", "pipe", "-o", "out.pdf"],
    ] {
        let mut child =
            command(arguments).current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| catches_ctrl_c(&child));
        press_ctrl_c(&child);
        assert_eq!(child.wait().unwrap().signal(), Some(2), "{arguments:?}");
        assert_eq!(files(folder.path()).len(), 1);
    }
}

#[test]
fn work_goes_on_where_no_thread_can_start() {
    // No system has room for such a stack.
    let mut count = command(&["count", "--threads", "3"]);
    let ran = finish(count.env("RUST_MIN_STACK", (1_u64 << 60).to_string()), ".".repeat(16));
    assert!(ran.stderr.contains("working on one thread"), "{ran:?}");
    assert_eq!(ran.ok(), "288\n");
}

#[test]
fn a_timeout_ends_the_wait_for_a_draft() {
    let mut child = spawn(&["create", "--from", "-", "--timeout", "0.1"]);
    let _open_input = child.stdin.take();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(3));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("while reading the draft"));
}

#[test]
fn a_timeout_ends_the_wait_for_a_named_pipe() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new("mkfifo").arg("pipe").current_dir(&folder).status().unwrap().success());
    for arguments in [
        "print -o out.pdf --font",
        "print -o out.pdf --words",
        "print -o out.pdf --front",
        "print -o out.pdf --back",
        "create --pattern",
        "create -o",
    ] {
        let ran = run_in(&folder, &format!("{arguments} pipe --timeout 0.1"));
        assert_eq!((ran.code, files(folder.path()).len()), (3, 1), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_timeout_ends_a_draft_that_trickles_in() {
    let mut child = spawn(&["create", "--from", "-", "--timeout", "0.1"]);
    let mut input = child.stdin.take().unwrap();
    let mut lines = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(5)));
    assert!(lines.any(|_| writeln!(input).is_err()), "it is still reading");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn the_timeout_of_print_leaves_puzzles_time_to_come() {
    let mut child = spawn(&["print", "--format", "svg", "--timeout", "0.1"]);
    thread::sleep(Duration::from_millis(400));
    writeln!(child.stdin.take().unwrap(), "24.......23....1").unwrap();
    assert!(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().contains("<svg"));
}

#[test]
fn a_named_pipe_among_the_saves_is_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    let made = Command::new("mkfifo").arg("games/pipe.json").current_dir(&folder).status();
    assert!(made.unwrap().success());
    let (games, errors) = sudoku_dlx::game::Store::new(folder.path()).games();
    assert_eq!((games.len(), errors.len()), (0, 1));
}

#[test]
fn a_timeout_ends_the_reading_of_a_problem() {
    let mut child = spawn(&["cover", "--count", "--timeout", "0.1"]);
    let _open_input = child.stdin.take();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stdout), (Some(3), &b"timeout\n"[..]));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("long"), "a b\n".repeat(1 << 19)).unwrap();
    let ran = run_in(&folder, "cover --count --part 1/2 --timeout 0.000000001 long");
    assert_eq!((ran.code, &*ran.stdout), (3, ""));
    assert!(ran.stderr.contains("while reading the problem"), "{ran:?}");
}
