//! `sudoku inspect`.

use serde_json::{Value, json};

use crate::{
    rate::{NESTED, XY_WING},
    run::sudoku,
};

/// Four cells that two digits fill in either way.
const TWO_WAYS: &str = ".2.4.4.221434321\n";

#[test]
fn jsonl_has_each_finding_as_data() {
    let inspect = |puzzle| sudoku("inspect -f jsonl --notation r1c1", puzzle).ok().parse::<Value>();
    let found = inspect("24.......23....1").unwrap();
    assert_eq!((&found["clues"], &found["solutions"]), (&json!(5), &json!(1)));
    assert_eq!((&found["backdoor"], &found["symmetry"]), (&json!(0), &json!([])));
    assert_eq!(found["minimal"], found["redundant"] == json!([]));
    let steps = found["techniques"].as_object().unwrap().values();
    assert_eq!(steps.map(|count| count.as_u64().unwrap()).sum::<u64>(), 11);
    assert_eq!(inspect("1234341221434321\n").unwrap()["redundant"][1], "r1c2");

    let found = inspect(TWO_WAYS).unwrap();
    assert_eq!((&found["solutions"], &found["minimal"]), (&json!(2), &Value::Null));
    assert_eq!((&found["candidates"][0], &found["candidates"][1]), (&json!([1, 3]), &json!([2])));
}

#[test]
fn every_format_keeps_each_place_and_tables_read_back() {
    let input = format!("{XY_WING}\n{}\n5{}\n", &XY_WING[1..], &XY_WING[1..]);
    for (format, lines) in [("line", 3), ("csv", 4), ("jsonl", 3)] {
        let ran = sudoku(&format!("inspect --format {format}"), &input);
        assert_eq!((ran.code, ran.stdout.lines().count()), (2, lines), "{}", ran.stdout);
        assert!(ran.stderr.contains(":3: the givens clash"), "{}", ran.stderr);
    }
    for format in ["csv", "jsonl"] {
        let table = sudoku(&format!("inspect --format {format}"), XY_WING).ok();
        assert_eq!(sudoku("convert --format line", table).ok().trim(), XY_WING);
    }
}

#[test]
fn a_page_draws_the_true_candidates() {
    let page = sudoku("inspect --format pretty", TWO_WAYS).ok();
    assert!(page.contains("solutions   2\n") && page.contains(" 1 │ 13  2 │ 13  4 │"), "{page}");
}

fn json_of(options: &str, puzzle: &str) -> Value {
    sudoku(&format!("inspect -f jsonl {options}"), puzzle).ok().parse().unwrap()
}

#[test]
fn a_table_says_whether_its_rating_is_a_floor() {
    let found = json_of("", NESTED);
    assert_eq!((&found["rating"], &found["rating_is_floor"]), (&json!(9.5), &json!(true)));
    assert_eq!(json_of("", TWO_WAYS)["rating_is_floor"], Value::Null);
    let table = sudoku("inspect -f csv", XY_WING).ok();
    assert!(table.contains(",rating_is_floor\n") && table.ends_with(",false\n"), "{table}");
}

#[test]
fn a_conflict_is_in_every_format_and_reads_back() {
    let draft = ".Thermo~R1C2~R1C3~R1C4.Cage~4~R1C4~R2C4.Renban~R7C7~R7C8~R7C9.~R1C9_1~R5C5_5";
    let conflict = ".Cage~4~R1C4~R2C4.Thermo~R1C2~R1C3~R1C4.~R1C9_1";
    let words = "these clash: 1 in I1, the cage at D1 and the thermometer at B1";
    for format in ["pretty", "line", "csv", "jsonl"] {
        let ran = sudoku(&format!("inspect --format {format}"), draft);
        let shown = if format == "line" {
            " conflict=1-in-I1,cage-at-D1,thermometer-at-B1\n"
        } else {
            conflict
        };
        assert!(ran.code == 0 && ran.stdout.contains(shown), "{}", ran.stdout);
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
        if format == "csv" || format == "jsonl" {
            assert_eq!(sudoku("convert", ran.stdout).ok(), sudoku("convert", draft).ok());
        }
    }
    let small = ".Shape~6x6.Cage~4~R1C4~R2C4.~R1C6_1\n";
    assert_eq!(sudoku("convert", sudoku("inspect", small).ok()).ok(), small);
    assert_eq!(sudoku("count", conflict).stdout, "0\n");
    assert_eq!(json_of("", TWO_WAYS)["conflict"], Value::Null);
}

#[test]
fn a_spare_rule_is_named_and_is_not_minimal() {
    let needed = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.~R2C1_3~R2C3_1";
    let (found, spare) = (json_of("", needed), format!("{needed}.Cage~3~R1C1~R1C2"));
    assert_eq!((&found["spare_rules"], &found["spare_rules_undecided"]), (&json!([]), &json!([])));
    let found = json_of("", &spare);
    assert_eq!(found["spare_rules"], json!([".Cage~3~R1C1~R1C2"]));
    assert_eq!(found["minimal"], false);
    assert!(sudoku("inspect", &spare).ok().contains(" spare_rules=cage-at-A1 "));
    let page = sudoku("inspect -f pretty", &spare).ok();
    assert!(page.contains("spare       the cage at A1\n"), "{page}");
    for format in ["line", "csv", "jsonl"] {
        let table = sudoku(&format!("inspect --counts --format {format}"), &spare).ok();
        assert_eq!(sudoku("convert", table).ok(), sudoku("convert", &spare).ok());
    }
}

#[test]
fn each_count_says_whether_it_has_reached_the_limit() {
    assert!(json_of("", TWO_WAYS).get("candidate_counts").is_none());
    let found = json_of("--counts", TWO_WAYS);
    assert_eq!(found["candidate_counts"][0], json!([1, 0, 1, 0]));
    assert!(found.get("candidate_counts_limit").is_none());
    let found = json_of("--counts --limit 2", TWO_WAYS);
    assert_eq!(found["candidate_counts"][1], json!([0, 2, 0, 0]));
    assert_eq!(found["candidate_counts_limit"], 2);
    for (format, counts) in [
        ("line", "candidate_counts=1:1/3:1,2:2+,"),
        ("csv", ",1:1/3:1 2:2+ "),
        ("pretty", "\nA1      1: 1  3: 1\n"),
    ] {
        let shown = sudoku(&format!("inspect --counts --limit 2 -f {format}"), TWO_WAYS).ok();
        assert!(shown.contains(counts), "{shown}");
    }
    // A record that is no puzzle has the column too.
    let table = sudoku("inspect --counts -f csv", format!("{}\n{XY_WING}\n", &XY_WING[1..])).stdout;
    assert!(table.lines().all(|line| line.matches(',').count() == 15), "{table}");
}

#[test]
fn a_conflict_on_a_board_too_large_for_iss_is_a_line() {
    // Row 1 has no place for a 1.
    let mut cells = vec!["0"; 625];
    for (at, digit) in [(30, "1"), (60, "1"), (90, "1"), (120, "1"), (624, "7")] {
        cells[at] = digit;
    }
    cells[..5].copy_from_slice(&["2", "3", "4", "5", "6"]);
    let found = json_of("", &cells.join(" "));
    let conflict = found["conflict"].as_str().unwrap();
    assert_eq!(sudoku("count", conflict).stdout, "0\n");
    assert_eq!(json_of("", conflict)["clues"], 9);
}
