//! The fixed words of a book, which can be replaced for another language.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use super::Title;
use crate::{grid::ParseError, logic::Level, options::one_of};

/// Where a number goes in a word.
const NUMBER: &str = "{n}";

/// Declares each word with its name and its English.
macro_rules! words {
    ($($word:ident $name:literal $english:literal,)*) => {
        /// A fixed word or phrase of a book. See [`Book::word`](super::Book::word).
        ///
        /// Where it goes with a number, that takes the place of `{n}`, or else follows it.
        /// If [`Word::Rules`] is replaced, it also stands for the sentences that explain a variant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Word {
            $(#[doc = concat!("`", $english, "`")] $word,)*
        }

        impl Word {
            /// Every word.
            pub const ALL: &[Self] = &[$(Self::$word),*];

            /// The name that the command line uses.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$word => $name,)* }
            }

            const fn english(self) -> &'static str {
                match self { $(Self::$word => $english,)* }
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
    Rules "rules" "Fill the grid so that each row, column and box holds every number once.",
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
}

impl FromStr for Word {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        one_of(name, Self::ALL, Self::name)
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

/// The words of one book.
#[derive(Clone, Debug, Default)]
pub(super) struct Words(BTreeMap<Word, Title>);

impl Words {
    pub fn replace(&mut self, word: Word, text: Title) {
        self.0.insert(word, text);
    }

    pub fn replacement(&self, word: Word) -> Option<&str> {
        self.0.get(&word).map(Title::as_str)
    }

    pub fn get(&self, word: Word) -> &str {
        self.replacement(word).unwrap_or(word.english())
    }

    pub fn with_number(&self, word: Word, number: impl Display) -> String {
        match self.get(word) {
            text if text.contains(NUMBER) => text.replace(NUMBER, &number.to_string()),
            text => format!("{text} {number}").trim_start().into(),
        }
    }
}
