//! `sudoku cover`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

#[cfg(unix)]
use crate::run::{scripts, shell};
use crate::{
    common::cover::{colourings, dominating_queens, dominoes, queens},
    run::{command, sudoku},
};

const TWO_WAYS: &str = "a b | x\na x:1\nb  x:1\nb x:2\na b\n";

#[test]
fn opens_a_file_as_every_other_command_does() {
    let utf16 =
        Vec::from_iter(format!("\u{feff}{TWO_WAYS}").encode_utf16().flat_map(u16::to_le_bytes));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut gzip, &utf16).unwrap();
    for file in [utf16, gzip.finish().unwrap(), TWO_WAYS.replace('\n', "\r").into()] {
        assert_eq!(sudoku("cover --count", file).ok(), "2\n");
    }
}

#[test]
fn prints_one_some_or_all_solutions() {
    assert_eq!(sudoku("cover", TWO_WAYS).ok(), "a x:1\nb x:1\n");
    for all in ["cover --all", "cover --limit 2", "cover --limit 0"] {
        assert_eq!(sudoku(all, TWO_WAYS).ok(), "a x:1\nb x:1\n\na b\n");
    }
    assert_eq!(
        sudoku("cover --all --limit 1 --format jsonl", TWO_WAYS).ok(),
        "{\"options\":[[\"a\",\"x:1\"],[\"b\",\"x:1\"]],\"lines\":[2,3]}\n"
    );
    assert_eq!(sudoku("cover --all", "0:1|a\na").ok(), "a\n\n| no options\n");
}

#[test]
fn counts() {
    for engine in ["auto", "dlx", "lanes", "learn"] {
        assert_eq!(sudoku(&format!("cover --count --engine {engine}"), queens(8)).ok(), "92\n");
    }
    assert_eq!(sudoku("cover --count --limit 10 --threads 2", queens(8)).ok(), "10+\n");
    let json = sudoku("cover --count --format jsonl", queens(8)).ok();
    assert_eq!(json, "{\"count\":92,\"status\":\"complete\"}\n");
    let ran = sudoku("cover --count --stats", queens(8));
    assert!(ran.stderr.contains("options    64\n") && ran.stderr.contains("solutions  92\n"));
}

#[test]
fn no_solution_is_a_negative_answer_but_an_ordinary_count() {
    let ran = sudoku("cover", queens(3));
    assert_eq!((ran.code, &*ran.stdout), (1, ""));
    assert!(ran.stderr.contains("no solution"));
    assert_eq!(sudoku("cover --count", queens(3)).ok(), "0\n");
}

#[test]
fn says_what_it_drops_and_refuses() {
    let ran = sudoku("cover", "a | x\nx\na");
    assert!(ran.stderr.contains("<stdin>:2: option dropped"), "{ran:?}");
    assert_eq!(ran.ok(), "a\n");

    let ran = sudoku("cover", "a\nb");
    assert_eq!((ran.code, &*ran.stderr), (2, "error: <stdin>:2: unknown item \"b\"\n"));

    for problem in [colourings(2, 2), dominating_queens(4, 2)] {
        let count = |engine| sudoku(&format!("cover --count --engine {engine}"), &problem).ok();
        assert_eq!(count("learn"), count("dlx"));
    }
}

#[test]
fn a_count_may_have_any_number_of_digits() {
    let count = "112202208776036178000000";
    assert_eq!(sudoku("cover --count --memory 4M", dominoes(14, 14)).ok(), format!("{count}\n"));
    let json = sudoku("cover --count --format jsonl", dominoes(14, 14)).ok();
    assert_eq!(json, format!("{{\"count\":{count},\"status\":\"complete\"}}\n"));
    assert_eq!(
        sudoku("cover --count --limit 1000000000000", dominoes(14, 14)).ok(),
        "1000000000000+\n"
    );
}

