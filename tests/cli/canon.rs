//! `sudoku canon`.

use std::fs;

use crate::run::{command, finish, sudoku};

const PUZZLE: &str =
    ".5......83617....482.1.9.......12..7...6.8.43...9......4.....6.715....3.2.....5..";
const FORM: &str =
    "........1.....2.34....5126....37..85..9......68.....7..54.83....9..1....71.964...";

/// Each line turned half round, with its 1s and 2s exchanged.
fn disguised(lines: &str) -> String {
    let relabel = |symbol| match symbol {
        '1' => '2',
        '2' => '1',
        other => other,
    };
    lines.lines().flat_map(|line| line.chars().rev().map(relabel).chain(['\n'])).collect()
}

#[test]
fn a_puzzle_and_its_disguise_print_one_form() {
    let input = format!("{PUZZLE}\n{}", disguised(PUZZLE));
    assert_eq!(sudoku("canon", input).ok(), format!("{FORM}\n{FORM}\n"));
}

#[test]
fn dedupe_keeps_the_first_of_each_class_on_any_thread_count() {
    let puzzles = sudoku("create --count 300 --seed 1", "").ok();
    // The repeats run on over several batches.
    let input = puzzles.clone() + &disguised(&puzzles).repeat(20);
    for threads in [1, 3] {
        assert_eq!(sudoku(&format!("canon --dedupe --threads {threads}"), &input).ok(), puzzles);
    }
}

#[test]
fn exclude_drops_what_another_file_holds_in_disguise() {
    let folder = tempfile::tempdir().unwrap();
    let exclude = |train: &str, test: &str| {
        fs::write(folder.path().join("train.txt"), train).unwrap();
        let mut canon = command(&["canon", "--dedupe", "--exclude", "train.txt"]);
        finish(canon.current_dir(&folder), test)
    };
    let fresh = sudoku("create --count 2 --seed 1", "").ok();
    assert_eq!(exclude(&disguised(PUZZLE), &format!("{PUZZLE}\n{fresh}")).ok(), fresh);

    let ran = exclude(&format!("{FORM}\n{}\n", &PUZZLE[1..]), &fresh);
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
    assert!(ran.stderr.contains("train.txt:2"), "{}", ran.stderr);
}

#[test]
fn other_sizes_are_refused_and_keep_their_place() {
    let input = format!("{PUZZLE}\n{}\n{PUZZLE}\n", ".".repeat(64));
    let ran = sudoku("canon", &input);
    assert_eq!((ran.code, ran.stdout), (2, format!("{FORM}\nunsupported\n{FORM}\n")));
    assert!(
        ran.stderr.contains(
            ":2: only 4x4, 6x6 and 9x9 boards have a canonical form, and this one is 8x8"
        ),
        "{}",
        ran.stderr
    );

    let ran = sudoku("canon --dedupe", &input);
    assert_eq!((ran.code, ran.stdout), (2, format!("{PUZZLE}\n")));
}

/// Up to disguise there are 2 full 4x4 grids, and 49 of 6x6.
#[test]
fn small_boards_have_their_known_numbers_of_grids() {
    for (options, grids) in [("--size 4", 2), ("--size 6", 49), ("--box 3x2", 49)] {
        let puzzles = sudoku(&format!("create {options} --count 20000 --seed 1"), "").ok();
        assert_eq!(sudoku("canon --dedupe --by solution", puzzles).ok().lines().count(), grids);
    }
}

#[test]
fn by_solution_puzzles_of_one_grid_are_one() {
    let solution = sudoku("solve --format line", PUZZLE).ok();
    let sibling = disguised(&format!("{}{}", &solution[..20], &PUZZLE[20..]));
    let other = sudoku("create --count 1 --seed 1", "").ok();
    let input = format!("{PUZZLE}\n{sibling}{other}");
    assert_eq!(sudoku("canon --dedupe", &input).ok(), input);
    assert_eq!(sudoku("canon --dedupe --by solution", &input).ok(), format!("{PUZZLE}\n{other}"));

    let ran = sudoku("canon --by solution", format!("{}\n{PUZZLE}\n", ".".repeat(81)));
    let form = sudoku("canon", solution).ok();
    assert_eq!((ran.code, ran.stdout), (1, format!("several solutions\n{form}")));
}
