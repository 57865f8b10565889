//! The words of a book, which can all be replaced for another language.

use std::{collections::BTreeMap, str::FromStr};

use unicode_normalization::UnicodeNormalization;

use crate::{
    grid::{ParseError, words},
    logic::Level,
    rules::Phrase,
};

/// Where a number goes in a word.
pub(super) const NUMBER: &str = "{n}";
/// Where the digits of a board, or their symbols, go.
pub(super) const DIGITS: &str = "{digits}";
/// The most characters in a replacement: several times the longest English.
const MAX_LENGTH: usize = 1000;

/// Declares each word with its name and its English.
macro_rules! words {
    ($($word:ident $name:literal $english:literal,)*) => {
        /// A word or a phrase on a page.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Word {
            $($word,)*
            OfRule(Phrase),
        }

        impl Word {
            fn all() -> impl Iterator<Item = Self> {
                [$(Self::$word),*].into_iter().chain(Phrase::ALL.iter().copied().map(Self::OfRule))
            }

            pub const fn name(self) -> &'static str {
                match self { $(Self::$word => $name,)* Self::OfRule(phrase) => phrase.name() }
            }

            pub const fn english(self) -> &'static str {
                match self { $(Self::$word => $english,)* Self::OfRule(phrase) => phrase.english() }
            }
        }
    };
}

words! {
    Number "number" "No. {n}",
    Puzzles "puzzles" "Puzzles",
    Solutions "solutions" "Solutions",
    Contents "contents" "Contents",
    SolutionPage "solution-page" "Solution on page {n}",
    PuzzlePage "puzzle-page" "Puzzle on page {n}",
    Example "example" "An example with {digits}",
    Easy "easy" "Easy",
    Medium "medium" "Medium",
    Hard "hard" "Hard",
    Expert "expert" "Expert",
    Extreme "extreme" "Extreme",
    Unrated "unrated" "Unrated",
    SeveralSolutions "several-solutions" "Several solutions",
    NoSolution "no-solution" "No solution",
    Unchecked "unchecked" "Unchecked",
    Unreadable "unreadable" "Unreadable",
    Unsupported "unsupported" "Unsupported",
    Rules "rules" "Fill the grid so that each row, column and box holds every number once.",
    PencilMarks "pencil-marks" "A cell with small digits holds one of them.",
    SymbolValues "symbol-values" "The symbols stand for digits: {values}.",
}

impl Word {
    /// Checks that `text` can stand for it. A rule must keep its values, and say something.
    fn admits(self, text: &str) -> Result<(), String> {
        let (name, english) = (self.name(), self.english());
        let mut places = match self {
            Self::OfRule(phrase) => phrase.places(),
            Self::SymbolValues => vec!["{values}"],
            Self::Rules | Self::PencilMarks => Vec::new(),
            _ => return Ok(()),
        };
        if !text.contains(char::is_alphanumeric) {
            return Err(format!("{name} states a rule, so it cannot be left out"));
        }
        // The digits of a board can be told without naming them.
        places.retain(|&place| place != DIGITS);
        if let Some(place) = places.iter().find(|&place| !text.contains(place)) {
            return Err(format!("{name} needs {place}, as in \"{english}\""));
        }
        places.extend((self == Self::Rules || english.contains(DIGITS)).then_some(DIGITS));
        let rest = places.iter().fold(text.to_owned(), |rest, place| rest.replace(place, ""));
        match rest.split_once('{').and_then(|(_, rest)| rest.split_once('}')) {
            Some((place, _)) => {
                Err(format!("{name} has no value {{{place}}}: it is \"{english}\""))
            }
            None => Ok(()),
        }
    }
}

impl From<Level> for Word {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Medium => Self::Medium,
            Level::Hard => Self::Hard,
            Level::Expert => Self::Expert,
            Level::Extreme => Self::Extreme,
        }
    }
}

/// Replacements for the words of a book. They parse from lines of `NAME=TEXT`.
///
/// ```
/// use sudoku_dlx::print::Words;
///
/// let mut words: Words = "# Deutsch\nnumber = Nr. {n}\nsolutions = Lösungen".parse()?;
/// words.replace("whisper", "Nachbarn auf W{gap} unterscheiden sich um mindestens {gap}.")?;
/// assert!(words.replace("anti-knight", "").is_err());
/// # Ok::<(), sudoku_dlx::grid::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(pub(super) BTreeMap<&'static str, String>);

impl Words {
    /// The name and the English of every word.
    pub fn english() -> impl Iterator<Item = (&'static str, &'static str)> {
        Word::all().map(|word| (word.name(), word.english()))
    }

    /// Prints `text` in place of the word with this name.
    pub fn replace(&mut self, name: &str, text: &str) -> Result<(), ParseError> {
        let word = Word::all().find(|word| word.name().eq_ignore_ascii_case(name.trim()));
        let word = word.ok_or_else(|| {
            let whole = Word::all().filter(|word| word.english().starts_with(char::is_uppercase));
            let names = words::all(whole.map(Word::name).chain(["the parts of listed rules"]));
            ParseError::new(format_args!("no word is called {name:?}; there are {names}"))
        })?;
        let text: String = text.nfc().collect();
        if text.chars().count() > MAX_LENGTH {
            return Err(ParseError::new(format_args!(
                "a word has at most {MAX_LENGTH} characters"
            )));
        }
        word.admits(&text).map_err(ParseError::new)?;
        self.0.insert(word.name(), text);
        Ok(())
    }

    /// Takes all of `other`, which outranks these.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub(super) fn replacement(&self, word: Word) -> Option<&str> {
        self.0.get(word.name()).map(String::as_str)
    }

    fn read_line(&mut self, line: &str) -> Result<(), ParseError> {
        let expected = || ParseError::new("expected NAME=TEXT, as in easy=Leicht");
        let (name, text) = line.split_once('=').ok_or_else(expected)?;
        let (name, text, count) = (name.trim(), text.trim(), self.0.len());
        let bare = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        self.replace(name, bare.filter(|it| !it.contains('"')).unwrap_or(text))?;
        match self.0.len() > count {
            true => Ok(()),
            false => Err(ParseError::new(format_args!("{name} is replaced twice"))),
        }
    }
}

/// Blank lines, and those that start with `#`, are skipped.
impl FromStr for Words {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut words = Self::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.map(str::trim).zip(1_usize..) {
            if !line.is_empty() && !line.starts_with('#') {
                let locate = |cause| ParseError::new(format_args!("line {number}: {cause}"));
                words.read_line(line).map_err(locate)?;
            }
        }
        Ok(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_has_a_name_of_its_own_and_admits_its_english() {
        let list =
            String::from_iter(Words::english().map(|(name, text)| format!("{name}={text}\n")));
        assert_eq!(list.parse::<Words>().unwrap().0.len(), Word::all().count());
    }
}
