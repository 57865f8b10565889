//! The built-in fonts, and turning text into their glyphs.

use std::sync::LazyLock;

use ttf_parser::{
    Face, GlyphId, OutlineBuilder,
    gpos::{PairAdjustment, PositioningSubtable},
};

use super::{
    drawing::Point,
    path::{Path, Segment},
};

/// The typeface's name.
pub(super) const FAMILY: &str = "Roboto Slab";

/// Which of the two fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub fn font(self) -> &'static Font {
        static REGULAR: LazyLock<Font> = LazyLock::new(|| {
            Font::new("RobotoSlab-Regular", include_bytes!("fonts/RobotoSlab-Regular.otf"))
        });
        static BOLD: LazyLock<Font> = LazyLock::new(|| {
            Font::new("RobotoSlab-Bold", include_bytes!("fonts/RobotoSlab-Bold.otf"))
        });
        match self {
            Self::Regular => &REGULAR,
            Self::Bold => &BOLD,
        }
    }
}

/// An OpenType font with CFF outlines.
pub(super) struct Font {
    /// The PostScript name.
    pub name: &'static str,
    pub face: Face<'static>,
    /// The font positions glyphs by kerning alone, so these are all of its rules.
    kerning: Vec<PairAdjustment<'static>>,
}

/// One character as a font sets it. Lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub id: GlyphId,
    pub character: char,
    pub width: f32,
    /// What is added to the width to suit the next glyph.
    pub kern: f32,
}

impl Font {
    fn new(name: &'static str, data: &'static [u8]) -> Self {
        let face = Face::parse(data, 0).expect("the built-in fonts are sound");
        let lookups = face.tables().gpos.into_iter().flat_map(|table| table.lookups);
        let kerning = lookups
            .flat_map(|lookup| lookup.subtables.into_iter())
            .filter_map(|subtable| match subtable {
                PositioningSubtable::Pair(pairs) => Some(pairs),
                _ => None,
            })
            .collect();
        Self { name, face, kerning }
    }

    pub fn has(&self, character: char) -> bool {
        !character.is_control() && self.face.glyph_index(character).is_some()
    }

    /// A length in the font's own units, in ems.
    pub fn ems(&self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face.units_per_em())
    }

    /// The height of capitals and digits, in ems.
    pub fn cap_height(&self) -> f32 {
        self.ems(self.face.capital_height().unwrap_or(self.face.ascender()))
    }

    /// The glyphs of `text`, all of whose characters the font must have.
    pub fn glyphs(&self, text: &str) -> Vec<Glyph> {
        let mut glyphs: Vec<Glyph> = Vec::new();
        for character in text.chars() {
            debug_assert!(self.has(character));
            let id = self.face.glyph_index(character).unwrap_or_default();
            if let Some(last) = glyphs.last_mut() {
                last.kern = self.ems(self.kern(last.id, id).unwrap_or(0));
            }
            let width = self.ems(self.face.glyph_hor_advance(id).unwrap_or(0));
            glyphs.push(Glyph { id, character, width, kern: 0.0 });
        }
        glyphs
    }

    /// A glyph's shape in the font's own units, which count upwards.
    pub fn outline(&self, id: GlyphId) -> Path {
        let mut path = Path::default();
        self.face.outline_glyph(id, &mut path);
        path
    }

    fn kern(&self, left: GlyphId, right: GlyphId) -> Option<i16> {
        let (adjustment, _) = self.kerning.iter().find_map(|pairs| {
            let index = pairs.coverage().get(left)?;
            match pairs {
                PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right),
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(left), classes.1.get(right)))
                }
            }
        })?;
        Some(adjustment.x_advance)
    }
}

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(Point { x, y }));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(Point { x, y }));
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("CFF outlines have only cubic curves");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [(x1, y1), (x2, y2), (x, y)].map(|(x, y)| Point { x, y });
        self.segments.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn pairs_are_kerned() {
        let glyphs = Weight::Bold.font().glyphs("AVHH");
        assert!(glyphs[0].kern < 0.0);
        assert_eq!(glyphs[2].kern, 0.0);
    }

    /// Text is checked against one font, and may be set in either.
    #[test]
    fn both_fonts_have_the_same_characters() {
        let [regular, bold] = [Weight::Regular, Weight::Bold].map(Weight::font);
        assert!(('\0'..='\u{ffff}').all(|it| regular.has(it) == bold.has(it)));
    }

    /// A PDF maps each glyph back to one character, so shared glyphs would copy out wrong.
    #[test]
    fn no_two_characters_share_a_glyph() {
        let (font, mut seen) = (Weight::Bold.font(), HashSet::new());
        for character in ('\0'..='\u{ffff}').filter(|&character| font.has(character)) {
            assert!(seen.insert(font.face.glyph_index(character)), "{character:?}");
        }
        assert!(seen.len() > 800);
    }
}
