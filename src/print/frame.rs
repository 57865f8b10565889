//! The parts of a page, and what stands round its body.
//!
//! ```text
//!     a worksheet           the facing pages of a bound book
//! +-----------------+     +-----------------+-----------------+
//! |      title      |     | title         : | :       chapter |
//! | =============== |     | ------------- : | : ------------- |
//! |    strapline    |     |               : | :               |
//! |      body       |     |     body      : | :     body      |
//! |        7        |     | 6             : | :             7 |
//! +-----------------+     +-----------------+-----------------+
//! ```
//!
//! Every page is drawn as a right-hand one. A left-hand one is then moved over by the gutter.

use super::{
    Book, LayoutError, Length, Paper,
    drawing::{Align, Drawing, INCH, MM, Rect},
    font::{Fonts, Weight},
    lettering::Setter,
    prose::{self, Line, Prose},
    style::{OUTER_MARGIN, Style},
};

// A worksheet's lengths. They are for A4, and scale with the paper's width.
const MARGIN: f32 = 15.0 * MM;
const TITLE_HEIGHT: f32 = 44.0;
const STRAPLINE_HEIGHT: f32 = 30.0;
const FOOTER_HEIGHT: f32 = 16.0;
const TITLE_SIZE: f32 = 30.0;
const RULES_SIZE: f32 = 10.0;
const HEADING_SIZE: f32 = 14.0;
const PAGE_NUMBER_SIZE: f32 = 11.0;
const HEAVY_RULE: f32 = 2.5;
const LIGHT_RULE: f32 = 0.6;

/// The distance between a title's lines, in ems.
const TITLE_LEADING: f32 = 1.25;
/// The same for the rules at the top of a page.
const RULES_LEADING: f32 = 1.35;
/// How much smaller a title is tried each time that it does not fit.
const SHRINK: f32 = 0.96;

const BOUND_MARGIN: f32 = 0.5 * INCH;
/// The size of running text at the width of A4, and the bounds on it.
const TEXT_SIZE: f32 = 15.0;
const TEXT_SIZES: (f32, f32) = (9.0, 12.0);
/// The size of a running head and a page number, as a share of that of running text.
const HEAD_SHARE: f32 = 0.85;
/// The height of a line of either, in ems.
const HEAD_LEADING: f32 = 1.6;
const MOST_HEAD_LINES: usize = 4;
/// The least room inside the margins, each way, in ems of running text.
const LEAST_ROOM: f32 = 12.0;

/// What all pages of a book have in common.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub book: &'a Book,
    pub setter: &'a Setter<'a>,
    pub style: Style,
    /// The paper's width over A4's.
    pub scale: f32,
    pub margin: f32,
    pub gutter: f32,
    /// The size of running text.
    pub text_size: f32,
    head: Rect,
    pub body: Rect,
    footer: Rect,
}

impl<'a> Frame<'a> {
    /// The frame with room for any of these running `heads`. Unless the book says otherwise, its
    /// margin on the bound side is at least `inner_margin`.
    pub fn new(
        book: &'a Book,
        setter: &'a Setter<'a>,
        style: Style,
        heads: &[&str],
        inner_margin: f32,
    ) -> Result<Self, LayoutError> {
        let sheet = book.paper.sheet();
        let scale = sheet.width / Paper::A4.sheet().width;
        let (margin, gutter) = margins(book, scale, inner_margin);
        let room = sheet.inset(margin);
        let room = Rect { left: room.left + gutter, width: room.width - gutter, ..room };
        let text_size = (TEXT_SIZE * scale).clamp(TEXT_SIZES.0, TEXT_SIZES.1).max(style.least_type);
        let needed = LEAST_ROOM * text_size;
        if room.width.min(room.height) < needed {
            return Err(LayoutError::Margins { width: room.width, height: room.height, needed });
        }
        let (head, body, footer) = (room, room, room);
        let whole =
            Self { book, setter, style, scale, margin, gutter, text_size, head, body, footer };
        if book.is_bound() { whole.under_running_heads(heads) } else { Ok(whole.under_masthead()) }
    }

    pub fn fonts(&self) -> &'a Fonts<'a> {
        &self.setter.fonts
    }

    fn under_masthead(self) -> Self {
        let (head, rest) = self.body.split(self.title().1.max(TITLE_HEIGHT * self.scale));
        let (_, rest) = rest.split(STRAPLINE_HEIGHT * self.scale);
        let (body, footer) = rest.split(rest.height - FOOTER_HEIGHT * self.scale);
        Self { head, body, footer, ..self }
    }

    fn under_running_heads(self, heads: &[&str]) -> Result<Self, LayoutError> {
        let longest = heads.iter().map(|&head| (self.head_lines(head).len().max(1), head)).max();
        let (lines, head) = longest.unwrap_or((1, ""));
        let line = HEAD_LEADING * self.head_size();
        if lines > MOST_HEAD_LINES || lines as f32 * line > self.body.height / 3.0 {
            return Err(LayoutError::Title(head.into()));
        }
        let (head, rest) = self.body.split(lines as f32 * line);
        let (_, rest) = rest.split(line / 3.0);
        let (body, footer) = rest.split(rest.height - line);
        Ok(Self { head, body, footer, ..self })
    }

