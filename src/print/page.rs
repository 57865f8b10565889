//! Drawing a page: its masthead, its figures and its number.

use super::{
    Title,
    drawing::{Align, Drawing, Text},
    figure,
    font::Weight,
    layout::{Frame, Page, Section},
};

const RULES: &str = "Fill the grid so that each row, column and box holds every number once.";

// These lengths are for A4, and scale with the paper's width.
const TITLE_SIZE: f32 = 30.0;
const RULES_SIZE: f32 = 10.0;
const HEADING_SIZE: f32 = 14.0;
const PAGE_NUMBER_SIZE: f32 = 11.0;
const HEAVY_RULE: f32 = 2.5;
const LIGHT_RULE: f32 = 0.6;

/// The distance between a title's lines, in ems.
const LEADING: f32 = 1.25;
/// How much smaller a title is tried each time that it does not fit.
const SHRINK: f32 = 0.96;

/// Everything on `page`, in reading order.
pub(super) fn draw(page: &Page, title: &Title) -> Drawing {
    let (frame, mut drawing) = (page.frame, Drawing::new());
    draw_title(&mut drawing, title, frame);
    draw_strapline(&mut drawing, page.section, frame);
    for (index, entry) in page.entries.iter().enumerate() {
        let slot = frame.slot(page.slots, index);
        figure::draw(&mut drawing, entry, page.first + index, page.section, slot);
    }
    let size = PAGE_NUMBER_SIZE * frame.scale;
    let number = Text::new(&page.number.to_string(), Weight::Regular, size);
    drawing.push(number.place(frame.footer, Align::Centre));
    drawing
}

/// Sets the title as large as its room allows, on several lines if that helps.
fn draw_title(drawing: &mut Drawing, title: &Title, frame: Frame) {
    let (room, mut size) = (frame.title, TITLE_SIZE * frame.scale);
    let mut lines = wrap(title.as_str(), size, room.width);
    while lines.len() as f32 * size * LEADING > room.height {
        size *= SHRINK;
        lines = wrap(title.as_str(), size, room.width);
    }
    let count = lines.len();
    let block = room.resized(room.width, count as f32 * size * LEADING);
    for (index, line) in lines.into_iter().enumerate() {
        drawing.push(line.place(block.part(count, 1, index), Align::Centre));
    }
}

/// Breaks `text` into lines that fit `width`: at spaces, or within a word that is too long.
fn wrap(mut text: &str, size: f32, width: f32) -> Vec<Text> {
    let set = |line: &str| Text::new(line, Weight::Bold, size);
    let mut lines = Vec::new();
    while set(text).width() > width {
        let cuts: Vec<usize> = text.char_indices().skip(1).map(|(at, _)| at).collect();
        let fitting = cuts.partition_point(|&at| set(&text[..at]).width() <= width);
        let cuts = &cuts[..fitting.max(1)];
        let at_space = cuts.iter().rfind(|&&at| text[at..].starts_with(' '));
        let (line, rest) = text.split_at(*at_space.unwrap_or(&cuts[cuts.len() - 1]));
        lines.push(set(line));
        text = rest.trim_start_matches(' ');
    }
    lines.extend((!text.is_empty()).then(|| set(text)));
    lines
}

/// Draws the double rule under the title, and the line of text under that.
fn draw_strapline(drawing: &mut Drawing, section: Section, frame: Frame) {
    let (heavy, light) = (HEAVY_RULE * frame.scale, LIGHT_RULE * frame.scale);
    let (rules, below) = frame.strapline.split(2.0 * heavy);
    let rule = |down, width| rules.resized(rules.width - width, rules.height).across(down, width);
    drawing.extend([rule(heavy / 2.0, heavy), rule(rules.height, light)]);
    let text = match section {
        Section::Puzzles => Text::new(RULES, Weight::Regular, RULES_SIZE * frame.scale),
        Section::Solutions => Text::new("Solutions", Weight::Bold, HEADING_SIZE * frame.scale),
    };
    drawing.push(text.place(below, Align::Centre));
}
