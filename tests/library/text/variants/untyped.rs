//! Documents of f-puzzles with rules in words or drawings.

use serde_json::{Value, json};
use sudoku_dlx::{
    Puzzle, Solver,
    cover::Stop,
    text::{Format, Iss, ReadError, ReadOptions, Reader, Record},
};

use super::{assert_same, document, write};

const GIVENS: &str = "24.......23....1";
const SOLUTION: &str = "2413314212344321";

fn read_with(document: &Value, options: ReadOptions) -> Result<Record, ReadError> {
    Reader::new(document.to_string().as_bytes(), options).next().unwrap()
}

fn with_givens(mut document: Value, givens: &str) -> Value {
    for (index, symbol) in givens.chars().enumerate() {
        if let Some(digit) = symbol.to_digit(10) {
            document["grid"][index / 4][index % 4]["value"] = digit.into();
            document["grid"][index / 4][index % 4]["given"] = true.into();
        }
    }
    document
}

#[track_caller]
fn assert_unsupported(document: &Value, key: &str, cause: &str) {
    let error = document.to_string().parse::<Puzzle>().unwrap_err();
    let message = error.to_string();
    assert!(error.is_unsupported() && message.contains(&format!("{key:?}")), "{message}");
    assert!(message.contains(cause), "{message}");
    assert!(read_with(document, ReadOptions::default().typed_rules_only(true)).is_ok());
}

#[test]
fn words_and_stray_drawings_need_one_solution() {
    let (line, two) = (json!([{ "lines": [["R3C3", "R3C4"]] }]), json!(["R1C1", "R1C2"]));
    let other_line = json!([{ "lines": [["R1C1", "R2C1"]], "fromConstraint": "Renban" }]);
    let mut coloured = document(json!({}));
    coloured["grid"][1][1]["c"] = "#FFA0A0".into();
    let documents = [
        ("ruleset", json!({ "ruleset": "Both diagonals hold every digit." })),
        (
            "ruleset",
            json!({ "ruleset": "Each row, column and box holds the digits 1 to 4 once.\nOr not." }),
        ),
        ("ruleset", json!({ "ruleset": "Cells a king's move apart hold different digits." })),
        ("rules", json!({ "metadata": { "rules": ["No two odd digits touch."] } })),
        ("rules", json!({ "cage": [{ "cells": [], "value": "rules: No two odd digits touch." }] })),
        ("bgimage", json!({ "metadata": { "bgimage": "lines.png" } })),
        ("line", json!({ "line": line })),
        ("line", json!({ "renban": line, "line": other_line })),
        ("circle", json!({ "renban": line, "circle": [{ "cells": ["R3C3"] }] })),
        ("rectangle", json!({ "rectangle": [{ "cells": two }] })),
        ("text", json!({ "text": [{ "cells": ["R0C1"], "value": "7" }] })),
        ("cage", json!({ "cage": [{ "cells": two, "value": "8x" }] })),
        ("cage", json!({ "cage": [{ "cells": two }] })),
        ("renban", json!({ "renban": [{ "lines": [["R3C3", "R3C4"]], "value": "2" }] })),
    ];
    for (key, open) in
        documents.map(|(key, keys)| (key, document(keys))).into_iter().chain([("c", coloured)])
    {
        assert_unsupported(&open, key, "several solutions");
        assert_unsupported(&with_givens(open.clone(), "11"), key, "no solution");
        let puzzle: Puzzle = with_givens(open, GIVENS).to_string().parse().expect(key);
        assert_eq!(puzzle.givens().to_string(), GIVENS);
    }
}

#[test]
fn the_one_solution_must_be_any_stated_one() {
    let list = |digits: &str| Value::from_iter(digits.chars().map(|own| own.to_digit(10)));
    let with = |mut keys: Value| {
        keys["ruleset"] = "Some givens lie.".into();
        with_givens(document(keys), GIVENS)
    };
    let statements = |digits: &str| {
        [
            json!({ "solution": list(digits) }),
            json!({ "solution": digits }),
            json!({ "metadata": { "solution": digits } }),
            json!({ "cage": [{ "cells": [], "value": format!("solution: {digits}") }] }),
        ]
    };
    for keys in statements(SOLUTION).into_iter().chain(statements("2413????????????")) {
        assert!(read_with(&with(keys), ReadOptions::default()).is_ok());
    }
    for keys in statements("2431314212344321").into_iter().chain(statements("2431????????????")) {
        assert_unsupported(&with(keys), "ruleset", "other than the stated one");
    }
}

