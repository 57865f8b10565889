//! The fonts, and turning text into their glyphs.

use std::{
    collections::HashSet,
    fmt,
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

use subsetter::GlyphRemapper;
use ttf_parser::{
    Face, GlyphId, OutlineBuilder, Permissions,
    gpos::{PairAdjustment, PositioningSubtable},
    name_id::POST_SCRIPT_NAME,
};

use super::{
    drawing::{Drawing, Element, Point, Text, Tone},
    path::{Path, Segment},
    shapes,
};
use crate::grid::ParseError;

/// The built-in typeface's name.
pub(super) const FAMILY: &str = "Roboto Slab";

/// The width of the outline that makes a regular font pass for bold, in ems.
pub(super) const THICKENING: f32 = 0.035;

/// The scripts that run from the right, or whose letters join or change places: Hebrew to Myanmar,
/// Khmer and Mongolian, and the presentation forms. Text is set glyph after glyph, from the left.
const SHAPED_SCRIPTS: [RangeInclusive<char>; 4] = [
    '\u{590}'..='\u{109f}',
    '\u{1780}'..='\u{18af}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{fefc}',
];

/// A TrueType or OpenType font that can be embedded. Clones share their data.
#[derive(Clone)]
pub struct Font(Arc<[u8]>);

impl Font {
    /// The font in a `.ttf` or `.otf` file, or the first in a `.ttc`.
    pub fn new(file: impl Into<Arc<[u8]>>) -> Result<Self, ParseError> {
        let data = file.into();
        let face = Face::parse(&data, 0).map_err(|cause| {
            ParseError::new(format_args!("this is not a TrueType or OpenType font: {cause}"))
        })?;
        let forbids = |_| {
            face.permissions() == Some(Permissions::Restricted)
                || !face.is_subsetting_allowed()
                || !face.is_outline_embedding_allowed()
        };
        if face.tables().os2.is_some_and(forbids) {
            return Err(ParseError::new("the font's licence forbids embedding a part of it"));
        }
        // If all glyphs can be embedded, so can those that a book uses.
        let all = GlyphRemapper::new_from_glyphs(&Vec::from_iter(0..face.number_of_glyphs()));
        match subsetter::subset(&data, 0, &all) {
            Ok(_) if face.tables().cmap.is_some() => Ok(Self(data)),
            _ => Err(ParseError::new("the font is damaged, or has no TrueType or CFF outlines")),
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&Typeface::new(&self.0).name).finish()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// Where a glyph comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    BuiltIn(Weight),
    Own(Weight),
    /// It is one of the [`shapes`].
    Drawn,
}

/// One character as a font sets it. Lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub source: Source,
    pub id: GlyphId,
    pub character: char,
    pub width: f32,
    /// What is added to the width to suit the next glyph.
    pub kern: f32,
}

/// The fonts of one book. The built-in ones supply the characters that its own lack.
#[derive(Default)]
pub(super) struct Fonts<'a> {
    regular: Option<Typeface<'a>>,
    bold: Option<Typeface<'a>>,
}

impl<'a> Fonts<'a> {
    pub fn new(regular: Option<&'a Font>, bold: Option<&'a Font>) -> Self {
        let parse = |font: &'a Font| Typeface::new(&font.0);
        Self { regular: regular.map(parse), bold: bold.map(parse) }
    }

