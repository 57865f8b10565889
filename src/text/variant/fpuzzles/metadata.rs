//! What a document says about its puzzle: a title, the rules in words, a solution.
//!
//! An entry is a key of the document, a key of its `metadata`, or a `cage` labelled `name: value`.
//! SudokuPad reads all three alike.

use serde_json::Value;

use super::notes::DRAWINGS;
use crate::{
    grid::{Board, Puzzle},
    rules::{Rule, Rules},
    text::{
        About, about,
        variant::editor::clue::{is_among, is_set, items},
    },
};

/// The entries that have no bearing on the solutions. Fog only hides clues.
const HARMLESS: &str = "title author source date url id license licence version difficulty \
    solution successMessage msgcorrect msgincorrect msgvalid msginvalid msgunknown customstyle \
    highlightConflicts disabledlogic truecandidatesoptions activeConstraints fogofwar foglight \
    triggereffect typedrules";
/// The entries that hold the rules in words.
const WORDS: [&str; 2] = ["ruleset", "rules"];
/// The entries that are typed rules when they are true. The last lets digits repeat in a line.
const SWITCHES: [&str; 4] = ["antiknight", "antiking", "nonconsecutive", "norowcol"];

/// Stands between a setter's text and our sentences.
pub(super) const HEADING: &str = "The rules, as they are drawn here:";
/// The entry by which a link of ours says that its text adds no rule to the typed ones. It is a
/// checksum of the rest, so it lapses when any part is edited.
const SEAL: &str = "typedrules";

/// Adds what is known `about` a puzzle, and its only `solution`, to the `json` of its rules.
pub fn add(json: &mut Value, about: &About, solution: Option<&Board>, is_plain: bool) {
    for (key, words) in [("title", &about.title), ("author", &about.author)] {
        words
            .iter()
            .filter(|own| !own.trim().is_empty())
            .for_each(|own| json[key] = own.as_str().into());
    }
    if let Some(solution) = solution {
        json["solution"] = solution.values().into();
    }
    let Some(text) = &about.text else { return };
    let ours = json["ruleset"].as_str().unwrap_or_default();
    let text = if is_plain { text.clone() } else { format!("{text}\n\n{HEADING}\n{ours}") };
    // SudokuPad parses `ruleset` as HTML. It prefers this entry, which it shows as it stands.
    if text.contains(['<', '&']) {
        json["metadata"]["rules"] = text.as_str().into();
    }
    json["ruleset"] = text.into();
    json["metadata"][SEAL] = checksum(json).into();
}

fn checksum(json: &Value) -> String {
    let (mut json, mut crc) = (json.clone(), flate2::Crc::new());
    json["metadata"][SEAL] = Value::Null;
    crc.update(json.to_string().as_bytes());
    format!("{:08x}", crc.sum())
}

/// Whether the document is one that we wrote with a setter's text, and is unchanged.
pub(super) fn is_sealed(json: &Value) -> bool {
    json["metadata"][SEAL].as_str().is_some_and(|seal| seal == checksum(json))
}

/// What the entries with these `names` say, without repeats.
fn said(json: &Value, names: &[&str]) -> Vec<String> {
    let named = entries(json).filter(|(name, _)| names.contains(name));
    let mut all = Vec::from_iter(named.map(|(_, value)| about::words(&value)));
    all.dedup();
    all
}

/// All the rules in words.
pub(super) fn text(json: &Value) -> String {
    said(json, &WORDS).join("\n")
}

/// The title, the author, and the lines of text that `is_ours` does not hold for.
pub(super) fn about(json: &Value, is_ours: impl Fn(&str) -> bool) -> About {
    let [title, author] =
        ["title", "author"].map(|name| said(json, &[name]).pop().unwrap_or_default());
    About::new(&title, &author, &about::without_lines(&text(json), is_ours))
}

/// Whether a key of the document is known to be no typed rule.
pub(super) fn is_untyped(key: &str) -> bool {
    ["size", "grid", "metadata"].iter().chain(&WORDS).chain(&DRAWINGS).any(|own| *own == key)
        || is_among(key, HARMLESS)
}

/// The name and the value of a drawn cage that is an entry.
pub(super) fn in_cage(cage: &Value) -> Option<(&str, &str)> {
    let (name, value) = cage["value"].as_str()?.split_once(':')?;
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_name.then(|| (name, value.trim()))
}

/// The digital root that a drawn cage asks of its sum, if its label is such as `DR7`.
pub(super) fn digital_root(cage: &Value) -> Option<u32> {
    cage["value"].as_str()?.trim().strip_prefix("DR")?.parse().ok()
}

