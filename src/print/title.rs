//! A title that is known to be printable.

use std::{collections::HashSet, fmt, str::FromStr};

use unicode_normalization::UnicodeNormalization;

use super::font::Weight;
use crate::grid::ParseError;

/// The most characters that stay legible at the head of the smallest page.
const MAX_LENGTH: usize = 200;

/// The name of a book or a chapter, or another short text. The font has each of its characters.
///
/// ```
/// use sudoku_dlx::print::Title;
///
/// assert!("Énigmes d’hiver <Судоку> & Σουντόκου".parse::<Title>().is_ok());
/// assert!("数独".parse::<Title>().is_err());
/// ```
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title(String);

fn list(characters: &[char]) -> String {
    let name = |&character: &char| format!("{character:?} (U+{:04X})", u32::from(character));
    characters.iter().map(name).collect::<Vec<_>>().join(", ")
}

impl Title {
    /// The text, with each accent joined to its letter.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The title `Sudoku`.
impl Default for Title {
    fn default() -> Self {
        Self("Sudoku".into())
    }
}

impl FromStr for Title {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.nfc().count() > MAX_LENGTH {
            return Err(ParseError::new(format_args!(
                "a title has at most {MAX_LENGTH} characters"
            )));
        }
        settable(text).map(Self)
    }
}

/// `text` as the fonts can set it.
pub(super) fn settable(text: &str) -> Result<String, ParseError> {
    // Some systems send an accent apart from its letter, where the font has the two as one.
    let text: String = text.nfc().collect();
    let mut seen = HashSet::new();
    let is_news = |&character: &char| !Weight::Bold.font().has(character) && seen.insert(character);
    let missing: Vec<char> = text.chars().filter(is_news).take(MAX_LENGTH).collect();
    if missing.is_empty() {
        return Ok(text);
    }
    let covered = "it covers Latin, Greek, Cyrillic and common punctuation";
    Err(ParseError::new(format_args!("the font lacks {}; {covered}", list(&missing))))
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_is_joined_to_its_letter() {
        assert_eq!("E\u{301}te\u{301}".parse::<Title>().unwrap().as_str(), "Été");
    }

    #[test]
    fn each_missing_character_is_named_once_and_escaped() {
        let message = "数 数\u{1b}\r".parse::<Title>().unwrap_err().to_string();
        let named = r"the font lacks '数' (U+6570), '\u{1b}' (U+001B), '\r' (U+000D);";
        assert!(message.starts_with(named), "{message}");
    }

    #[test]
    fn length_is_counted_in_characters() {
        assert!("é".repeat(MAX_LENGTH).parse::<Title>().is_ok());
        let refusal = "e".repeat(MAX_LENGTH + 1).parse::<Title>().unwrap_err();
        assert_eq!(refusal.to_string(), "a title has at most 200 characters");
    }
}
