//! The symbols that stand for digits.

use std::{fmt, str::FromStr};

use crate::grid::{Digit, Shape, ShapeError};

/// The letters and digits that stand for 1, 2, 3 and so on. Case is ignored.
///
/// ```
/// use sudoku_dlx::text::Alphabet;
///
/// assert_eq!("0-9a-f".parse::<Alphabet>()?.to_string(), "0123456789ABCDEF");
/// assert!("COMPUTERS".parse::<Alphabet>().is_ok());
/// # Ok::<(), sudoku_dlx::text::AlphabetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Vec<u8>);

/// Why a text is not an alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlphabetError {
    /// The text is not a list of symbols and ranges.
    #[error("an alphabet lists digits and letters in order, as in 0123456789ABCDEF, 0-9A-F or A-P")]
    Syntax,
    /// A symbol is listed twice.
    #[error("'{0}' is in the alphabet twice")]
    Repeated(char),
    /// No board has that many digits.
    #[error(transparent)]
    Size(#[from] ShapeError),
}

impl Alphabet {
    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    pub(super) fn digit(&self, symbol: u8) -> Option<Digit> {
        self.0.iter().position(|own| own.eq_ignore_ascii_case(&symbol)).map(Digit::from_index)
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        let text = text.to_ascii_uppercase();
        let (mut rest, mut symbols) = (text.as_bytes(), Vec::new());
        while !rest.is_empty() {
            let range;
            (range, rest) = match rest {
                [first, b'-', last, rest @ ..] => (*first..=*last, rest),
                [only, rest @ ..] => (*only..=*only, rest),
                [] => break,
            };
            if range.is_empty()
                || ![range.start(), range.end()].into_iter().all(u8::is_ascii_alphanumeric)
            {
                return Err(AlphabetError::Syntax);
            }
            for symbol in range.filter(u8::is_ascii_alphanumeric) {
                if symbols.contains(&symbol) {
                    return Err(AlphabetError::Repeated(symbol.into()));
                }
                symbols.push(symbol);
            }
        }
        Shape::of_size(symbols.len())?;
        Ok(Self(symbols))
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_run_from_digits_into_letters() {
        assert_eq!("1-G".parse::<Alphabet>(), "123456789abcdefg".parse());
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["9-1", "1234-", "1 2 3 4", "ÄÖÜß"] {
            assert_eq!(text.parse::<Alphabet>(), Err(AlphabetError::Syntax), "{text}");
        }
        assert_eq!("abcA".parse::<Alphabet>(), Err(AlphabetError::Repeated('A')));
        assert_eq!("1-7".parse::<Alphabet>(), Err(ShapeError::Size(7).into()));
    }
}
