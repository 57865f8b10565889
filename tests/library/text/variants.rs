//! The formats of variants, each against the ISS string that says the same.

mod fpuzzles;
mod links;
mod sudokumaker;
mod untyped;

use serde_json::{Value, json};
use sudoku_dlx::{
    Board, Puzzle, Shape, Solver,
    rules::AntiKing,
    text::{Entry, Format, Iss, ReadOptions, Reader, Show, WriteError, Writer},
};

use super::{FIRST, SECOND, SOLVED};
use crate::common::variant::Judge;

const SMALL: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_1";
const REGIONS: &str = "0001021122312333";

fn read(text: &str) -> Vec<Result<Puzzle, String>> {
    let records = Reader::new(text.as_bytes(), ReadOptions::default());
    records.map(|own| own.map(|record| record.puzzle).map_err(|error| error.to_string())).collect()
}

fn write(puzzles: &[Puzzle], format: Format) -> Result<String, WriteError> {
    let (mut writer, mut text) = (Writer::new(), Vec::new());
    for puzzle in puzzles {
        writer.write(format, &Entry::with_marks(puzzle), &mut text)?;
    }
    Ok(String::from_utf8(text).unwrap())
}

/// Asserts that `text` reads as `iss`: alone, in a list, in a row of CSV and in a JSON object.
#[track_caller]
fn assert_same(text: &str, iss: &str) {
    let (puzzle, classic) = (Ok(Iss::parse(iss).unwrap()), Ok(FIRST.parse().unwrap()));
    let row = format!("id,puzzle\n1,\"{}\"\n", text.replace('"', "\"\""));
    for text in [text.into(), row, json!({ "id": 1, "puzzle": text }).to_string()] {
        assert_eq!(read(&text), std::slice::from_ref(&puzzle), "{text}");
    }
    assert_eq!(read(&format!("{FIRST}\n{text}\n{FIRST}")), [classic.clone(), puzzle, classic]);
}

/// Asserts that `text` keeps its place in a list, with an error that has `cause` in it.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let found = read(&format!("{FIRST}\n{text}\n{SECOND}"));
    let is_named = matches!(&found[..], [Ok(_), Err(error), Ok(_)] if error.contains(cause));
    assert!(is_named, "{text:.200}: {found:?}");
}

/// An empty 4x4 of f-puzzles, with these `keys`.
fn document(mut keys: Value) -> Value {
    keys["size"] = 4.into();
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    keys
}

#[test]
fn iss_strings_and_links() {
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";
    assert_same(&format!("{link}{}", SMALL.replace('~', "%7E")), SMALL);
    assert_same(".Given~r4c4_1_2~R4C4_1 .Cage~3~R1C2~R1C1 .Shape~4x4", SMALL);
    for text in [".NoBoxes", ".NoBoxes.AntiKing", ".X~R1C1~R1C2", ".~R1C1_1", ".StrictXV"] {
        assert_same(text, text);
    }
    assert_eq!(read(&format!("Monday {SMALL} # easy")), read(SMALL));
}

#[test]
fn iss_strings_with_empty_or_unknown_items() {
    for text in [format!(".{SMALL}"), format!("{SMALL}."), SMALL.replace(".Cage", "...Cage")] {
        assert_same(&text, SMALL);
    }
    assert_same(".Or.~R1C1_2.~R1C1_1.End", ".Or.~R1C1_1.~R1C1_2.End");
    assert_same(".And.Cage~3~R1C1~R1C2.End", ".Cage~3~R1C1~R1C2");
    assert_refused(".Xor.~R1C1_1.~R1C1_2.End", "unknown rule \"Xor\"");
}

#[test]
fn two_clues_in_one_place_both_apply() {
    for [first, second] in [
        [".Quad~R1C2~1~2", ".Quad~R1C2~3"],
        [".Sandwich~0~R1", ".Sandwich~5~R1"],
        [".XSum~R1~1~", ".XSum~R1~10~"],
        [".Skyscraper~C2~~1", ".Skyscraper~C2~~2"],
        [".LittleKiller~5~R2C1", ".LittleKiller~6~R2C1"],
    ] {
        let solutions =
            |clues: &[&str]| Judge::new(&format!(".Shape~4x4{}", clues.concat())).solutions(300);
        let (one, other) = (solutions(&[first]), solutions(&[second]));
        let both = one.iter().filter(|own| other.contains(own)).count();
        assert!(both < other.len(), "{first} says nothing");
        let puzzle: Puzzle = format!(".Shape~4x4{first}{second}").parse().unwrap();
        for puzzle in [Iss(&puzzle).to_string().parse().unwrap(), puzzle] {
            assert_eq!(
                Solver::new().count(&puzzle, None).outcome.solutions,
                both as u64,
                "{first}"
            );
        }
    }
}

