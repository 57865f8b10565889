//! What a link holds beside its puzzle: a solution, a title, an author and a text.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::run::{command, finish, sudoku};

const GIVENS: &str = "24.......23....1";
const SOLUTION: &str = "2413314212344321";
const TEXT: &str = "Begin with the 2 in r1c1.\n\nGood luck – & have <b>fun</b>!";

/// The JSON in the first link of `output`.
#[track_caller]
fn unpacked(output: &str) -> Value {
    let link = output.split_whitespace().next().unwrap();
    assert!(link.ends_with(|last: char| last.is_ascii_alphanumeric()), "{link}");
    let packed = percent_decode_str(link.split_once("fpuzzles").unwrap().1).decode_utf8_lossy();
    let units = lz_str::decompress_from_base64(&packed).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn solution(json: &Value) -> Option<String> {
    Some(json["solution"].as_array()?.iter().map(Value::to_string).collect())
}

/// A document of f-puzzles with these `givens`, a title, an author and a text.
fn document(givens: &str) -> Value {
    let cell = |symbol: char| match symbol.to_digit(10) {
        Some(digit) => json!({ "value": digit, "given": true }),
        None => json!({}),
    };
    let cells = Vec::from_iter(givens.chars().map(cell));
    let grid = Vec::from_iter(cells.chunks(4));
    json!({ "size": 4, "grid": grid, "title": "Dawn 🌅", "author": "Ada", "ruleset": TEXT })
}

#[test]
fn a_link_holds_the_solution_only_of_a_unique_puzzle() {
    let of = |puzzle| solution(&unpacked(&sudoku("convert -f link", puzzle).ok()));
    assert_eq!(of(GIVENS).as_deref(), Some(SOLUTION));
    for puzzle in ["24..............", "11..............", ".Shape~4x4.Cage~2~R1C1~R1C2"] {
        assert_eq!(of(puzzle), None, "{puzzle}");
    }
    for options in ["", "--variant killer --size 6"] {
        let link = sudoku(&format!("create --seed 1 -f link {options}"), "").ok();
        assert_eq!(solution(&unpacked(&link)).unwrap(), sudoku("solve", &link).ok().trim());
    }
}

#[test]
fn a_stated_solution_is_not_taken_on_trust() {
    let table = format!("puzzle,solution\n{GIVENS},1234341221434321\n24..............,{SOLUTION}");
    let links = sudoku("convert -f link", table).ok();
    let found = Vec::from_iter(links.lines().map(|link| solution(&unpacked(link))));
    assert_eq!(found, [Some(SOLUTION.into()), None]);
}

#[test]
fn the_title_the_author_and_the_text_are_carried() {
    let mut thermo = document(GIVENS);
    thermo["thermometer"] = json!([{ "lines": [["R1C1", "R1C2"]] }]);
    for (source, names_bulb) in [(document(GIVENS), false), (thermo, true)] {
        let link = sudoku("convert -f link", source.to_string()).ok();
        let json = unpacked(&link);
        assert_eq!([&json["title"], &json["author"]], ["Dawn 🌅", "Ada"]);
        let text = json["ruleset"].as_str().unwrap();
        assert!(text.starts_with(TEXT) && text.contains("bulb") == names_bulb, "{text}");
        assert_eq!(sudoku("convert -f link", &link).ok(), link);
    }
    let table = format!("Title,puzzle,author\n\"Dawn, again\",{GIVENS},Ada");
    let json = unpacked(&sudoku("convert -f link", table).ok());
    assert_eq!([&json["title"], &json["author"]], ["Dawn, again", "Ada"]);
}

#[test]
fn the_options_set_the_title_and_the_author() {
    for name in ["convert", "shuffle", "create"] {
        let arguments = [name, "-f", "link", "--title", "A \"new\" one", "--author", ""];
        let json = unpacked(&finish(&mut command(&arguments), document(GIVENS).to_string()).ok());
        assert_eq!([&json["title"], &json["author"]], [&json!("A \"new\" one"), &Value::Null]);
        let ran = sudoku(&format!("{name} --title Dawn"), GIVENS);
        assert!(ran.code == 2 && ran.stderr.contains("need --format link"), "{name}: {ran:?}");
    }
}

#[test]
fn a_text_stays_behind_when_its_puzzle_changes() {
    let table = json!({ "puzzle": sudoku("create --seed 1 -f line", "").ok().trim(), "title": "Dawn", "rules": TEXT });
    for (arguments, has_text) in
        [("shuffle --seed 3", false), ("canon", false), ("canon --dedupe", true)]
    {
        let link = sudoku(&format!("{arguments} -f link --author Bo"), table.to_string()).ok();
        let json = unpacked(&link);
        assert_eq!([&json["title"], &json["author"]], ["Dawn", "Bo"]);
        let ours = "Each row, column and box holds the digits 1 to 9 once.";
        assert_eq!(json["ruleset"], if has_text { TEXT } else { ours });
        assert_eq!(solution(&json).unwrap(), sudoku("solve", &link).ok().trim());
    }
}

#[test]
fn our_sentences_are_written_afresh() {
    let link = sudoku("convert -f link", ".Shape~6x6.Thermo~R1C1~R1C2").ok();
    let link = sudoku("convert -f link --variant anti-king", link).ok();
    assert_eq!(link, sudoku("convert -f link", ".Shape~6x6.AntiKing.Thermo~R1C1~R1C2").ok());
}

#[test]
fn the_link_of_a_draft_reads_back_until_it_is_edited() {
    let draft = document("24..............").to_string();
    let link = sudoku("convert -f link --typed-rules-only", draft).ok();
    assert_eq!(sudoku("convert", &link).ok(), "24..............\n");
    let mut edited = unpacked(&link);
    edited["ruleset"] = "Both diagonals hold every digit.".into();
    assert_eq!(sudoku("convert", edited.to_string()).stdout, "unsupported\n");
}

#[test]
fn a_text_owns_up_to_the_drawings_that_are_lost() {
    let mut source = document(GIVENS);
    source["circle"] = json!([{ "cells": ["R2C2"] }]);
    let json = unpacked(&sudoku("convert -f link", source.to_string()).ok());
    assert!(json["circle"].is_null() && json["ruleset"].as_str().unwrap().contains("left out"));
}
