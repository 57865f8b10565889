//! Drawing a page: its head, its content and its number.

use super::{
    Word,
    drawing::{Align, Drawing, Sheet},
    figure::{Figure, Section},
    frame::Frame,
    slot::Slots,
};

pub(super) struct Page<'a> {
    pub content: Content<'a>,
    pub bookmark: Option<&'a str>,
}

pub(super) enum Content<'a> {
    /// A page that shows no number, such as a title page.
    Display(Drawing),
    Text(Drawing),
    Figures(Figures<'a>),
}

impl Content<'_> {
    pub const BLANK: Self = Self::Display(Drawing::new());
}

pub(super) struct Figures<'a> {
    /// The name of their chapter.
    pub head: &'a str,
    pub slots: Slots,
    pub figures: Vec<Figure<'a>>,
}

impl<'a> From<Content<'a>> for Page<'a> {
    fn from(content: Content<'a>) -> Self {
        Self { content, bookmark: None }
    }
}

impl Page<'_> {
    /// Everything on the page, in reading order.
    pub fn draw(&self, frame: &Frame, number: usize) -> Sheet {
        let is_left = number.is_multiple_of(2);
        let outer = if is_left { Align::Left } else { Align::Right };
        let mut drawing = match &self.content {
            Content::Display(drawing) | Content::Text(drawing) => drawing.clone(),
            Content::Figures(figures) => figures.draw(frame, outer),
        };
        if !matches!(self.content, Content::Display(_)) {
            frame.draw_number(&mut drawing, number, outer);
        }
        if is_left {
            drawing.iter_mut().for_each(|element| element.shift(-frame.gutter));
        }
        Sheet { area: frame.book.paper.sheet(), drawing, bookmark: self.bookmark.map(Into::into) }
    }
}

impl Figures<'_> {
    fn draw(&self, frame: &Frame, outer: Align) -> Drawing {
        let mut drawing = Drawing::new();
        let are_solutions = self.figures.iter().any(|it| it.section == Section::Solutions);
        if frame.book.is_bound() {
            let has_title = outer == Align::Left && !are_solutions;
            let head = if has_title { frame.book.title.as_str() } else { self.head };
            frame.draw_running_head(&mut drawing, head, outer);
        } else if are_solutions {
            frame.draw_masthead(&mut drawing, Some(Word::Solutions));
        } else {
            // A variant's rules are under its grid.
            let puzzles = || self.figures.iter().filter_map(|it| it.entry.puzzle.as_ref());
            let is_needed = puzzles().next().is_none() || puzzles().any(|it| it.is_classic());
            frame.draw_masthead(&mut drawing, is_needed.then_some(Word::Rules));
        }
        for (index, figure) in self.figures.iter().enumerate() {
            figure.draw(&mut drawing, frame, self.slots.slot(index));
        }
        drawing
    }
}
