//! Graded banks: their fields, and making one in pieces.

use crate::{
    common::oracle::{solves, values},
    run::sudoku,
};

const BANK: &str = "create --difficulty easy-hard";

#[test]
fn csv_and_jsonl_hold_the_same_fields() {
    let bank = |format| sudoku(&format!("{BANK} --seed 5 --count 12 --format {format}"), "").ok();
    let (csv, jsonl) = (bank("csv"), bank("jsonl"));
    assert_eq!(csv.lines().next(), Some("puzzle,solution,clues,rating,level"));
    assert_eq!((csv.lines().count(), jsonl.lines().count()), (13, 12));
    for (row, object) in csv.lines().skip(1).zip(jsonl.lines()) {
        let [puzzle, solution, clues, rating, level] = row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{row} lacks five fields");
        };
        assert!(solves(&values(solution), &values(puzzle), (3, 3)));
        assert_eq!(clues.parse(), Ok(81 - puzzle.matches('.').count()));
        let expected = serde_json::json!({
            "puzzle": puzzle,
            "solution": solution,
            "clues": clues.parse::<u8>().unwrap(),
            "rating": rating.parse::<f64>().unwrap(),
            "level": level,
        });
        assert_eq!(object.parse::<serde_json::Value>().unwrap(), expected);
    }
}

#[test]
fn a_bank_that_may_hold_the_top_rating_has_a_field_for_it() {
    let bank = sudoku("create --balanced --seed 5 --count 1 --format csv", "").ok();
    assert!(bank.starts_with("puzzle,solution,clues,rating,level,rating_is_floor\n"), "{bank}");
    assert!(bank.ends_with(",easy,false\n"), "{bank}");
}

#[test]
fn pieces_join_into_one_run() {
    let piece = |range| sudoku(&format!("{BANK} --seed 6 --format csv {range}"), "").ok();
    let pieces = [
        "--count 7 --threads 2",
        "--start 7 --count 1 --no-header",
        "--start 8 --count 22 --no-header --threads 1",
    ];
    assert_eq!(pieces.map(piece).concat(), piece("--count 30 --threads 3"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_whole_records_and_names_the_rest() {
    use std::{
        io::{BufRead, BufReader, Read},
        process::{Command, Stdio},
    };

    let options = format!("{BANK} --format jsonl");
    let mut create = crate::run::command(&options.split(' ').collect::<Vec<_>>());
    create.args(["--count", "100000000"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = create.spawn().unwrap();
    let (mut stdout, mut bank) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut bank).unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    stdout.read_to_string(&mut bank).unwrap();
    let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();

    let named = |option| message.split_whitespace().skip_while(|&word| word != option).nth(1);
    let (seed, start) = (named("--seed").unwrap(), named("--start").unwrap());
    let run = |range: String| sudoku(&format!("{options} --seed {seed} {range}"), "").ok();
    let unbroken = run(format!("--count {}", bank.lines().count() + 3));
    assert_eq!(bank + &run(format!("--start {start} --count 3")), unbroken);
}

#[cfg(unix)]
#[test]
fn the_manuals_split_shares_no_grid() {
    use std::collections::HashSet;

    use crate::run::{scripts, shell};

    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| shell(script, folder.path()).ok();
    run(scripts(include_str!("../../docs/banks.md"), "## A split")[0]);
    let [test, augmented] = ["test.csv", "augmented.csv"]
        .map(|file| run(&format!("tail -n +2 {file} | cut -d, -f2 | sudoku canon")));
    let [test, train] = [&test, &augmented].map(|forms| forms.lines().collect::<HashSet<_>>());
    assert_eq!((test.len(), train.len(), augmented.lines().count()), (90, 810, 8100));
    assert!(test.is_disjoint(&train));
    assert_eq!(run("grep -c medium test.csv"), "30\n");
}

/// Asserts that a recipe makes the bank of the manual's first block, cut to twelve puzzles in parts of
/// four. The recipe can look up each block by some of its text.
#[cfg(unix)]
fn assert_makes_the_bank(recipe: impl FnOnce(&dyn Fn(&str) -> String) -> String) {
    use crate::run::{scripts, shell};

    let blocks = scripts(include_str!("../../docs/banks.md"), "#");
    let smaller =
        [("1000000", "12"), ("990000", "8"), ("10000", "4"), ("41872", "5"), ("958128", "7")];
    let block = |mark: &str| {
        let block = blocks.iter().find(|block| block.contains(mark)).unwrap().to_string();
        smaller.into_iter().fold(block, |text, (old, new)| text.replace(old, new))
    };
    let bank = |script: String| {
        shell(&format!("{script}\ncat bank.csv"), tempfile::tempdir().unwrap().path()).ok()
    };
    let whole = bank(block("--count 1000000"));
    assert_eq!(whole.lines().count(), 13);
    assert_eq!(bank(recipe(&block)), whole);
}

#[cfg(unix)]
#[test]
fn the_manual_carries_a_bank_on() {
    assert_makes_the_bank(|block| {
        block("--count 1000000").replace("--count 12", "--count 5") + &block("--append")
    });
}

#[cfg(unix)]
#[test]
fn the_manual_makes_a_bank_with_slurm() {
    assert_makes_the_bank(|block| {
        let (task, join) = (block("SLURM"), block("part-???"));
        format!("SLURM_CPUS_PER_TASK=2\nfor SLURM_ARRAY_TASK_ID in 2 0 1; do\n{task}done\n{join}")
    });
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; testing.sh installs that, and runs this"]
fn the_manual_makes_a_bank_with_gnu_parallel() {
    assert_makes_the_bank(|block| block("parallel "));
}
