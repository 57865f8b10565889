//! A puzzle is read whole or refused: no line, block or field that may be a part of it is skipped.

use sudoku_dlx::{
    Board, Puzzle, Shape,
    rules::Variant,
    text::{Entry, Format, Iss, ReadOptions, Reader, Writer},
};

use super::{FIRST, SECOND, SOLVED, grid, patterned};

const SMALL: &str = "24.......23....1";
const REGIONS: &str = "0001021122312333";
const NINE_REGIONS: &str =
    "111122333111222333112222333444555666444555666444555666777888999777888999777888999";

fn read_with(text: &str, options: ReadOptions) -> Vec<Result<Puzzle, String>> {
    let place =
        |error: sudoku_dlx::text::ReadError| format!("{}: {error}", error.line().unwrap_or(0));
    Reader::new(text.as_bytes(), options)
        .map(|own| own.map(|it| it.puzzle).map_err(place))
        .collect()
}

fn read(text: &str) -> Vec<Result<Puzzle, String>> {
    read_with(text, ReadOptions::default())
}

fn iss(text: &str) -> Result<Puzzle, String> {
    Ok(Iss::parse(text).unwrap())
}

fn plain(text: &str) -> Result<Puzzle, String> {
    Ok(text.parse().unwrap())
}

/// Asserts that `text` is one bad record between two sound ones, and that its error has `cause`.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let found = read(&format!("{FIRST}\n\n{text}\n\n{SECOND}"));
    assert!(
        matches!(&found[..], [Ok(_), Err(error), Ok(_)] if error.contains(cause)),
        "{text}: {found:?}"
    );
}

#[test]
fn a_run_of_items_is_one_puzzle() {
    let items = [".Shape~4x4", ".Cage~3~R1C1~R1C2", ".AntiKing", ".~R4C4_1", ".X~R2C1~R2C2"];
    let whole = iss(&items.concat());
    for joint in ["\n", "\r\n", "\n\n", "\n# next\n", " // why\n  "] {
        assert_eq!(read(&items.join(joint)), std::slice::from_ref(&whole), "{joint:?}");
    }
    for joint in ["\n", "\n\n", "\nTwo\n"] {
        assert_eq!(
            read(&[items.join("\n"), items.join("\n")].join(joint)),
            [whole.clone(), whole.clone()]
        );
    }
    let (givens, several) =
        ([".~R1C1_1~R1C2_2", ".~R1C1_2"], [".AntiKing.~R1C1_1", ".AntiKnight.~R1C1_1"]);
    assert_eq!(read(&givens.join("\n")), givens.map(iss));
    assert_eq!(read(&several.join("\n")), several.map(iss));
    assert_refused(".Shape~4x4\n.AntiKing\n.Thermo~R1C1~R5C1\n.~R1C1_1", "5: ");
    assert_eq!(read(".Or\n.~R1C1_1\n.~R1C1_2\n.End"), [iss(".Or.~R1C1_1.~R1C1_2.End")]);
    assert_refused(".Or\n.~R1C1_1\n.~R1C1_2", "no .End");
}

#[test]
fn a_file_named_iss_is_one_puzzle() {
    let text = "# By me\n.AntiKing.~R1C1_1\n\n.~R2C3_2.Cage~3\n  ~R5C5~R5C6\n";
    for name in ["a.iss", "A.ISS", "a.iss.gz"] {
        let found = read_with(text, ReadOptions::default().file_name(name));
        assert_eq!(found, [iss(".AntiKing.~R1C1_1~R2C3_2.Cage~3~R5C5~R5C6")]);
    }
}

