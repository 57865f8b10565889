//! `sudoku solve`, `sudoku count` and `sudoku bench`.

use std::collections::BTreeSet;

use crate::{common::oracle, run::sudoku};

const UNIQUE: &str =
    "7...6.3.8..8..92....13....6.1....5...2..3....6.....7...3.2............1.2...85...";

fn padded(start: &str) -> String {
    format!("{start:.<81}")
}

#[test]
fn failures_keep_their_place_and_are_told_apart() {
    let unsolvable = padded("12345678.........9");
    let lines = [UNIQUE, &padded("11"), &unsolvable, &padded(""), &UNIQUE[1..], UNIQUE];
    let ran = sudoku("solve", format!("# a comment\r\n{}\r\n", lines.join("\r\n")));
    let answers = Vec::from_iter(ran.stdout.lines());
    assert_eq!([answers[1], answers[2], answers[4]], ["no solution", "no solution", "unreadable"]);
    for at in [0, 3, 5] {
        assert!(oracle::solves(&oracle::values(answers[at]), &oracle::values(lines[at]), (3, 3)));
    }
    for cause in
        ["1 twice in row 1: A1 and B1", "cannot be completed", "several solutions", "80 cells"]
    {
        assert!(ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
    }
    assert_eq!(ran.code, 2);
    assert_eq!([&unsolvable, &padded("")].map(|puzzle| sudoku("solve", puzzle).code), [1, 0]);
}

#[test]
fn a_grid_is_answered_with_a_grid() {
    let solved = sudoku("solve", "2 4 0 0\n0 0 0 0\n0 2 3 0\n0 0 0 1\n\n".repeat(2)).ok();
    let grid = "2 4 1 3\n3 1 4 2\n1 2 3 4\n4 3 2 1\n";
    assert_eq!(solved, format!("{grid}\n{grid}"));
}

#[test]
fn order_does_not_depend_on_threads() {
    let made = sudoku("create --count 9000 --seed 4 --with-solution", "").ok();
    let solutions: String = made.lines().map(|line| format!("{}\n", &line[82..])).collect();
    for threads in [1, 3] {
        assert!(sudoku(&format!("solve --threads {threads}"), &made).ok() == solutions);
    }
}

#[test]
fn counts_stop_at_the_limit() {
    let input = format!("{UNIQUE}\n{}\n{}\n{}\n", padded("11"), padded(""), ".".repeat(16));
    for engine in ["auto", "dlx", "lanes", "learn"] {
        assert_eq!(sudoku(&format!("count --engine {engine}"), &input).ok(), "1\n0\n1000+\n288\n");
    }
    assert_eq!(sudoku("count --limit 2", &input).ok(), "1\n0\n2+\n2+\n");
}

#[test]
fn all_solutions_are_listed_up_to_the_limit() {
    let mut all =
        Vec::from_iter(sudoku("solve --all", ".".repeat(16)).ok().lines().map(oracle::values));
    all.sort();
    all.dedup();
    assert!(all.len() == 288 && all.iter().all(|grid| oracle::solves(grid, &[0; 16], (2, 2))));
    assert_eq!(sudoku("solve --all --limit 7", padded("")).ok().lines().count(), 7);
}

/// Puzzles with one solution, a few, many and none, whose first has enough clues to start a batch.
fn loosened(size: usize) -> String {
    let made = sudoku(&format!("create --count 60 --seed 2 --size {size} --minimal"), "").ok();
    let loosen = |(at, line): (usize, &str)| match at % 5 {
        4 => format!("11{}\n", &line[2..]),
        3 => format!("{line}\n"),
        fewer => line.replacen(|own| own != '.', ".", fewer) + "\n",
    };
    made.lines().enumerate().map(loosen).collect()
}

#[test]
fn a_batch_lists_and_counts_as_each_puzzle_does_alone() {
    for puzzles in [6, 9].map(loosened) {
        let counts = sudoku("count --limit 0 --engine dlx -q", &puzzles).ok();
        assert_eq!(sudoku("count --limit 0 -q", &puzzles).ok(), counts);
        let counts = Vec::from_iter(counts.lines().map(|count| count.parse::<usize>().unwrap()));
        assert!(counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&own| own > 16));
        for limit in [1, 3] {
            let listed = sudoku(&format!("solve --limit {limit}"), &puzzles).stdout;
            let mut lines = listed.lines();
            for (puzzle, &count) in puzzles.lines().zip(&counts) {
                let own = BTreeSet::from_iter(lines.by_ref().take(count.clamp(1, limit)));
                let boxes = (puzzle.len().isqrt() / 3, 3);
                let solves = |line: &&str| {
                    *line != "no solution"
                        && oracle::solves(&oracle::values(line), &oracle::values(puzzle), boxes)
                };
                assert_eq!(own.into_iter().filter(solves).count(), count.min(limit), "{puzzle}");
            }
            assert_eq!(lines.next(), None);
        }
    }
}

