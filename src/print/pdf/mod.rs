//! Writing a book as a PDF.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{
    Content, Filter, Finish, Name, Pdf, Ref, Str, Stream, TextStr, types::LineCapStyle,
};

use super::{
    Book,
    drawing::{BLACK, Drawing, Element, Grey, Point, Text, rounded},
    font::Weight,
    layout::{self, Page, Section},
    page,
};

mod subset;

use subset::Subset;

/// Zlib's default balance of size and speed.
const COMPRESSION: u8 = 6;
/// PDF measures glyphs in thousandths of an em.
const GLYPH_UNITS: f32 = 1000.0;

/// The whole file.
pub(super) fn document(book: &Book) -> Vec<u8> {
    let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, info, tree, resources] = file.reserve();
    let (sheet, pages) = (book.paper.sheet(), layout::pages(book));
    let (mut subsets, mut page_ids) = (Subsets::new(), Vec::new());
    for page in &pages {
        let [id, contents] = file.reserve();
        let drawing = page::draw(page, &book.title);
        file.stream(contents, &Painter::paint(&drawing, sheet.height, &mut subsets), |_| {});
        let media_box =
            pdf_writer::Rect::new(0.0, 0.0, rounded(sheet.width), rounded(sheet.height));
        let mut page = file.pdf.page(id);
        page.parent(tree).media_box(media_box).contents(contents);
        page.pair(Name(b"Resources"), resources);
        page_ids.push(id);
    }
    file.pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids.iter().copied());

    let embed = |(&weight, subset): (_, &Subset)| (font_name(weight), subset.embed(&mut file));
    let fonts: Vec<_> = subsets.iter().map(embed).collect();
    file.pdf.indirect(resources).dict().insert(Name(b"Font")).dict().pairs(fonts);

    let bookmarks = write_bookmarks(&mut file, &pages, &page_ids);
    file.pdf.catalog(catalog).pages(tree).outlines(bookmarks);
    let producer = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
    file.pdf.document_info(info).title(TextStr(book.title.as_str())).producer(TextStr(producer));
    file.pdf.finish()
}

/// Writes a bookmark to the start of each section, and returns their root.
fn write_bookmarks(file: &mut File, pages: &[Page], page_ids: &[Ref]) -> Ref {
    let [root] = file.reserve();
    let starts = pages.iter().zip(page_ids).filter(|(page, _)| page.first == 1);
    let marks: Vec<_> = starts.map(|(page, &id)| (file.next.bump(), page.section, id)).collect();
    for (index, &(id, section, target)) in marks.iter().enumerate() {
        let title = if section == Section::Puzzles { "Puzzles" } else { "Solutions" };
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

type Subsets = BTreeMap<Weight, Subset>;

fn font_name(weight: Weight) -> Name<'static> {
    Name(weight.font().name.as_bytes())
}

/// Turns a drawing into a page's operators. PDF measures from the bottom, so it turns y over.
struct Painter<'a> {
    content: Content,
    height: f32,
    subsets: &'a mut Subsets,
    fill: Grey,
}

impl<'a> Painter<'a> {
    fn paint(drawing: &Drawing, height: f32, subsets: &'a mut Subsets) -> Vec<u8> {
        let mut painter = Self { content: Content::new(), height, subsets, fill: BLACK };
        painter.content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        drawing.iter().for_each(|element| painter.element(element));
        painter.content.finish().into_vec()
    }

    fn element(&mut self, element: &Element) {
        match *element {
            Element::Fill(area, grey) => {
                self.fill_with(grey);
                let (x, y) = self.locate(Point { x: area.left, y: area.bottom() });
                self.content.rect(x, y, rounded(area.width), rounded(area.height)).fill_nonzero();
            }
            Element::Line { from, to, width } => {
                let (from, to) = (self.locate(from), self.locate(to));
                self.content.set_line_width(rounded(width));
                self.content.move_to(from.0, from.1).line_to(to.0, to.1).stroke();
            }
            Element::Text(ref text, start) => self.text(text, start),
        }
    }

    fn text(&mut self, text: &Text, start: Point) {
        self.fill_with(BLACK);
        let (x, y) = self.locate(start);
        let subset = self.subsets.entry(text.weight).or_insert_with(|| Subset::new(text.weight));
        self.content.begin_text().set_font(font_name(text.weight), rounded(text.size));
        let mut shown = self.content.next_line(x, y).show_positioned();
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
    }

    fn fill_with(&mut self, grey: Grey) {
        if std::mem::replace(&mut self.fill, grey) != grey {
            self.content.set_fill_gray(rounded(f32::from(grey) / f32::from(Grey::MAX)));
        }
    }

    fn locate(&self, point: Point) -> (f32, f32) {
        (rounded(point.x), rounded(self.height - point.y))
    }
}
