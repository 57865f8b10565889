//! Putting a book's puzzles in order, and in chapters.

use super::{Book, Entry, Word};
use crate::{logic::Level, sort};

/// A run of puzzles. In a book without chapters, one holds them all.
pub(super) struct Chapter<'a> {
    pub name: &'a str,
    /// The level that it is named for.
    pub level: Option<Level>,
    /// The number of the first puzzle.
    pub first: u64,
    pub entries: Vec<&'a Entry>,
}

impl<'a> Chapter<'a> {
    /// The chapters of `book`, none of which is empty.
    pub fn all(book: &'a Book) -> Vec<Self> {
        let mut chapters = if book.by_level { Self::by_level(book) } else { Self::as_begun(book) };
        chapters.retain(|chapter| !chapter.entries.is_empty());
        let mut next = u64::from(book.first_number.unwrap_or(1));
        for chapter in &mut chapters {
            if book.sorted {
                sort::by_key(&mut chapter.entries, |it| {
                    (it.label().is_none(), it.label(), it.rating)
                });
            }
            chapter.first = next;
            next += chapter.entries.len() as u64;
        }
        chapters
    }

    fn by_level(book: &'a Book) -> Vec<Self> {
        let chapter = |level: Option<Level>| Self {
            name: book.words.get(level.map_or(Word::Unrated, Word::from)),
            level,
            first: 0,
            entries: book.entries.iter().filter(|entry| entry.label() == level).collect(),
        };
        Level::ALL.iter().copied().map(Some).chain([None]).map(chapter).collect()
    }

    fn as_begun(book: &'a Book) -> Vec<Self> {
        let named = book.chapters.iter().map(|(title, start)| (title.as_str(), *start));
        let ends = named.clone().map(|(_, start)| start).chain([book.entries.len()]);
        let chapter = |((name, start), end): ((_, usize), usize)| Self {
            name,
            level: None,
            first: 0,
            entries: book.entries[start..end].iter().collect(),
        };
        [(book.words.get(Word::Puzzles), 0)]
            .into_iter()
            .chain(named)
            .zip(ends)
            .map(chapter)
            .collect()
    }

    /// The numbers of its puzzles, as in `1–75`.
    pub fn range(&self) -> String {
        match self.entries.len() as u64 {
            1 => self.first.to_string(),
            count => format!("{}–{}", self.first, self.first + count - 1),
        }
    }
}
