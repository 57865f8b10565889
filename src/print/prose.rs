//! Breaking text into lines.

use super::{
    drawing::{Align, Drawing, Element, Point, Rect, Text},
    font::{Fonts, Weight},
};

/// How a character is emphasised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face {
    pub weight: Weight,
    pub is_slanted: bool,
}

impl From<Weight> for Face {
    fn from(weight: Weight) -> Self {
        Self { weight, is_slanted: false }
    }
}

/// A paragraph's characters. A line feed among them ends a line.
#[derive(Clone, Debug, Default)]
pub(super) struct Prose(Vec<(char, Face)>);

/// One line: a text for each run of one face.
#[derive(Clone)]
pub(super) struct Line(Vec<Text>);

impl Prose {
    pub fn plain(text: &str, weight: Weight) -> Self {
        let mut prose = Self::default();
        prose.push(text, weight.into());
        prose
    }

    pub fn push(&mut self, text: &str, face: Face) {
        self.0.extend(text.chars().map(|character| (character, face)));
    }

    #[cfg(feature = "markdown")]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|&(character, _)| character).collect()
    }

    /// Breaks the prose into lines that fit `width`: at spaces, or within a word that is too long.
    pub fn wrap(&self, fonts: &Fonts, size: f32, width: f32) -> Vec<Line> {
        let mut lines = Vec::new();
        for mut rest in self.0.split(|&(character, _)| character == '\n') {
            let whole = Line::new(fonts, rest, size);
            let glyphs: Vec<_> = whole.0.iter().flat_map(|text| &text.glyphs).collect();
            while !rest.is_empty() {
                let mut pen = 0.0;
                let fitting = glyphs[glyphs.len() - rest.len()..].iter().take_while(|glyph| {
                    let end = pen + glyph.width;
                    pen = end + glyph.kern;
                    end * size <= width
                });
                let fitting = fitting.count().max(1);
                let can_end =
                    |&at: &usize| rest.get(at).is_none_or(|&(next, _)| may_break_before(next));
                let (line, after) = rest.split_at((1..=fitting).rfind(can_end).unwrap_or(fitting));
                lines.push(Line::new(fonts, line, size));
                rest = &after[after.iter().take_while(|&&(next, _)| next == ' ').count()..];
            }
        }
        lines
    }

    /// As few lines as [`Prose::wrap`] makes, but nearer to one length, for centring.
    pub fn balance(&self, fonts: &Fonts, size: f32, width: f32) -> Vec<Line> {
        let lines = self.wrap(fonts, size, width);
        let even = lines.iter().map(Line::width).sum::<f32>() / lines.len() as f32;
        let word = |word| Line::new(fonts, word, size).width();
        let widest = self
            .0
            .split(|&(it, _)| it == '\n' || may_break_before(it))
            .map(word)
            .fold(even, f32::max);
        let widths = (1..).map(|ems| widest + ems as f32 * size).take_while(|&less| less < width);
        widths
            .map(|less| self.wrap(fonts, size, less))
            .find(|it| it.len() == lines.len())
            .unwrap_or(lines)
    }
}

impl Line {
    fn new(fonts: &Fonts, characters: &[(char, Face)], size: f32) -> Self {
        let set = |run: &[(char, Face)]| {
            let Face { weight, is_slanted } = run[0].1;
            let text: String = run.iter().map(|&(character, _)| character).collect();
            Text { is_slanted, ..fonts.text(&text, weight, size) }
        };
        Self(characters.chunk_by(|left, right| left.1 == right.1).map(set).collect())
    }

    pub fn width(&self) -> f32 {
        self.0.iter().map(Text::width).sum()
    }

    /// Sets the line in `area`, with its capitals halfway down.
    pub fn place(self, area: Rect, align: Align) -> impl Iterator<Item = Element> {
        let mut x = align.start(self.width(), area);
        self.0.into_iter().map(move |text| {
            let start = Point { x, y: text.baseline(area) };
            x += text.width();
            Element::Text(text, start)
        })
    }
}

/// Whether `character` is a space, or a kana or an ideograph, between which there are none.
fn may_break_before(character: char) -> bool {
    character == ' ' || ('\u{3041}'..='\u{9fff}').contains(&character)
}

/// Sets `lines` one below the other, so that they fill `area`.
pub(super) fn stack(out: &mut Drawing, lines: Vec<Line>, area: Rect, align: Align) {
    let count = lines.len();
    for (index, line) in lines.into_iter().enumerate() {
        out.extend(line.place(area.part(count, 1, index), align));
    }
}