#[test]
fn no_cell_of_a_dot_is_dropped() {
    assert_same(".V~R1C1~R1C2~R2C2", ".V~R1C1~R1C2.V~R1C2~R2C2");
    for kind in ["WhiteDot", "BlackDot", "X", "V", "GreaterThan"] {
        assert_refused(&format!(".{kind}~R1C1~R1C2~R5C5"), "R5C5 shares an edge with none");
    }
}

#[test]
fn regions_in_place_of_boxes_are_whole() {
    assert_refused(
        ".Shape~4x4.NoBoxes.Jigsaw~0001021122212222",
        "a region must have 4 cells, not 8",
    );
    assert_refused(
        ".Shape~5x5.Jigsaw~0000011111222222222222222",
        "a region must have 5 cells, not 15",
    );
    // Cells may be in no region if they say so, or if they still have their boxes.
    let partial = ".Shape~4x4.NoBoxes.Jigsaw~00010-11---1----";
    assert_same(partial, ".Shape~4x4.NoBoxes.Jigsaw~0001021122212222");
    assert_eq!(Iss(&Iss::parse(partial).unwrap()).to_string(), partial);
    assert_same(".Shape~4x4.Jigsaw~0001021122212222", &partial.replace(".NoBoxes", ""));
}

#[test]
fn boxes_that_are_asked_for_apply_or_are_refused() {
    let tall = Shape::with_boxes(3, 2).unwrap();
    let read = |text: &str| {
        Reader::new(text.as_bytes(), ReadOptions::default().shape(tall)).next().unwrap()
    };
    let puzzle = read(".Shape~6x6.AntiKing.~R1C1_1").unwrap().puzzle;
    assert_eq!((puzzle.shape(), puzzle.rules().list()), (tall, &[AntiKing.into()][..]));
    assert_eq!(read(&puzzle.to_string()).unwrap().puzzle, puzzle);
    for text in [".Shape~6x6.NoBoxes", "2x3x:a1zh"] {
        assert!(read(text).unwrap_err().to_string().contains("3x2 boxes were asked for"), "{text}");
    }
}

#[test]
fn killer_lines() {
    // The first row has a cage of two cells and one of seven. Each other row is a cage.
    let cage = |total, row, columns: std::ops::RangeInclusive<u32>| {
        let cells: String = columns.map(|column| format!("~R{row}C{column}")).collect();
        format!(".Cage~{total}{cells}")
    };
    let rows: String = (2..=9).map(|row| cage(45, row, 1..=9)).collect();
    let iss = cage(10, 1, 1..=2) + &cage(35, 1, 3..=9) + &rows;
    let short = format!("A<>>>Z<<<{}", "j<<<<<<<<".repeat(8));
    assert_same(&short, &iss);

    let number = |total: u32, id: u32, cells| format!("{}:", 256 * total + id).repeat(cells);
    let rows: String = (2..=9).map(|id| number(45, id, 9)).collect();
    let long = number(10, 0, 2) + &number(35, 1, 7) + &rows;
    assert_same(&format!("3x3::k:{long}"), &iss);
    assert_same(&format!("3x3:d:k:{long}"), &format!("{iss}.Diagonal~1.Diagonal~-1"));

    assert_refused(&short.replacen("A<", "><", 1), "loop");
    assert_refused(&short.replacen("A<", "A^", 1), "off the board");
    assert_refused(&short[..80], "80 cells");
    assert_refused(&format!("3x3::k:{}", &long[..long.len() - 2]), "cut short");
}

#[test]
fn jigsaw_lines() {
    let iss = format!(".Shape~4x4.NoBoxes.Jigsaw~{REGIONS}");
    assert_same(REGIONS, &iss);
    assert_same(&format!("4..0............{REGIONS}"), &format!("{iss}.~R1C1_4"));
    assert_refused(&format!("5...............{REGIONS}"), "'5'");
    // A full board has each symbol equally often too.
    assert!(read(SOLVED)[0].as_ref().unwrap().is_classic());
}

#[test]
fn solo_ids() {
    assert_same("2x2:a1_2m", ".Shape~4x4.~R1C2_1~R1C3_2");
    assert_same("2x2xdb:a1n", ".Shape~4x4.Diagonal~1.Diagonal~-1.~R1C2_1");
    // Twelve open edges across, then twelve walls down, make a group of each row.
    let rows = "l____________";
    assert_same(&format!("4j:p,{rows}"), ".Shape~4x4.NoBoxes.Jigsaw~0000111122223333");
    let cages: String = (1..=4).map(|r| format!(".Cage~10~R{r}C1~R{r}C2~R{r}C3~R{r}C4")).collect();
    assert_same(&format!("2x2k:p,{rows},10c10c10c10c"), &format!(".Shape~4x4{cages}"));
    assert_refused("3x3k#123456789", "seed");
    assert_refused(&format!("2x2k:p,{rows}"), "lacks its sums");
    assert_refused("2x2x:a5n", "outside 1 to 4");
}

