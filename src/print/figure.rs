//! Drawing one puzzle or solution: its caption and its grid.

use super::{
    Entry,
    book::Caption,
    drawing::{Align, BLACK, Drawing, Element, Grey, Rect, Text},
    font::Weight,
    layout::{Section, Slot},
};
use crate::{
    grid::{Board, Cell, Digit, DigitSet, Puzzle, Shape},
    logic::Level,
};

/// Behind the givens of a solution, and in place of a grid that is missing.
const SHADE: Grey = 232;
/// The pips beyond a puzzle's level.
const UNLIT: Grey = 200;

// These are shares of the caption's height.
const NUMBER_SIZE: f32 = 0.58;
const LABEL_SIZE: f32 = 0.5;
const PIP_SIDE: f32 = 0.27;
const PIP_PITCH: f32 = 0.37;

// These are shares of a cell's side.
const ONE_FIGURE_SIZE: f32 = 0.64;
const TWO_FIGURE_SIZE: f32 = 0.55;

/// A box line's width over the square root of a cell's side, both in points. Small cells need
/// lines that are heavier in proportion, for their boxes to stand out.
const BOX_LINE: f32 = 0.42;
/// A cell line's width as a share of a box line's.
const CELL_LINE: f32 = 0.22;
/// How much of its part of a cell a pencil mark fills.
const MARK_SIZE: f32 = 0.75;

/// Draws `entry`, which has this `number`, as `section` shows it.
pub(super) fn draw(out: &mut Drawing, entry: &Entry, number: usize, section: Section, slot: Slot) {
    draw_caption(out, number, entry.caption, slot.caption);
    match (&entry.puzzle, section, &entry.solution) {
        (Some(puzzle), Section::Puzzles, _) => Grid::new(puzzle, slot.grid).draw_puzzle(out),
        (Some(puzzle), Section::Solutions, Some(solution)) => {
            Grid::new(puzzle, slot.grid).draw_solution(out, solution);
        }
        _ => out.push(Element::Fill(slot.grid, SHADE)),
    }
}

fn draw_caption(out: &mut Drawing, number: usize, caption: Caption, area: Rect) {
    let number = Text::new(&format!("No. {number}"), Weight::Bold, NUMBER_SIZE * area.height);
    out.push(number.place(area, Align::Left));
    let label = |text: &str, weight| Text::new(text, weight, LABEL_SIZE * area.height);
    match caption {
        Caption::Sound(None) => {}
        Caption::Sound(Some(level)) => {
            let (initial, rest) = level.name().split_at(1);
            let rest_of_area = draw_pips(out, level, area);
            let name = label(&(initial.to_uppercase() + rest), Weight::Regular);
            out.push(name.place(rest_of_area, Align::Right));
        }
        Caption::Flawed(flaw) => out.push(label(flaw, Weight::Bold).place(area, Align::Right)),
    }
}

/// Draws a pip for each level at the right of `area`, dark up to `level`. Returns what is left.
fn draw_pips(out: &mut Drawing, level: Level, mut area: Rect) -> Rect {
    let (side, pitch) = (PIP_SIDE * area.height, PIP_PITCH * area.height);
    for &step in Level::ALL.iter().rev() {
        let pip = Rect { left: area.right() - side, ..area.resized(side, side) };
        out.push(Element::Fill(pip, if step <= level { BLACK } else { UNLIT }));
        area.width -= pitch;
    }
    Rect { width: area.width - side / 2.0, ..area }
}

/// A puzzle's grid on the page.
struct Grid<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
    /// The square that the middle of the outer line runs round.
    area: Rect,
    box_line: f32,
}

impl<'a> Grid<'a> {
    fn new(puzzle: &'a Puzzle, room: Rect) -> Self {
        let shape = puzzle.shape();
        let box_line = BOX_LINE * (room.width / shape.size() as f32).sqrt();
        Self { puzzle, shape, area: room.inset(box_line / 2.0), box_line }
    }

    fn draw_puzzle(&self, out: &mut Drawing) {
        self.draw_lines(out);
        for cell in self.shape.cells() {
            let (allowed, area) = (self.puzzle.allowed(cell), self.cell_area(cell));
            match self.puzzle.givens().get(cell) {
                Some(given) => out.push(self.digit(given, Weight::Bold, area)),
                None if allowed != self.shape.digits() => self.draw_marks(out, allowed, area),
                None => {}
            }
        }
    }

    /// Draws the solution, in which the givens are bold and shaded.
    fn draw_solution(&self, out: &mut Drawing, solution: &Board) {
        let area = |cell| self.cell_area(cell);
        out.extend(self.puzzle.givens().clues().map(|(cell, _)| Element::Fill(area(cell), SHADE)));
        self.draw_lines(out);
        for (cell, digit) in solution.clues() {
            let is_given = self.puzzle.givens().get(cell).is_some();
            let weight = if is_given { Weight::Bold } else { Weight::Regular };
            out.push(self.digit(digit, weight, area(cell)));
        }
    }

    fn draw_lines(&self, out: &mut Drawing) {
        let width = |line: usize, per_box| {
            self.box_line * if line.is_multiple_of(per_box) { 1.0 } else { CELL_LINE }
        };
        for line in 0..=self.shape.size() {
            let offset = self.area.width * line as f32 / self.shape.size() as f32;
            out.push(self.area.across(offset, width(line, self.shape.box_rows())));
            out.push(self.area.down(offset, width(line, self.shape.box_columns())));
        }
    }

    /// Draws pencil marks, each in its own part of the cell as on a keypad.
    fn draw_marks(&self, out: &mut Drawing, marks: DigitSet, cell: Rect) {
        let columns = (self.shape.size() - 1).isqrt() + 1;
        for mark in marks {
            let area = cell.inset(self.box_line / 2.0).part(columns, columns, mark.index());
            let text = Text::new(&mark.to_string(), Weight::Regular, area.height * MARK_SIZE);
            out.push(text.within(area.width * MARK_SIZE).place(area, Align::Centre));
        }
    }

    fn digit(&self, digit: Digit, weight: Weight, cell: Rect) -> Element {
        let share = if self.shape.size() < 10 { ONE_FIGURE_SIZE } else { TWO_FIGURE_SIZE };
        Text::new(&digit.to_string(), weight, share * cell.height).place(cell, Align::Centre)
    }

    fn cell_area(&self, cell: Cell) -> Rect {
        self.area.part(self.shape.size(), self.shape.size(), self.shape.index_of(cell))
    }
}