#[test]
fn a_timeout_costs_one_puzzle() {
    let ran = sudoku("count --limit 0 --timeout 0.2", format!("{}\n{UNIQUE}\n", padded("")));
    assert_eq!((ran.stdout.as_str(), ran.code), ("timeout\n1\n", 3));
}

#[test]
fn stats_go_to_standard_error() {
    let ran = sudoku("solve --stats", UNIQUE);
    assert!(
        ran.stderr.lines().any(|line| line.split_whitespace().eq(["unique", "1"])),
        "{}",
        ran.stderr
    );
    assert_eq!(ran.ok().len(), 82);
}

#[test]
fn bench_reports_each_job_and_engine() {
    let table = sudoku("bench --size 6 --threads 2 --time 0.01 --timeout 60 --format csv", "").ok();
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| row.rsplit_once(',').unwrap()));
    assert_eq!(rows.len(), 8);
    assert_eq!((rows[1].0, rows[6].0), ("create,6,dlx,2", "solve,6,lanes,2"));
    assert!(rows.iter().all(|(_, rate)| rate.parse::<f64>().unwrap() > 0.0));
}

#[test]
fn bench_creates_variants_and_levels() {
    let bench = |more: &str| {
        sudoku(
            &format!("bench --engine auto --threads 1 --time 0.01 --timeout 60 -f csv {more}"),
            "",
        )
    };
    for (more, size) in [("--difficulty medium", 9), ("--variant killer --size 6", 6)] {
        let table = bench(more).ok();
        let rows = Vec::from_iter(table.lines().skip(1).map(|row| row.rsplit_once(',').unwrap()));
        let jobs = ["create", "solve"].map(|job| format!("{job},{size},auto,1"));
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row.0)), jobs);
        assert!(rows.iter().all(|(_, rate)| rate.parse::<f64>().unwrap() > 0.0));
    }
    // Only what is asked for can be refused.
    for more in ["--size 4 --difficulty expert", "--size 4 --variant non-consecutive"] {
        assert!(bench(more).stderr.contains("there is no 4x4"), "{more}");
    }
    assert!(bench("--difficulty hard -").stderr.contains("cannot be used with"));
    assert!(bench("--variant killer -").stderr.contains("killer cannot be added"));
}

#[test]
fn a_size_with_no_boxes_is_read_as_it_was_made() {
    for size in [5, 7] {
        let made = sudoku(&format!("create --size {size} --variant diagonal --seed 1"), "").ok();
        let solution = sudoku("solve", &made).ok();
        assert_eq!(solution.trim_end().len(), size * size);
        assert_eq!(sudoku(&format!("solve --size {size}"), &made).ok(), solution);
    }
}

#[test]
fn bench_gives_up_on_puzzles_that_are_not_made_in_time() {
    let options = "--engine auto --threads 1 --time 0.000000001 --timeout 0.000000001 -f csv";
    let table = sudoku(&format!("bench --difficulty 11 {options}"), "").ok();
    assert_eq!(Vec::from_iter(table.lines().skip(1)), ["create,9,auto,1,", "solve,9,auto,1,"]);
}
