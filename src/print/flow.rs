//! Setting headings, paragraphs and lists on as many pages as they need.

use super::{
    drawing::{Align, Drawing, Rect},
    font::Weight,
    frame::Frame,
    prose::{Line, Prose},
};

// These are in ems.
/// The distance between lines.
pub(super) const LEADING: f32 = 1.45;
const LIST_INDENT: f32 = 1.8;
/// Between a list's marker and its text.
const MARKER_GAP: f32 = 0.5;
/// What the margins are spared for letters that lean or reach past their width.
const OVERHANG: f32 = 0.2;

/// The sizes of headings, from the first level down, as multiples of that of running text.
const HEADING_SIZES: [f32; 3] = [2.0, 1.4, 1.1];

/// A heading, a paragraph, or a paragraph of a list.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub prose: Prose,
    /// A heading's level, from 0.
    pub heading: Option<usize>,
    /// How many lists it is in.
    pub depth: usize,
    /// The bullet or number before it.
    pub marker: Option<String>,
}

impl Block {
    pub fn heading(text: &str) -> Self {
        Self { prose: Prose::plain(text, Weight::Bold), heading: Some(0), ..Self::default() }
    }

    pub fn paragraph(text: &str) -> Self {
        Self { prose: Prose::plain(text, Weight::Regular), ..Self::default() }
    }

    /// Its lines, to be centred on the page.
    pub fn centred(&self, frame: &Frame) -> Vec<Line> {
        self.prose.balance(frame.fonts(), self.size(frame), measure(frame).width)
    }

    pub fn size(&self, frame: &Frame) -> f32 {
        let share = |level: usize| HEADING_SIZES.get(level).copied().unwrap_or(1.0);
        frame.text_size * self.heading.map_or(1.0, share)
    }

    /// The space between `previous` and this, in ems of running text.
    fn space_after(&self, previous: &Self) -> f32 {
        match (previous.heading, self.heading) {
            (_, Some(_)) => 1.3,
            (Some(_), None) => 0.35,
            (None, None) if previous.depth > 0 && self.depth > 0 => 0.25,
            (None, None) => 0.7,
        }
    }
}

/// The part of the body that running text may fill.
pub(super) fn measure(frame: &Frame) -> Rect {
    let width = frame.body.width - 2.0 * OVERHANG * frame.text_size;
    frame.body.resized(width, frame.body.height)
}

/// Pages that are being filled from the top down.
pub(super) struct Flow {
    area: Rect,
    rest: Rect,
    pub pages: Vec<Drawing>,
}

impl Flow {
    pub fn new(frame: &Frame) -> Self {
        Self { area: measure(frame), rest: measure(frame), pages: vec![Drawing::new()] }
    }

    /// Leaves a gap, or turns the page if `needed` would not fit after it.
    pub fn skip(&mut self, gap: f32, needed: f32) {
        if self.rest.top == self.area.top {
            return;
        }
        self.rest = self.rest.split(gap).1;
        if self.rest.height < needed {
            self.pages.push(Drawing::new());
            self.rest = self.area;
        }
    }

    /// Takes the room for a line of type of this size, and gives the page that it is on.
    pub fn line(&mut self, size: f32) -> (&mut Drawing, Rect) {
        self.skip(0.0, size * LEADING);
        let line;
        (line, self.rest) = self.rest.split(size * LEADING);
        (self.pages.last_mut().expect("there is always a page"), line)
    }

    pub fn block(&mut self, frame: &Frame, block: &Block, gap: f32) {
        let (em, size) = (frame.text_size, block.size(frame));
        let mut marker = block.marker.as_ref().map(|it| frame.setter.text(it, Weight::Regular, em));
        let hang = marker.as_ref().map_or(0.0, |marker| marker.width() + MARKER_GAP * em);
        let indent = (block.depth as f32 * LIST_INDENT * em).max(hang);
        let lines = block.prose.wrap(frame.fonts(), size, self.area.width - indent);
        // A heading keeps two lines of text with it. No line of a paragraph stands alone.
        let (count, height) = (lines.len(), size * LEADING);
        let opening = if block.heading.is_some() || count <= 3 { count } else { 2 };
        let following = if block.heading.is_some() { 3.5 * em * LEADING } else { 0.0 };
        self.skip(gap, opening as f32 * height + following);
        for (index, line) in lines.into_iter().enumerate() {
            if index > 0 && index + 2 == count {
                self.skip(0.0, 2.0 * height);
            }
            let (page, row) = self.line(size);
            let from = |left: f32| Rect { left: row.left + left, ..row };
            page.extend(marker.take().map(|it| it.place(from(indent - hang), Align::Left)));
            page.extend(line.place(from(indent), Align::Left));
        }
    }
}

/// The pages that `blocks` fill.
pub(super) fn pages(frame: &Frame, blocks: &[Block]) -> Vec<Drawing> {
    fill(Flow::new(frame), frame, blocks).pages
}

/// A page with `blocks` at its foot, if they fit on one.
pub(super) fn at_foot(frame: &Frame, blocks: &[Block]) -> Option<Drawing> {
    let trial = fill(Flow::new(frame), frame, blocks);
    let area = trial.area.split((trial.rest.height - 1.0).max(0.0)).1;
    let flow = fill(Flow { area, rest: area, pages: vec![Drawing::new()] }, frame, blocks);
    <[_; 1]>::try_from(flow.pages).ok().filter(|_| trial.pages.len() == 1).map(|[page]| page)
}

fn fill(mut flow: Flow, frame: &Frame, blocks: &[Block]) -> Flow {
    for (index, block) in blocks.iter().enumerate() {
        let gap = block.space_after(&blocks[index.saturating_sub(1)]);
        flow.block(frame, block, gap * frame.text_size);
    }
    flow
}