/// The name and the value of each entry that says anything.
fn entries(json: &Value) -> impl Iterator<Item = (&str, Value)> {
    let own = json.as_object().into_iter().flatten();
    let own = own.filter(|(key, _)| is_among(key, HARMLESS) || WORDS.contains(&key.as_str()));
    let members = own.chain(json["metadata"].as_object().into_iter().flatten());
    let members = members.map(|(name, value)| (name.as_str(), value.clone()));
    let cages = items(&json["cage"]).iter().filter_map(in_cage);
    let all = members.chain(cages.map(|(name, value)| (name, value.into())));
    all.filter(|(_, value)| is_set(value) && value != "false")
}

fn is_switch(name: &str, value: &Value) -> bool {
    SWITCHES.contains(&name) && (value == true || value == "true")
}

/// The keys of the typed rules that entries turn on.
pub(super) fn switches(json: &Value) -> impl Iterator<Item = &str> {
    entries(json).filter(|(name, value)| is_switch(name, value)).map(|(name, _)| name)
}

/// The first entry that may be a rule: one that is not known, or words with a line that is not ours.
pub(super) fn untyped_key(json: &Value, is_ours: impl Fn(&str) -> bool) -> Option<&str> {
    let is_known = |name: &str, value: &Value| match value.as_str() {
        Some(text) if WORDS.contains(&name) => {
            text.lines().map(str::trim).all(|line| line.is_empty() || is_ours(line))
        }
        _ => is_among(name, HARMLESS) || is_switch(name, value),
    };
    let is_odd = is_set(&json["metadata"]) && !json["metadata"].is_object();
    let entry = entries(json).find(|(name, value)| !is_known(name, value));
    entry.map(|(name, _)| name).or(is_odd.then_some("metadata"))
}

/// The stated solution: an entry, or else a value in every cell. What is no digit becomes a hole.
pub(super) fn solution(json: &Value, puzzle: &Puzzle) -> Option<Board> {
    let shape = puzzle.shape();
    let number = |value: &Value| value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
    let numbers: Vec<Option<u64>> = match entries(json).find(|(name, _)| *name == "solution") {
        Some((_, Value::String(text))) if text.contains(',') => {
            text.split(',').map(|word| word.trim().parse().ok()).collect()
        }
        Some((_, Value::String(text))) => {
            text.trim().chars().map(|symbol| symbol.to_digit(36).map(u64::from)).collect()
        }
        Some((_, list)) => items(&list).iter().map(number).collect(),
        None if puzzle.givens().is_full() => return None,
        None => {
            let cells = items(&json["grid"]).iter().flat_map(items);
            cells.map(|cell| number(&cell["value"]).map(Some)).collect::<Option<_>>()?
        }
    };
    let digit = |number: Option<u64>| number.filter(|&own| own <= shape.size() as u64).unwrap_or(0);
    let values = Vec::from_iter(numbers.into_iter().map(|number| digit(number) as u8));
    let board = Board::from_values(shape, &values).ok()?;
    (board.clue_count() > 0 && !ignores_added_lines(&board, puzzle)).then_some(board)
}

/// Whether `board` solves the puzzle as the plain editor sees it, and breaks every one of several
/// lines that only a script adds to the editor. It then says nothing about what those lines mean.
fn ignores_added_lines(board: &Board, puzzle: &Puzzle) -> bool {
    let is_added = |rule: &Rule| {
        use Rule::*;
        matches!(
            rule,
            Renban(_) | Whisper(_) | RegionSumLine(_) | Entropic(_) | Modular(_) | Zipper(_)
        )
    };
    let (added, plain): (Vec<Rule>, Vec<Rule>) =
        puzzle.rules().list().iter().cloned().partition(is_added);
    let keeps = |rules: Vec<Rule>| {
        let rules = Rules::new(puzzle.shape(), rules);
        rules.is_ok_and(|rules| puzzle.clone().with_rules(rules).is_solved_by(board))
    };
    let is_layout = |rule: &&Rule| matches!(rule, Rule::NoBoxes(_) | Rule::Jigsaw(_));
    let layout = Vec::from_iter(plain.iter().filter(is_layout).cloned());
    // Each line is compiled by itself, and real puzzles have a few dozen at most.
    (2..=64).contains(&added.len())
        && !added.into_iter().any(|line| keeps([&layout[..], &[line]].concat()))
        && keeps(plain)
}
