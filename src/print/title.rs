//! A short text of a known length.

use std::{fmt, str::FromStr};

use unicode_normalization::UnicodeNormalization;

use crate::grid::ParseError;

/// The most characters that stay legible at the head of the smallest page.
const MAX_LENGTH: usize = 200;

/// The name of a book or a chapter, or another short text.
///
/// ```
/// use sudoku_dlx::print::Title;
///
/// assert!("Énigmes d’hiver <Судоку> & Σουντόκου".parse::<Title>().is_ok());
/// assert!("W".repeat(201).parse::<Title>().is_err());
/// ```
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title(String);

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
        // Some systems send an accent apart from its letter, where the font has the two as one.
        Ok(Self(text.nfc().collect()))
    }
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
    fn length_is_counted_in_characters() {
        assert!("é".repeat(MAX_LENGTH).parse::<Title>().is_ok());
        let refusal = "e".repeat(MAX_LENGTH + 1).parse::<Title>().unwrap_err();
        assert_eq!(refusal.to_string(), "a title has at most 200 characters");
    }
}