    /// The font of a glyph in a [finished](Self::finish) drawing.
    pub fn get(&self, source: Source) -> &Typeface<'a> {
        self.find(source).expect("a glyph is from a font that is there")
    }

    fn find(&self, source: Source) -> Option<&Typeface<'a>> {
        static REGULAR: LazyLock<Typeface> =
            LazyLock::new(|| Typeface::new(include_bytes!("fonts/RobotoSlab-Regular.otf")));
        static BOLD: LazyLock<Typeface> =
            LazyLock::new(|| Typeface::new(include_bytes!("fonts/RobotoSlab-Bold.otf")));
        match source {
            Source::BuiltIn(Weight::Regular) => Some(&REGULAR),
            Source::BuiltIn(Weight::Bold) => Some(&BOLD),
            Source::Own(Weight::Regular) => self.regular.as_ref(),
            Source::Own(Weight::Bold) => self.bold.as_ref(),
            Source::Drawn => None,
        }
    }

    /// The fonts for `weight`, the best first.
    fn choices(&self, weight: Weight) -> impl Iterator<Item = (Source, &Typeface<'a>)> {
        let sources = [Source::Own(weight), Source::Own(Weight::Regular), Source::BuiltIn(weight)];
        sources.into_iter().filter_map(|source| Some((source, self.find(source)?)))
    }

    fn glyph(&self, character: char, weight: Weight) -> Option<Glyph> {
        let glyph = |source, id, width| Glyph { source, id, character, width, kern: 0.0 };
        if shapes::ALL.contains(&character) {
            return Some(glyph(Source::Drawn, GlyphId(0), shapes::WIDTH));
        }
        self.choices(weight).filter(|_| !character.is_control()).find_map(|(source, font)| {
            let id = font
                .face
                .glyph_index(character)
                .filter(|id| (1..font.face.number_of_glyphs()).contains(&id.0))?;
            Some(glyph(source, id, font.ems(font.face.glyph_hor_advance(id).unwrap_or(0))))
        })
    }

    /// Whether `character` can stand alone, in either weight.
    pub fn has(&self, character: char) -> bool {
        self.glyph(character, Weight::Regular).is_some()
    }

    /// Whether it can also be set among others.
    pub fn can_set(&self, character: char) -> bool {
        self.has(character) && !SHAPED_SCRIPTS.iter().any(|script| script.contains(&character))
    }

    /// Says why `characters` cannot be set, if they cannot. Symbols each `stand_alone`.
    pub fn check(
        &self,
        characters: impl IntoIterator<Item = char>,
        stand_alone: bool,
    ) -> Result<(), String> {
        const MOST_NAMED: usize = 10;
        let mut seen = HashSet::new();
        let is_sound = |it| if stand_alone { self.has(it) } else { self.can_set(it) };
        let unset = characters.into_iter().filter(|&it| seen.insert(it) && !is_sound(it));
        let (shaped, missing): (Vec<char>, _) =
            unset.take(MOST_NAMED).partition(|&it| self.has(it));
        let name = |&character: &char| format!("{character:?} (U+{:04X})", u32::from(character));
        let list = |characters: &[char]| Vec::from_iter(characters.iter().map(name)).join(", ");
        match (&missing[..], shaped.first(), &self.regular) {
            ([], None, _) => Ok(()),
            ([], Some(first), _) => Err(format!(
                "{} is of a script that runs from the right or joins its letters, which cannot be set",
                name(first)
            )),
            (missing, _, Some(_)) => Err(format!("the font lacks {}", list(missing))),
            (missing, _, None) => Err(format!(
                "the font lacks {}; it covers Latin, Greek, Cyrillic and common punctuation",
                list(missing)
            )),
        }
    }

    /// One line of `text`, all of whose characters the fonts must have.
    pub fn text(&self, text: &str, weight: Weight, size: f32) -> Text {
        let mut glyphs: Vec<Glyph> = Vec::new();
        for character in text.chars() {
            let glyph =
                self.glyph(character, weight).expect("all text is checked before it is set");
            if let Some(last) = glyphs.last_mut().filter(|last| last.source == glyph.source)
                && let Some(font) = self.find(glyph.source)
            {
                last.kern = font.ems(font.kern(last.id, glyph.id).unwrap_or(0));
            }
            glyphs.push(glyph);
        }
        let cap_height = self.choices(weight).next().map_or(0.0, |(_, font)| font.cap_height);
        Text { weight, is_slanted: false, tone: Tone::Ink, size, cap_height, glyphs }
    }

    /// `drawing` as the writers take it: each text has glyphs of one font, and shapes are paths.
    pub fn finish(drawing: Drawing) -> Drawing {
        let mut finished = Drawing::with_capacity(drawing.len());
        for element in drawing {
            let Element::Text(text, mut start) = element else {
                finished.push(element);
                continue;
            };
            for run in
                text.glyphs.chunk_by(|a, b| a.source == b.source && a.source != Source::Drawn)
            {
                let part = Text { glyphs: run.into(), ..text };
                let next = start.x + part.width();
                finished.push(match run[0].source {
                    Source::Drawn => Element::Path(shapes::draw(&part, start)),
                    _ => Element::Text(part, start),
                });
                start.x = next;
            }
        }
        finished
    }
}