#[test]
fn draws_and_estimates_follow_the_seed() {
    let drawn = |seed| sudoku(&format!("cover --random 3 --seed {seed}"), dominoes(10, 10)).ok();
    assert_eq!(
        drawn(1).split("\n\n").map(|drawn| drawn.lines().count()).collect::<Vec<_>>(),
        [50; 3]
    );
    assert!(drawn(1) == drawn(1) && drawn(1) != drawn(2));
    assert_eq!(sudoku("cover --random 3", queens(3)).code, 1);

    let line = sudoku("cover --estimate --seed 1", queens(8)).ok();
    let numbers: Vec<f64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!((numbers[0] - 92.0).abs() < 4.0 * numbers[1] && numbers[1] < 1.0, "{line}");
    let json = sudoku("cover --estimate --format jsonl", queens(6)).ok();
    assert_eq!(json, "{\"estimate\":4.0,\"standard_error\":0.0,\"status\":\"exact\"}\n");
}

#[test]
fn prints_the_cheapest_with_its_cost() {
    let matrix = "1,1 |9\n1,0 |3\n0,1 |4\n";
    assert_eq!(sudoku("cover --cheapest", matrix).ok(), "1 0 |3\n0 1 |4\n| cost 7\n");
    assert_eq!(
        sudoku("cover --cheapest --input matrix --format jsonl", matrix).ok(),
        "{\"options\":[[\"1\"],[\"2\"]],\"lines\":[2,3],\"cost\":7,\"status\":\"complete\"}\n"
    );
    assert_eq!(sudoku("cover --cheapest", queens(3)).code, 1);
}

#[test]
fn parts_add_up() {
    let count = |part| sudoku(&format!("cover --count --part {part}/5"), queens(9)).ok();
    assert_eq!((1..=5).map(|part| count(part).trim().parse::<u64>().unwrap()).sum::<u64>(), 352);
}

#[test]
fn absurd_options_are_refused() {
    let options = [
        "--part 0/3",
        "--part 4/3",
        "--part 1",
        "--memory lots",
        "--memory 1e30",
        "--random 0",
        "--seed 1",
        "--count --estimate",
        "--cheapest --limit 2",
    ];
    for option in options {
        assert_eq!(sudoku(&format!("cover {option}"), TWO_WAYS).code, 2, "{option}");
    }
}

#[test]
fn a_timeout_gives_no_count() {
    let ran = sudoku("cover --count --timeout 0.05", queens(30));
    assert_eq!((ran.code, &*ran.stdout), (3, "timeout\n"));
}

#[test]
fn solutions_stream_until_the_pipe_closes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("endless.dlx");
    fs::write(&file, dominoes(20, 20)).unwrap();
    let mut child = command(&["cover", "--all", file.to_str().unwrap()])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "0.0 0.1");
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

/// Runs the recipes in the manual, on five parts. Slurm's variables are set here.
#[cfg(unix)]
#[test]
fn the_recipes_for_many_machines_add_up() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("problem.dlx"), queens(8)).unwrap();
    let recipes = scripts(include_str!("../../docs/cover.md"), "## Many machines");
    let [parallel, task, sum] = [0, 1, 2].map(|at| recipes[at].replace("100", "5"));
    let run_task = |id| {
        let variables = format!("SLURM_ARRAY_TASK_ID={id} SLURM_CPUS_PER_TASK=2");
        shell(&format!("{variables}\n{task}"), folder.path()).ok()
    };
    (1..=4).for_each(|id| assert_eq!(run_task(id), ""));
    assert_eq!(shell(&sum, folder.path()).stdout, "");
    run_task(5);
    for (tools, recipe) in [("bc", sum), ("bc parallel", parallel)] {
        if shell(&format!("type {tools}"), folder.path()).code == 0 {
            assert_eq!(shell(&recipe, folder.path()).ok(), "92\n");
        }
    }
    assert_eq!(shell("awk '{ sum += $1 } END { print sum }' *.count", folder.path()).ok(), "92\n");
}
