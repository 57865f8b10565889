//! The symbols that stand for digits.

use std::str::FromStr;

/// The symbols that stand for the digits, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Vec<char>);

/// Why a text is not an alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an alphabet lists the symbols in order, as in 0123456789ABCDEF or 0-9A-F")]
#[non_exhaustive]
pub struct AlphabetError;

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        (text.len() > 3).then(|| Self(text.chars().collect())).ok_or(AlphabetError)
    }
}
