//! From table to table: a row keeps its other fields.

use std::fs;

use crate::run::{command, finish, sudoku};

const PUZZLE: &str = "24.......23....1";
const SOLUTION: &str = "2413314212344321";

#[test]
fn other_fields_follow_the_results_unchanged() {
    let bank = format!("id,puzzle,note\n007,{PUZZLE},\"a, \"\"b\"\"\nc\"\n8,oops,x\n");
    assert_eq!(
        sudoku("count -f csv", &bank).stdout,
        format!(
            "puzzle,solutions,status,id,note\n{PUZZLE},1,exact,007,\"a, \"\"b\"\"\nc\"\n\
             ,,unreadable,8,x\n"
        )
    );
    let first = sudoku("count -f jsonl", &bank).stdout.lines().next().map(String::from).unwrap();
    assert!(first.ends_with(r#""status":"exact","id":"007","note":"a, \"b\"\nc"}"#), "{first}");

    let object = format!(r#"{{"tags":[1,{{"a":2}}],"puzzle":"{PUZZLE}","big":1e400}}"#);
    assert!(sudoku("solve -f jsonl", object).ok().ends_with("[1,{\"a\":2}],\"big\":1e400}\n"));
}

#[test]
fn a_bank_that_is_converted_in_place_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let bank = format!("id,puzzle,solution\n7,{PUZZLE},{SOLUTION}\n");
    let convert = |name| {
        fs::write(folder.path().join(name), &bank).unwrap();
        let ran = finish(command(&["convert", name, "-o", name]).current_dir(&folder), "");
        (ran.code, fs::read_to_string(folder.path().join(name)).unwrap())
    };
    assert_eq!(
        convert("a.csv"),
        (0, format!("puzzle,solution,clues,id\n{PUZZLE},{SOLUTION},5,7\n"))
    );
    // The line format has no room for the fields.
    assert_eq!(convert("a.txt"), (2, bank.clone()));
}

#[test]
fn a_variant_in_a_table_is_its_iss_string() {
    let link = sudoku("convert -f link", ".Shape~4x4.Cage~2~R1C1~R1C2").ok();
    assert!(link.starts_with("https://sudokupad.app/fpuzzlesN4"), "{link}");
    assert_eq!(
        sudoku("count -f csv", format!("setter,puzzle\nAda,{link}")).ok(),
        "puzzle,solutions,status,setter\n.Shape~4x4.Cage~2~R1C1~R1C2,0,exact,Ada\n"
    );
}

#[test]
fn a_field_that_comes_too_late_for_the_header_is_an_error() {
    let row = |more| format!("{{\"puzzle\":\"{PUZZLE}\"{more}}}\n");
    let bank = row("").repeat(20_000) + &row(",\"note\":\"late\"");
    let ran = sudoku("solve -f csv --quiet", &bank);
    assert!(ran.code == 2 && ran.stderr.contains("the field 'note'"), "{}", ran.stderr);
    assert!(sudoku("solve -f jsonl", &bank).ok().ends_with("\"note\":\"late\"}\n"));
}

#[test]
fn a_field_with_the_name_of_a_result_is_kept_under_another() {
    let bank = format!(
        "puzzle,Status,clues,old_status\n{PUZZLE},unique,5,a\n{PUZZLE},\"new,\nunseen\",5,b\n"
    );
    let own = format!("{PUZZLE},{SOLUTION},5,unique");
    assert_eq!(
        sudoku("solve -f csv", &bank).ok(),
        format!(
            "puzzle,solution,clues,status,old_status,old_old_status\n\
             {own},a,unique\n{own},b,\"new,\nunseen\"\n"
        )
    );
    let objects = sudoku("solve -f jsonl", &bank).ok();
    let ends = Vec::from_iter(objects.lines().map(|it| it.split_once("\"unique\",").unwrap().1));
    assert_eq!(
        ends,
        [r#""old_status":"a"}"#, r#""old_old_Status":"new,\nunseen","old_status":"b"}"#]
    );

    // Every later batch has the column too. A sign is a difference.
    let row = |clues| format!("{PUZZLE},{clues}\n");
    let kept = sudoku("solve -f csv", format!("puzzle,clues\n{}", row(-5).repeat(20_000))).ok();
    let rows = format!("{own},-5\n").repeat(20_000);
    assert!(kept == format!("puzzle,solution,clues,status,old_clues\n{rows}"));
    let late = sudoku("solve -f csv", format!("puzzle,clues\n{}{}", row(5).repeat(20_000), row(6)));
    assert!(late.code == 2 && late.stderr.contains("'old_clues'"), "{}", late.stderr);
}
