//! `sudoku convert`, and reading back what the other commands write.

use crate::run::{command, finish, sudoku};

const SMALL: &str = "1..4..1..1..4..1\n";

#[test]
fn the_comma_grid_leaves_holes_empty() {
    assert_eq!(sudoku("convert --format comma", SMALL).ok(), "1,,,4\n,,1,\n,1,,\n4,,,1\n");
}

#[test]
fn a_bad_record_keeps_its_place_in_every_format() {
    let batch = format!("unreadable\n{SMALL}timeout\n{SMALL}");
    for format in ["line", "grid", "pretty", "csv", "jsonl", "comma"] {
        for writer in ["convert", "solve"] {
            let written = sudoku(&format!("{writer} --format {format}"), &batch);
            let ran = sudoku("convert", written.stdout);
            let is_bad: Vec<bool> = ran.stdout.lines().map(|line| line == "unreadable").collect();
            assert_eq!(
                (is_bad, ran.code),
                (vec![true, false, true, false], 2),
                "{writer} {format}"
            );
        }
    }
}

#[test]
fn what_create_and_rate_write_reads_back() {
    for size in [4, 6, 9] {
        let create = format!("create --seed 1 --count 20 --size {size}");
        let puzzles = sudoku(&create, "").ok();
        for format in ["line", "grid", "pretty", "csv", "jsonl", "comma"] {
            let created = sudoku(&format!("{create} --with-solution --format {format}"), "").ok();
            assert_eq!(sudoku("convert", created).ok(), puzzles, "{size} {format}");
        }
        assert_eq!(sudoku("convert", sudoku("rate", &puzzles).ok()).ok(), puzzles);
    }
}

#[test]
fn pencil_marks_are_dropped_only_on_request() {
    let marked = "123 2 3 4\n3 124 1 2\n2 1 4 3\n4 3 2 1\n";
    assert_eq!(sudoku("convert --format grid", marked).ok(), marked);
    assert_eq!(sudoku("convert --drop-marks", marked).ok(), ".2343.1221434321\n");
}

#[test]
fn unusual_boxes_are_kept() {
    let framed = sudoku("create --seed 1 --box 3x2 --format pretty", "").ok();
    assert_eq!(sudoku("convert --format pretty", sudoku("convert", &framed).ok()).ok(), framed);
    assert_eq!(
        sudoku("convert --format pretty", sudoku("convert --format jsonl", &framed).ok()).ok(),
        framed
    );
}

#[test]
fn a_matrix_has_an_option_for_each_allowed_digit() {
    let matrix = sudoku("convert --format dlx", SMALL).ok();
    let lines: Vec<&str> = matrix.lines().skip(1).collect();
    assert_eq!((lines[0].split(' ').count(), lines.len() - 1), (64, 6 + 10 * 4));
    let ran = sudoku("convert --format dlx", SMALL.repeat(2));
    assert_eq!((ran.stdout, ran.code), (matrix, 2));
}

#[test]
fn a_formula_can_rule_out_the_solution() {
    let convert = |puzzle: &str| sudoku("convert --format cnf --other-solution", puzzle);
    let plain = sudoku("convert --format cnf", "24.......23....1").ok();
    let other = convert("24.......23....1").ok();
    assert!(other.contains("c   2 4 1 3\n"), "{other}");
    assert_eq!(other.lines().last().unwrap().matches('-').count(), 16);
    let clauses = |text: &str| text.lines().filter(|line| !line.starts_with(['c', 'p'])).count();
    assert_eq!(clauses(&other), clauses(&plain) + 1);

    let several = convert("2...............");
    assert!(several.code == 0 && several.stderr.contains("several solutions"), "{several:?}");
    let none = convert("12.....3..3.....");
    assert_eq!((none.code, &*none.stdout), (1, ""), "{none:?}");
    let two = convert("24.......23....1\n24.......23....1");
    assert_eq!((two.code, two.stdout), (2, other));
    assert_eq!(sudoku("convert --other-solution", SMALL).code, 2);
}

#[test]
fn the_output_may_name_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles.txt");
    let name = path.to_str().unwrap();
    let convert =
        || finish(&mut command(&["convert", name, "--format", "comma", "--output", name]), "");
    std::fs::write(&path, SMALL).unwrap();
    convert().ok();
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("1,,,4\n"));

    let broken = format!("{SMALL}{}\n", ".1".repeat(40));
    std::fs::write(&path, &broken).unwrap();
    assert_eq!(convert().code, 2);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), broken);
}
