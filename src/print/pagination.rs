//! Sharing a book out among pages.
//!
//! In order: front matter or a title page, the contents, each chapter, the solutions. Odd pages are
//! on the right, and a page's number is its place in the file.

use super::{
    Book, LayoutError, Word,
    chapter::Chapter,
    contents::{self, Listing},
    drawing::Sheet,
    flow::Block,
    frame::Frame,
    front,
    main_matter::MainMatter,
    page::{Content, Page},
    style::INNER_MARGINS,
};

/// A book's pages, of which there is at least one.
pub(super) struct Pagination<'a> {
    frame: Frame<'a>,
    pub pages: Vec<Page<'a>>,
}

impl<'a> Pagination<'a> {
    pub fn of(book: &'a Book) -> Result<Self, LayoutError> {
        let chapters = Chapter::all(book);
        let mut heads = vec![book.title.as_str()];
        heads.extend(book.solutions.then(|| book.words.get(Word::Solutions)));
        heads.extend(chapters.iter().filter(|_| book.has_chapters()).map(|it| it.name));
        // The gutter depends on the page count, and that on the gutter.
        let mut count = 0;
        loop {
            let fitting = INNER_MARGINS.into_iter().find(|&(most, _)| count <= most);
            let (most, margin) = fitting.expect("the last has no limit");
            let pagination = Self::in_frame(Frame::new(book, &heads, margin)?, &chapters)?;
            count = pagination.pages.len();
            if count <= most || !book.is_bound() {
                return Ok(pagination);
            }
        }
    }

    pub fn sheets(&self) -> impl ExactSizeIterator<Item = Sheet> {
        self.pages.iter().enumerate().map(|(index, page)| page.draw(&self.frame, index + 1))
    }

    fn in_frame(frame: Frame<'a>, chapters: &[Chapter<'a>]) -> Result<Self, LayoutError> {
        let main = MainMatter::new(frame, chapters)?;
        let mut pages = preliminaries(&frame, &main.listings)?;
        pages.extend(main.into_pages(pages.len())?);
        Ok(Self { frame, pages })
    }
}

/// The pages before the first chapter. They are even in number.
fn preliminaries<'a>(
    frame: &Frame<'a>,
    listings: &[Listing],
) -> Result<Vec<Page<'a>>, LayoutError> {
    let book = frame.book;
    let mut pages: Vec<Page> = match &book.front {
        Some(front) => front.set(frame).into_iter().map(Page::from).collect(),
        None if book.has_chapters() => {
            let (title, _) = front::title_page(frame, &[Block::heading(book.title.as_str())])?;
            vec![Content::Display(title).into()]
        }
        None => Vec::new(),
    };
    let complete_leaf = |pages: &mut Vec<Page>| {
        pages.extend((pages.len() % 2 == 1).then(|| Content::BLANK.into()));
    };
    complete_leaf(&mut pages);
    if book.has_chapters() {
        let start = pages.len();
        let offset = start + contents::table(frame, listings, 0).len().next_multiple_of(2);
        let table = contents::table(frame, listings, offset);
        pages.extend(table.into_iter().map(|page| Content::Text(page).into()));
        pages[start].bookmark = Some(book.words.get(Word::Contents));
        complete_leaf(&mut pages);
    }
    Ok(pages)
}
