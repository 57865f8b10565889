//! The symbols that stand for digits.

use std::{fmt, str::FromStr};

use crate::grid::{Digit, ParseError, Shape};

/// The letters and digits that stand for 1, 2, 3 and so on. Case is ignored.
///
/// ```
/// use sudoku_dlx::text::Alphabet;
///
/// assert_eq!("0-9a-f".parse::<Alphabet>()?.to_string(), "0123456789ABCDEF");
/// assert!("COMPUTERS".parse::<Alphabet>().is_ok());
/// # Ok::<(), sudoku_dlx::grid::ParseError>(())
/// ```
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Vec<u8>);

impl Alphabet {
    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    pub(super) fn digit(&self, symbol: u8) -> Option<Digit> {
        self.0.iter().position(|own| own.eq_ignore_ascii_case(&symbol)).map(Digit::from_index)
    }
}

impl FromStr for Alphabet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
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
                return Err(ParseError::new(
                    "an alphabet lists digits and letters in order, as in 0123456789ABCDEF, 0-9A-F or A-P",
                ));
            }
            for symbol in range.filter(u8::is_ascii_alphanumeric) {
                if symbols.contains(&symbol) {
                    return Err(ParseError::new(format_args!(
                        "'{}' is in the alphabet twice",
                        char::from(symbol)
                    )));
                }
                symbols.push(symbol);
            }
        }
        Shape::of_variant_size(symbols.len()).map_err(ParseError::new)?;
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
        let refusal = |text: &str| text.parse::<Alphabet>().unwrap_err().to_string();
        for text in ["9-1", "1234-", "1 2 3 4", "ÄÖÜß"] {
            assert!(refusal(text).starts_with("an alphabet lists"), "{text}");
        }
        assert_eq!(refusal("abcA"), "'A' is in the alphabet twice");
        assert!(refusal("1-3").contains("size 3"));
    }
}
