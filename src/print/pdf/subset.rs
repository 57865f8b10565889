//! Embedding the part of a font that a PDF uses.

use std::collections::BTreeMap;

use pdf_writer::{
    Finish, Name, Rect, Ref, Str,
    types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap},
    writers::FontDescriptor,
};
use subsetter::GlyphRemapper;
use ttf_parser::{RawFace, Tag};

use super::{File, GLYPH_UNITS};
use crate::print::font::{Glyph, Typeface};

/// Says that a glyph's code is its number in the embedded font.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A stem's thickness, as a share of the weight class. The font does not state it, and viewers
/// need it only to imitate fonts that are not embedded.
const STEM_PER_WEIGHT: f32 = 0.2;

/// The glyphs of one font that have been used so far.
#[derive(Default)]
pub(super) struct Subset {
    codes: GlyphRemapper,
    glyphs: BTreeMap<u16, Glyph>,
}

impl Subset {
    /// The code that shows `glyph`, which is now part of the subset.
    pub fn code(&mut self, glyph: Glyph) -> u16 {
        let code = self.codes.remap(glyph.id.0);
        self.glyphs.entry(code).or_insert(glyph);
        code
    }

    /// Writes the font, and returns the object that pages refer to.
    pub fn embed(&self, typeface: &Typeface, file: &mut File) -> Ref {
        let [font, descendant, descriptor, outlines, to_unicode] = file.reserve();
        let name = format!("{}+{}", self.tag(), typeface.name);
        let name = Name(name.as_bytes());
        file.pdf
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

        let data = typeface.face.raw_face().data;
        let subset =
            subsetter::subset(data, 0, &self.codes).expect("a font is checked when it is made");
        let cff = RawFace::parse(&subset, 0).ok().and_then(|it| it.table(Tag::from_bytes(b"CFF ")));
        let mut cid_font = file.pdf.cid_font(descendant);
        match cff {
            Some(_) => cid_font.subtype(CidFontType::Type0),
            None => {
                cid_font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"))
            }
        };
        cid_font.base_font(name).system_info(IDENTITY);
        // Codes count up from 1, after the glyph for a missing character.
        let widths = self.glyphs.values().map(|glyph| glyph.width * GLYPH_UNITS);
        cid_font.font_descriptor(descriptor).widths().consecutive(1, widths);
        cid_font.finish();

        let key = if cff.is_some() { Name(b"FontFile3") } else { Name(b"FontFile2") };
        describe(typeface, file.pdf.font_descriptor(descriptor).name(name)).pair(key, outlines);
        file.stream(outlines, cff.unwrap_or(&subset), |stream| {
            match cff {
                Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
                None => stream.pair(Name(b"Length1"), subset.len() as i32),
            };
        });
        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.glyphs.iter().for_each(|(&code, glyph)| characters.pair(code, glyph.character));
        file.stream(to_unicode, &characters.finish(), |_| {});
        font
    }

    /// The six capitals that tell this subset from others, should files be merged.
    fn tag(&self) -> String {
        let mix = |hash: u32, id: u16| hash.wrapping_mul(31).wrapping_add(id.into());
        let hash = self.codes.remapped_gids().fold(0, mix);
        (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
    }
}

fn describe<'d, 'p>(
    font: &Typeface,
    descriptor: &'d mut FontDescriptor<'p>,
) -> &'d mut FontDescriptor<'p> {
    let (face, scaled) = (&font.face, |units: i16| font.ems(units) * GLYPH_UNITS);
    let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
    descriptor
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)))
        .italic_angle(face.italic_angle())
        .ascent(scaled(face.ascender()))
        .descent(scaled(face.descender()))
        .cap_height(font.cap_height * GLYPH_UNITS)
        .stem_v(f32::from(face.weight().to_number()) * STEM_PER_WEIGHT)
}
