//! Runs that end early: a closed pipe, a full disk, an unreadable file, a time limit, Ctrl-C.
#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
};

use crate::run::{command, finish, sudoku};

const ENDLESS: [&str; 5] = ["create", "--count", "1000000000", "--seed", "5"];

fn spawn(arguments: &[&str]) -> Child {
    command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn press_ctrl_c(child: &Child) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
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
    let script = "trap '' XFSZ; ulimit -f 1000; exec \"$0\" create --count 100000 > bank.txt";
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
    assert_eq!((ended.status.code(), made.len() % 82), (Some(130), 0));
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
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
