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
    run::{command, run_in, sudoku},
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
        "--cheapest --limit 0",
        "--cheapest --limit 1000001",
        "--checkpoint saved",
        "--count --checkpoint same --output ./same",
        "--count --checkpoint .",
        "--count --checkpoint missing/saved",
        "--merge --count",
        "--to-cnf --format jsonl",
        "- -",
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

#[test]
fn prints_several_of_the_cheapest_in_order() {
    let problem = "a b\na b |9\na |3\nb |4\nb |5\n";
    let two = "a |3\nb |4\n| cost 7\n\na |3\nb |5\n| cost 8\n";
    assert_eq!(sudoku("cover --cheapest --limit 2", problem).ok(), two);
    assert_eq!(
        sudoku("cover --cheapest --limit 9", problem).ok(),
        format!("{two}\na b |9\n| cost 9\n")
    );
}

#[test]
fn a_search_for_the_cheapest_that_stops_early_has_a_bound() {
    // Every solution has 60 options, which cost 5 at least.
    let lines = queens(60);
    let (items, options) = lines.split_once('\n').unwrap();
    let costed =
        options.lines().zip(0_u64..).map(|(it, n)| format!("\n{it} |{}", 5 + n.pow(3) % 997));
    let ran = sudoku(
        "cover --cheapest --timeout 0.5 -f jsonl",
        items.to_owned() + &String::from_iter(costed),
    );
    let row: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let bound = row["bound"].as_u64().unwrap();
    assert_eq!((ran.code, &row["status"]), (3, &"timeout".into()));
    assert!(bound >= 300 && row["cost"].as_u64().is_none_or(|cost| bound <= cost), "{row}");
}

#[test]
fn writes_a_formula_that_names_each_option() {
    let formula = sudoku("cover --to-cnf", TWO_WAYS).ok();
    assert!(formula.contains("c 2 line 3: b x:1\n") && formula.contains("\np cnf "), "{formula}");
}

#[test]
fn a_timeout_ends_a_long_formula() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("queens"), queens(60)).unwrap();
    let ran = run_in(&folder, "cover --to-cnf --timeout 0.000000001 queens");
    assert!(ran.code == 3 && ran.stderr.contains("the formula is incomplete"), "{}", ran.stderr);
}

#[test]
fn a_count_that_is_killed_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let [problem, saved] = ["problem", "saved"].map(|name| folder.path().join(name));
    fs::write(&problem, queens(30)).unwrap();
    let count = format!(
        "cover --count --engine dlx --checkpoint {} {}",
        saved.display(),
        problem.display()
    );
    let mut child = command(&Vec::from_iter(count.split(' '))).spawn().unwrap();
    let mut saves = std::iter::repeat_with(|| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read(&saved).ok().filter(|bytes| !bytes.is_empty())
    })
    .flatten();
    let first = saves.next().unwrap();
    let later = saves.find(|bytes| *bytes != first).unwrap();
    let second = sudoku(&format!("{count} --timeout 1"), "");
    child.kill().unwrap();
    assert!(second.code == 2 && second.stderr.contains("another search is using it"), "{second:?}");
    child.wait().unwrap();

    // With no time to search, the nodes can only be those of the run that was killed.
    let ran = sudoku(&format!("{count} --timeout 0.000000001 --stats"), "");
    let nodes = ran.stderr.lines().find_map(|line| line.strip_prefix("nodes")).unwrap();
    assert!(ran.code == 3 && nodes.trim().parse::<u64>().unwrap() > 0, "{ran:?}");

    let refusal = |arguments: &str, cause| {
        let before = fs::read(&saved).unwrap();
        let ran = sudoku(arguments, "");
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
        assert_eq!(fs::read(&saved).unwrap(), before);
    };
    refusal(&count.replace("dlx", "lanes"), "is for a count on the engine dlx");
    refusal(&format!("{count} --part 1/2"), "another problem");
    fs::write(&problem, queens(8)).unwrap();
    refusal(&count, "another problem");
    fs::write(&saved, &later[..later.len() - 1]).unwrap();
    refusal(&count, "damaged");
    fs::write(&saved, "my notes").unwrap();
    refusal(&count, "not a checkpoint");
    fs::rename(&saved, saved.with_extension("saving")).unwrap();
    assert!(sudoku(&count, "").stderr.contains("saved.saving is in the way"));
    assert_eq!(fs::read(saved.with_extension("saving")).unwrap(), b"my notes");
}

#[test]
fn merging_names_each_part_that_is_amiss() {
    let part = |arguments: &str, n| {
        sudoku(&format!("cover --count -f jsonl --part {arguments}"), queens(n)).stdout
    };
    let [first, second, third] = ["1/3", "2/3", "3/3"].map(|it| part(it, 9));
    assert!(
        second.contains("\"status\":\"complete\",\"part\":2,\"parts\":3,\"problem\":\""),
        "{second}"
    );
    assert_eq!(sudoku("cover --merge", format!("{third}\r\n{first}{second}")).ok(), "352\n");
    let faults = [
        (format!("{first}{third}"), "part 2/3 is missing"),
        (first.clone(), "parts 2/3 to 3/3 are missing"),
        (format!("{first}{second}{third}{second}"), "<stdin>:4: part 2/3 is repeated"),
        (
            format!("{first}{}{third}", part("2/3 --limit 1", 9)),
            "<stdin>:2: part 2/3 is unfinished",
        ),
        (format!("{}{second}{third}", part("1/3", 8)), "<stdin>:1: part 1/3 is foreign"),
        (format!("{first}{second}{third}{}", part("4/4", 9)), "<stdin>:4: part 4/4 is foreign"),
        (format!("{first}{second}{}", third.replacen(':', ":1.5e", 1)), "not a whole number"),
        (format!("{first}{second}{}", &third[..30]), "<stdin>:3: expected a line"),
        (first.replacen(':', &format!(":{}", "7".repeat(1_000_000)), 1), "over 1000000 digits"),
        (String::new(), "no count"),
    ];
    for (counts, cause) in faults {
        let ran = sudoku("cover --merge", counts);
        assert!(
            ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{cause}: {ran:?}"
        );
    }
}

/// A folder with a problem of 92 solutions, and the manual's recipes for it, on five parts.
#[cfg(unix)]
fn recipes_for_many_machines() -> (tempfile::TempDir, [String; 3]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("problem.dlx"), queens(8)).unwrap();
    let recipes = scripts(include_str!("../../docs/cover.md"), "## Many machines");
    (folder, [0, 1, 2].map(|at| recipes[at].replace("100", "5")))
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; testing.sh installs that, and runs this"]
fn the_recipe_for_gnu_parallel_adds_up() {
    let (folder, [recipe, ..]) = recipes_for_many_machines();
    assert_eq!(shell(&recipe, folder.path()).ok(), "92\n");
}

/// Slurm's variables are set here.
#[cfg(unix)]
#[test]
fn the_recipe_for_slurm_adds_up() {
    let (folder, [_, task, sum]) = recipes_for_many_machines();
    let run_task = |id| {
        let variables = format!("SLURM_ARRAY_TASK_ID={id} SLURM_CPUS_PER_TASK=2");
        shell(&format!("{variables}\n{task}"), folder.path()).ok()
    };
    (1..=4).for_each(|id| assert_eq!(run_task(id), ""));
    let early = shell(&sum, folder.path());
    assert!(early.code == 2 && early.stderr.contains("part 5/5 is missing"), "{early:?}");
    (4..=5).for_each(|id| assert_eq!(run_task(id), ""));
    assert_eq!(shell(&sum, folder.path()).ok(), "92\n");
}
