//! Sharing a book out among pages.
//!
//! In order: front matter or a title page, the contents, each chapter, the solutions, back matter. Odd
//! pages are on the right, and a page's number is its place in the file.

use super::{
    Book, LayoutError,
    chapter::Chapter,
    contents::{self, Listing},
    drawing::Sheet,
    flow::Block,
    frame::Frame,
    front,
    lettering::Setter,
    main_matter::MainMatter,
    page::{Content, Page},
    style::{self, Style},
    words::Word,
};

/// A book's pages, of which there is at least one.
pub(super) struct Pagination<'a> {
    pub frame: Frame<'a>,
    pub pages: Vec<Page<'a>>,
}

impl<'a> Pagination<'a> {
    pub fn of(
        book: &'a Book,
        setter: &'a Setter<'a>,
        chapters: &'a [Chapter<'a>],
    ) -> Result<Self, LayoutError> {
        let styled = |style| Self::in_style(book, setter, chapters, style);
        let style = match (book.large_print, book.is_bound()) {
            (true, _) => Style::LARGE_PRINT,
            (false, true) => Style::PRESS,
            (false, false) => Style::WORKSHEET,
        };
        match styled(style) {
            // No press refuses a worksheet, so its type shrinks where nothing else will do.
            Err(LayoutError::Grid { .. }) if !book.is_bound() => styled(Style::FREE),
            pagination => pagination,
        }
    }

    fn in_style(
        book: &'a Book,
        setter: &'a Setter<'a>,
        chapters: &'a [Chapter<'a>],
        style: Style,
    ) -> Result<Self, LayoutError> {
        let mut heads = vec![book.title.as_str()];
        heads.extend(book.solutions.then(|| setter.word(Word::Solutions)));
        heads.extend(chapters.iter().map(|it| it.name));
        // The gutter depends on the page count, and that on the gutter.
        let mut count = 0;
        loop {
            let (most, margin) = style::inner_margin(count);
            let pagination =
                Self::in_frame(Frame::new(book, setter, style, &heads, margin)?, chapters)?;
            count = pagination.pages.len();
            if count <= most || !book.is_bound() {
                return Ok(pagination);
            }
        }
    }

    pub fn sheets(&self) -> impl ExactSizeIterator<Item = Sheet> {
        self.pages.iter().enumerate().map(|(index, page)| page.draw(&self.frame, index + 1))
    }

    fn in_frame(frame: Frame<'a>, chapters: &'a [Chapter<'a>]) -> Result<Self, LayoutError> {
        let main = MainMatter::new(frame, chapters)?;
        let mut pages = preliminaries(&frame, &main.listings)?;
        pages.extend(main.into_pages(pages.len())?);
        // A printer binds whole leaves, and marks the last page.
        while frame.book.is_bound()
            && !(pages.len().is_multiple_of(2) && pages.last().is_some_and(Page::is_blank))
        {
            pages.push(Content::BLANK.into());
        }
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
        Some(front) => front.set(frame, true).into_iter().map(Page::from).collect(),
        None if book.has_chapters() => {
            let (title, _) = front::title_page(frame, &[Block::heading(book.title.as_str())], 0.0)?;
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
        pages[start].bookmark = Some(frame.setter.word(Word::Contents).into());
        complete_leaf(&mut pages);
    }
    Ok(pages)
}
