//! What a setter says about a puzzle.

use super::{Fields, Value};

/// A puzzle's title, author and text. Only a [link](super::Format::Link) holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// The title.
    pub title: Option<String>,
    /// Who set it.
    pub author: Option<String>,
    /// The setter's own words. The sentences that a link adds for its typed rules are no part of it.
    pub text: Option<String>,
}

/// Ends a text whose document has drawings that belong to no typed rule.
const LOST_DRAWINGS: &str = "Some drawings that this text may name are left out.";

impl About {
    /// Leaves out whatever is blank.
    pub(super) fn new(title: &str, author: &str, text: &str) -> Self {
        let [title, author, text] = [title, author, text]
            .map(|own| Some(own.trim()).filter(|own| !own.is_empty()).map(String::from));
        Self { title, author, text }
    }

    /// Adds a sentence to the text which says that drawings were left out.
    pub(super) fn note_lost_drawings(&mut self) {
        self.text.iter_mut().for_each(|text| *text = format!("{text}\n{LOST_DRAWINGS}"));
    }

    /// What the other fields of a table's row say.
    pub(super) fn in_fields(fields: &Fields) -> Self {
        let text = |value| match value {
            Value::Text(text) => Some(String::from_utf8_lossy(text).into_owned()),
            Value::Json(json) => serde_json::from_slice(json).ok().map(|own| words(&own)),
        };
        let field = |names: &[&str]| {
            let is_named = |name: &[u8]| {
                names.iter().any(|own| name.trim_ascii().eq_ignore_ascii_case(own.as_bytes()))
            };
            let named = fields.iter().filter(|(name, _)| is_named(name));
            named
                .filter_map(|(_, value)| text(value))
                .find(|own| !own.is_empty())
                .unwrap_or_default()
        };
        // One word, such as `classic`, is a label and no text.
        let rules = Some(field(&["rules", "ruleset"])).filter(|own| own.trim().contains(' '));
        Self::new(&field(&["title"]), &field(&["author", "setter"]), &rules.unwrap_or_default())
    }

    /// This, with the parts of `other` where it has none.
    pub(super) fn or(self, other: &Self) -> Self {
        Self {
            title: self.title.or_else(|| other.title.clone()),
            author: self.author.or_else(|| other.author.clone()),
            text: self.text.or_else(|| other.text.clone()),
        }
    }
}

/// A string or a number as text, and a list of them as lines.
pub(super) fn words(value: &serde_json::Value) -> String {
    use serde_json::Value::*;
    match value {
        String(text) => text.clone(),
        Number(number) => number.to_string(),
        Array(lines) => Vec::from_iter(lines.iter().map(words)).join("\n"),
        _ => "".into(),
    }
}

/// `text` without the lines that `is_ours` holds for.
pub(super) fn without_lines(text: &str, is_ours: impl Fn(&str) -> bool) -> String {
    let lines = text.lines().filter(|line| line.trim().is_empty() || !is_ours(line.trim()));
    Vec::from_iter(lines).join("\n")
}
