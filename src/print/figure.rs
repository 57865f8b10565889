//! A figure: one puzzle or solution, with its caption above and any notes below.

use super::{
    Entry,
    drawing::{Align, Drawing, Element, Rect, Text, Tone},
    entry::Caption,
    font::Weight,
    frame::Frame,
    grid::{Grid, Numerals},
    prose::{self, Line, Prose},
    slot::Slot,
    statement::Printed,
    words::Word,
};
use crate::logic::Level;

// These are shares of the caption's height.
const NUMBER_SIZE: f32 = 0.58;
pub(super) const LABEL_SIZE: f32 = 0.5;
const LABEL_GAP: f32 = 0.4;
const PIP_SIDE: f32 = 0.27;
const PIP_PITCH: f32 = 0.37;

// These are in ems of the notes.
const NOTE_LEADING: f32 = 1.35;
const NOTE_GAP: f32 = 0.4;

/// The front of a book, or its back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Puzzles,
    Solutions,
}

#[derive(Clone)]
pub(super) struct Figure<'a> {
    pub entry: &'a Entry,
    pub printed: Option<Printed<'a>>,
    pub section: Section,
    pub number: u64,
    /// The page of its solution, or of its puzzle, if it names that.
    pub partner: Option<usize>,
    /// The rules that stand under its grid.
    pub rules: String,
}

/// What stands at the right of a caption.
struct Label {
    text: String,
    weight: Weight,
    pips: Option<Level>,
}

impl Label {
    fn set(&self, frame: &Frame, caption: Rect) -> Text {
        frame.setter.text(&self.text, self.weight, LABEL_SIZE * caption.height)
    }
}

impl<'a> Figure<'a> {
    /// The figure of its solution.
    pub fn solution(self) -> Self {
        Self { section: Section::Solutions, rules: String::new(), ..self }
    }

