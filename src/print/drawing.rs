//! What a page is made of. Lengths are in points, from the page's top left corner.

use super::font::{Glyph, Weight};

/// A millimetre.
pub(super) const MM: f32 = 72.0 / 25.4;

/// A shade of grey, from 0 for black to 255 for white. Books use no colour, so they copy well.
pub(super) type Grey = u8;

pub(super) const BLACK: Grey = 0;

/// The elements of a page. Later ones cover earlier ones.
pub(super) type Drawing = Vec<Element>;

pub(super) enum Element {
    Fill(Rect, Grey),
    /// A black line. Its ends are square, and reach half its width past the two points.
    Line {
        from: Point,
        to: Point,
        width: f32,
    },
    /// Black text, and where its baseline starts.
    Text(Text, Point),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        Point { x: self.left + self.width / 2.0, y: self.top + self.height / 2.0 }
    }

    /// The rectangle of this size that has the same centre.
    pub fn resized(self, width: f32, height: f32) -> Self {
        let Point { x, y } = self.centre();
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn inset(self, margin: f32) -> Self {
        self.resized(self.width - 2.0 * margin, self.height - 2.0 * margin)
    }

    /// A strip of this height from the top, and the rest.
    pub fn split(self, height: f32) -> (Self, Self) {
        let rest = Self { top: self.top + height, height: self.height - height, ..self };
        (Self { height, ..self }, rest)
    }

    /// Part `index`, in reading order, of `rows` by `columns` equal parts.
    pub fn part(self, rows: usize, columns: usize, index: usize) -> Self {
        let (width, height) = (self.width / columns as f32, self.height / rows as f32);
        let (row, column) = ((index / columns) as f32, (index % columns) as f32);
        Self { left: self.left + column * width, top: self.top + row * height, width, height }
    }

    /// A line across the rectangle, this far below its top.
    pub fn across(self, down: f32, width: f32) -> Element {
        let at = |x| Point { x, y: self.top + down };
        Element::Line { from: at(self.left), to: at(self.right()), width }
    }

    /// A line down the rectangle, this far from its left side.
    pub fn down(self, across: f32, width: f32) -> Element {
        let at = |y| Point { x: self.left + across, y };
        Element::Line { from: at(self.top), to: at(self.bottom()), width }
    }
}

/// One line of text in one font.
pub(super) struct Text {
    pub weight: Weight,
    pub size: f32,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Text {
    pub fn new(text: &str, weight: Weight, size: f32) -> Self {
        Self { weight, size, glyphs: weight.font().glyphs(text) }
    }

    pub fn width(&self) -> f32 {
        self.size * self.glyphs.iter().map(|glyph| glyph.width + glyph.kern).sum::<f32>()
    }

    /// The text, made smaller if it is wider than `width`.
    pub fn within(self, width: f32) -> Self {
        Self { size: self.size * (width / self.width()).min(1.0), ..self }
    }

    /// Sets the text in `area`, with its capitals and digits halfway down.
    pub fn place(self, area: Rect, align: Align) -> Element {
        let x = match align {
            Align::Left => area.left,
            Align::Centre => area.centre().x - self.width() / 2.0,
            Align::Right => area.right() - self.width(),
        };
        let y = area.centre().y + self.size * self.weight.font().cap_height() / 2.0;
        Element::Text(self, Point { x, y })
    }
}

/// `length` to a hundredth of a point, which is finer than print and keeps files small.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
