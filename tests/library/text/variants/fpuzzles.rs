//! The keys of f-puzzles that have no rule of their own kind, each against a count of fillings.

use std::{collections::BTreeSet, ops::ControlFlow};

use serde_json::{Value, json};
use sudoku_dlx::{Puzzle, Solver};

use super::{assert_refused, assert_same, document};

fn square(size: usize, mut keys: Value) -> Value {
    keys["size"] = size.into();
    keys["grid"] = json!(vec![vec![json!({}); size]; size]);
    keys
}

fn solutions(document: &Value) -> BTreeSet<Vec<u8>> {
    let mut all = BTreeSet::new();
    Solver::new().each_solution(&document.to_string().parse().unwrap(), None, |board| {
        all.insert(board.values().to_vec());
        ControlFlow::Continue(())
    });
    all
}

#[test]
fn a_digital_root_is_that_of_a_sum_of_different_digits() {
    let grids = solutions(&document(json!({})));
    for (root, total) in [(1, 10), (9, 9)] {
        let cells = &["R1C1", "R2C3", "R3C2", "R4C4"][..total - 6];
        let cage = json!({ "cage": [{ "cells": cells, "value": format!("DR{root}") }] });
        let holds = |grid: &&Vec<u8>| {
            let digits =
                BTreeSet::from_iter([0, 6, 9, 15][..cells.len()].iter().map(|&at| grid[at]));
            digits.len() == cells.len() && digits.iter().sum::<u8>() == total as u8
        };
        let expected = BTreeSet::from_iter(grids.iter().filter(holds).cloned());
        assert!(!expected.is_empty() && solutions(&document(cage)) == expected, "{root}");
    }
    let cage = json!({ "cage": [{ "cells": ["R1C1"], "value": "DR10" }] });
    assert_refused(&document(cage).to_string(), "a digital root");
}

#[test]
fn an_entropic_line_has_as_many_low_digits_as_high_ones() {
    let line = json!({ "entropicline": [{ "lines": [["R1C1", "R4C4"]] }] });
    for ranks in ["0112", "00122", "001122", "0011122", "00011222", "000111222", "0001111222"] {
        let rank = |digit: usize| ranks.as_bytes()[digit - 1];
        for (a, b) in (1..=ranks.len()).flat_map(|a| (1..=ranks.len()).map(move |b| (a, b))) {
            let mut json = square(ranks.len(), line.clone());
            json["grid"][0][0] = json!({ "value": a, "given": true });
            json["grid"][3][3] = json!({ "value": b, "given": true });
            let puzzle: Puzzle = json.to_string().parse().unwrap();
            assert_eq!(puzzle.violations().is_empty(), rank(a) != rank(b), "{ranks}: {a} {b}");
        }
    }
}

#[test]
fn other_boards() {
    assert_eq!(solutions(&square(3, json!({}))).len(), 12);
    // Only its regions are left, which are the rows, and the diagonal.
    let raw = square(3, json!({ "metadata": { "norowcol": true }, "diagonal+": true }));
    assert_eq!(solutions(&raw).len(), 6 * 2 * 2 * 2);

    let mut json = document(json!({ "regionsumline": [{ "lines": [["R1C1", "R1C2", "R1C3"]] }] }));
    json["grid"][0][0]["region"] = Value::Null;
    json["grid"][3][3]["region"] = 7.into();
    let rest = ".Shape~4x4.NoBoxes.Jigsaw~--00--0011--11--.AllDifferent~R1C2~R2C1~R2C2\
        .AllDifferent~R3C3~R3C4~R4C3.AllDifferent~R4C4";
    assert_same(&json.to_string(), &format!("{rest}.EqualSum~R1C1~-~R1C2~-~R1C3"));
}