    /// Its grid, unless there is none to show.
    fn grid(&self, frame: &Frame) -> Option<Grid<'a>> {
        let solution = match self.section {
            Section::Puzzles => None,
            Section::Solutions => Some(self.entry.solution.as_ref()?),
        };
        Some(Grid::new(self.entry.puzzle.as_ref()?, solution, frame.style))
    }

    /// The width of its grid in cells, whether or not it has a solution to show.
    pub fn cells_across(&self, frame: &Frame) -> f32 {
        let grid =
            self.grid(frame).or_else(|| Some(Grid::new(self.printed?.puzzle, None, frame.style)));
        grid.map_or(0.0, |grid| grid.uncrowded(0.0).cells_across())
    }

    /// The least width at which all of it can be read, under a caption like this one.
    pub fn least_width(&self, frame: &Frame, caption: Rect) -> f32 {
        let grid = self.grid(frame).map_or(0.0, |grid| grid.uncrowded(caption.width).least_side());
        grid.max(self.number(frame, caption).width())
    }

    /// The height of its notes, were it in `slot`.
    pub fn notes_height(&self, frame: &Frame, slot: Slot) -> f32 {
        match self.notes(frame, slot).iter().map(|(lines, _)| lines.len()).sum::<usize>() {
            0 => 0.0,
            lines => (NOTE_GAP + lines as f32 * NOTE_LEADING) * slot.note_size,
        }
    }

    pub fn draw(&self, out: &mut Drawing, frame: &Frame, slot: Slot) {
        self.draw_caption(out, frame, slot.caption);
        let numerals =
            Numerals { fonts: frame.fonts(), symbols: self.printed.and_then(|it| it.symbols) };
        match self.grid(frame) {
            Some(grid) => grid.uncrowded(slot.grid.width).draw(out, slot.grid, numerals),
            None => out.push(Element::Fill(slot.grid, frame.style.shade)),
        }
        let mut rest = slot.notes.split(NOTE_GAP * slot.note_size).1;
        for (lines, align) in self.notes(frame, slot) {
            let area;
            (area, rest) = rest.split(lines.len() as f32 * NOTE_LEADING * slot.note_size);
            prose::stack(out, lines, area, align);
        }
    }

    fn number(&self, frame: &Frame, caption: Rect) -> Text {
        let number = frame.setter.numbered(Word::Number, self.number);
        frame.setter.text(&number, Weight::Bold, NUMBER_SIZE * caption.height)
    }

    fn reference(&self, frame: &Frame) -> Option<String> {
        let word = match self.section {
            Section::Puzzles => Word::SolutionPage,
            Section::Solutions => Word::PuzzlePage,
        };
        Some(frame.setter.numbered(word, self.partner?))
    }

    /// The label, and what follows the grid. A solution's page of its puzzle outranks its level.
    fn label_and_footnote(&self, frame: &Frame) -> (Option<Label>, Option<String>) {
        let word = |word| frame.setter.word(word).to_owned();
        let label = |text, weight, pips| Label { text, weight, pips };
        match (self.entry.caption, self.reference(frame)) {
            (Caption::Flawed(flaw), page) => (Some(label(word(flaw), Weight::Bold, None)), page),
            (_, Some(page)) if self.section == Section::Solutions => {
                (Some(label(page, Weight::Regular, None)), None)
            }
            (Caption::Sound(level), page) => {
                (level.map(|it| label(word(it.into()), Weight::Regular, level)), page)
            }
        }
    }

    /// The width of the caption that its number and `label` leave free.
    fn spare(&self, frame: &Frame, label: &Label, caption: Rect) -> f32 {
        let used = self.number(frame, caption).width() + label.set(frame, caption).width();
        caption.width - used - LABEL_GAP * caption.height
    }

    fn draw_caption(&self, out: &mut Drawing, frame: &Frame, mut area: Rect) {
        out.push(self.number(frame, area).place(area, Align::Left));
        let (Some(label), _) = self.label_and_footnote(frame) else { return };
        let spare = self.spare(frame, &label, area);
        if let Some(level) = label.pips.filter(|_| spare >= pips_width(area)) {
            area = draw_pips(out, level, area);
        }
        out.extend((spare >= 0.0).then(|| label.set(frame, area).place(area, Align::Right)));
    }

    /// The paragraphs under the grid. A label that the caption has no room for is one of them.
    fn notes(&self, frame: &Frame, slot: Slot) -> Vec<(Vec<Line>, Align)> {
        let (label, footnote) = self.label_and_footnote(frame);
        let label = label.filter(|label| self.spare(frame, label, slot.caption) < 0.0);
        let paragraphs = [
            Some((self.rules.clone(), Weight::Regular, Align::Left)),
            label.map(|label| (label.text, label.weight, Align::Right)),
            footnote.map(|text| (text, Weight::Regular, Align::Right)),
        ];
        let set = |(text, weight, align): (String, _, _)| {
            (
                Prose::plain(&text, weight).wrap(frame.fonts(), slot.note_size, slot.notes.width),
                align,
            )
        };
        paragraphs.into_iter().flatten().map(set).collect()
    }
}

/// The width of the pips in a caption of this height.
pub(super) fn pips_width(area: Rect) -> f32 {
    ((Level::ALL.len() - 1) as f32 * PIP_PITCH + PIP_SIDE) * area.height
}

/// Draws a pip for each level at the right of `area`, dark up to `level`. Returns what is left.
pub(super) fn draw_pips(out: &mut Drawing, level: Level, mut area: Rect) -> Rect {
    let (side, pitch) = (PIP_SIDE * area.height, PIP_PITCH * area.height);
    for &step in Level::ALL.iter().rev() {
        let pip = Rect { left: area.right() - side, ..area.resized(side, side) };
        out.push(Element::Fill(pip, if step <= level { Tone::Ink } else { Tone::Light }));
        area.width -= pitch;
    }
    Rect { width: area.width - side / 2.0, ..area }
}
