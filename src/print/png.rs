//! Writing a sheet as a PNG picture, in shades of grey.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::{
    LayoutError,
    drawing::{Element, INCH, Point, Rect, Sheet, Text, Tone},
    font::Fonts,
    path::{Path, Segment},
};

/// The fewest and the most pixels on a side.
const SIDES: std::ops::RangeInclusive<u64> = 16..=10_000;
const INCHES_PER_METRE: f32 = 1000.0 / 25.4;

/// The width and the height of `area` in pixels.
pub(super) fn pixels(area: Rect, dots_per_inch: u32) -> Result<[u32; 2], LayoutError> {
    let count = |side: f32| match (side / INCH * dots_per_inch as f32).round() as u64 {
        count if SIDES.contains(&count) => Ok(count as u32),
        count => Err(LayoutError::Pixels(count)),
    };
    Ok([count(area.width)?, count(area.height)?])
}

/// The whole file, which records its resolution.
pub(super) fn picture(
    sheet: &Sheet,
    fonts: &Fonts,
    dots_per_inch: u32,
) -> Result<Vec<u8>, LayoutError> {
    let [width, height] = pixels(sheet.area, dots_per_inch)?;
    let scale =
        Transform::from_scale(width as f32 / sheet.area.width, height as f32 / sheet.area.height);
    let mut painter =
        Painter { pixmap: Pixmap::new(width, height).expect("the size is sound"), fonts, scale };
    painter.pixmap.fill(Color::WHITE);
    sheet.drawing.iter().for_each(|element| painter.element(element));
    let greys: Vec<u8> = painter.pixmap.pixels().iter().map(|pixel| pixel.red()).collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    let density = (dots_per_inch as f32 * INCHES_PER_METRE).round() as u32;
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
    encoder.set_color(png::ColorType::Grayscale);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&greys));
    written.expect("a vector takes any write");
    Ok(file)
}

struct Painter<'a> {
    fonts: &'a Fonts<'a>,
    pixmap: Pixmap,
    /// From points to pixels.
    scale: Transform,
}

impl Painter<'_> {
    fn element(&mut self, element: &Element) {
        match *element {
            Element::Fill(area, tone) => {
                self.fill(&Path::around(area), tone, self.scale);
            }
            Element::Line { from, to, width } => {
                let stroke = Stroke { width, line_cap: LineCap::Square, ..Stroke::default() };
                self.stroke(&Path::through([from, to]), Tone::Ink, &stroke, self.scale);
            }
            Element::Text(ref text, start) => self.text(text, start),
            Element::Path(ref path) => self.path(path),
        }
    }

    fn path(&mut self, path: &Path) {
        path.fill.into_iter().for_each(|tone| self.fill(path, tone, self.scale));
        let Some(pen) = path.pen else { return };
        let dash = pen.dashes.and_then(|dashes| StrokeDash::new(dashes.into(), dashes[0] / 2.0));
        let line_cap = if dash.is_some() { LineCap::Butt } else { LineCap::Round };
        let round = Stroke { line_join: LineJoin::Round, ..Stroke::default() };
        self.stroke(
            path,
            pen.tone,
            &Stroke { width: pen.width, line_cap, dash, ..round },
            self.scale,
        );
    }

    fn text(&mut self, text: &Text, Point { mut x, y }: Point) {
        debug_assert!(!text.is_slanted, "no grid has slanted text");
        let font = self.fonts.get(text.source());
        let unit = font.ems(1.0_f32) * text.size;
        for glyph in &text.glyphs {
            let place = self.scale.pre_translate(x, y).pre_scale(unit, -unit);
            let shape = font.outline(glyph.id);
            self.fill(&shape, text.tone, place);
            if let Some(ems) = text.thickening() {
                let width = ems / font.ems(1.0_f32);
                self.stroke(
                    &shape,
                    text.tone,
                    &Stroke { width, line_join: LineJoin::Round, ..Stroke::default() },
                    place,
                );
            }
            x += (glyph.width + glyph.kern) * text.size;
        }
    }

    fn fill(&mut self, path: &Path, tone: Tone, place: Transform) {
        if let Some(outline) = outline(path).finish() {
            self.pixmap.fill_path(&outline, &paint(tone), FillRule::Winding, place, None);
        }
    }

    fn stroke(&mut self, path: &Path, tone: Tone, stroke: &Stroke, place: Transform) {
        if let Some(outline) = outline(path).finish() {
            self.pixmap.stroke_path(&outline, &paint(tone), stroke, place, None);
        }
    }
}

fn paint(tone: Tone) -> Paint<'static> {
    let (mut paint, grey) = (Paint::default(), tone.grey());
    paint.set_color_rgba8(grey, grey, grey, u8::MAX);
    paint
}

fn outline(path: &Path) -> PathBuilder {
    let mut outline = PathBuilder::new();
    for segment in &path.segments {
        match *segment {
            Segment::Move(to) => outline.move_to(to.x, to.y),
            Segment::Line(to) => outline.line_to(to.x, to.y),
            Segment::Curve([a, b, to]) => outline.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => outline.close(),
        }
    }
    outline
}
