//! The pages of puzzles and solutions, and those that open their chapters.

use std::num::NonZeroUsize;

use super::{
    LayoutError, Word,
    chapter::Chapter,
    contents::{self, Listing},
    drawing::{Drawing, MM},
    figure::{Figure, Section},
    flow::Block,
    frame::Frame,
    front,
    page::{Content, Figures, Page},
    slot::Slots,
};

/// The smallest cell that is comfortable to write in.
const WRITABLE_CELL: f32 = 8.0 * MM;
/// The smallest cell that is comfortable to read.
const READABLE_CELL: f32 = 4.5 * MM;
/// Stands for a page whose number is not yet known. Few are wider.
const SOME_PAGE: usize = 888;

/// Pages that are counted from 1, as those before them are not yet known.
pub(super) struct MainMatter<'a> {
    frame: Frame<'a>,
    pages: Vec<Page<'a>>,
    pub listings: Vec<Listing<'a>>,
    /// The page of each puzzle, and then of each solution.
    places: Vec<usize>,
}

impl<'a> MainMatter<'a> {
    pub fn new(frame: Frame<'a>, chapters: &[Chapter<'a>]) -> Result<Self, LayoutError> {
        let book = frame.book;
        let mut main = Self { frame, pages: Vec::new(), listings: Vec::new(), places: Vec::new() };
        let puzzles = main.figures(chapters, Section::Puzzles);
        let roomy = || fullest(&frame, &puzzles, &[2, 4], WRITABLE_CELL);
        let per_page = book.per_page.map_or_else(roomy, NonZeroUsize::get);
        let mut rest = &puzzles[..];
        for chapter in chapters {
            let (start, figures);
            (figures, rest) = rest.split_at(chapter.entries.len());
            if book.has_chapters() {
                let numbers = book.words.with_number(Word::Number, chapter.range());
                start = main.open(chapter.name, Some(numbers), contents::opening(&frame, chapter)?);
                main.add(figures, per_page, chapter.name)?;
            } else {
                start = 0;
                main.add(figures, per_page, book.title.as_str())?;
            }
            main.pages[start].bookmark = Some(chapter.name);
        }
        if chapters.is_empty() {
            main.add_page(&[], 1, book.title.as_str())?;
        } else if book.solutions {
            main.add_solutions(&main.figures(chapters, Section::Solutions), per_page)?;
        }
        Ok(main)
    }

    /// The pages, with each figure's reference true if `offset` others come first.
    pub fn into_pages(mut self, offset: usize) -> Result<Vec<Page<'a>>, LayoutError> {
        let (puzzles, solutions) = self.places.split_at(self.places.len() / 2);
        let mut partners = solutions.iter().chain(puzzles).map(|page| offset + page);
        for page in &mut self.pages {
            let Content::Figures(page) = &mut page.content else { continue };
            if page.figures.iter().any(|figure| figure.partner.is_some()) {
                page.figures.iter_mut().for_each(|figure| figure.partner = partners.next());
                page.slots = Slots::fit(&self.frame, page.slots.count, &page.figures)?;
            }
        }
        Ok(self.pages)
    }

    fn figures(&self, chapters: &[Chapter<'a>], section: Section) -> Vec<Figure<'a>> {
        let book = self.frame.book;
        let partner = (book.is_bound() && book.solutions).then_some(SOME_PAGE);
        let numbered =
            chapters.iter().flat_map(|chapter| chapter.entries.iter().zip(chapter.first..));
        numbered.map(|(&entry, number)| Figure { entry, section, number, partner }).collect()
    }

    fn add_solutions(&mut self, figures: &[Figure<'a>], puzzles: usize) -> Result<(), LayoutError> {
        let (frame, mut start) = (self.frame, self.pages.len());
        let name = frame.book.words.get(Word::Solutions);
        if frame.book.has_chapters() {
            start = self.open(name, None, front::title_page(&frame, &[Block::heading(name)])?.0);
        }
        let roomy = || fullest(&frame, figures, &[2, 4, 6, 12], READABLE_CELL).max(puzzles);
        self.add(
            figures,
            frame.book.solutions_per_page.map_or_else(roomy, NonZeroUsize::get),
            name,
        )?;
        self.pages[start].bookmark = Some(name);
        Ok(())
    }

    /// Opens a chapter on a right-hand page, and returns that page's index.
    fn open(&mut self, name: &'a str, numbers: Option<String>, opening: Drawing) -> usize {
        self.pages.extend((self.pages.len() % 2 == 1).then(|| Content::BLANK.into()));
        self.pages.push(Content::Display(opening).into());
        self.listings.push(Listing { name, numbers, page: self.pages.len() });
        self.pages.len() - 1
    }

    fn add(
        &mut self,
        all: &[Figure<'a>],
        per_page: usize,
        head: &'a str,
    ) -> Result<(), LayoutError> {
        all.chunks(per_page).try_for_each(|figures| self.add_page(figures, per_page, head))
    }

    fn add_page(
        &mut self,
        figures: &[Figure<'a>],
        per_page: usize,
        head: &'a str,
    ) -> Result<(), LayoutError> {
        let slots = Slots::fit(&self.frame, per_page, figures)?;
        self.pages.push(Content::Figures(Figures { head, slots, figures: figures.into() }).into());
        self.places.extend(figures.iter().map(|_| self.pages.len()));
        Ok(())
    }
}

/// One to a page, or the last of `choices` that saves paper and keeps all cells `cell` wide.
fn fullest(frame: &Frame, figures: &[Figure], choices: &[usize], cell: f32) -> usize {
    let is_roomy = |count, figure: &Figure| {
        let needed = figure.cells_across(frame) * cell;
        Slots::fit(frame, count, &[*figure]).is_ok_and(|slots| slots.side >= needed)
    };
    choices.iter().fold(1, |best, &count| {
        let is_better = figures.len() > best && figures.iter().all(|it| is_roomy(count, it));
        if is_better { count } else { best }
    })
}
