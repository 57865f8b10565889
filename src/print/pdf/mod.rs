//! Writing sheets as a PDF.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{
    Content, Filter, Finish, Name, Pdf, Ref, Str, Stream, TextStr,
    types::{LineCapStyle, LineJoinStyle, PageLayout, TextRenderingMode},
};

use super::{
    drawing::{Drawing, Element, Point, SLANT, Sheet, Text, Tone, rounded},
    font::{Fonts, Source, Weight},
    path::{Path, Segment},
};

mod subset;

use subset::Subset;

/// Zlib's default balance of size and speed.
const COMPRESSION: u8 = 6;
/// PDF measures glyphs in thousandths of an em.
const GLYPH_UNITS: f32 = 1000.0;

/// The whole file, which has bookmarks and metadata only if it has a `title`. If it `is_bound`, a
/// viewer shows facing pages.
pub(super) fn document(
    title: Option<&str>,
    sheets: &mut dyn Iterator<Item = Sheet>,
    fonts: &Fonts,
    is_bound: bool,
) -> Vec<u8> {
    let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, tree, resources] = file.reserve();
    let (mut subsets, mut page_ids, mut bookmarks) = (Subsets::new(), Vec::new(), Vec::new());
    for Sheet { area, drawing, bookmark } in sheets {
        let [id, contents] = file.reserve();
        file.stream(contents, &Painter::paint(&drawing, area.height, &mut subsets), |_| {});
        let media_box = pdf_writer::Rect::new(0.0, 0.0, rounded(area.width), rounded(area.height));
        let mut page = file.pdf.page(id);
        page.parent(tree).media_box(media_box).contents(contents);
        page.pair(Name(b"Resources"), resources);
        if is_bound {
            page.trim_box(media_box);
        }
        page_ids.push(id);
        bookmarks.extend(bookmark.filter(|_| title.is_some()).map(|name| (name, id)));
    }
    file.pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids.iter().copied());

    let embed = |(&source, subset): (_, &Subset)| {
        (font_name(source), subset.embed(fonts.get(source), &mut file))
    };
    let fonts: Vec<_> = subsets.iter().map(embed).collect();
    file.pdf.indirect(resources).dict().insert(Name(b"Font")).dict().pairs(fonts);

    let bookmarks = (!bookmarks.is_empty()).then(|| write_bookmarks(&mut file, &bookmarks));
    let mut catalog = file.pdf.catalog(catalog);
    catalog.pages(tree);
    if let Some(bookmarks) = bookmarks {
        catalog.outlines(bookmarks);
    }
    if is_bound {
        catalog.page_layout(PageLayout::TwoPageRight);
    }
    catalog.finish();
    if let Some(title) = title {
        let [info] = file.reserve();
        let producer = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
        file.pdf.document_info(info).title(TextStr(title)).producer(TextStr(producer));
    }
    file.pdf.finish()
}

/// Writes a bookmark for each name and page, and returns their root.
fn write_bookmarks(file: &mut File, bookmarks: &[(String, Ref)]) -> Ref {
    let [root] = file.reserve();
    let marks: Vec<_> = bookmarks.iter().map(|(name, id)| (file.next.bump(), name, *id)).collect();
    for (index, &(id, title, target)) in marks.iter().enumerate() {
        let mut item = file.pdf.outline_item(id);
        item.title(TextStr(title)).parent(root).dest().page(target).fit();
        if let Some(previous) = index.checked_sub(1) {
            item.prev(marks[previous].0);
        }
        if let Some(&(next, ..)) = marks.get(index + 1) {
            item.next(next);
        }
    }
    let (first, last) = (marks[0].0, marks[marks.len() - 1].0);
    file.pdf.outline(root).first(first).last(last).count(marks.len() as i32);
    root
}

/// A PDF that is being written, and its next free object number.
struct File {
    pdf: Pdf,
    next: Ref,
}

impl File {
    fn reserve<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    /// Writes `data` compressed. `describe` may add to the stream's dictionary.
    fn stream(&mut self, id: Ref, data: &[u8], describe: impl FnOnce(&mut Stream)) {
        let compressed = compress_to_vec_zlib(data, COMPRESSION);
        describe(self.pdf.stream(id, &compressed).filter(Filter::FlateDecode));
    }
}

type Subsets = BTreeMap<Source, Subset>;

fn font_name(source: Source) -> Name<'static> {
    Name(match source {
        Source::Own(Weight::Regular) => b"OwnRegular",
        Source::Own(Weight::Bold) => b"OwnBold",
        Source::BuiltIn(Weight::Bold) => b"Bold",
        _ => b"Regular",
    })
}

