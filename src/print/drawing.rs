//! What a page is made of. Lengths are in points, from the page's top left corner.

use std::ops::{Add, Mul, Sub};

use super::{
    font::{Glyph, Source, THICKENING, Weight},
    path::Path,
};

/// A millimetre.
pub(super) const MM: f32 = 72.0 / 25.4;

/// An inch.
pub(super) const INCH: f32 = 72.0;

/// How far slanted text leans to the right for each unit of height. There is no italic font.
pub(super) const SLANT: f32 = 0.2;

/// A shade of grey. Books use no colour, so they copy well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Ink,
    Dark,
    Mid,
    Light,
    /// Just over the 10% that a press holds.
    Tint,
    Faint,
    Paper,
    /// Ink and paper where the colour has a meaning, and stays on a dark screen.
    Black,
    White,
}

impl Tone {
    /// From 0 for black to 255 for white.
    pub fn grey(self) -> u8 {
        match self {
            Self::Ink | Self::Black => 0,
            Self::Dark => 105,
            Self::Mid => 165,
            Self::Light => 200,
            Self::Tint => 226,
            Self::Faint => 232,
            Self::Paper | Self::White => 255,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ink => "ink",
            Self::Dark => "dark",
            Self::Mid => "mid",
            Self::Light => "light",
            Self::Tint | Self::Faint => "tint",
            Self::Paper => "paper",
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

/// The elements of a page. Later ones cover earlier ones.
pub(super) type Drawing = Vec<Element>;

#[derive(Clone)]
pub(super) enum Element {
    Fill(Rect, Tone),
    /// A black line. Its ends are square, and reach half its width past the two points.
    Line {
        from: Point,
        to: Point,
        width: f32,
    },
    /// Text, and where its baseline starts.
    Text(Text, Point),
    Path(Path),
}

impl Element {
    /// Moves the element to the right.
    pub fn shift(&mut self, by: f32) {
        match self {
            Self::Fill(area, _) => area.left += by,
            Self::Line { from, to, .. } => (from.x, to.x) = (from.x + by, to.x + by),
            Self::Text(_, start) => start.x += by,
            Self::Path(path) => path.points_mut().for_each(|point| point.x += by),
        }
    }
}

/// A sheet of paper, and what is drawn on it.
pub(super) struct Sheet {
    pub area: Rect,
    pub drawing: Drawing,
    /// The name under which a PDF lists it.
    pub bookmark: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

/// A point is also the way to it from the origin.
impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same way, with a length of 1.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// The rectangle of no size at `point`.
    pub fn at(point: Point) -> Self {
        Self { left: point.x, top: point.y, width: 0.0, height: 0.0 }
    }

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

    /// The same, but with ends that stop at the rectangle's sides.
    pub fn rule(self, down: f32, width: f32) -> Element {
        self.resized(self.width - width, self.height).across(down, width)
    }

    /// A line down the rectangle, this far from its left side.
    pub fn down(self, across: f32, width: f32) -> Element {
        let at = |y| Point { x: self.left + across, y };
        Element::Line { from: at(self.top), to: at(self.bottom()), width }
    }
}

/// One line of text in one weight.
#[derive(Clone)]
pub(super) struct Text {
    pub weight: Weight,
    pub is_slanted: bool,
    pub tone: Tone,
    pub size: f32,
    /// The height of its capitals and digits, in ems.
    pub cap_height: f32,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// Where something of this width starts in `area`.
    pub fn start(self, width: f32, area: Rect) -> f32 {
        match self {
            Self::Left => area.left,
            Self::Centre => area.centre().x - width / 2.0,
            Self::Right => area.right() - width,
        }
    }
}

impl Text {
    /// The font of a text in a finished drawing.
    pub fn source(&self) -> Source {
        self.glyphs[0].source
    }

    /// The width of the outline that such a text needs, in ems, if it is bold and its font is not.
    pub fn thickening(&self) -> Option<f32> {
        (self.weight == Weight::Bold && self.source() == Source::Own(Weight::Regular))
            .then_some(THICKENING)
    }

    pub fn width(&self) -> f32 {
        self.size * self.glyphs.iter().map(|glyph| glyph.width + glyph.kern).sum::<f32>()
    }

    /// The text, made smaller if it is wider than `width`.
    pub fn within(self, width: f32) -> Self {
        Self { size: self.size * (width / self.width()).min(1.0), ..self }
    }

    /// The text, made larger if its size is below `size`.
    pub fn at_least(self, size: f32) -> Self {
        Self { size: self.size.max(size), ..self }
    }

    /// Sets the text in `area`, with its capitals and digits halfway down.
    pub fn place(self, area: Rect, align: Align) -> Element {
        let start = Point { x: align.start(self.width(), area), y: self.baseline(area) };
        Element::Text(self, start)
    }

    /// The baseline that puts capitals and digits halfway down `area`.
    pub fn baseline(&self, area: Rect) -> f32 {
        area.centre().y + self.size * self.cap_height / 2.0
    }
}

/// `length` to a hundredth of a point, which is finer than print and keeps files small.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