#[test]
fn the_keys_of_f_puzzles() {
    let (two, line) = (json!(["R1C1", "R1C2"]), json!([["R1C1", "R1C2", "R2C2"]]));
    for (keys, iss) in [
        (json!({ "title": "A", "diagonal+": true, "antiking": false }), ".Diagonal~1"),
        (json!({ "nonconsecutive": true, "negative": ["ratio"] }), ".StrictKropki"),
        (json!({ "killercage": [{ "cells": two, "value": "3" }] }), ".Cage~3~R1C1~R1C2"),
        (json!({ "whispers": [{ "lines": line }] }), ".Whisper~2~R1C1~R1C2~R2C2"),
        (json!({ "arrow": [{ "cells": ["R1C1"], "lines": line }] }), ".Arrow~R1C1~R1C2~R2C2"),
        (json!({ "ratio": [{ "cells": two }] }), ".BlackDot~R1C1~R1C2"),
        (json!({ "xv": [{ "cells": two, "value": "V" }, { "cells": two }] }), ".V~R1C1~R1C2"),
        (json!({ "even": [{ "cell": "R2C3" }] }), ".~R2C3_2_4"),
        (json!({ "minimum": [{ "cell": "R1C1" }] }), ".GreaterThan~R1C2~R2C1~R1C1"),
        (
            json!({ "killercage": [{ "cells": two, "value": "4", "unique": false }] }),
            ".Sum~4~R1C1~R1C2",
        ),
        (
            json!({ "dutchwhispers": [{ "lines": line }], "activeConstraints": ["Dutch Whispers"] }),
            ".Whisper~1~R1C1~R1C2~R2C2",
        ),
        (json!({ "xsum": [{ "cell": "R5C2", "value": "7" }] }), ".XSum~C2~~7"),
        (
            json!({ "littlekillersum": [{ "cell": "R1C0", "direction": "DR", "value": "6" }] }),
            ".LittleKiller~6~R2C1",
        ),
    ] {
        let (document, iss) = (document(keys), format!(".Shape~4x4{iss}"));
        assert_same(&document.to_string(), &iss);
        assert_eq!(read(&format!("{document:#}")), read(&iss));
    }
}

#[test]
fn bad_variants_are_refused_for_their_cause() {
    let bomb = lz_str::compress_to_base64(" ".repeat((1 << 20) + 1).as_str());
    let stray = json!({ "thermometer": [{ "lines": [["R1C1", "R5C1"]] }] });
    let lines = [["R1C1", "R2C1"], ["R1C2", "R1C3"]];
    let astray = json!({ "arrow": [{ "cells": ["R1C1"], "lines": lines }] });
    for (text, cause) in [
        (".AntiKing.Picnic~3~R1C1".into(), "unknown rule \"Picnic\""),
        (".AntiQueen".into(), "unknown rule \"AntiQueen\""),
        (document(json!({ "lunchbox": ["R1C1"] })).to_string(), "unknown rule \"lunchbox\""),
        (".Shape~4x4.Thermo~R1C1~R5C1".into(), "R5C1 is off the 4x4 board"),
        (document(stray).to_string(), "R5C1 is off the 4x4 board"),
        (document(astray).to_string(), "a line starts in R1C2, outside its bulb"),
        (".Shape~4x17".into(), "each side must have 1 to 16 cells"),
        (format!("{FIRST} .AntiKnight"), "a line of its own"),
        ("https://sudokupad.app/abc123xyz".into(), "short link"),
        (format!("https://sudokupad.app/scl{}", "N4Ig".repeat(20)), "drawings and not rules"),
        (format!("https://sudokupad.app/fpuzzles{bomb}"), "limit of 1048576 characters"),
        (".X~R1C1~R1C2".repeat(10_001), "the limit is 10000"),
    ] {
        assert_refused(&text, cause);
    }
}

#[test]
fn a_drawing_is_read_only_by_its_iss_string() {
    let (puzzle, mut text) = (Iss::parse(SMALL).unwrap(), Vec::new());
    let solution: Board = "1234341221434321".parse().unwrap();
    let entry = Entry::with_marks(&puzzle).solution(&solution);
    Writer::new().show(Show::Both).write(Format::Pretty, &entry, &mut text).unwrap();
    assert_eq!(read(&String::from_utf8(text).unwrap()), [Ok(puzzle.clone())]);
    let drawing = write(&[puzzle], Format::Pretty).unwrap().replace(SMALL, "");
    assert_refused(&drawing, "lacks its last line");
}
