//! The table of contents.

use super::{
    drawing::{Align, Drawing, Rect, Text},
    flow::{self, Block, Flow},
    font::Weight,
    frame::Frame,
    prose::Prose,
    words::Word,
};

/// The width that is kept for a page's number, in ems.
const NUMBER_WIDTH: f32 = 3.5;

/// A line of the table of contents.
pub(super) struct Listing {
    pub name: String,
    /// The numbers of its puzzles.
    pub numbers: Option<String>,
    pub page: usize,
}

/// The table's pages, if `offset` pages come before those that `listings` count.
/// Their number does not depend on it.
pub(super) fn table(frame: &Frame, listings: &[Listing], offset: usize) -> Vec<Drawing> {
    let (em, mut flow) = (frame.text_size, Flow::new(frame));
    let width = flow::measure(frame).width - NUMBER_WIDTH * em;
    flow.block(frame, &Block::heading(frame.setter.word(Word::Contents)), 0.0);
    for listing in listings {
        let mut name = Prose::plain(&listing.name, Weight::Bold);
        if let Some(numbers) = &listing.numbers {
            name.push(&format!("   {}", numbers.replace(' ', "\u{a0}")), Weight::Regular.into());
        }
        let mut lines = name.wrap(frame.fonts(), em, width).into_iter().peekable();
        flow.skip(em, lines.len() as f32 * em * flow::LEADING);
        while let Some(line) = lines.next() {
            let ((page, row), used) = (flow.line(em), line.width());
            page.extend(line.place(row, Align::Left));
            if lines.peek().is_none() {
                let leader = Rect { left: row.left + used, width: width - used, ..row };
                let number =
                    frame.setter.text(&(offset + listing.page).to_string(), Weight::Regular, em);
                page.extend(dots(frame, leader, em).map(|dots| dots.place(leader, Align::Right)));
                page.push(number.place(row, Align::Right));
            }
        }
    }
    flow.pages
}

/// As many dots as lead the eye across `area`.
fn dots(frame: &Frame, area: Rect, size: f32) -> Option<Text> {
    let set = |count| frame.setter.text(&" .".repeat(count), Weight::Regular, size);
    let count = ((area.width - size / 2.0) / set(1).width()) as usize;
    (count > 1).then(|| set(count))
}