#[test]
fn a_solution_that_ignores_all_the_lines_of_a_script_is_not_a_statement() {
    // The givens allow 1234341221434321 and 3214143221434321. The first keeps these lines.
    let with_lines = |lines: Value| {
        let mut keys = json!({ "ruleset": "Words.", "solution": "3214143221434321" });
        keys["renban"] = json!([{ "lines": lines }]);
        with_givens(document(keys), ".2.4.4.221434321")
    };
    let (one, other, kept) =
        (json!(["R1C3", "R1C4"]), json!(["R2C1", "R2C2"]), json!(["R4C1", "R4C2"]));
    assert!(read_with(&with_lines(json!([one, other])), ReadOptions::default()).is_ok());
    for lines in [json!([one]), json!([one, other, kept])] {
        assert_unsupported(&with_lines(lines), "ruleset", "other than the stated one");
    }
}

#[test]
fn what_holds_no_rule_does_not_count() {
    let (line, cell) =
        (json!([{ "lines": [["R1C1", "R1C2", "R1C3"]] }]), json!([{ "cells": ["R1C1"] }]));
    let backwards = json!([{ "lines": [["R1C3", "R1C2", "R1C1"]], "isNewConstraint": true }]);
    let (clue, label) =
        (json!([{ "cell": "R0C1", "value": "3" }]), json!([{ "cells": ["R0C1"], "value": "3" }]));
    for (keys, iss) in [
        (json!({ "title": "A", "ruleset": " ", "line": [], "metadata": { "source": "me" } }), ""),
        (json!({ "fogofwar": ["R1C1"], "foglight": ["R2C2"], "negative": ["foglight"] }), ""),
        (
            json!({ "cage": [{ "cells": ["R1C1"], "value": "FOW" }, { "value": "msgcorrect: Yes!" }] }),
            "",
        ),
        (json!({ "cage": [{ "cells": [], "value": "antiknight: true" }] }), ".AntiKnight"),
        (json!({ "metadata": { "antiking": true, "antiknight": false } }), ".AntiKing"),
        (json!({ "renban": line, "line": backwards }), ".Renban~R1C1~R1C2~R1C3"),
        (
            json!({ "doublearrow": line, "line": line, "circle": cell }),
            ".DoubleArrow~R1C1~R1C2~R1C3",
        ),
        (json!({ "xsum": clue, "text": label }), ".XSum~C1~3~"),
        (json!({ "rowindexer": cell, "cage": cell }), ".Indexing~R~R1C1"),
    ] {
        assert_same(&document(keys).to_string(), &format!(".Shape~4x4{iss}"));
    }
    let no_rows = document(json!({ "metadata": { "norowcol": true } })).to_string();
    assert!(!no_rows.parse::<Puzzle>().unwrap().shape().has_lines());
}

#[test]
fn our_own_words_and_drawings_do_not_count() {
    let iss = ".Shape~6x6.AntiKing.Renban~R1C1~R1C2.Lockout~3~R2C1~R2C2~R2C3.XSum~R4~7~.~R6C6_1_3_5~R6C5_1_2";
    assert_same(write(&[Iss::parse(iss).unwrap()], Format::Link).unwrap().trim(), iss);
}

#[test]
fn the_check_stops_when_it_is_told_to() {
    let stop = Stop::default();
    stop.raise();
    let keys = json!({ "size": 16, "grid": vec![vec![json!({}); 16]; 16], "antiking": true, "ruleset": "Words." });
    let error =
        read_with(&keys, ReadOptions::default().solver(Solver::new().stop_on(stop))).unwrap_err();
    assert!(error.to_string().contains("not solved in time"), "{error}");
}

#[test]
fn disjoint_groups_go_by_the_regions() {
    let mut json = document(json!({ "disjointgroups": true }));
    for (index, region) in super::REGIONS.bytes().enumerate() {
        json["grid"][index / 4][index % 4]["region"] = (region - b'0').into();
    }
    let groups = [
        "R1C1~R1C4~R2C2~R3C3",
        "R1C2~R2C3~R3C1~R4C2",
        "R1C3~R2C4~R3C2~R4C3",
        "R2C1~R3C4~R4C1~R4C4",
    ];
    let groups = groups.map(|cells| format!(".AllDifferent~{cells}")).concat();
    assert_same(
        &json.to_string(),
        &format!(".Shape~4x4.NoBoxes.Jigsaw~{}{groups}", super::REGIONS),
    );
}
