//! Putting a book's puzzles in order, and in chapters.

use super::{
    Book, Entry, LayoutError, Symbols,
    lettering::Setter,
    statement::{Printed, Statement},
    words::Word,
};
use crate::{create::Created, logic::Level, sort};

/// A run of puzzles. In a book without chapters, one holds them all.
pub(super) struct Chapter<'a> {
    pub name: &'a str,
    /// The level that it is named for.
    pub level: Option<Level>,
    /// The number of the first puzzle.
    pub first: u64,
    pub entries: Vec<&'a Entry>,
    symbols: Option<&'a Symbols>,
    /// Its rules. In a book without chapters there are none, as each page states its own.
    pub statement: Statement,
    pub example: Option<Created>,
}

/// A chapter's title if it has one, its level, and its puzzles.
type Group<'a> = (Option<&'a str>, Option<Level>, Vec<&'a Entry>);

impl<'a> Chapter<'a> {
    /// The chapters of `book`, none of which is empty.
    pub fn all(book: &'a Book, setter: &Setter<'a>) -> Result<Vec<Self>, LayoutError> {
        let groups = if book.by_level { by_level(book) } else { as_begun(book) };
        let (mut chapters, mut first) = (Vec::new(), u64::from(book.first_number.unwrap_or(1)));
        for (title, level, mut entries) in groups.into_iter().filter(|it| !it.2.is_empty()) {
            if book.sorted {
                sort::by_key(&mut entries, |it| (it.label().is_none(), it.label(), it.rating));
            }
            let unnamed = if book.by_level { Word::Unrated } else { Word::Puzzles };
            let name = title.unwrap_or_else(|| setter.word(level.map_or(unnamed, Word::from)));
            setter.check(format_args!("the chapter {name:?}"), name)?;
            let (symbols, statement, count) = (None, Statement::default(), entries.len() as u64);
            chapters.push(Self { name, level, first, entries, symbols, statement, example: None });
            first += count;
        }
        share_symbols(book, setter, &mut chapters)?;
        for chapter in chapters.iter_mut().filter(|_| book.has_chapters()) {
            let puzzles = Vec::from_iter(chapter.printed());
            chapter.statement = Statement::of(setter, &puzzles);
            let puzzles = Vec::from_iter(puzzles.into_iter().flatten());
            chapter.example =
                book.examples.and_then(|make| make(setter, &puzzles, &chapter.statement));
        }
        Ok(chapters)
    }

    /// The puzzle of each entry that has one.
    pub fn printed(&self) -> impl Iterator<Item = Option<Printed<'a>>> {
        self.entries.iter().map(|entry| {
            let puzzle = entry.puzzle.as_ref()?;
            Some(Printed { puzzle, symbols: self.symbols.and_then(|it| it.on(puzzle.shape())) })
        })
    }

    /// The numbers of its puzzles, as in `1–75`.
    pub fn range(&self) -> String {
        match self.entries.len() as u64 {
            1 => self.first.to_string(),
            count => format!("{}–{}", self.first, self.first + count - 1),
        }
    }

    fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
            || self.level.is_some_and(|level| Word::from(level).name().eq_ignore_ascii_case(name))
    }
}

fn by_level(book: &Book) -> Vec<Group<'_>> {
    let group =
        |level| (None, level, book.entries.iter().filter(|it| it.label() == level).collect());
    Level::ALL.iter().copied().map(Some).chain([None]).map(group).collect()
}

fn as_begun(book: &Book) -> Vec<Group<'_>> {
    let first = ((!book.has_chapters()).then(|| book.title.as_str()), 0);
    let begun =
        book.chapters.iter().map(|(title, start)| (title.as_ref().map(|it| it.as_str()), *start));
    let ends = begun.clone().map(|(_, start)| start).chain([book.entries.len()]);
    let group = |((title, start), end)| (title, None, Vec::from_iter(&book.entries[start..end]));
    [first].into_iter().chain(begun).zip(ends).map(group).collect()
}

/// Gives each chapter its own symbols, or else the book's.
fn share_symbols<'a>(
    book: &'a Book,
    setter: &Setter,
    chapters: &mut [Chapter<'a>],
) -> Result<(), LayoutError> {
    let named =
        book.chapter_symbols.iter().rev().map(|(name, symbols)| (Some(name.as_str()), symbols));
    for (name, symbols) in named.chain(book.lettering.symbols.iter().map(|symbols| (None, symbols)))
    {
        setter.check_symbols(symbols)?;
        let is_meant = |chapter: &Chapter| name.is_none_or(|name| chapter.is_called(name));
        if let Some(name) = name.filter(|_| !chapters.is_empty() && !chapters.iter().any(is_meant))
        {
            return Err(LayoutError::Chapter(name.into()));
        }
        let mut boards = Vec::new();
        for chapter in chapters.iter_mut().filter(|it| it.symbols.is_none() && is_meant(it)) {
            chapter.symbols = Some(symbols);
            boards.extend(chapter.entries.iter().filter_map(|entry| entry.shape()));
        }
        symbols.check(boards)?;
    }
    Ok(())
}