/// A font that has been parsed.
pub(super) struct Typeface<'a> {
    /// The PostScript name.
    pub name: String,
    pub face: Face<'a>,
    /// The height of capitals and digits, in ems.
    pub cap_height: f32,
    /// Glyphs are positioned by pairs alone.
    kerning: Vec<PairAdjustment<'a>>,
}

impl<'a> Typeface<'a> {
    fn new(data: &'a [u8]) -> Self {
        /// The height of most fonts' capitals.
        const USUAL_HEIGHT: f32 = 0.7;
        let face = Face::parse(data, 0).expect("a font is checked when it is made");
        let lookups = face.tables().gpos.into_iter().flat_map(|table| table.lookups);
        let kerning = lookups
            .flat_map(|lookup| lookup.subtables.into_iter())
            .filter_map(|subtable| match subtable {
                PositioningSubtable::Pair(pairs) => Some(pairs),
                _ => None,
            })
            .collect();
        let names = face.names().into_iter().filter(|name| name.name_id == POST_SCRIPT_NAME);
        let mut name = names.filter_map(|name| name.to_string()).next().unwrap_or("Font".into());
        name.retain(|it| it.is_ascii_alphanumeric() || it == '-');
        // Older fonts do not state the height.
        let measured = || Some(face.glyph_bounding_box(face.glyph_index('H')?)?.y_max);
        let height = face.capital_height().filter(|&it| it > 0).or_else(measured);
        let cap_height =
            height.map_or(USUAL_HEIGHT, |it| f32::from(it) / f32::from(face.units_per_em()));
        Self { name, face, cap_height, kerning }
    }

    /// A length in the font's own units, in ems.
    pub fn ems(&self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face.units_per_em())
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

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (handle, to) = (Point { x: x1, y: y1 }, Point { x, y });
        let from = match self.segments.last() {
            Some(&(Segment::Move(end) | Segment::Line(end) | Segment::Curve([.., end]))) => end,
            _ => handle,
        };
        let cubic = |end: Point| end + (handle - end) * (2.0 / 3.0);
        self.segments.push(Segment::Curve([cubic(from), cubic(to), to]));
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
    use super::*;

    #[test]
    fn pairs_are_kerned() {
        let glyphs = Fonts::default().text("AVHH", Weight::Bold, 1.0).glyphs;
        assert!(glyphs[0].kern < 0.0);
        assert_eq!(glyphs[2].kern, 0.0);
    }

    /// Text is checked against one font, and may be set in either.
    #[test]
    fn both_fonts_have_the_same_characters() {
        let fonts = Fonts::default();
        assert!(
            ('\0'..='\u{ffff}').all(|it| fonts.has(it) == fonts.glyph(it, Weight::Bold).is_some())
        );
    }

    /// A PDF maps each glyph back to one character, so shared glyphs would copy out wrong.
    #[test]
    fn no_two_characters_share_a_glyph() {
        let (fonts, mut seen) = (Fonts::default(), HashSet::new());
        for glyph in ('\0'..='\u{ffff}').filter_map(|it| fonts.glyph(it, Weight::Bold)) {
            assert!(glyph.source == Source::Drawn || seen.insert(glyph.id), "{glyph:?}");
        }
        assert!(seen.len() > 800);
    }

    #[test]
    fn each_missing_character_is_named_once_and_escaped() {
        let message = Fonts::default().check("数 数\u{1b}\r".chars(), false).unwrap_err();
        let named = r"the font lacks '数' (U+6570), '\u{1b}' (U+001B), '\r' (U+000D);";
        assert!(message.starts_with(named), "{message}");
    }
}
