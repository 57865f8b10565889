//! The words and the drawings beside the typed rules, which may be further rules.

use std::{
    cell::LazyCell,
    collections::{BTreeSet, HashSet},
};

use serde_json::Value;

use super::{export::names, legend::Legend, metadata, stale};
use crate::{
    grid::Puzzle,
    sort,
    text::{
        About,
        variant::{
            editor::clue::{is_among, is_set, items},
            excerpt,
        },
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

fn cells(json: &Value) -> impl Iterator<Item = &Value> {
    items(&json["grid"]).iter().flat_map(items)
}

/// What the setter says, and the first key that may hold a rule which `puzzle`, read from the typed
/// keys, does not have.
pub(super) fn read(json: &Value, puzzle: &Puzzle) -> (About, Option<String>) {
    let legend = LazyCell::new(|| Legend::of(json, puzzle));
    let ours =
        LazyCell::new(|| HashSet::<&str>::from_iter(legend.sentences.iter().map(|it| &**it)));
    let printed = LazyCell::new(|| HashSet::<String>::from_iter(puzzle.rules().sentences()));
    let is_ours =
        |line: &str| line == metadata::HEADING || ours.contains(line) || printed.contains(line);
    let labels = LazyCell::new(|| {
        sort::set(legend.labels.iter().map(|(cells, label)| (names(cells), label.clone())))
    });
    let is_label = |cells, label: &str| labels.contains(&(cells, label.into()));
    let drawing = stray_drawing(json, &is_label).or_else(|| unread_field(json));
    let mut about = metadata::about(json, is_ours);
    if about.text.is_some() && metadata::text(json).lines().any(stale::is_opening) {
        about = metadata::about(json, |line| is_ours(line) || stale::is_of_any_rule(line));
    }
    if drawing.is_some() {
        about.note_lost_drawings();
    }
    let key = metadata::untyped_key(json, is_ours).or(drawing);
    (about, key.filter(|_| !metadata::is_sealed(json)).map(excerpt))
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
fn stray_drawing(
    json: &Value,
    is_label: &dyn Fn(Vec<String>, &str) -> bool,
) -> Option<&'static str> {
    let anchors = LazyCell::new(|| Anchors::of(json));
    let belongs = |key: &str, drawing: &Value| {
        let (at, label) =
            (places(items(&drawing["cells"]).iter().chain([&drawing["cell"]])), &drawing["value"]);
        let is_tag = || {
            let cells = items(&drawing["cells"]).iter().filter_map(Value::as_str).map(String::from);
            label.as_str().is_some_and(|tag| is_label(cells.collect(), tag))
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
