//! The table of contents, and the pages that open chapters.

use super::{
    LayoutError, Word,
    chapter::Chapter,
    drawing::{Align, Drawing, Rect, Text},
    figure,
    flow::{self, Block, Flow},
    font::Weight,
    frame::Frame,
    front,
    prose::Prose,
};

/// The width that is kept for a page's number, in ems.
const NUMBER_WIDTH: f32 = 3.5;

/// A line of the table of contents.
pub(super) struct Listing<'a> {
    pub name: &'a str,
    /// The numbers of its puzzles.
    pub numbers: Option<String>,
    pub page: usize,
}

/// The table's pages, if `offset` pages come before those that `listings` count.
/// Their number does not depend on it.
pub(super) fn table(frame: &Frame, listings: &[Listing], offset: usize) -> Vec<Drawing> {
    let (em, mut flow) = (frame.text_size, Flow::new(frame));
    let width = flow::measure(frame).width - NUMBER_WIDTH * em;
    flow.block(frame, &Block::heading(frame.book.words.get(Word::Contents)), 0.0);
    for listing in listings {
        let mut name = Prose::plain(listing.name, Weight::Bold);
        if let Some(numbers) = &listing.numbers {
            name.push(&format!("   {}", numbers.replace(' ', "\u{a0}")), Weight::Regular.into());
        }
        let mut lines = name.wrap(em, width).into_iter().peekable();
        flow.skip(em, lines.len() as f32 * em * flow::LEADING);
        while let Some(line) = lines.next() {
            let ((page, row), used) = (flow.line(em), line.width());
            page.extend(line.place(row, Align::Left));
            if lines.peek().is_none() {
                let leader = Rect { left: row.left + used, width: width - used, ..row };
                let number = Text::new(&(offset + listing.page).to_string(), Weight::Regular, em);
                page.extend(dots(leader, em).map(|dots| dots.place(leader, Align::Right)));
                page.push(number.place(row, Align::Right));
            }
        }
    }
    flow.pages
}

/// As many dots as lead the eye across `area`.
fn dots(area: Rect, size: f32) -> Option<Text> {
    let set = |count| Text::new(&" .".repeat(count), Weight::Regular, size);
    let count = ((area.width - size / 2.0) / set(1).width()) as usize;
    (count > 1).then(|| set(count))
}

/// The page that opens `chapter`: its name, its numbers, its level, and any rules for all of it.
pub(super) fn opening(frame: &Frame, chapter: &Chapter) -> Result<Drawing, LayoutError> {
    let words = &frame.book.words;
    let numbers = Block::paragraph(&words.with_number(Word::Number, chapter.range()));
    let mut blocks = vec![Block::heading(chapter.name), Block { heading: Some(1), ..numbers }];
    if chapter.entries.iter().all(|entry| entry.variant().is_none()) {
        blocks.push(Block::paragraph(words.get(Word::Rules)));
    }
    let (mut page, rest) = front::title_page(frame, &blocks)?;
    if let Some(level) = chapter.level {
        let (row, _) = rest.split((3.0 * frame.text_size).min(rest.height));
        figure::draw_pips(&mut page, level, row.resized(figure::pips_width(row), row.height));
    }
    Ok(page)
}