#[test]
fn a_map_of_regions_belongs_to_its_givens() {
    for (givens, labels) in [("4......1........", REGIONS), (FIRST, NINE_REGIONS)] {
        let whole = plain(&format!("{givens}{labels}"));
        assert!(!whole.as_ref().unwrap().is_classic());
        let spelt =
            |first: u8| String::from_iter(labels.bytes().map(|own| char::from(own - b'0' + first)));
        for labels in [labels.into(), spelt(b'a'), spelt(b'K')] {
            for (hole, separator) in [(".", ""), ("0", ""), ("-", " "), ("0", " "), ("", ",")] {
                let [givens, map] = [givens, &labels].map(|own| grid(own, hole, separator, "@"));
                for joint in ["", "\n", "Regions:\n", "\n# map\n"] {
                    let text = format!("{givens}{joint}{map}");
                    assert_eq!(read(&text), std::slice::from_ref(&whole), "{text}");
                    assert_eq!(
                        read(&format!("{text}\n{text}")),
                        [whole.clone(), whole.clone()],
                        "{text}"
                    );
                }
                assert_eq!(
                    read(&format!("{map}\n{givens}")),
                    std::slice::from_ref(&whole),
                    "{map}"
                );
            }
            assert_eq!(
                read(&format!("{givens}\n{labels}\n")),
                std::slice::from_ref(&whole),
                "{labels}"
            );
        }
    }
}

#[test]
fn a_jigsaw_or_a_samurai_does_not_take_the_next_line_for_its_map() {
    let samurai = Board::empty(Shape::SAMURAI).to_string().replacen('.', "5", 1);
    for [first, second] in [[REGIONS; 2], [NINE_REGIONS; 2], [samurai.as_str(), NINE_REGIONS]] {
        assert_eq!(read(&format!("{first}\n{second}\n")), [plain(first), plain(second)], "{first}");
    }
}

#[test]
fn a_broken_map_spoils_its_givens() {
    let (givens, map) = (grid(FIRST, ".", "", "@"), grid(NINE_REGIONS, "", "", "@"));
    assert_refused(&format!("{givens}\n{}", map.replacen('2', "1", 1)), "has 10 cells, not 9");
    assert_refused(&format!("{givens}\n{}", map.replacen('3', "", 1)), "the row has 8 cells");
    assert_refused(&format!("{givens}\n{}", &map[10..]), "8 of the 9 rows");
}

#[test]
fn sums_make_a_killer_with_a_map_or_with_pointers() {
    let killer =
        iss(".Shape~4x4.Cage~10~R1C1~R1C2~R1C3~R1C4.Cage~3~R2C1~R3C1.Cage~7~R2C2~R2C3~R2C4\
         .Cage~9~R3C2~R3C3~R3C4.Cage~4~R4C1.Cage~6~R4C2~R4C3~R4C4");
    for text in [
        "10 - - -\n3 7 - -\n- 9 - -\n4 6 - -\n1 1 1 1\n2 3 3 3\n2 4 4 4\n5 6 6 6",
        "4 4\n0 0 10 0\n3 7 0 0\n0 9 0 0\n4 6 0 0\n\naaaa\nbccc\nbaaa\ncbbb",
        "10,10,10,10\n3,7,7,7\n3,9,9,9\n4,6,6,6\n\n1,1,1,1\n2,3,3,3\n2,4,4,4\n5,6,6,6",
        "10 < < <\n3 7 < <\n^ 9 < <\n4 6 < <",
        "> > 10 <\nv 7 < <\n3 > > 9\n4 6 < <",
        "A<<<\n37<<\n^9<<\n46<<",
    ] {
        assert_eq!(read(text), std::slice::from_ref(&killer), "{text}");
    }
    assert_refused(
        "10 - - -\n3 7 - -\n- 9 - -\n4 - - -\n1 1 1 1\n2 3 3 3\n2 4 4 4\n5 6 6 6",
        "R4C2 has no sum",
    );
    for odd in ["0", "."] {
        let text = format!("10 < < <\n3 7 < <\n^ 9 {odd} <\n4 6 < <");
        assert_refused(&text, "R3C3 is no sum and no pointer");
    }
    assert_refused(
        "{12} 2 {34} 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n\n1 1 1 1\n2 3 3 3\n2 4 4 4\n5 6 6 6",
        "pencil marks and no sums",
    );
    assert_refused("10 < < <\n3 7 < <\n< 9 < <\n4 6 < <", "R3C1 points off the board");
}

#[test]
fn a_pzprv3_file_is_its_givens() {
    let file =
        format!("pzprv3\nsudoku\n4\n{}{}", grid(SMALL, ".", " ", "@ "), ". . 1 . \n".repeat(4));
    assert_eq!(read(&file.repeat(2)), [plain(SMALL), plain(SMALL)]);
    assert_refused(file.replace("sudoku", "ripple").trim_end(), "'ripple'");
    assert_refused(file.replacen("2 4", "2", 1).trim_end(), "the row has 3 cells");
}

