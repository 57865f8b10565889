//! The numbers and letters that label rows and columns.

use crate::{
    grid::Shape,
    text::read::{
        lines::Row,
        symbol::{self, Span, is_bar, is_quote, is_space},
    },
};

/// A label's position in its sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ordinal {
    Number(usize),
    Letter(u8),
}

impl Ordinal {
    /// Reads `3`, `C`, `r3` or `Column3`.
    fn of(word: &[u8]) -> Option<Self> {
        match word[symbol::trim(word, 0..word.len(), |byte| matches!(byte, b'*' | b'.'))] {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(Self::Letter(letter.to_ascii_uppercase()))
            }
            ref word => {
                let digits = &word
                    [symbol::skip(word, 0, |byte| byte.is_ascii_alphabetic() || byte == b'_')..];
                symbol::number(digits).filter(|_| digits.len() <= 2).map(Self::Number)
            }
        }
    }

    /// Whether this label can come after `previous`, or come first. Some sites leave out `I`.
    pub fn follows(self, previous: Option<Self>) -> bool {
        match (previous, self) {
            (None, Self::Number(0 | 1) | Self::Letter(b'A')) => true,
            (Some(Self::Number(9)), Self::Letter(b'A'))
            | (Some(Self::Letter(b'H')), Self::Letter(b'J')) => true,
            (Some(Self::Number(previous)), Self::Number(own)) => own == previous + 1,
            (Some(Self::Letter(previous)), Self::Letter(own)) => own == previous + 1,
            _ => false,
        }
    }
}

/// The label that leads `row`, and the rest of the row.
pub(super) fn of_row(row: &Row) -> Option<(Ordinal, Span)> {
    let bytes = &row.text[..row.body.end];
    let mut start = symbol::skip(bytes, row.body.start, |byte| {
        is_space(byte) || is_bar(byte) || is_quote(byte)
    });
    if bytes.get(start..start + 4).is_some_and(|word| word.eq_ignore_ascii_case(b"row ")) {
        start += 4;
    }
    let end = symbol::skip(bytes, start, |byte| !symbol::ends_word(byte));
    let rest = symbol::skip(bytes, end, |byte| is_quote(byte) || matches!(byte, b':' | b')'));
    Some((Ordinal::of(&bytes[start..end])?, rest..row.body.end)).filter(|_| rest < bytes.len())
}

/// `span` without `label` at its end, if it is there.
pub(super) fn strip_repeat(bytes: &[u8], span: Span, label: Ordinal) -> Option<Span> {
    let last = symbol::words(bytes, span.clone()).last()?;
    (Ordinal::of(&bytes[last.clone()]) == Some(label)).then_some(span.start..last.start)
}

/// Whether `row` counts the columns, perhaps after a word in the corner.
pub(super) fn is_header(row: &Row) -> bool {
    let words: Vec<&[u8]> =
        symbol::words(&row.text, row.body.clone()).map(|word| &row.text[word]).collect();
    let characters = || words.iter().flat_map(|word| word.chunks(1));
    counts(words.iter().copied()) || counts(words.iter().copied().skip(1)) || counts(characters())
}

fn counts<'w>(mut words: impl Iterator<Item = &'w [u8]>) -> bool {
    let step = |(count, previous), word| {
        Some((count + 1, Some(Ordinal::of(word).filter(|own| own.follows(previous))?)))
    };
    words.try_fold((0, None), step).is_some_and(|(count, _)| count >= Shape::MIN_SIZE)
}
