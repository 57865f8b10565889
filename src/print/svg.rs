//! Writing sheets as an SVG image.
//!
//! SVG has no pages, so they stand one below the other, each in a group. Few programs honour an
//! embedded font, so glyphs are drawn as outlines, with the same text laid invisibly over them to
//! search and copy.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use ttf_parser::GlyphId;

use super::{
    drawing::{Element, Point, Rect, SLANT, Sheet, Text, Tone, rounded},
    font::{FAMILY, Fonts, Source, Weight},
    path::{Path, Segment},
};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// Writes `sheets`, which are all of one size.
pub(super) fn write(
    title: &str,
    sheets: &mut dyn ExactSizeIterator<Item = Sheet>,
    fonts: &Fonts,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sheets = sheets.peekable();
    let size = |sheet: &Sheet| (rounded(sheet.area.width), rounded(sheet.area.height));
    let (width, height) = sheets.peek().map(size).unwrap_or_default();
    // An f32 would lose the fractions of a point far down a long book.
    let top_of = |index: usize| (f64::from(height) * 100.0).round() * index as f64 / 100.0;
    let total = top_of(sheets.len());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<svg {NAMESPACES} width="{width}pt" height="{total}pt" "#)?;
    write!(out, r#"viewBox="0 0 {width} {total}" stroke-linecap="square" "#)?;
    writeln!(out, r#"font-family="{FAMILY}, serif" xml:space="preserve">"#)?;
    writeln!(out, "<title>{}</title>", escaped(title.chars()))?;

    let mut painter = Painter { out, fonts, used: BTreeSet::new() };
    for (index, sheet) in sheets.enumerate() {
        let (number, top) = (index + 1, top_of(index));
        writeln!(painter.out, r#"<g id="page-{number}" transform="translate(0 {top})">"#)?;
        painter.element(&Element::Fill(sheet.area, Tone::Paper))?;
        sheet.drawing.iter().try_for_each(|element| painter.element(element))?;
        writeln!(painter.out, "</g>")?;
    }
    painter.define_glyphs()?;
    writeln!(out, "</svg>")
}

/// The tag for `element`, left open for more attributes.
fn open_tag(element: &Element) -> String {
    match *element {
        Element::Fill(Rect { left, top, width, height }, tone) => {
            let [x, y, width, height] = [left, top, width, height].map(rounded);
            let fill = colour(Some(tone));
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}""#)
        }
        Element::Line { from, to, width } => {
            let [x1, y1, x2, y2, width] = [from.x, from.y, to.x, to.y, width].map(rounded);
            let ends = format_args!(r#"x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#);
            format!(r#"<line {ends} stroke="black" stroke-width="{width}""#)
        }
        Element::Text(ref text, start) => {
            let [x, y, size, width] = [start.x, start.y, text.size, text.width()].map(rounded);
            format!(r#"<text x="{x}" y="{y}" font-size="{size}" textLength="{width}""#)
        }
        Element::Path(ref path) => open_path(path),
    }
}

fn data(path: &Path) -> String {
    let at = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let segment = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", at(to)),
        Segment::Line(to) => format!("L{}", at(to)),
        Segment::Curve(points) => format!("C{}", points.map(at).join(" ")),
        Segment::Close => "Z".into(),
    };
    path.segments.iter().map(segment).collect()
}

/// The tag for `path`, left open too.
pub(super) fn open_path(path: &Path) -> String {
    let mut tag = format!(r#"<path d="{}" fill="{}""#, data(path), colour(path.fill));
    if let Some(pen) = path.pen {
        let (stroke, width) = (colour(Some(pen.tone)), rounded(pen.width));
        tag += &format!(r#" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round""#);
        tag += &match pen.dashes {
            Some([on, off]) => {
                let dashes =
                    format_args!(r#""{on:.3} {off:.3}" stroke-dashoffset="{:.3}""#, on / 2.0);
                format!(r#" stroke-linecap="butt" stroke-dasharray={dashes}"#)
            }
            None => r#" stroke-linecap="round""#.into(),
        };
    }
    tag
}

pub(super) fn colour(tone: Option<Tone>) -> String {
    tone.map_or("none".into(), |tone| format!("#{0:02x}{0:02x}{0:02x}", tone.grey()))
}

struct Painter<'a> {
    out: &'a mut dyn Write,
    fonts: &'a Fonts<'a>,
    used: BTreeSet<(Source, GlyphId)>,
}

impl Painter<'_> {
    fn element(&mut self, element: &Element) -> io::Result<()> {
        let tag = open_tag(element);
        let Element::Text(text, start) = element else { return writeln!(self.out, "{tag}/>") };
        self.glyphs(text, *start)?;
        let characters = escaped(text.glyphs.iter().map(|glyph| glyph.character));
        writeln!(self.out, r#"{tag} fill-opacity="0">{characters}</text>"#)
    }

    fn glyphs(&mut self, text: &Text, start: Point) -> io::Result<()> {
        let (y, size, mut pen) = (rounded(start.y), rounded(text.size), start.x);
        let lean = if text.is_slanted { rounded(-SLANT * size) } else { 0.0 };
        let mut fill = match text.tone {
            Tone::Ink => String::new(),
            tone => format!(r#" fill="{}""#, colour(Some(tone))),
        };
        if let Some(ems) = text.thickening() {
            // A glyph is stroked in the units of its font.
            let (width, stroke) =
                (ems / self.fonts.get(text.source()).ems(1.0_f32), colour(Some(text.tone)));
            fill +=
                &format!(r#" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round""#);
        }
        for glyph in &text.glyphs {
            self.used.insert((glyph.source, glyph.id));
            let (id, x) = (glyph_name(glyph.source, glyph.id), rounded(pen));
            let place = format_args!("matrix({size} 0 {lean} {size} {x} {y})");
            write!(self.out, r##"<use xlink:href="#{id}" transform="{place}"{fill}/>"##)?;
            pen += (glyph.width + glyph.kern) * text.size;
        }
        Ok(())
    }

    /// Defines each glyph that was used, one unit to the em and the right way up.
    fn define_glyphs(&mut self) -> io::Result<()> {
        writeln!(self.out, "<defs>")?;
        for &(source, id) in &self.used {
            let font = self.fonts.get(source);
            let (path, scale) = (data(&font.outline(id)), font.ems(1.0_f32));
            let id = glyph_name(source, id);
            writeln!(
                self.out,
                r#"<path id="{id}" transform="scale({scale} -{scale})" d="{path}"/>"#
            )?;
        }
        writeln!(self.out, "</defs>")
    }
}

fn glyph_name(source: Source, GlyphId(number): GlyphId) -> String {
    let own = if matches!(source, Source::Own(_)) { "own-" } else { "" };
    let is_bold = matches!(source, Source::Own(Weight::Bold) | Source::BuiltIn(Weight::Bold));
    format!("{own}{}{number}", if is_bold { 'b' } else { 'r' })
}

/// Text as it must stand between tags. Printable text holds no control characters.
pub(super) fn escaped(text: impl Iterator<Item = char>) -> String {
    text.collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