    fn head_size(&self) -> f32 {
        (HEAD_SHARE * self.text_size).max(self.style.least_type)
    }

    fn head_lines(&self, text: &str) -> Vec<Line> {
        Prose::plain(text, Weight::Regular).wrap(self.fonts(), self.head_size(), self.head.width)
    }

    /// Draws the head of a bound book's page at its `outer` edge.
    pub fn draw_running_head(&self, out: &mut Drawing, text: &str, outer: Align) {
        let (lines, rule) = (self.head_lines(text), self.style.least_line);
        let height = lines.len() as f32 * HEAD_LEADING * self.head_size();
        prose::stack(out, lines, self.head.split(self.head.height - height).1, outer);
        out.push(self.head.rule(self.head.height + rule, rule));
    }

    /// Draws a worksheet's title over a double rule, and any `heading` under that.
    pub fn draw_masthead(&self, out: &mut Drawing, heading: Option<&str>) {
        let (lines, height) = self.title();
        prose::stack(out, lines, self.head.resized(self.head.width, height), Align::Centre);
        let (heavy, light) = (HEAVY_RULE * self.scale, LIGHT_RULE * self.scale);
        let (rules, below) = self.strapline();
        out.extend([rules.rule(heavy / 2.0, heavy), rules.rule(rules.height, light)]);
        let text = heading.map(|it| self.setter.text(it, Weight::Bold, HEADING_SIZE * self.scale));
        out.extend(text.map(|it| it.within(below.width).place(below, Align::Centre)));
    }

    /// The room for a worksheet's double rule, and for one line under that.
    fn strapline(&self) -> (Rect, Rect) {
        let room =
            Rect { top: self.head.bottom(), height: STRAPLINE_HEIGHT * self.scale, ..self.head };
        room.split(2.0 * HEAVY_RULE * self.scale)
    }

    /// A worksheet's title and its height. It is as large as its room allows, on several lines if that
    /// helps, and takes more room rather than go below the least type.
    fn title(&self) -> (Vec<Line>, f32) {
        let title = Prose::plain(self.book.title.as_str(), Weight::Bold);
        let mut size = TITLE_SIZE * self.scale;
        loop {
            let lines = title.wrap(self.fonts(), size, self.head.width);
            let height = lines.len() as f32 * size * TITLE_LEADING;
            size *= SHRINK;
            if height <= TITLE_HEIGHT * self.scale || size < self.style.least_type {
                return (lines, height);
            }
        }
    }

    fn rules_size(&self) -> f32 {
        if self.book.is_bound() {
            self.head_size()
        } else {
            (RULES_SIZE * self.scale).max(self.style.least_type)
        }
    }

    /// The lines of rules that stand at the top of a page.
    pub fn rules_lines(&self, paragraphs: &[String]) -> Vec<Line> {
        let set = |text: &String| {
            Prose::plain(text, Weight::Regular).balance(
                self.fonts(),
                self.rules_size(),
                self.body.width,
            )
        };
        paragraphs.iter().flat_map(set).collect()
    }

    /// The room for such lines. On a worksheet the first is the strapline.
    fn rules_area(&self, lines: &[Line]) -> Rect {
        let (line, strapline) = (RULES_LEADING * self.rules_size(), self.strapline().1);
        let top =
            if self.book.is_bound() { self.body.top } else { strapline.centre().y - line / 2.0 };
        Rect { top, height: lines.len() as f32 * line, ..self.body }
    }

    /// The frame with a body that leaves them that room.
    pub fn under_rules(&self, lines: &[Line]) -> Self {
        let taken = (self.rules_area(lines).bottom() - self.body.top).max(0.0);
        Self { body: self.body.split(taken).1, ..*self }
    }

    pub fn draw_rules(&self, out: &mut Drawing, lines: Vec<Line>) {
        let area = self.rules_area(&lines);
        prose::stack(out, lines, area, Align::Centre);
    }

    /// Draws a page's number: at the `outer` edge of a bound book, and else in the middle.
    pub fn draw_number(&self, out: &mut Drawing, number: usize, outer: Align) {
        let (size, align) = match self.book.is_bound() {
            true => (self.head_size(), outer),
            false => (PAGE_NUMBER_SIZE * self.scale, Align::Centre),
        };
        out.push(
            self.setter.text(&number.to_string(), Weight::Regular, size).place(self.footer, align),
        );
    }
}

/// The margin and the gutter.
fn margins(book: &Book, scale: f32, inner_margin: f32) -> (f32, f32) {
    if !book.is_bound() {
        return (book.margin.map_or(MARGIN * scale, Length::points), 0.0);
    }
    // Whatever a margin has beyond the least allowed, the bound side gets too.
    let margin = book.margin.map_or(BOUND_MARGIN, Length::points);
    (margin, book.gutter.map_or(inner_margin - margin.min(OUTER_MARGIN), Length::points))
}
