//! The links that we read, those that we refuse, and those that we write.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use sudoku_dlx::{
    Cell, DigitSet, Puzzle, Shape, Solver,
    print::RulesLayer,
    rules::{Given, Mark, Rules},
    text::{Format, Iss, ReadOptions, Reader, WriteError},
};

use super::{FIRST, SMALL, assert_refused, assert_same, document, read, write};
use crate::common::{random_variant::Mixer, variant::Judge};

/// The givens of [`FIRST`] as an ISS item.
fn first() -> String {
    Iss(&FIRST.parse().unwrap()).to_string()
}

#[test]
fn f_puzzles_on_any_host() {
    let mut document =
        document(json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": 3 }] }));
    document["grid"][3][3] = json!({ "value": 1, "given": true });
    document["grid"][0][0] = json!({ "value": 2 });
    let packed = lz_str::compress_to_base64(document.to_string().as_str());
    for start in [
        "",
        "https://www.f-puzzles.com/?load=",
        "https://sudokupad.app/fpuzzles",
        "https://sudokupad.app/?puzzleid=fpuz",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles",
        "https://example.org/play/fpuzzles",
        "example.org/?theme=dark&fpuzzles=",
        "http://example.org:8080/editor?load=",
    ] {
        assert_same(&format!("{start}{packed}"), SMALL);
    }
    assert_same(&format!("https://sudokupad.app/fpuzzles{packed}?setting-nogrid=1"), SMALL);
    assert_refused(&format!("https://sudokupad.app/fpuzzles{}", &packed[..60]), "broken");
    assert_refused(&format!("https://example.org/fpuzzles{}", &packed[..60]), "broken");
}

#[test]
fn the_compact_form_of_sudokupad() {
    // Each symbol is a cell and the holes after it: `N` is 23, a 3 and two holes.
    let start = ".~R1C1_5~R1C2_3~R1C5_7";
    let holes = "o".repeat(12);
    let short = format!("https://sudokupad.app/scf5Nl{holes}");
    assert_same(&short, start);
    assert_same(&format!("{short}x"), &format!("{start}.Diagonal~1.Diagonal~-1"));
    assert_same(&format!("{short}*wtA%20**x*aWax"), &format!("{start}.Windoku"));
    assert_refused(&format!("{short}oo*k"), "unknown rule \"o\"");
    assert_refused(&format!("{short}*tTitle*k"), "unknown rule \"k\"");
    assert_refused(&format!("https://sudokupad.app/scf{}", "1".repeat(30)), "broken");
}

#[test]
fn puzz_link() {
    assert_same("https://puzz.link/p?sudoku/4/4/1g.h2o4", ".Shape~4x4.~R1C1_1~R2C2_2~R4C4_4");
    assert_same("http://pzv.jp/p.html?sudoku_edit/6/6/6zu/", ".Shape~6x6.~R1C1_6");
    let large = format!("https://puzz.link/p?sudoku/16/16/a-10{}t", "z".repeat(12));
    assert_same(&large, ".Shape~16x16.~R1C1_10~R1C2_16");
    assert_refused("https://puzz.link/p?sudoku/4/4/1g.h2", "broken");
    assert_refused("https://puzz.link/p?sudoku/4/4/5u", "broken");
    assert_refused("https://puzz.link/p?sudoku/v:/4/4/1u", "variant");
    assert_refused("https://puzz.link/p?nurikabe/4/4/1u", "puzz.link's \"nurikabe\"");
}

#[test]
fn sudokuwiki() {
    let (site, digits) = ("https://www.sudokuwiki.org", FIRST.replace('.', "0"));
    assert_same(&format!("{site}/sudoku.htm?bd={digits}"), &first());
    for page in ["SudokuX.aspx", "sudokux.aspx"] {
        assert_same(&format!("{site}/{page}?bd={digits}"), &(first() + ".Diagonal~1.Diagonal~-1"));
    }
    for page in ["Jigsaw.aspx?shape=3&", "Windoku.aspx?", "killersudoku.aspx?"] {
        assert_refused(&format!("{site}/{page}bd={digits}"), "SudokuWiki");
    }
    assert_refused(&format!("{site}/SudokuX.aspx?bd={}", &digits[1..]), "81 digits");
}

#[test]
fn other_links_are_refused_by_name() {
    for (link, name) in [
        ("https://swaroopg92.github.io/penpa-edit/#m=edit&p=Ky5Nyc8u1TEBQmML", "Penpa"),
        ("https://example.org/penpa-edit/?m=solve&p=Ky5Nyc8u1TEBQmML", "Penpa"),
        ("https://tinyurl.com/abcdefg", "tinyurl.com"),
        ("https://sudoku.coach/en/s/AbCd", "sudoku.coach"),
    ] {
        assert_refused(link, name);
    }
}

/// A link may spell a rule in other words, so the judge compares the solutions.
#[test]
fn a_link_has_the_solutions_of_its_puzzle() {
    let mut links = 0;
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001021122312333.DisjointSets";
    let mixes = (0..200).map(|seed| Mixer::new(4, seed).puzzle(1, 1 + seed as usize % 3));
    for text in mixes.chain([jigsaw, ".Shape~4x4.NoBoxes.DisjointSets"].map(String::from)) {
        match write(&[Iss::parse(&text).unwrap()], Format::Link) {
            Ok(link) => {
                let again = Iss(read(&link)[0].as_ref().expect(&text)).to_string();
                let [mut before, mut after] =
                    [&text, &again].map(|own| Judge::new(own).solutions(usize::MAX));
                before.sort();
                after.sort();
                assert!(before == after, "{text} became {again}");
                links += 1;
            }
            Err(error) => assert!(matches!(error, WriteError::Link(_)), "{text}: {error}"),
        }
    }
    assert!(links > 100, "{links}");
}

#[test]
fn a_link_keeps_unusual_boxes_and_the_rules_that_go_by_them() {
    let shape = Shape::with_boxes(4, 3).unwrap();
    let usual = Iss::parse(".Shape~12x12.Windoku.DisjointSets.RegionSumLine~R1C3~R1C4").unwrap();
    let rules = Rules::new(shape, usual.rules().list().to_vec()).unwrap();
    let puzzles = [Puzzle::with_marks(shape, |_| shape.digits()).with_rules(rules)];
    assert_eq!(read(&write(&puzzles, Format::Link).unwrap()), puzzles.map(Ok));
}

#[test]
fn a_link_names_what_it_cannot_hold() {
    for (iss, name) in [
        (".Shape~6x8", "6x8 board"),
        (".Shape~4x4~0-3", "digits 0 to 3"),
        (".Shape~4x4~6.WhiteDot~R1C1~R1C2", "digits 1 to 6"),
        (".Shape~8x8.RegionSize~4", "regions of 4"),
        (".Shape~3x3", "3x3 board"),
        (".Shape~4x4~~Raw", "raw 4x4"),
        (".Var~A~~2.Thermo~VA1~VA2.WhiteDot~VA1~VA2.~VA1_1", "extra cells"),
        (".Shape~4x4.NoBoxes.ChaosConstruction", "chaos"),
        (".Or.Cage~3~R1C1~R1C2.Cage~4~R1C1~R1C2.End", "choice of rules"),
        (".GlobalEntropy", "entropy rule"),
        (".CountingCircles~R1C1~R5C5", "counting circles"),
        (".SameValues~2~R1C1~R1C2~R5C5~R5C6", "matching groups"),
        (".EqualSum~R1C1~R1C2~-~R5C5~R5C6", "equal sum"),
        (".NumberedRoom~R1~3~", "numbered room"),
        (".SumLine~10~R1C1~R1C2", "sum line"),
    ] {
        let error = write(&[Iss::parse(iss).expect(iss)], Format::Link).expect_err(iss);
        assert!(error.to_string().contains(name), "{iss}: {error}");
    }
}

#[test]
fn a_link_spells_a_rule_by_the_keys_that_it_has() {
    let plain = Iss::parse(".~R1C1_1_2_3").unwrap();
    let given = Given { cell: Cell::new(0, 0), digits: vec![2, 3, 4] };
    let given = plain.clone().with_rules(plain.rules().with(given).unwrap());
    let sums = Iss::parse(".EqualSum~R1C2~R1C3~-~R1C1~-~R2C1~R3C1").unwrap();
    for (puzzle, iss) in
        [(given, ".~R1C1_2_3"), (sums, ".Arrow~R1C1~R1C2~R1C3.Arrow~R1C1~R2C1~R3C1")]
    {
        assert_same(write(&[puzzle], Format::Link).unwrap().trim(), iss);
    }
    assert_eq!(
        exported(".SameValues~3~R1C1~R4C4~R7C7")["clone"],
        json!([{ "cells": ["R1C1", "R4C4"], "cloneCells": ["R4C4", "R7C7"] }])
    );
}

/// The JSON in the link of an ISS string.
fn exported(iss: &str) -> Value {
    let link = write(&[Iss::parse(iss).unwrap()], Format::Link).unwrap();
    let packed =
        percent_decode_str(link.trim().split_once("fpuzzles").unwrap().1).decode_utf8_lossy();
    let units = lz_str::decompress_from_base64(&packed).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

#[test]
fn a_link_avoids_what_sudokupad_reads_otherwise() {
    let json = exported(".~R1C1_1_2_4");
    assert_eq!(json["grid"][0][0]["centerPencilMarks"], json!([1, 2, 4]));
    assert!(json["ruleset"].as_str().unwrap().contains("small digits"));

    let json = exported(".AllDifferent~R1C1~R5C5");
    assert_eq!(json["killercage"], json!([{ "cells": ["R1C1", "R5C5"] }]));
    assert!(json["extraregion"].is_null());

    let json = exported(".Shape~4x4.NoBoxes.Jigsaw~0001021122312333.DisjointSets");
    assert_eq!(json["extraregion"][0]["cells"], json!(["R1C1", "R1C3", "R3C1", "R3C3"]));
    assert!(json["disjointgroups"].is_null());

    let scattered = Iss::parse(".ContainAtLeast~1~R1C1~R5C5~R9C1").unwrap();
    assert!(matches!(write(&[scattered], Format::Link), Err(WriteError::Link(_))));
}

#[test]
fn a_link_draws_what_its_words_name() {
    let json =
        exported(".Renban~R1C1~R1C2~R1C3.XSum~R5~10~.Skyscraper~C5~3~.GreaterThan~R8C8~R8C7");
    let words = json["ruleset"].as_str().unwrap();
    for named in ["marked R", "circled number", "boxed number", "inequality sign"] {
        assert!(words.contains(named), "{words}");
    }
    let texts = json["text"].as_array().unwrap();
    assert!(
        texts.iter().any(|text| text["value"] == "R" && text["cells"] == json!(["R1C1", "R1C2"]))
    );
    assert!(texts.iter().any(|own| own["value"] == "<" && own["cells"] == json!(["R8C7", "R8C8"])));
    assert!(json["thermometer"].is_null());
    assert_eq!(json["circle"][0]["cells"], json!(["R5C0"]));
    assert_eq!(json["rectangle"][0]["cells"], json!(["R0C5"]));
    assert_eq!(json["line"][0]["fromConstraint"], "Renban");
}

#[test]
fn a_clue_that_could_be_misread_is_named_by_its_cells() {
    for (iss, named) in [
        (".Whisper~4~R3C1~R3C5", "r3c1 and r3c5"),
        (".Renban~R1C1~R1C2~R1C3.Zipper~R1C1~R1C2~R2C2", "r1c1, r1c2 and r2c2"),
        (".Cage~3~R1C1~R1C2.Cage~9~R1C2~R1C3", "r1c2 and r1c3"),
        (".Cage~3~R1C1~R5C5", "r1c1 and r5c5"),
        (".X~R1C1~R1C2.BlackDot~R1C1~R1C2", "r1c1 and r1c2"),
        (".Thermo~R1C1~R1C2.~R1C1_1_3_5_7_9", "odd in r1c1"),
    ] {
        let words = exported(iss)["ruleset"].to_string();
        assert!(words.contains(named), "{iss}: {words}");
    }
    let clear = exported(".Renban~R1C1~R1C2.Cage~0~R5C5~R5C6.Arrow~R7C1~R7C2~R7C3");
    let words = clear["ruleset"].to_string();
    assert!(["r1c1", "r5c5", "r7c1", "total"].iter().all(|own| !words.contains(own)), "{words}");
}

#[test]
fn no_two_clues_outside_share_a_place() {
    let iss = ".Sandwich~5~R2.XSum~R2~10~";
    let json = exported(iss);
    assert_eq!([&json["xsum"][0]["cell"], &json["sandwichsum"][0]["cell"]], ["R2C0", "R2C10"]);
    assert_same(&json.to_string(), iss);
    let crowded = Iss::parse(".XSum~R2~10~.Skyscraper~R2~3~").unwrap();
    assert!(matches!(write(&[crowded], Format::Link), Err(WriteError::Link(_))));
}

#[test]
fn a_link_reads_back_as_the_very_rules() {
    for iss in [
        ".GreaterThan~R1C1~R1C2.GreaterThan~R2C2~R1C2.GreaterThan~R7C7~R8C7",
        ".GreaterThan~R1C1~R1C2~R2C1",
        ".AntiConsecutive.BlackDot~R1C1~R1C2",
        ".Indexing~C~R1C1~R2C1.Indexing~R~R1C1",
        ".Between~R1C1~R1C2~R1C3.Lockout~4~R3C1~R3C2~R3C3.DoubleArrow~R5C1~R5C2~R5C3",
        ".Windoku.~R1C1_1_3_5_7_9~R5C5_2_4_6_8~R6C6_1",
        ".AntiKing.~R1C1_1_3_5_7_9~R5C5_2_4_6_8~R6C6_1_2",
    ] {
        assert_same(write(&[Iss::parse(iss).unwrap()], Format::Link).unwrap().trim(), iss);
    }
}

#[test]
fn a_given_keeps_the_parity_of_its_cell() {
    for (iss, solutions) in [
        (".Shape~4x4.~R1C1_1_3.~R1C1_3", 72),
        (".Shape~4x4.~R1C1_2_4.~R1C1_3", 0),
        (".Shape~4x4.~R1C1_1_3.~R1C1_3~R1C2_1_2", 48),
    ] {
        let puzzle = Iss::parse(iss).unwrap();
        assert_eq!(Iss(&puzzle).to_string(), iss);
        assert_eq!(Solver::new().count(&puzzle, None).outcome.solutions, solutions, "{iss}");
        assert_same(write(&[puzzle], Format::Link).unwrap().trim(), iss);
    }
    assert_same(".Shape~4x4.~R1C1_3.~R1C1_1_3", ".Shape~4x4.~R1C1_1_3.~R1C1_3");
}

#[test]
fn odd_and_even_cells_are_drawn_rules() {
    let iss = ".Shape~6x6.~R1C1_1_3_5~R2C2_2_4_6~R3C3_1";
    let (puzzle, json) = (Iss::parse(iss).unwrap(), exported(iss));
    let mark = |at, is_odd| Mark::Parity { cell: Cell::new(at, at), is_odd };
    assert_eq!(puzzle.rules().marks(), [mark(0, true), mark(1, false)]);
    assert!(!puzzle.has_marks());
    assert_eq!([&json["odd"][0]["cell"], &json["even"][0]["cell"]], ["R1C1", "R2C2"]);
    for format in [Format::Line, Format::Pretty, Format::Csv, Format::Link] {
        assert_eq!(
            read(&write(std::slice::from_ref(&puzzle), format).unwrap()),
            [Ok(puzzle.clone())]
        );
    }
    assert_eq!(RulesLayer::of(&puzzle.rules()).under.matches("class=\"parity").count(), 2);
    let saved = Iss(&puzzle).rules().unwrap();
    assert_eq!(Iss::blank((2, 3), Some(&saved)).unwrap().rules(), puzzle.rules());
    // Among other pencil marks, such a set is chance.
    assert!(Iss::parse(&format!("{iss}~R4C4_1_2")).unwrap().rules().marks().is_empty());
}

#[test]
fn a_lone_digit_can_be_ruled_out() {
    let shape = Iss::parse(".Shape~1x1").unwrap().shape();
    let void = Puzzle::with_marks(shape, |_| DigitSet::EMPTY);
    let again = Iss::parse(&Iss(&void).to_string()).unwrap();
    assert_eq!(Solver::new().count(&again, None).outcome.solutions, 0);
}

#[test]
fn our_sentences_are_not_carried_past_their_rules() {
    let options = ReadOptions::default().typed_rules_only(true);
    let mixes = (0..150).map(|seed| Mixer::new(4, seed).puzzle(2, 1 + seed as usize % 6));
    let others =
        [".Windoku.StrictKropki", ".Entropic~R1C1~R1C2~R1C3.Indexing~C~R1C1.~R5C5_2_4_6_8"];
    let mut links = 0;
    for iss in mixes.chain(others.map(String::from)) {
        if write(&[Iss::parse(&iss).unwrap()], Format::Link).is_ok() {
            let ours = exported(&iss)["ruleset"].as_str().unwrap().to_owned();
            let edited = document(json!({ "ruleset": format!("{ours}\nThe 5 in r1c1 lies.") }));
            let record = Reader::new(edited.to_string().as_bytes(), options.clone()).next();
            let text = record.unwrap().unwrap().about().text;
            assert_eq!(text.as_deref(), Some("The 5 in r1c1 lies."), "{iss}");
            links += 1;
        }
    }
    assert!(links > 60, "{links}");
}
