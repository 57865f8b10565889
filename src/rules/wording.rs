//! A rule in words, as phrases and values that can be said in any language.

use std::fmt::{self, Display};

use super::Phrase;
use crate::grid::Cell;

/// A sentence, or a part of one. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wording {
    /// What no language changes: a number, a cell, a setter's name for a rule. Also English text
    /// that has no phrase, as books never print it.
    Plain(String),
    /// A phrase with its values, in the order in which its English first names them.
    Phrase(Phrase, Vec<Wording>),
    /// Items with this between them.
    Joined(&'static str, Vec<Wording>),
    Listed(Box<Listed>),
}

/// A rule that is spelt out with its cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Listed {
    pub name: &'static str,
    pub cells: Vec<Cell>,
    pub demand: Wording,
    /// Whether it stands within a sentence.
    pub is_clause: bool,
}

/// Gives the text that replaces a phrase's English, if any does.
pub(crate) type Language<'l> = dyn Fn(Phrase) -> Option<String> + 'l;

impl Phrase {
    /// The phrase with its first value.
    pub fn with(self, value: impl Into<Wording>) -> Wording {
        Wording::from(self).with(value)
    }

    /// The names of its values with their braces, in order.
    pub fn places(self) -> Vec<&'static str> {
        let mut places = Vec::new();
        for (start, _) in self.english().match_indices('{') {
            let place = self.english()[start..].split_inclusive('}').next();
            places.extend(place.filter(|place| !places.contains(place)));
        }
        places
    }
}

impl Wording {
    pub fn plain(text: impl Display) -> Self {
        Self::Plain(text.to_string())
    }

    /// The phrase with its next value.
    pub fn with(mut self, value: impl Into<Self>) -> Self {
        let Self::Phrase(_, values) = &mut self else { unreachable!("only a phrase has values") };
        values.push(value.into());
        self
    }

    /// Gives `a, b and c`.
    pub fn all(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::list(items.into_iter().map(Into::into).collect(), Phrase::And)
    }

    /// Gives `a, b or c`.
    pub fn any(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::list(items.into_iter().map(Into::into).collect(), Phrase::Or)
    }

    /// Gives `a; b; c`.
    pub fn groups(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Joined("; ", items.into_iter().collect())
    }

    /// Gives `1 cell` or `2 cells`.
    pub fn cells(count: usize) -> Self {
        if count == 1 { Phrase::OneCell.into() } else { Phrase::SomeCells.with(count) }
    }

    fn list(mut items: Vec<Self>, conjunction: Phrase) -> Self {
        match items.split_off(items.len().saturating_sub(1)) {
            last if items.is_empty() => Self::Joined("", last),
            last => conjunction.with(Self::Joined(", ", items)).with(Self::Joined("", last)),
        }
    }

    pub fn phrase(&self) -> Option<Phrase> {
        if let Self::Phrase(phrase, _) = self { Some(*phrase) } else { None }
    }

    pub fn in_language(&self, language: &Language) -> String {
        let each = |all: &[Self]| Vec::from_iter(all.iter().map(|it| it.in_language(language)));
        match self {
            Self::Plain(text) => text.clone(),
            Self::Joined(joint, items) => each(items).join(joint),
            Self::Phrase(phrase, values) => {
                let places = phrase.places();
                debug_assert!(places.len() <= values.len(), "{self:?}");
                let text = language(*phrase).unwrap_or_else(|| phrase.english().into());
                fill(&text, &Vec::from_iter(places.into_iter().zip(each(values))))
            }
            Self::Listed(listed) => listed.in_language(language),
        }
    }
}

impl Listed {
    /// The rule's name is English, so it stands only before an English demand.
    fn in_language(&self, language: &Language) -> String {
        let (name, demand) = (self.name, self.demand.in_language(language));
        let cells = Wording::all(&self.cells).in_language(language);
        match (self.demand.phrase().and_then(language), self.is_clause, cells.is_empty()) {
            (None, true, _) => format!("the {name} on {cells} ({demand})"),
            (None, false, true) => format!("The {name}: {demand}."),
            (None, false, false) => format!("The {name} on {cells}: {demand}."),
            (Some(_), true, _) => format!("{cells} ({demand})"),
            (Some(_), false, true) => format!("{demand}."),
            (Some(_), false, false) => format!("{cells}: {demand}."),
        }
    }
}

/// `text` with each place, such as `{n}`, given its value. A value is not searched for places.
pub(crate) fn fill(text: &str, values: &[(&str, String)]) -> String {
    let piece = |piece: &str| {
        let filled = |(place, value): &(&str, String)| {
            Some(format!("{}{value}", piece.strip_suffix(place)?))
        };
        values.iter().find_map(filled).unwrap_or_else(|| piece.into())
    };
    text.split_inclusive('}').map(piece).collect()
}

impl Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_language(&|_| None))
    }
}

impl From<Phrase> for Wording {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase, Vec::new())
    }
}

macro_rules! plain_from {
    ($($kind:ty),*) => {
        $(impl From<$kind> for Wording {
            fn from(value: $kind) -> Self {
                Self::plain(value)
            }
        })*
    };
}

plain_from!(u32, &u32, usize, &Cell);
