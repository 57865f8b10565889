//! Writing a book as an SVG image.
//!
//! SVG has no pages, so they stand one below the other, each in a group. Few programs honour an
//! embedded font, so glyphs are drawn as outlines, with the same text laid invisibly over them to
//! search and copy.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use ttf_parser::{GlyphId, OutlineBuilder};

use super::{
    Book,
    drawing::{Element, Point, Rect, Text, rounded},
    font::{FAMILY, Weight},
    layout, page,
};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

pub(super) fn write(book: &Book, out: &mut dyn Write) -> io::Result<()> {
    let (sheet, pages) = (book.paper.sheet(), layout::pages(book));
    let (width, height) = (rounded(sheet.width), rounded(sheet.height));
    // An f32 would lose the fractions of a point far down a long book.
    let top_of = |index: usize| (f64::from(height) * 100.0).round() * index as f64 / 100.0;
    let total = top_of(pages.len());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<svg {NAMESPACES} width="{width}pt" height="{total}pt" "#)?;
    write!(out, r#"viewBox="0 0 {width} {total}" stroke-linecap="square" "#)?;
    writeln!(out, r#"font-family="{FAMILY}, serif" xml:space="preserve">"#)?;
    writeln!(out, "<title>{}</title>", escaped(book.title.as_str().chars()))?;

    let mut painter = Painter { out, used: BTreeSet::new() };
    for (index, page) in pages.iter().enumerate() {
        let (number, top) = (page.number, top_of(index));
        writeln!(painter.out, r#"<g id="page-{number}" transform="translate(0 {top})">"#)?;
        painter.element(&Element::Fill(sheet, u8::MAX))?;
        page::draw(page, &book.title).iter().try_for_each(|element| painter.element(element))?;
        writeln!(painter.out, "</g>")?;
    }
    painter.define_glyphs()?;
    writeln!(out, "</svg>")
}

struct Painter<'a> {
    out: &'a mut dyn Write,
    used: BTreeSet<(Weight, GlyphId)>,
}

impl Painter<'_> {
    fn element(&mut self, element: &Element) -> io::Result<()> {
        match *element {
            Element::Fill(Rect { left, top, width, height }, grey) => {
                let [x, y, width, height] = [left, top, width, height].map(rounded);
                write!(self.out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
                writeln!(self.out, r##"fill="#{grey:02x}{grey:02x}{grey:02x}"/>"##)
            }
            Element::Line { from, to, width } => {
                let [x1, y1, x2, y2, width] = [from.x, from.y, to.x, to.y, width].map(rounded);
                write!(self.out, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" "#)?;
                writeln!(self.out, r#"stroke="black" stroke-width="{width}"/>"#)
            }
            Element::Text(ref text, start) => self.text(text, start),
        }
    }

    fn text(&mut self, text: &Text, start: Point) -> io::Result<()> {
        let [x, y, size, width] = [start.x, start.y, text.size, text.width()].map(rounded);
        let mut pen = start.x;
        for glyph in &text.glyphs {
            self.used.insert((text.weight, glyph.id));
            let (id, x) = (glyph_name(text.weight, glyph.id), rounded(pen));
            let place = format_args!("matrix({size} 0 0 {size} {x} {y})");
            write!(self.out, r##"<use xlink:href="#{id}" transform="{place}"/>"##)?;
            pen += (glyph.width + glyph.kern) * text.size;
        }
        let characters = escaped(text.glyphs.iter().map(|glyph| glyph.character));
        write!(self.out, r#"<text x="{x}" y="{y}" font-size="{size}" textLength="{width}" "#)?;
        writeln!(self.out, r#"fill-opacity="0">{characters}</text>"#)
    }

    /// Defines each glyph that was used, one unit to the em and the right way up.
    fn define_glyphs(&mut self) -> io::Result<()> {
        writeln!(self.out, "<defs>")?;
        for &(weight, id) in &self.used {
            let (font, mut path) = (weight.font(), Path(String::new()));
            font.face.outline_glyph(id, &mut path);
            let (id, scale, Path(path)) = (glyph_name(weight, id), font.ems(1.0_f32), path);
            writeln!(
                self.out,
                r#"<path id="{id}" transform="scale({scale} -{scale})" d="{path}"/>"#
            )?;
        }
        writeln!(self.out, "</defs>")
    }
}

fn glyph_name(weight: Weight, GlyphId(number): GlyphId) -> String {
    format!("{}{number}", if weight == Weight::Bold { 'b' } else { 'r' })
}

/// Text as it must stand between tags. Titles hold no control characters.
fn escaped(text: impl Iterator<Item = char>) -> String {
    text.collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// An outline as path data.
struct Path(String);

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {y}");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {y}");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {y1} {x} {y}");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0 += &format!("C{x1} {y1} {x2} {y2} {x} {y}");
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}
