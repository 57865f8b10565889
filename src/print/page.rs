//! Drawing a page: its head, its content and its number.

use super::{
    LayoutError,
    drawing::{Align, Drawing, Sheet},
    figure::{Figure, Section},
    font::Fonts,
    frame::Frame,
    prose::Line,
    slot::Slots,
    statement::Statement,
    words::Word,
};

pub(super) struct Page<'a> {
    pub content: Content<'a>,
    pub bookmark: Option<String>,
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
    /// The rules that they share, in a book that has no chapters to state them.
    rules: Vec<Line>,
    pub slots: Slots,
    pub figures: Vec<Figure<'a>>,
}

impl<'a> From<Content<'a>> for Page<'a> {
    fn from(content: Content<'a>) -> Self {
        Self { content, bookmark: None }
    }
}

impl Page<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(&self.content, Content::Display(drawing) if drawing.is_empty())
    }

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
        Sheet {
            area: frame.book.paper.sheet(),
            drawing: Fonts::finish(drawing),
            bookmark: self.bookmark.clone(),
        }
    }
}

impl<'a> Figures<'a> {
    /// A page of `figures`, with room for `count`.
    pub fn fit(
        frame: &Frame,
        head: &'a str,
        count: usize,
        figures: &[Figure<'a>],
    ) -> Result<Self, LayoutError> {
        let (book, mut figures, mut rules) = (frame.book, figures.to_vec(), Vec::new());
        if !book.has_chapters() && figures.iter().all(|it| it.section == Section::Puzzles) {
            let puzzles = Vec::from_iter(figures.iter().map(|it| it.printed));
            let statement = Statement::of(frame.setter, &puzzles);
            // A bound book leaves the classic rule to its front matter.
            if !(book.is_bound() && statement.is_classic()) {
                rules = frame.rules_lines(&statement.paragraphs());
            }
            figures.iter_mut().zip(statement.own).for_each(|(figure, own)| figure.rules = own);
        }
        let slots = Slots::fit(&frame.under_rules(&rules), count, &figures)?;
        Ok(Self { head, rules, slots, figures })
    }

    /// Makes room for notes that have changed.
    pub fn refit(&mut self, frame: &Frame) -> Result<(), LayoutError> {
        self.slots = Slots::fit(&frame.under_rules(&self.rules), self.slots.count, &self.figures)?;
        Ok(())
    }

    fn draw(&self, frame: &Frame, outer: Align) -> Drawing {
        let mut drawing = Drawing::new();
        let are_solutions = self.figures.iter().any(|it| it.section == Section::Solutions);
        if frame.book.is_bound() {
            let has_title = outer == Align::Left && !are_solutions;
            let head = if has_title { frame.book.title.as_str() } else { self.head };
            frame.draw_running_head(&mut drawing, head, outer);
        } else {
            frame.draw_masthead(
                &mut drawing,
                are_solutions.then(|| frame.setter.word(Word::Solutions)),
            );
        }
        frame.draw_rules(&mut drawing, self.rules.clone());
        for (index, figure) in self.figures.iter().enumerate() {
            figure.draw(&mut drawing, frame, self.slots.slot(index));
        }
        drawing
    }
}
