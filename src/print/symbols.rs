//! Letters or shapes in place of digits.

use std::{ops::Not, str::FromStr};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{LayoutError, shapes};
use crate::{
    grid::{ParseError, Shape},
    text::Alphabet,
};

/// What stands for each digit, from the lowest up. A smaller board takes the first of them.
///
/// ```
/// use sudoku_dlx::print::Symbols;
///
/// assert!(["COMPUTERS", "A-F", "α β γ δ", "shapes"].iter().all(|it| it.parse::<Symbols>().is_ok()));
/// assert!("PUZZLE".parse::<Symbols>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub(super) all: Vec<char>,
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Typed,
    Shapes,
    /// The alphabet that the input was read in. Boards of other sizes keep their digits.
    Alphabet,
}

impl Symbols {
    /// Up to nine drawn shapes.
    pub fn shapes() -> Self {
        Self { all: shapes::ALL.into(), origin: Origin::Shapes }
    }

    /// Checks that they suit `boards`: there are enough for each, and none is left over.
    pub fn check(&self, boards: impl IntoIterator<Item = Shape>) -> Result<(), LayoutError> {
        let count = self.all.len();
        let Some(digits) = boards.into_iter().map(Shape::size).max() else { return Ok(()) };
        match self.origin {
            Origin::Typed if count == digits => Ok(()),
            Origin::Shapes if count >= digits => Ok(()),
            Origin::Alphabet => Ok(()),
            _ => Err(LayoutError::Symbols { count, digits }),
        }
    }

    /// Those for a board of this shape, unless it keeps its digits.
    pub(super) fn on(&self, shape: Shape) -> Option<&[char]> {
        let own = self.all.get(..shape.size())?;
        let is_foreign = self.origin == Origin::Alphabet && own.len() < self.all.len();
        let are_digits = own.iter().map(|it| it.to_digit(10)).eq(shape.numbers().map(Some));
        (is_foreign || are_digits).not().then_some(own)
    }
}

/// What one of `symbols` is called in English.
pub(super) fn noun(symbols: &[char]) -> &'static str {
    if symbols.iter().all(|it| shapes::ALL.contains(it)) {
        "shape"
    } else if symbols.iter().all(|it| it.is_alphabetic()) {
        "letter"
    } else {
        "symbol"
    }
}

impl From<&Alphabet> for Symbols {
    fn from(alphabet: &Alphabet) -> Self {
        Self { all: alphabet.to_string().chars().collect(), origin: Origin::Alphabet }
    }
}

/// Reads `shapes`, a range such as `A-I`, or the symbols in order, with any spaces or commas.
impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // `SHAPES` cannot be meant letter by letter, as it has two of one.
        if text.trim().eq_ignore_ascii_case("shapes") {
            return Ok(Self::shapes());
        }
        let mut all: Vec<char> =
            text.nfc().filter(|&it| !it.is_whitespace() && it != ',').collect();
        let is_range =
            |it: &[char]| it[1] == '-' && it[0].is_alphanumeric() && it[2].is_alphanumeric();
        if all.windows(3).any(is_range) {
            let is_lower = !all.iter().any(char::is_ascii_uppercase);
            let spelt = String::from_iter(all).parse::<Alphabet>()?.to_string();
            all = if is_lower { spelt.to_lowercase() } else { spelt }.chars().collect();
        }
        if !(2..=Shape::MAX_SIZE).contains(&all.len()) {
            return Err(ParseError::new("expected shapes, or a symbol for each digit, as in ABCD"));
        }
        let fault = |(at, &symbol): (usize, &char)| match symbol {
            _ if all[..at].contains(&symbol) => Some(format!("{symbol:?} stands for two digits")),
            _ if is_combining_mark(symbol) => Some(format!("{symbol:?} cannot stand alone")),
            _ => None,
        };
        match all.iter().enumerate().find_map(fault) {
            Some(fault) => Err(ParseError::new(fault)),
            None => Ok(Self { all, origin: Origin::Typed }),
        }
    }
}
