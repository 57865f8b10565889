//! Sharing a book's puzzles out among pages, and a page's room among puzzles.
//!
//! ```text
//! +-------------------+
//! |       title       |
//! | ================= |
//! |     strapline     |
//! | caption   caption |  \
//! | [ grid ] [ grid ] |   body: a figure in each slot
//! | caption   caption |
//! | [ grid ] [ grid ] |  /
//! |    page number    |
//! +-------------------+
//! ```

use super::{
    Book, Entry, Paper, PerPage,
    drawing::{MM, Rect},
};

/// The smallest cell that is comfortable to write in.
const WRITABLE_CELL: f32 = 8.0 * MM;
/// The smallest cell that is comfortable to read.
const READABLE_CELL: f32 = 4.5 * MM;

// These lengths are for A4, and scale with the paper's width.
const MARGIN: f32 = 15.0 * MM;
const TITLE_HEIGHT: f32 = 44.0;
const STRAPLINE_HEIGHT: f32 = 30.0;
const FOOTER_HEIGHT: f32 = 16.0;
const GUTTER: f32 = 22.0;

/// The height of a caption as a share of its grid's side, and the bounds on it.
const CAPTION_SHARE: f32 = 0.09;
const CAPTION_HEIGHTS: (f32, f32) = (13.0, 32.0);

/// The parts of a page.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The paper's width over A4's.
    pub scale: f32,
    pub title: Rect,
    pub strapline: Rect,
    body: Rect,
    pub footer: Rect,
}

impl Frame {
    fn of(paper: Paper) -> Self {
        let scale = paper.sheet().width / Paper::A4.sheet().width;
        let (title, rest) = paper.sheet().inset(MARGIN * scale).split(TITLE_HEIGHT * scale);
        let (strapline, rest) = rest.split(STRAPLINE_HEIGHT * scale);
        let (body, footer) = rest.split(rest.height - FOOTER_HEIGHT * scale);
        Self { scale, title, strapline, body, footer }
    }

    /// The room for the figure that is number `index` on its page.
    pub fn slot(self, slots: Slots, index: usize) -> Slot {
        // Each part gives up half a gutter a side, but the outer grids must meet the margins.
        let gutter = GUTTER * self.scale;
        let body = self.body.resized(self.body.width + gutter, self.body.height);
        let part = body.part(slots.rows, slots.columns, index);
        let (width, height) = (part.width - gutter, part.height - gutter / 2.0);
        let caption = width.min(height) * CAPTION_SHARE;
        let caption = caption.clamp(CAPTION_HEIGHTS.0, CAPTION_HEIGHTS.1);
        let side = width.min(height - caption);
        let (caption, grid) = part.resized(side, caption + side).split(caption);
        Slot { caption, grid }
    }
}

/// The room for one figure.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub caption: Rect,
    pub grid: Rect,
}

/// How the figures of a page are arranged.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    rows: usize,
    columns: usize,
}

impl Slots {
    const ONE: Self = Self { rows: 1, columns: 1 };
    const TWO: Self = Self { rows: 2, columns: 1 };
    const FOUR: Self = Self { rows: 2, columns: 2 };
    const SIX: Self = Self { rows: 3, columns: 2 };
    const TWELVE: Self = Self { rows: 4, columns: 3 };

    const fn count(self) -> usize {
        self.rows * self.columns
    }
}

impl From<PerPage> for Slots {
    fn from(per_page: PerPage) -> Self {
        match per_page {
            PerPage::One => Self::ONE,
            PerPage::Two => Self::TWO,
            PerPage::Four => Self::FOUR,
            PerPage::Six => Self::SIX,
        }
    }
}

/// The front of a book, or its back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Puzzles,
    Solutions,
}

/// What one page holds.
pub(super) struct Page<'a> {
    pub number: usize,
    pub section: Section,
    pub frame: Frame,
    pub slots: Slots,
    /// The number that the book gives to the first of `entries`.
    pub first: usize,
    pub entries: &'a [Entry],
}

/// The pages of `book`, of which there is at least one.
pub(super) fn pages(book: &Book) -> Vec<Page<'_>> {
    let frame = Frame::of(book.paper);
    let puzzles = book
        .per_page
        .map_or_else(|| fullest(book, &[Slots::TWO, Slots::FOUR], WRITABLE_CELL), Slots::from);
    let mut sections = vec![(Section::Puzzles, puzzles)];
    if book.solutions {
        let choices = [Slots::TWO, Slots::FOUR, Slots::SIX, Slots::TWELVE];
        let readable = fullest(book, &choices, READABLE_CELL);
        let slots = if readable.count() > puzzles.count() { readable } else { puzzles };
        sections.push((Section::Solutions, slots));
    }

    let mut pages = Vec::new();
    for (section, slots) in sections {
        let firsts = (1..).step_by(slots.count());
        for (entries, first) in book.entries.chunks(slots.count()).zip(firsts) {
            pages.push(Page { number: pages.len() + 1, section, frame, slots, first, entries });
        }
    }
    if pages.is_empty() {
        let section = Section::Puzzles;
        pages.push(Page { number: 1, section, frame, slots: puzzles, first: 1, entries: &[] });
    }
    pages
}

/// One to a page, or the last of `choices` that saves paper and keeps all cells `cell` wide.
fn fullest(book: &Book, choices: &[Slots], cell: f32) -> Slots {
    let size = book.entries.iter().map(Entry::size).max().unwrap_or(0);
    choices.iter().fold(Slots::ONE, |best, &slots| {
        let is_roomy = Frame::of(book.paper).slot(slots, 0).grid.width >= cell * size as f32;
        if is_roomy && book.entries.len() > best.count() { slots } else { best }
    })
}
