//! What a book or a picture is written in: its fonts, its symbols and its words.

use std::{cell::RefCell, collections::BTreeSet, fmt::Display};

use super::{
    Font, LayoutError, Symbols, Words,
    drawing::Text,
    font::{Fonts, Weight},
    words::{NUMBER, Word},
};
use crate::grid::Shape;

/// The choices that books and pictures share. The default is digits and English, in the built-in font.
#[derive(Clone, Debug, Default)]
pub struct Lettering {
    /// The font. The built-in one supplies any characters that it lacks.
    pub font: Option<Font>,
    /// Its bold. Without one, `font` is thickened.
    pub bold_font: Option<Font>,
    /// What stands in place of digits.
    pub symbols: Option<Symbols>,
    /// What stands in place of English.
    pub words: Words,
}

impl Lettering {
    /// Checks that the fonts can set the symbols and the words.
    pub fn check(&self) -> Result<(), LayoutError> {
        Setter::new(self).map(drop)
    }

    pub(super) fn symbols_on(&self, shape: Shape) -> Option<&[char]> {
        self.symbols.as_ref()?.on(shape)
    }
}

/// Sets text as a [`Lettering`] says.
pub(super) struct Setter<'a> {
    pub fonts: Fonts<'a>,
    pub words: &'a Words,
    /// The names of the words that were asked for, and have no replacement.
    pub english: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Setter<'a> {
    pub fn new(lettering: &'a Lettering) -> Result<Self, LayoutError> {
        let fonts = Fonts::new(lettering.font.as_ref(), lettering.bold_font.as_ref());
        let setter = Self { fonts, words: &lettering.words, english: RefCell::default() };
        for (name, text) in &lettering.words.0 {
            setter.check(format_args!("the word {name}"), text)?;
        }
        lettering.symbols.iter().try_for_each(|symbols| setter.check_symbols(symbols))?;
        Ok(setter)
    }

    /// Checks that the fonts can set `text`, which an error calls `what`.
    pub fn check(&self, what: impl Display, text: &str) -> Result<(), LayoutError> {
        let refuse = |cause| LayoutError::Characters { what: what.to_string(), cause };
        self.fonts.check(text.chars(), false).map_err(refuse)
    }

    pub fn check_symbols(&self, symbols: &Symbols) -> Result<(), LayoutError> {
        let refuse = |cause| LayoutError::Characters { what: "these symbols".into(), cause };
        self.fonts.check(symbols.all.iter().copied(), true).map_err(refuse)
    }

    pub fn text(&self, text: &str, weight: Weight, size: f32) -> Text {
        self.fonts.text(text, weight, size)
    }

    pub fn replacement(&self, word: Word) -> Option<&'a str> {
        let text = self.words.replacement(word);
        self.english.borrow_mut().extend(text.is_none().then(|| word.name()));
        text
    }

    pub fn word(&self, word: Word) -> &'a str {
        self.replacement(word).unwrap_or(word.english())
    }

    /// The word with `number` in the place for it, or else after it.
    pub fn numbered(&self, word: Word, number: impl Display) -> String {
        match self.word(word) {
            text if text.contains(NUMBER) => text.replace(NUMBER, &number.to_string()),
            text => format!("{text} {number}").trim_start().into(),
        }
    }
}
