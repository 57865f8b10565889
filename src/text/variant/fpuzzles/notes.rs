//! The words and the drawings beside the typed rules: those that we write, and those that may be
//! further rules.

use std::{
    cell::LazyCell,
    collections::{BTreeSet, HashSet},
};

use serde_json::{Value, json};

use super::{
    export::{Export, names},
    metadata,
};
use crate::{
    grid::Puzzle,
    rules::Mark,
    sort,
    text::variant::{
        editor::clue::{is_among, is_set, items},
        excerpt,
    },
};

/// The keys that only draw. A `cage` draws too, unless its label is a rule or an entry.
pub(super) const DRAWINGS: [&str; 4] = ["line", "circle", "rectangle", "text"];
/// The fields of a cell that we read, and those that are the player's.
const CELL_FIELDS: &str =
    "value given region givenPencilMarks centerPencilMarks cornerPencilMarks candidates highlight";
/// The fields of a typed clue that we read, and those that only style it.
const CLUE_FIELDS: &str = "cell cells cloneCells lines direction values unique \
    baseC outlineC fontC width height angle size style fromConstraint";
/// The typed keys whose `value` we read.
const KEYS_WITH_VALUE: &str = "killercage difference ratio xv whispers lockout modularline \
    sandwichsum xsum skyscraper littlekillersum";

/// Adds the rules of `puzzle` in words, and the letters by which they name its lines.
pub(super) fn add(export: &mut Export, puzzle: &Puzzle) {
    if !puzzle.is_plain() {
        export.json["ruleset"] = sentences(&export.json, puzzle).join("\n").into();
    }
    for (cells, tag) in tags(puzzle) {
        export
            .push("text", json!({ "cells": cells, "value": tag, "fontC": "#000000", "size": 0.4 }));
    }
}

fn sentences(json: &Value, puzzle: &Puzzle) -> Vec<String> {
    let has_marks = cells(json).any(|cell| is_set(&cell["givenPencilMarks"]));
    let for_cells = [
        (is_set(&json["odd"]), "A cell with a grey circle holds an odd digit."),
        (is_set(&json["even"]), "A cell with a grey square holds an even digit."),
        (has_marks, "A cell that starts with small digits holds one of them."),
    ];
    let for_cells = for_cells.into_iter().filter(|own| own.0).map(|own| own.1.to_owned());
    puzzle.rules().sentences().into_iter().chain(for_cells).collect()
}

/// The tag of each line, and the cells between which it stands.
fn tags(puzzle: &Puzzle) -> BTreeSet<(Vec<String>, String)> {
    let tag = |mark| match mark {
        Mark::Line { cells, tag, .. } if !tag.is_empty() => {
            Some((names(&cells[..cells.len().min(2)]), tag))
        }
        _ => None,
    };
    sort::set(puzzle.rules().marks().into_iter().filter_map(tag))
}

fn cells(json: &Value) -> impl Iterator<Item = &Value> {
    items(&json["grid"]).iter().flat_map(items)
}

/// The first key that may hold a rule which `puzzle`, read from the typed keys, does not have.
pub(super) fn untyped_key(json: &Value, puzzle: &Puzzle) -> Option<String> {
    let ours = LazyCell::new(|| HashSet::<String>::from_iter(sentences(json, puzzle)));
    let key = metadata::untyped_key(json, |line| ours.contains(line))
        .or_else(|| stray_drawing(json, puzzle))
        .or_else(|| unread_field(json));
    key.map(excerpt)
}

/// The keys that list typed clues, each with one of its clues.
fn clues(json: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let keys = json.as_object().into_iter().flatten();
    let typed = keys.filter(|(key, _)| !metadata::is_untyped(key) && *key != "cage");
    typed.flat_map(|(key, list)| items(list).iter().map(|clue| (key.as_str(), clue)))
}

/// A field of a cell or of a typed clue that we do not read, such as a cell's colour.
fn unread_field(json: &Value) -> Option<&str> {
    fn fields(object: &Value) -> impl Iterator<Item = &str> {
        let fields = object.as_object().into_iter().flatten();
        fields.filter(|(_, value)| is_set(value)).map(|(name, _)| name.as_str())
    }
    let in_clues = clues(json).find_map(|(key, clue)| {
        let is_read = |name| {
            is_among(name, CLUE_FIELDS) || (name == "value" && is_among(key, KEYS_WITH_VALUE))
        };
        fields(clue).any(|name| !is_read(name)).then_some(key)
    });
    in_clues.or_else(|| cells(json).flat_map(fields).find(|name| !is_among(name, CELL_FIELDS)))
}

/// The names in a list of cells, in no order.
type Places = BTreeSet<String>;

fn places<'j>(names: impl IntoIterator<Item = &'j Value>) -> Places {
    sort::set(names.into_iter().filter_map(Value::as_str).map(str::to_ascii_uppercase))
}

/// Where the typed clues stand that editors draw for SudokuPad, which does not know them.
#[derive(Default)]
struct Anchors {
    lines: BTreeSet<Places>,
    /// The ends of lines that have a bulb, a circle or a diamond there.
    ends: Places,
    /// The places of clues outside the board.
    outside: Places,
    indexers: Places,
}

impl Anchors {
    fn of(json: &Value) -> Self {
        let mut anchors = Self::default();
        for (key, clue) in clues(json) {
            for line in items(&clue["lines"]).iter().map(items) {
                anchors.lines.insert(places(line));
                if is_among(key, "lockout doublearrow slowthermometer") {
                    anchors.ends.extend(places(line.first().into_iter().chain(line.last())));
                }
            }
            if is_among(key, "xsum skyscraper") && is_set(&clue["value"]) {
                anchors.outside.extend(places([&clue["cell"]]));
            } else if key.ends_with("indexer") {
                anchors.indexers.extend(places(items(&clue["cells"])));
            }
        }
        anchors
    }
}

/// The key of a drawing that belongs to no typed rule. Where it stands decides that: its
/// `fromConstraint` may name a rule that was not exported.
fn stray_drawing(json: &Value, puzzle: &Puzzle) -> Option<&'static str> {
    let (anchors, tags) = (LazyCell::new(|| Anchors::of(json)), LazyCell::new(|| tags(puzzle)));
    let belongs = |key: &str, drawing: &Value| {
        let (at, label) =
            (places(items(&drawing["cells"]).iter().chain([&drawing["cell"]])), &drawing["value"]);
        let is_tag = || {
            let cells = items(&drawing["cells"]).iter().filter_map(Value::as_str).map(String::from);
            label.as_str().is_some_and(|tag| tags.contains(&(cells.collect(), tag.into())))
        };
        let is_on = |anchors: &Places| !at.is_empty() && at.is_subset(anchors);
        match key {
            "line" => drawing["lines"].as_array().is_some_and(|lines| {
                lines
                    .iter()
                    .all(|line| !is_set(line) || anchors.lines.contains(&places(items(line))))
            }),
            "text" => !is_set(label) || is_on(&anchors.outside) || is_tag(),
            "cage" if label == "FOW" || label == "FOGLIGHT" => true,
            "cage" if metadata::digital_root(drawing).is_some() => true,
            "cage" if is_set(label) => metadata::in_cage(drawing).is_some(),
            "cage" => at.is_subset(&anchors.indexers),
            _ => is_on(&anchors.outside) || (!is_set(label) && is_on(&anchors.ends)),
        }
    };
    DRAWINGS.into_iter().chain(["cage"]).find(|&key| match &json[key] {
        Value::Array(drawings) => !drawings.iter().all(|drawing| belongs(key, drawing)),
        other => is_set(other),
    })
}