fn grey(tone: Tone) -> f32 {
    rounded(f32::from(tone.grey()) / f32::from(u8::MAX))
}

/// Turns a drawing into a page's operators. PDF measures from the bottom, so it turns y over.
struct Painter<'a> {
    content: Content,
    height: f32,
    subsets: &'a mut Subsets,
    fill: Tone,
}

impl<'a> Painter<'a> {
    fn paint(drawing: &Drawing, height: f32, subsets: &'a mut Subsets) -> Vec<u8> {
        let mut painter = Self { content: Content::new(), height, subsets, fill: Tone::Ink };
        painter.content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        drawing.iter().for_each(|element| painter.element(element));
        painter.content.finish().into_vec()
    }

    fn element(&mut self, element: &Element) {
        match *element {
            Element::Fill(area, tone) => {
                self.fill_with(tone);
                let (x, y) = self.locate(Point { x: area.left, y: area.bottom() });
                self.content.rect(x, y, rounded(area.width), rounded(area.height)).fill_nonzero();
            }
            Element::Line { from, to, width } => {
                let (from, to) = (self.locate(from), self.locate(to));
                self.content.set_line_width(rounded(width));
                self.content.move_to(from.0, from.1).line_to(to.0, to.1).stroke();
            }
            Element::Text(ref text, start) => self.text(text, start),
            Element::Path(ref path) => self.path(path),
        }
    }

    fn path(&mut self, path: &Path) {
        path.fill.into_iter().for_each(|tone| self.fill_with(tone));
        self.content.save_state();
        if let Some(pen) = path.pen {
            self.content.set_stroke_gray(grey(pen.tone)).set_line_width(rounded(pen.width));
            self.content.set_line_join(LineJoinStyle::RoundJoin);
            match pen.dashes {
                Some(dashes) => (self.content.set_line_cap(LineCapStyle::ButtCap))
                    .set_dash_pattern(dashes, dashes[0] / 2.0),
                None => self.content.set_line_cap(LineCapStyle::RoundCap),
            };
        }
        for segment in &path.segments {
            match *segment {
                Segment::Move(to) => {
                    let (x, y) = self.locate(to);
                    self.content.move_to(x, y)
                }
                Segment::Line(to) => {
                    let (x, y) = self.locate(to);
                    self.content.line_to(x, y)
                }
                Segment::Curve(points) => {
                    let [(x1, y1), (x2, y2), (x, y)] = points.map(|point| self.locate(point));
                    self.content.cubic_to(x1, y1, x2, y2, x, y)
                }
                Segment::Close => self.content.close_path(),
            };
        }
        match (path.fill, path.pen) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, _) => self.content.stroke(),
        };
        self.content.restore_state();
    }

    fn text(&mut self, text: &Text, start: Point) {
        self.fill_with(text.tone);
        let (x, y) = self.locate(start);
        let subset = self.subsets.entry(text.source()).or_default();
        if let Some(ems) = text.thickening() {
            self.content.save_state().set_stroke_gray(grey(text.tone));
            self.content
                .set_line_width(rounded(ems * text.size))
                .set_line_join(LineJoinStyle::RoundJoin);
            self.content.set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        self.content.begin_text().set_font(font_name(text.source()), rounded(text.size));
        if text.is_slanted {
            self.content.set_text_matrix([1.0, 0.0, SLANT, 1.0, x, y]);
        } else {
            self.content.next_line(x, y);
        }
        let mut shown = self.content.show_positioned();
        let mut items = shown.items();
        for run in text.glyphs.split_inclusive(|glyph| glyph.kern != 0.0) {
            let codes = run.iter().flat_map(|&glyph| subset.code(glyph).to_be_bytes());
            items.show(Str(&codes.collect::<Vec<_>>()));
            if let Some(last) = run.last().filter(|last| last.kern != 0.0) {
                items.adjust(rounded(-last.kern * GLYPH_UNITS));
            }
        }
        items.finish();
        shown.finish();
        self.content.end_text();
        if text.thickening().is_some() {
            self.content.restore_state();
        }
    }

    fn fill_with(&mut self, tone: Tone) {
        if std::mem::replace(&mut self.fill, tone) != tone {
            self.content.set_fill_gray(grey(tone));
        }
    }

    fn locate(&self, point: Point) -> (f32, f32) {
        (rounded(point.x), rounded(self.height - point.y))
    }
}
