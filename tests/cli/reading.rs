//! The options that say how to read, and the places of records that the reader refuses.

use std::fs;

use crate::run::{command, finish, sudoku};

const SMALL: &str = "24.......23....1";
const IN_WORDS: &str = r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"ruleset":"The purple line holds a run of digits."}"#;

#[test]
fn a_rule_in_words_keeps_its_place_in_every_command() {
    let input = format!("{SMALL}\n{IN_WORDS}\n{SMALL}\n");
    for name in ["solve", "solve --all", "count", "check", "rate", "inspect", "convert", "shuffle"]
    {
        let ran = sudoku(name, &input);
        let lines = Vec::from_iter(ran.stdout.lines());
        assert!(lines.len() == 3 && lines[1].contains("unsupported"), "{name}: {ran:?}");
        assert!(ran.code == 2 && ran.stderr.contains("<stdin>:2"), "{name}: {ran:?}");
        assert!(ran.stderr.contains("ruleset") && ran.stderr.contains("--typed-rules-only"));
    }
    assert_eq!(sudoku("count --typed-rules-only", input).ok(), "1\n288\n1\n");
}

#[test]
fn what_is_written_of_a_variant_reads_back() {
    let puzzle = sudoku("create --variant killer,thermo --size 6 --seed 1 -f line", "").ok();
    let table = format!("puzzle,variant\n{},killer thermo\n", puzzle.trim());
    let tables = ["solve", "count", "check", "rate", "inspect --counts", "convert"]
        .into_iter()
        .flat_map(|name| ["csv", "jsonl"].map(|format| format!("{name} -f {format}")));
    for arguments in tables.chain(["explain -f jsonl".to_owned()]) {
        let found = sudoku("convert -f line", sudoku(&arguments, &table).ok()).ok();
        assert!(found.lines().all(|line| line == puzzle.trim()), "{arguments}");
    }
}

#[test]
fn a_file_named_iss_is_one_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let text = ".Shape~4x4.Cage~3~R1C1~R1C2\n.Cage~7~R2C1~R3C1.Cage~5~R4C3~R4C4\n";
    fs::write(folder.path().join("killer.iss"), text).unwrap();
    let ran = finish(command(&["count", "killer.iss"]).current_dir(&folder), "");
    assert_eq!(ran.ok(), sudoku("count", text.replace('\n', "")).ok());
}

#[test]
fn boxes_beside_an_iss_string_are_never_ignored() {
    // The two givens share a 2x3 box, but no 3x2 one.
    let text = ".Shape~6x6.Diagonal~1.~R1C1_1~R2C3_1";
    assert_eq!(sudoku("count --limit 5", text).ok(), "0\n");
    assert_eq!(sudoku("count --limit 5 --box 3x2", text).ok(), "5+\n");
    assert_eq!(sudoku("count --box 2x2", text).code, 2);
}

#[test]
fn a_size_leaves_the_boxes_to_the_input() {
    let made = sudoku("create --box 3x2 --seed 1 -f pretty", "").ok();
    assert_eq!(sudoku("count --size 6", &made).ok(), "1\n");
}

#[test]
fn any_line_that_is_read_may_stand_in_place_of_a_file() {
    let from = |draft: &str| sudoku(&format!("create --seed 1 --from {draft}"), "");
    let expected = from("12..............").ok();
    for draft in ["2x2:12..............", "1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0"] {
        assert_eq!(from(draft).ok(), expected, "{draft}");
    }
    let ran = from("1200000000000000/draft.txt");
    assert!(ran.code != 0 && ran.stderr.contains("draft.txt"), "{ran:?}");
}
