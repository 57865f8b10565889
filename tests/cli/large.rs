//! `create`, `solve` and `count` at sizes other than 9.

use crate::run::sudoku;

#[test]
fn what_is_created_is_solved_and_counted() {
    for shape in ["--size 6", "--box 3x2", "--size 12", "--size 25", "--size 46"] {
        let puzzle = sudoku(&format!("create {shape} --seed 1"), "").ok();
        assert_eq!(sudoku(&format!("count {shape}"), &puzzle).ok(), "1\n");
        let solution = sudoku(&format!("solve {shape}"), &puzzle).ok();
        let mut cells = puzzle.split_whitespace().zip(solution.split_whitespace());
        assert!(cells.all(|(given, digit)| digit != "0" && (given == "0" || given == digit)));
        assert_eq!(solution.lines().count(), puzzle.lines().count());
    }
}

#[test]
fn a_run_can_be_entered_anywhere_on_any_number_of_threads() {
    for size in [4, 6, 10, 16] {
        let create = |rest: &str| sudoku(&format!("create --size {size} --seed 2 {rest}"), "").ok();
        let (whole, part) =
            (create("--count 9 --threads 1"), create("--start 5 --count 4 --threads 3"));
        assert!(whole.lines().skip(5).eq(part.lines()));
    }
}

#[test]
fn a_size_without_boxes_is_refused() {
    let ran = sudoku("create --size 17", "");
    assert_eq!(ran.code, 2);
    assert!(ran.stderr.contains("the nearest are 16 and 18"), "{}", ran.stderr);
}

#[test]
fn a_run_that_uses_up_the_puzzles_prints_them_all_and_gives_up() {
    let ran = sudoku("create --size 4 --clues 16 --count 300", "");
    assert_eq!((ran.code, ran.stdout.lines().count()), (3, 288));
    assert!(ran.stderr.contains("only 288 4x4 puzzles with 16 clues"), "{}", ran.stderr);
}
