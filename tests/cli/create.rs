//! `sudoku create`.

use std::collections::HashSet;

use crate::{
    common::{oracle, variant::Judge},
    run::sudoku,
};

#[test]
fn a_hundred_puzzles_are_unique_and_solved_rightly() {
    let puzzles = sudoku("create --count 100 --size 9", "").ok();
    let solutions = sudoku("solve", &puzzles).ok();
    assert_eq!((puzzles.lines().count(), solutions.lines().count()), (100, 100));
    for (puzzle, solution) in puzzles.lines().map(oracle::values).zip(solutions.lines()) {
        assert!(puzzle.iter().filter(|&&value| value == 0).count() >= 40);
        assert!(oracle::solves(&oracle::values(solution), &puzzle, (3, 3)));
        assert_eq!(oracle::count(&puzzle, (3, 3), 2), 1);
    }
}

#[test]
fn two_calls_differ() {
    assert_ne!(sudoku("create", "").ok(), sudoku("create", "").ok());
}

#[test]
fn puzzles_are_minimal_by_default() {
    for line in sudoku("create --count 3", "").ok().lines() {
        let puzzle = oracle::values(line);
        for clue in (0..81).filter(|&cell| puzzle[cell] != 0) {
            let mut less = puzzle.clone();
            less[clue] = 0;
            assert_eq!(oracle::count(&less, (3, 3), 2), 2, "{line}");
        }
    }
}

#[test]
fn a_run_splits_exactly_whatever_the_threads() {
    let whole = sudoku("create --seed 9 --count 1500 --threads 1", "").ok();
    let parts =
        ["--count 1", "--start 1 --count 299 --threads 3", "--start 300 --count 1200 --threads 2"];
    assert_eq!(
        parts.map(|part| sudoku(&format!("create --seed 9 {part}"), "").ok()).concat(),
        whole
    );
    assert_eq!(whole.lines().collect::<HashSet<_>>().len(), 1500);
}

#[test]
fn symmetries_and_clue_ranges_are_kept() {
    type Image = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Image); 6] = [
        ("none", |row, column| (row, column)),
        ("rotate180", |row, column| (8 - row, 8 - column)),
        ("rotate90", |row, column| (column, 8 - row)),
        ("mirror", |row, column| (row, 8 - column)),
        ("flip", |row, column| (8 - row, column)),
        ("diagonal", |row, column| (column, row)),
    ];
    for (name, image) in symmetries {
        for (low, high) in [(28, 28), (33, 33), (50, 55), (81, 81)] {
            let made =
                sudoku(&format!("create -n 5 --seed 1 --symmetry {name} --clues {low}-{high}"), "");
            for puzzle in made.ok().lines().map(oracle::values) {
                let is_clue = |(row, column): (usize, usize)| puzzle[9 * row + column] != 0;
                let clues = Vec::from_iter(
                    (0..81).map(|cell| (cell / 9, cell % 9)).filter(|&cell| is_clue(cell)),
                );
                assert!((low..=high).contains(&clues.len()), "{name}: {}", clues.len());
                assert!(clues.iter().all(|&(row, column)| is_clue(image(row, column))), "{name}");
                assert_eq!(oracle::count(&puzzle, (3, 3), 2), 1);
            }
        }
    }
}

#[test]
fn variants_are_read_back_whatever_the_threads() {
    for options in ["jigsaw --size 5", "killer,diagonal --size 6", "thermo,kropki --size 6"] {
        let create = |more| sudoku(&format!("create --seed 2 --variant {options} {more}"), "").ok();
        let puzzles = create("--count 4 --threads 1");
        assert_eq!(create("") + &create("--start 1 --count 3 --threads 3"), puzzles);
        let solutions = sudoku("solve --format line", &puzzles).ok();
        assert_eq!(solutions.lines().count(), 4);
        for (puzzle, solution) in puzzles.lines().zip(solutions.lines()) {
            assert_eq!(Judge::new(puzzle).solutions(2), [oracle::values(solution)]);
        }
    }
}

#[test]
fn a_variant_that_cannot_be_made_says_why() {
    for (options, code, why) in [
        ("--variant non-consecutive --size 4", 3, "no grid obeys"),
        ("--variant anti-knight,anti-king,diagonal", 3, "no grid obeys"),
        ("--variant windoku --size 7", 2, "needs boxes"),
        ("--variant killer --size 25", 2, "end at size 16"),
        ("--variant killer --format grid", 2, "rules"),
        ("--size 7", 2, "no Sudoku has size 7"),
    ] {
        let ran = sudoku(&format!("create {options}"), "");
        assert_eq!((ran.code, ran.stdout.as_str()), (code, ""), "{options}");
        assert!(ran.stderr.contains(why), "{}", ran.stderr);
    }
}

#[test]
fn sixteen_clues_are_refused_with_the_true_minimum() {
    let ran = sudoku("create --clues 16", "");
    assert_eq!((ran.code, ran.stdout.as_str()), (3, ""));
    assert!(ran.stderr.contains("17"), "{}", ran.stderr);
}

#[test]
fn a_draft_is_finished_whatever_the_threads() {
    let draft = ".Shape~6x6.Thermo~R1C1~R2C2~R3C3~R4C4.Cage~4~R6C1~R6C2.~R1C6_2~R5C3_6~R2C5_4";
    for options in ["", "--add xv,renban", "--difficulty easy --symmetry flip"] {
        let create =
            |more| sudoku(&format!("create --from - --seed 2 {options} {more}"), draft).ok();
        let puzzles = create("--count 3 --threads 1");
        assert_eq!(create("") + &create("--start 1 --count 2 --threads 3"), puzzles);
        for puzzle in puzzles.lines() {
            let solutions = Judge::new(puzzle).solutions(2);
            assert!(solutions.len() == 1 && Judge::new(draft).accepts(&solutions[0]), "{puzzle}");
        }
    }
}

#[test]
fn a_draft_that_cannot_be_finished_says_why() {
    let swap = ".2.4.4.221434321\n";
    for (options, draft, code, why) in [
        ("", ".Cage~3~R1C1~R1C2.~R1C9_2", 1, "the draft has no solution: these clash: 2 in"),
        ("--add odd-even", swap, 3, "odd-even clues left it several solutions"),
        ("--difficulty expert", swap, 3, "the nearest below was rated"),
        ("--timeout 0.01", ".Thermo~R1C1~R2C2", 3, "after 0 of 1 puzzles"),
        ("--add diagonal", swap, 2, "possible values"),
        ("--clues 9", swap, 2, "cannot be used with"),
        ("", &swap.repeat(2), 2, "one puzzle is expected"),
        ("", "", 2, "there is no puzzle"),
    ] {
        let ran = sudoku(&format!("create --from - {options}"), draft);
        assert_eq!((ran.code, &*ran.stdout), (code, ""), "{options}: {}", ran.stderr);
        assert!(ran.stderr.contains(why), "{options}: {}", ran.stderr);
    }
}

#[test]
fn a_draft_may_be_a_line_in_place_of_a_file() {
    let draft = ".2.4.4.221434321";
    let piped = sudoku("create --seed 1 --from -", draft).ok();
    assert_eq!(sudoku(&format!("create --seed 1 --from {draft}"), "").ok(), piped);
}