#[test]
fn a_link_is_never_skipped() {
    for link in
        ["https://example.org/p/17", "<http://example.org/?id=ab>", "www.example.org/daily/3"]
    {
        assert_refused(link, "example.org");
        assert!(read(&format!("{link}\n{FIRST}"))[0].is_err());
        assert_refused(&format!("{{\"puzzle\": \"{link}\"}}"), "example.org");
    }
    let named = read("Monday https://example.org/p/1\nTuesday https://example.org/p/2\n");
    assert!(matches!(&named[..], [Err(_), Err(_)]), "{named:?}");
    for title in
        ["From https://example.org/p/1", "# https://example.org/p/1", "https://example.org/"]
    {
        assert_eq!(read(&format!("{title}\n{FIRST}")), [plain(FIRST)]);
    }
}

#[test]
fn a_field_that_holds_cells_or_names_a_rule_is_refused() {
    let regions = format!("\"{NINE_REGIONS}\"");
    for (key, value) in [
        ("zipper_lines", r#"[{"cells": [[1, 0], [1, 1]]}]"#),
        ("snakes", "[[0, 1, 2, 3], [9, 10, 11, 12], [20, 21, 22, 23], [30, 31, 32, 33]]"),
        ("shaded", "[0, 10, 20]"),
        ("circles", r#"["r1c1"]"#),
        ("marks", r#"[{"row": 1, "col": 2}]"#),
        ("pairs", r#""r1c1-r1c2 r5c5-r5c6""#),
        ("drawn", r#""[{\"coords\": [\"A1\", \"A2\"]}]""#),
        ("zones", &regions),
        ("regions", &regions),
        ("variant", r#""fortress""#),
        ("type", r#""Killer Sudoku""#),
        ("anti_knight", "true"),
        ("lines", r#"[{"path": [0, 1, 2]}]"#),
        ("outside", r#"{"top": [0, 12, 0]}"#),
        ("clues", "[[[0, 0], [0, 1]]]"),
        ("shape", &regions),
        ("boxes", &regions),
    ] {
        for own in ["puzzle", "grid"] {
            assert_refused(&format!(r#"{{"{own}": "{FIRST}", "{key}": {value}}}"#), key);
        }
        let text = serde_json::from_str(value).unwrap_or(value.to_owned()).replace('"', "\"\"");
        let found = read(&format!("puzzle,{key}\n{FIRST},\n{FIRST},\"{text}\"\n{FIRST},\n"));
        assert!(
            matches!(&found[..], [Ok(_), Err(error), Ok(_)] if error.contains(key)),
            "{key}: {found:?}"
        );
    }
    assert_refused(
        &format!(r#"{{"puzzle": "{FIRST}", "options": {{"diagonal": true}}}}"#),
        "diagonal",
    );
    assert_refused(
        &format!("Variant: anti-knight\n{}", grid(FIRST, ".", "", "@")),
        "tells of a rule",
    );
}

#[test]
fn a_rule_beside_a_variant_is_refused_unless_it_has_that_rule() {
    const KILLER: &str = ".Shape~4x4.Diagonal~1.AntiKing.Cage~3~R1C1~R1C2";
    let object = |key: &str, value: &str| format!(r#"{{"puzzle": "{KILLER}", "{key}": {value}}}"#);
    for (key, value) in [
        ("antiknight", "true"),
        ("diagonal", "true"),
        ("variant", r#""killer, thermo""#),
        ("variant", r#""little-killer""#),
        ("variant", r#""samurai""#),
        ("type", r#""Little Killer""#),
        ("constraints", r#"["killer", "fortress"]"#),
        ("cages", "[[2, 3]]"),
        ("shaded", "[0, 10]"),
        ("rules", r#""thermo""#),
        ("rules", r#""Cells a knight's move apart hold different digits.""#),
    ] {
        assert_refused(&object(key, value), key);
    }
    let sentences = format!("{:?}", iss(KILLER).unwrap().rules().sentences().join(" "));
    for (key, value) in [
        ("antiKing", "true"),
        ("antiknight", "false"),
        ("cages", "1"),
        ("variant", r#""Anti-King Killer Sudoku""#),
        ("type", r#""daily killer""#),
        ("constraints", r#"["killer", "antiking"]"#),
        ("rules", r#""killer""#),
        ("rules", &sentences),
        ("iss", &format!("{KILLER:?}")),
    ] {
        assert_eq!(read(&object(key, value)), [iss(KILLER)], "{key}: {value}");
    }
    for text in [
        format!("{KILLER} variant=@"),
        format!("{KILLER} killer=true @=true"),
        format!("{KILLER}\n@: true\nkiller: true"),
        format!("{KILLER}\n\nvariant: @"),
        format!("variant: @\n{KILLER}"),
        format!("puzzle,variant\n{KILLER},@"),
        format!("<game data='{KILLER}' variant='@'/>"),
    ] {
        assert_eq!(read(&text.replace('@', "antiking")), [iss(KILLER)], "{text}");
        let found = read(&text.replace('@', "antiknight"));
        assert!(matches!(&found[..], [Err(own)] if own.contains("tells of a rule")), "{found:?}");
    }
    let thermo = ".Shape~4x4.Thermo~R1C1~R1C2";
    for gap in [" ", "\n"] {
        let text = format!("Killer:{gap}{KILLER}\nThermo:{gap}{thermo}\n");
        assert_eq!(read(&text), [iss(KILLER), iss(thermo)], "{text}");
    }
    let [givens, map] = [SMALL, REGIONS].map(|own| grid(own, ".", "", "@"));
    assert_eq!(read(&format!("{givens}Jigsaw:\n{map}")), [plain(&format!("{SMALL}{REGIONS}"))]);
    assert_refused(&format!("{givens}{map}variant: diagonal"), "variant");
}

#[test]
fn a_rule_is_found_after_many_other_fields() {
    let others = String::from_iter((0..300).map(|at| format!(r#""feature_{at}": "high", "#)));
    assert_refused(&format!(r#"{{"puzzle": "{FIRST}", {others}"variant": "killer"}}"#), "variant");
}

#[test]
fn a_rule_on_a_line_beside_a_puzzle_is_refused() {
    let rows = grid(FIRST, ".", "", "@");
    for text in [
        format!("{rows}\nCages:\n3: r1c3 r1c4"),
        format!("grid = \"{FIRST}\"\ncages = [\n(3, [(0, 0), (0, 1)]),\n]"),
        format!("puzzle: {FIRST}\nvariant: diagonal"),
        format!("<sudoku><grid>{FIRST}</grid><cage sum='3' cells='r1c3 r1c4'/></sudoku>"),
        format!("<game data='{FIRST}' variant='killer'/>"),
    ] {
        assert_refused(&text, "tells of a rule");
    }
    for title in ["Sandwich: a history", "Killer Sudoku", "4x4"] {
        let small = grid(SMALL, ".", "", "@");
        assert_eq!(
            read(&format!("{small}\n{title}\n{small}")),
            [plain(SMALL), plain(SMALL)],
            "{title}"
        );
    }
}

#[test]
fn a_wrong_solution_is_neither_a_map_nor_a_header() {
    for wrong in ["1234123412341234", "1111222233334444", "1111111111111111"] {
        let found = read(&[SMALL, wrong].map(|own| grid(own, ".", " ", "@")).join("\n"));
        assert_eq!(found, [plain(SMALL), plain(wrong)]);
    }
}

#[test]
fn other_fields_are_harmless() {
    let attempt = format!("\"{SOLVED}\"");
    for (key, value) in [
        ("constraints", "324"),
        ("odd", "12"),
        ("created", "[2021, 3, 14]"),
        ("size", "[9, 9]"),
        ("region", r#""Europe""#),
        ("variant", r#""classic""#),
        ("type", r#""daily""#),
        ("diagonal", "false"),
        ("attempt", &attempt),
        ("steps", r#"[{"cells": ["r1c1"]}]"#),
        ("meta", r#"{"stats": {"plays": 12}}"#),
        ("rules", r#""Normal sudoku rules apply.""#),
    ] {
        assert_eq!(
            read(&format!(r#"{{"puzzle": "{FIRST}", "{key}": {value}}}"#)),
            [plain(FIRST)],
            "{key}"
        );
    }
    let spread = super::rows(SOLVED, "", "", r#""y#": "@""#).join(", ");
    assert_eq!(read(&format!(r#"{{"puzzle": "{FIRST}", {spread}}}"#)), [plain(FIRST)]);
    let options = ReadOptions::default().variants(&[Variant::Diagonal]);
    assert!(read_with(&format!("puzzle,variant\n{FIRST},diagonal"), options)[0].is_ok());
}

#[test]
fn rules_in_words_need_one_solution_without_them() {
    let text = r#"{"puzzle": "2...............", "rules": "Digits rise along each grey line."}"#;
    let error = Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap_err();
    assert!(error.is_unsupported() && error.to_string().contains("rules"), "{error}");
    assert!(read_with(text, ReadOptions::default().typed_rules_only(true))[0].is_ok());
}

#[test]
fn an_error_value_is_no_comment() {
    for value in ["#REF!", "#DIV/0!", "#N/A", "#NAME?", "#BEZUG!"] {
        for (hole, separator) in [("", ";"), ("", ","), ("", "\t"), ("0", " ")] {
            for digit in ['5', '6', '7'] {
                assert_refused(&grid(FIRST, hole, separator, "@").replacen(digit, value, 1), value);
            }
            // A small board, and a first row with no other digit.
            for board in ["1..4..1..1..4..1", &format!("1........{}", &FIRST[9..])] {
                assert_refused(&grid(board, hole, separator, "@").replacen('1', value, 1), value);
            }
        }
    }
}

#[test]
fn a_row_of_error_values_keeps_its_place_in_a_list() {
    for row in ["#REF!;;;", "#N/A,#N/A,#N/A,#N/A", "#REF!;2;3;4", "#NAME?\t\t\t"] {
        let found = read(&format!("{FIRST};1;2;3\n{row}\n{SECOND};1;2;3\n"));
        assert!(matches!(&found[..], [Ok(_), Err(_), Ok(_)]), "{row}: {found:?}");
    }
}

#[test]
fn stated_boxes_are_kept_or_refused() {
    let (board, tall) = (patterned(3, 2), Shape::with_boxes(3, 2).unwrap());
    let rows = grid(&board, "0", " ", "@");
    let shapes = |text: &str, options| {
        Vec::from_iter(read_with(text, options).into_iter().map(|own| own.map(|it| it.shape())))
    };
    let usual = Shape::of_size(6).unwrap();
    for text in [
        format!("3x2:{board}\n{board}"),
        format!("# box 3x2\n{rows}\n{rows}"),
        format!(" puzzle , box \n{board},3x2\n{board},"),
    ] {
        assert_eq!(shapes(&text, ReadOptions::default()), [Ok(tall), Ok(usual)], "{text}");
        assert!(shapes(&text, ReadOptions::default().shape(usual))[0].is_err(), "{text}");
    }
    assert_eq!(shapes(".Shape~6x6.AntiKing", ReadOptions::default().shape(tall)), [Ok(tall)]);
    let high: Puzzle = format!("4x4:AB{}", ".".repeat(254)).parse().unwrap();
    assert_eq!(high.givens().values()[..2], [10, 11]);
}

#[test]
fn stated_boxes_that_do_not_fit_are_refused() {
    let rows = grid(FIRST, "0", " ", "@");
    for (text, boxes) in [
        (format!("3x2:{FIRST}"), "3x2"),
        (format!("# box 2x2\n{rows}"), "2x2"),
        (format!("# box 9x9\n{FIRST}"), "9x9"),
        (format!(r#"{{"puzzle":"{FIRST}","box":"2x3"}}"#), "2x3"),
        (format!(r#"{{"puzzle":"{FIRST}","box":[1,9]}}"#), "1x9"),
        (format!(r#"{{"puzzle":"{FIRST}","boxHeight":4,"boxWidth":4}}"#), "4x4"),
        (r#"{"puzzle":".AntiKing","box":"2x4"}"#.into(), "2x4"),
    ] {
        assert_refused(&text, &format!("{boxes} boxes do not fit a 9x9 puzzle"));
    }
    let found = read(&format!("puzzle,box\n{FIRST},3x3\n{FIRST},2x3\n"));
    assert_eq!(found, [plain(FIRST), Err("3: 2x3 boxes do not fit a 9x9 puzzle".into())]);
    // These name the size, or something else.
    assert_eq!(read(&format!("4x4:{SMALL}")), [plain(SMALL)]);
    assert_eq!(read(&format!("9x9:{FIRST}")), [plain(FIRST)]);
    assert_eq!(read(&format!(r#"{{"puzzle":"{FIRST}","block_time":"12:30"}}"#)), [plain(FIRST)]);
}

#[test]
fn a_setting_on_the_line_of_a_puzzle_may_state_a_rule() {
    // In a list, the fast path sees the line too.
    let second_of = |line: &str, options| {
        let found = read_with(&format!("{SECOND}\n{line}\n{SECOND}\n"), options);
        let [Ok(_), own, Ok(_)] = &found[..] else { panic!("{line}: {found:?}") };
        own.clone()
    };
    for (line, name) in [
        (format!("{FIRST} variant=diagonal"), "variant"),
        (format!("{FIRST},rating=3.4,variant=x,id=7"), "variant"),
        (format!("{FIRST}\tVariant: \"Killer\""), "Variant"),
        (format!("{FIRST};anti-king=true"), "anti-king"),
        (format!("{FIRST} diagonal=1"), "diagonal"),
        (format!("{FIRST} type=windoku"), "type"),
        (format!("variant=diagonal {FIRST}"), "variant"),
        (format!("{SMALL} variant=diagonal"), "variant"),
    ] {
        let found = second_of(&line, ReadOptions::default());
        let is_named = |error: &String| error.starts_with("2: ") && error.contains(name);
        assert!(found.as_ref().is_err_and(is_named), "{line}: {found:?}");
    }
    for remark in [
        "variant=classic,level=hard",
        "diagonal=false",
        "ED=1.2/1.2/1.2",
        "King: Lear",
        "# type=king",
    ] {
        assert_eq!(second_of(&format!("{FIRST} {remark}"), ReadOptions::default()), plain(FIRST));
    }
    let diagonal = || ReadOptions::default().variants(&[Variant::Diagonal]);
    let stated = second_of(&format!("{FIRST} variant=diagonal"), diagonal());
    assert_eq!(stated, Ok(diagonal().one(FIRST).unwrap()));
    assert!(second_of(&format!("{FIRST} variant=diagonal,anti-king"), diagonal()).is_err());
}

#[test]
fn an_edited_drawing_is_refused() {
    let (puzzle, mut text) = (iss(".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_1"), Vec::new());
    Writer::new()
        .write(Format::Pretty, &Entry::with_marks(puzzle.as_ref().unwrap()), &mut text)
        .unwrap();
    let text = String::from_utf8(text).unwrap();
    assert_eq!(read(&text.replace('\n', "  \r\n")), [puzzle]);
    assert_refused(&text.replacen(" .", " 2", 1), "the frame differs");
    assert_refused(&text.replacen('3', "4", 1), "the frame differs");
}

#[test]
fn the_names_of_a_header_lose_their_padding() {
    let text = format!("id , puzzle, source\n7,{FIRST},Times");
    let record =
        Reader::new(text.as_bytes(), ReadOptions::default().keep_fields()).next().unwrap().unwrap();
    assert_eq!(
        Vec::from_iter(record.fields().unwrap().iter().map(|own| own.0)),
        [&b"id"[..], b"source"]
    );
}

#[test]
fn the_fields_of_a_puzzle_hold_no_copy_of_its_own() {
    let text = format!("id,puzzle\n1,{FIRST} {SECOND}\n1,{FIRST}\n");
    let records = Reader::new(text.as_bytes(), ReadOptions::default().keep_fields());
    let fields = Vec::from_iter(records.map(|own| own.unwrap().fields().unwrap().clone()));
    assert_eq!(fields, vec![fields[2].clone(); 3]);
}

#[test]
fn a_rule_before_the_first_puzzle_or_beside_a_solution_is_refused() {
    for text in [
        format!("antiknight: true\ngrid: \"{FIRST}\"\n"),
        format!("[puzzle]\ndiagonal = true\ngrid = \"{FIRST}\"\n"),
        format!("{FIRST}\n\nvariant: diagonal\nSolution: {SOLVED}\n"),
    ] {
        let found = read(&text);
        assert!(
            matches!(&found[..], [Err(own)] if own.contains("tells of a rule")),
            "{text}: {found:?}"
        );
    }
}

/// Asserts which puzzles of `text`, each written `@`, are refused for a rule (`x`) or read (`.`).
#[track_caller]
fn assert_covers(text: &str, expected: &str) {
    let found = read(&text.replace('@', FIRST));
    let sign = |own: &Result<Puzzle, String>| match own {
        Ok(_) => '.',
        Err(error) if error.contains("tells of a rule") => 'x',
        Err(_) => '?',
    };
    assert_eq!(String::from_iter(found.iter().map(sign)), expected, "{text}");
}

#[test]
fn a_heading_covers_its_list() {
    assert_covers("variant: diagonal\n@\n@\n\n@\n", "xxx");
    assert_covers("variant: classic\n@\n@\n", "..");
    assert_covers("variant: diagonal\n@\nvariant: classic\n@\nvariant: killer\n@\n", "x.x");
    assert_covers("variant: classic\n@\n@\nvariant: killer\n@\n@\n", "..xx");
    assert_covers("antiknight: true\n@\nantiknight: false\n@\n", "x.");
    assert_covers("@\nvariant: diagonal\n@\nvariant: classic\n", "x.");
    let list = format!("variant: diagonal\n{}", "@\n".repeat(300));
    assert_covers(&list, &"x".repeat(300));
    let options = ReadOptions::default().variants(&[Variant::Diagonal]);
    assert!(read_with(&list.replace('@', FIRST), options).iter().all(Result::is_ok));
}

#[test]
fn a_rule_in_yaml_covers_its_block() {
    assert_covers("- grid: @\n- variant: antiknight\n  grid: @\n- grid: @\n", ".x.");
    assert_covers("- grid: @\n- name: Two\n  antiknight: true # why\n  grid: @\n", ".x");
    assert_covers("- grid: @\n  level: hard\n  variant: killer\n- grid: @\n", "x.");
    assert_covers("- variant: classic\n  grid: @\n- diagonal: false\n  grid: @\n", "..");
    assert_covers("first:\n  variant: killer\n  grid: @\nsecond:\n  grid: @\n", "x.");
    assert_covers("meta:\n  variant: killer\npuzzles:\n  - grid: @\n  - grid: @\n", "xx");
    assert_covers("\"grid\": \"@\"\n\"antiknight\": true\n", "x");
    assert_covers("'antiknight': true\n'grid': '@'\n", "x");
}

#[test]
fn a_rule_in_xml_covers_its_element() {
    for (rule, expected) in [
        ("<variant>antiknight</variant>", ".x."),
        ("<meta><variant>antiknight</variant></meta>", ".x."),
        ("<antiknight>true</antiknight>", ".x."),
        ("<options antiknight='true'/>", ".x."),
        ("<variant>classic</variant><diagonal>false</diagonal><cages/>", "..."),
    ] {
        for own in [format!("{rule}<grid>@</grid>"), format!("<grid>@</grid>{rule}")] {
            let other = "<sudoku><grid>@</grid></sudoku>";
            assert_covers(&format!("<all>{other}<sudoku>{own}</sudoku>{other}</all>"), expected);
        }
    }
    let set = |name: &str| format!("<set variant='{name}'><grid>@</grid><game data='@'/></set>");
    assert_covers(&format!("<all>{}{}</all>", set("antiknight"), set("classic")), "xx..");
}

#[test]
fn a_rule_in_json_is_found_at_any_depth_and_in_a_column() {
    assert_covers(r#"{"puzzle": "@", "meta": {"options": {"antiknight": true}}}"#, "x");
    assert_covers(r#"{"puzzles": ["@", "@"], "meta": {"options": {"antiknight": true}}}"#, "xx");
    assert_covers(r#"{"puzzle": "@", "meta": {"options": {"antiknight": false}}}"#, ".");
    assert_covers(r#"{"puzzle": "@", "player": {"stats": {"killer": 12}}}"#, ".");
    // The longer table is streamed.
    for count in [1, 15_000] {
        let rows = vec![r#"["@","classic"],["@","antiknight"]"#; count].join(",");
        let table = format!(r#"{{"columns":["puzzle","variant"],"data":[{rows}]}}"#);
        assert_covers(&table, &".x".repeat(count));
    }
}
