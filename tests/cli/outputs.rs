//! What the commands' outputs hold, and that nothing is lost on the way to them.

use std::{fs, io};

use flate2::read::GzDecoder;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::run::{run_in, sudoku};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const EMPTY: &str = "................";

/// A folder with the puzzle in the files `p` and `q`.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    for name in ["p", "q"] {
        fs::write(folder.path().join(name), PUZZLE).unwrap();
    }
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn results_that_are_not_the_puzzles_never_replace_them() {
    let folder = folder();
    for arguments in [
        "count p",
        "check p",
        "bench p",
        "print p -f pdf",
        "explain p",
        "convert p -f dlx",
        "canon --dedupe --exclude p q",
    ] {
        let ran = run_in(&folder, &format!("{arguments} -o ./p"));
        assert!(ran.stderr.contains("would replace"), "{arguments}: {}", ran.stderr);
        assert_eq!((ran.code, &*read(&folder, "p")), (2, PUZZLE), "{arguments}");
    }
}

#[test]
fn the_extension_picks_a_table_unless_a_format_is_given() {
    let folder = folder();
    for arguments in ["create", "solve p", "convert p", "canon p", "rate p", "count p", "check p"] {
        for (rest, name, start) in
            [("", "b.CSV", "puzzle,"), ("", "b.jsonl", "{"), (" -f csv", "b.jsonl", "puzzle,")]
        {
            run_in(&folder, &format!("{arguments} -o {name}{rest}")).ok();
            assert!(read(&folder, name).starts_with(start), "{arguments} -o {name}{rest}");
        }
    }
}

#[test]
fn count_and_check_write_tables() {
    let input = format!("{PUZZLE}\ntimeout\n{EMPTY}\n");
    let counts = sudoku("count --limit 5 -f csv", &input).stdout;
    assert_eq!(
        counts,
        format!("puzzle,solutions,status\n{PUZZLE},1,exact\n,,unreadable\n{EMPTY},5,limit\n")
    );
    assert_eq!(sudoku("count", counts).stdout, "1\nunreadable\n288\n");
    assert_eq!(
        sudoku("check -f csv", PUZZLE).ok(),
        format!("puzzle,valid,detail\n{PUZZLE},true,\"partial, 51 empty cells\"\n")
    );
    let ran = sudoku("check --unique -f jsonl", EMPTY);
    let row = format!(
        r#"{{"puzzle":"{EMPTY}","valid":false,"detail":"several solutions","clashes":[]}}"#
    );
    assert_eq!((ran.code, ran.stdout.trim_end()), (1, &*row));
}

#[test]
fn a_cut_opensudoku_game_keeps_its_place() {
    for cells in [54, 50, 45, 30, 0] {
        let game = |data: &str| format!("<game data=\"{}\"/>\n", data.replace('.', "0"));
        let games = [PUZZLE, &PUZZLE[..cells], PUZZLE].map(game).concat();
        let ran = sudoku("count", format!("<opensudoku>\n{games}</opensudoku>\n"));
        assert_eq!((ran.code, &*ran.stdout), (2, "1\nunreadable\n1\n"), "{cells}");
    }
}

#[test]
fn a_puzzle_that_rate_refused_keeps_its_place() {
    let rated = sudoku("rate", format!("{EMPTY}\n{PUZZLE}\n")).stdout;
    assert_eq!(sudoku("count", rated).stdout, "unreadable\n1\n");
}

#[test]
fn rate_keeps_pencil_marks() {
    let marked = include_str!("../fixtures/text/pencil-marks.txt");
    let line = sudoku("convert", marked).ok();
    assert_eq!(line.trim_end().len(), 729);
    for format in ["line", "csv"] {
        assert_eq!(sudoku("convert", sudoku(&format!("rate -f {format}"), marked).ok()).ok(), line);
    }
}

