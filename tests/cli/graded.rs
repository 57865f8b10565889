//! `sudoku create --difficulty` and `--technique`.

use crate::run::sudoku;

#[test]
fn tables_hold_the_rating_and_level_that_rate_gives() {
    let table = sudoku("create --difficulty hard --count 20 --seed 1 --format csv", "").ok();
    let rated =
        sudoku("rate", sudoku("create --difficulty hard --count 20 --seed 1", "").ok()).ok();
    assert_eq!(table.lines().next(), Some("puzzle,solution,clues,rating,level"));
    assert_eq!((table.lines().count(), rated.lines().count()), (21, 20));
    for (row, line) in table.lines().skip(1).zip(rated.lines()) {
        let (row, line): (Vec<_>, Vec<_>) = (row.split(',').collect(), line.split(' ').collect());
        assert_eq!([row[0], row[3], row[4]], line[..3]);
        assert_eq!(row[4], "hard");
    }
}

#[test]
fn rate_names_the_technique_that_was_asked_for() {
    let rated = sudoku("rate", sudoku("create --technique xy-wing --count 3", "").ok()).ok();
    assert_eq!(rated.matches(" 4.2 hard xy-wing\n").count(), 3, "{rated}");
}

#[test]
fn threads_and_start_leave_the_run_unchanged() {
    let create = |rest| sudoku(&format!("create --difficulty 2.5-4.4 --seed 9 {rest}"), "").ok();
    let parts = create("--count 15 --threads 3") + &create("--start 15 --count 25");
    assert_eq!(create("--count 40 --threads 1"), parts);
}

#[test]
fn a_request_out_of_reach_exits_with_3_and_a_bad_one_with_2() {
    for (arguments, code, message) in [
        ("--size 4 --difficulty hard", 3, "easy"),
        ("--size 6 --difficulty 4.2 --clues 32", 3, "the nearest had"),
        ("--size 4 --variant killer --difficulty medium --seed 1", 3, "range, or for easy\n"),
        ("--difficulty hard --clues 81", 3, "it can only be easy (0.0)"),
        ("--difficulty hard --clues 78-81", 3, "it can only be easy (1.0)"),
        ("--difficulty 11 --seed 1", 3, "ask for a wider range"),
        ("--technique nested-chains --timeout 0.05", 3, "--start 0"),
        ("--difficulty tough", 2, "easy, medium, hard"),
        ("--difficulty 5-3", 2, "easier end"),
        ("--technique wing", 2, "x-wing"),
    ] {
        let ran = sudoku(&format!("create {arguments}"), "");
        assert_eq!((ran.code, &*ran.stdout), (code, ""), "{arguments}");
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
    }
}

#[test]
fn a_4x4_keeps_to_the_top_of_its_range() {
    let rated = sudoku("rate", sudoku("create --size 4 -d 1.0 -n 100 --seed 1", "").ok()).ok();
    assert_eq!(rated.matches(" 1.0 easy ").count(), 100, "{rated}");
}

#[test]
fn a_level_that_a_small_variant_cannot_reach_is_refused() {
    let ran = sudoku("create --variant killer --size 4 --difficulty extreme --seed 1", "");
    assert_eq!((ran.code, ran.stdout.as_str()), (3, ""));
}