#[test]
fn unusual_boxes_go_through_a_pipe_with_no_option() {
    let made = sudoku("create --box 3x2 -n 3", "");
    assert_eq!(made.stderr, "");
    for name in ["convert", "convert -f grid", "convert -f csv", "rate", "shuffle", "solve"] {
        let ran = sudoku(name, &made.stdout);
        assert_eq!(
            (&*ran.stderr, &*sudoku("count", &ran.stdout).ok()),
            ("", "1\n1\n1\n"),
            "{name}"
        );
    }
}

#[test]
fn a_json_file_holds_one_array() {
    let folder = folder();
    for name in ["solve", "convert", "canon", "rate", "count", "check", "explain"] {
        run_in(&folder, &format!("{name} p q -o all.json")).ok();
        let lines = run_in(&folder, &format!("{name} p q -f jsonl")).ok();
        let rows: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(
            read(&folder, "all.json").parse::<Value>().unwrap(),
            Value::from(rows),
            "{name}"
        );
    }
    run_in(&folder, "canon --dedupe --exclude p q -o none.json").ok();
    assert_eq!(read(&folder, "none.json"), "[]\n");
}

#[test]
fn gz_compresses_what_the_rest_of_the_name_asks_for() {
    let folder = folder();
    for name in ["out.txt", "out.csv", "out.json"] {
        for suffix in ["", ".gz"] {
            assert_eq!(run_in(&folder, &format!("solve p q -o {name}{suffix}")).stderr, "");
        }
        let packed = fs::File::open(folder.path().join(format!("{name}.gz"))).unwrap();
        assert_eq!(io::read_to_string(GzDecoder::new(packed)).unwrap(), read(&folder, name));
    }
}

#[test]
fn a_name_picks_a_problem_for_another_solver() {
    let folder = folder();
    for format in ["dlx", "cnf"] {
        run_in(&folder, &format!("convert p -o a.{format}")).ok();
        let asked = run_in(&folder, &format!("convert p -f {format}")).ok();
        assert_eq!(read(&folder, &format!("a.{format}")), asked);
    }
    assert_eq!(run_in(&folder, "cover --count a.dlx").ok(), "1\n");
}

#[test]
fn a_name_that_promises_another_format_draws_a_warning() {
    let folder = folder();
    for (arguments, warning) in [
        ("convert p -o b.npy", "b.npy will hold text in the line format, not npy"),
        ("rate p -f csv -o b.parquet.gz", "csv format, not parquet"),
        ("explain p -o b.csv", "line format, not csv"),
        ("shuffle p -o b.dlx", "line format, not dlx"),
        ("count p -f jsonl -o b.json", "jsonl format, not json"),
    ] {
        let ran = run_in(&folder, arguments);
        assert!(ran.code == 0 && ran.stderr.contains(warning), "{ran:?}");
    }
}

#[test]
fn a_header_is_written_though_the_first_batches_are_all_dropped() {
    let folder = folder();
    let fresh = sudoku("create -n 1", "").ok();
    fs::write(folder.path().join("q"), format!("{PUZZLE}\n").repeat(2100) + &fresh).unwrap();
    let kept = run_in(&folder, "canon --dedupe --exclude p q -f csv").ok();
    assert!(kept.starts_with(&format!("puzzle,solution,clues\n{}", fresh.trim_end())), "{kept}");
}

#[test]
fn a_file_named_iss_gets_one_puzzle_that_reads_back() {
    let folder = folder();
    run_in(&folder, "convert p -o p.iss").ok();
    assert_eq!(run_in(&folder, "convert p.iss -f line").ok().trim(), PUZZLE);
    for arguments in ["convert p q", "create --size 4 --variant arrow -n 2"] {
        let ran = run_in(&folder, &format!("{arguments} -o two.iss"));
        assert!(ran.code == 2 && ran.stderr.contains("only one puzzle"), "{ran:?}");
        assert!(!folder.path().join("two.iss").exists());
    }
}
