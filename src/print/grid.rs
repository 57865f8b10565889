//! Drawing a grid: its lines and walls, its digits, and the marks of its rules.

use super::{
    drawing::{Align, Drawing, Element, Point, Rect, Text},
    font::{Fonts, Weight},
    marks::{Canvas, Piece, Plan},
    style::Style,
};
use crate::{
    grid::{Board, Cell, Digit, DigitSet, Puzzle, Shape},
    rules::Wording,
};

/// A digit's size as a share of its cell's side, and the most that the least type may make it.
const ONE_FIGURE_SIZES: (f32, f32) = (0.64, 0.78);
const TWO_FIGURE_SIZES: (f32, f32) = (0.55, 0.66);
/// How much smaller digits are among marks, so that they fit in circles and cages.
const AMONG_MARKS: f32 = 0.86;
/// How much of its part of a cell a pencil mark fills.
const PENCIL_SIZE: f32 = 0.75;
/// The side of the smallest cell in which a solution shows all of its puzzle's marks, in points
/// and in sizes of the least type.
const MARKED_CELL: (f32, f32) = (22.0, 3.2);

/// A wall's width over the square root of a cell's side, both in points. Small cells need walls
/// that are heavier in proportion, for their boxes to stand out.
const WALL: f32 = 0.42;
/// A cell line's width as a share of a wall's, and the most that the least line may make it.
const CELL_LINES: (f32, f32) = (0.22, 0.36);

/// How digits are written.
#[derive(Clone, Copy)]
pub(super) struct Numerals<'a> {
    pub fonts: &'a Fonts<'a>,
    /// What stands in place of each.
    pub symbols: Option<&'a [char]>,
}

/// A puzzle or its solution, to be drawn at any size.
pub(super) struct Grid<'a> {
    puzzle: &'a Puzzle,
    solution: Option<&'a Board>,
    shape: Shape,
    plan: Plan,
    style: Style,
}

impl<'a> Grid<'a> {
    pub fn new(puzzle: &'a Puzzle, solution: Option<&'a Board>, style: Style) -> Self {
        let plan = Plan::of(&puzzle.rules());
        Self { puzzle, solution, shape: puzzle.shape(), plan, style }
    }

    /// The grid, but if it is a solution that marks would crowd at this width, without most.
    pub fn uncrowded(self, width: f32) -> Self {
        let least = MARKED_CELL.0.max(MARKED_CELL.1 * self.style.least_type);
        let is_crowded = self.solution.is_some() && width < least * self.cells_across();
        if is_crowded { Self { plan: self.plan.houses_only(), ..self } } else { self }
    }

    /// The rules whose marks it leaves out, in words.
    pub fn listed(&self) -> &[Wording] {
        &self.plan.listed
    }

    /// Its width and its height in cells, with any clues outside.
    pub fn extent(&self) -> (f32, f32) {
        let [top, right, bottom, left] = self.plan.reach(self.shape);
        (left + self.shape.columns() as f32 + right, top + self.shape.rows() as f32 + bottom)
    }

    /// The side of the square that holds it, in cells.
    pub fn cells_across(&self) -> f32 {
        let (width, height) = self.extent();
        width.max(height)
    }

    /// The side of the smallest square in which it keeps to its style.
    pub fn least_side(&self) -> f32 {
        let mut cell = self.style.least_type / self.digit_sizes().1;
        if self.solution.is_none() && self.puzzle.has_marks() {
            cell *= self.pencil_columns() as f32;
        }
        (cell / self.plan.cell_share()).max(self.plan.least_cell(self.style)) * self.cells_across()
    }

    /// Draws it as large as `room` allows.
    pub fn draw(&self, out: &mut Drawing, room: Rect, numerals: Numerals) {
        let (width, height) = self.extent();
        let wall = WALL * (room.width / width).min(room.height / height).sqrt();
        let wall = wall.max(self.style.least_line / CELL_LINES.1);
        let area = self.area(room.inset(wall / 2.0));
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        let (origin, cell) = (Point { x: area.left, y: area.top }, area.width / columns as f32);
        let canvas = Canvas { origin, cell, style: self.style };
        let area_of = |cell| {
            let whole = area.part(rows, columns, self.shape.index_of(cell));
            whole.inset(whole.width * (1.0 - self.plan.cell_share()) / 2.0)
        };
        // Among marks, shade would be taken for one.
        if self.solution.is_some() && self.plan.is_empty() {
            let givens = self.puzzle.givens().clues();
            out.extend(givens.map(|(cell, _)| Element::Fill(area_of(cell), self.style.shade)));
        }
        let marks = canvas.draw(&self.plan);
        out.extend(marks.under.into_iter().map(|(_, piece)| element(piece, numerals.fonts)));
        if !self.plan.has_separate_cells() {
            self.draw_lines(out, area, wall);
        }
        out.extend(marks.over.into_iter().map(|(_, piece)| element(piece, numerals.fonts)));

        // What is in a cell keeps below a cage's total.
        let total = if self.plan.has_cages() { canvas.total_depth() } else { 0.0 };
        for cell in self.shape.live_cells() {
            let (allowed, area) = (self.puzzle.allowed(cell), area_of(cell));
            match (self.puzzle.givens().get(cell), self.solution.and_then(|it| it.get(cell))) {
                (Some(given), _) => {
                    out.push(self.digit(numerals, given, Weight::Bold, area, total))
                }
                (None, Some(digit)) => {
                    out.push(self.digit(numerals, digit, Weight::Regular, area, total))
                }
                (None, None) if allowed == self.shape.digits() => {}
                (None, None) => {
                    let area = area.split(0.8 * total).1.inset(wall / 2.0 + 0.2 * total);
                    self.draw_pencil_marks(out, numerals, allowed, area);
                }
            }
        }
    }

    /// The area that the cells fill, if they and any clues outside are to fill `room`.
    fn area(&self, room: Rect) -> Rect {
        let (reach @ [top, _, _, left], (width, height)) =
            (self.plan.reach(self.shape), self.extent());
        if reach == [0.0; 4] && width == height {
            return room;
        }
        let cell = (room.width / width).min(room.height / height);
        let whole = room.resized(width * cell, height * cell);
        Rect {
            left: whole.left + left * cell,
            top: whole.top + top * cell,
            width: cell * self.shape.columns() as f32,
            height: cell * self.shape.rows() as f32,
        }
    }

    fn draw_lines(&self, out: &mut Drawing, area: Rect, wall: f32) {
        let (rules, rows, columns) = (self.puzzle.rules(), self.shape.rows(), self.shape.columns());
        let thin = (wall * CELL_LINES.0).max(self.style.least_line);
        let offset = |line: usize| area.width * line as f32 / columns as f32;
        let lines = (0..=rows.max(columns)).flat_map(|line| [(line, true), (line, false)]);
        for (line, is_across) in lines {
            let (last, cells) = if is_across { (rows, columns) } else { (columns, rows) };
            if line > last {
                continue;
            }
            let cell = |line, along| {
                if is_across { Cell::new(line, along) } else { Cell::new(along, line) }
            };
            let width_at = |at| {
                let sides =
                    [line.checked_sub(1), Some(line)].map(|line| line.map(|it| cell(it, at)));
                match sides.map(|side| side.filter(|&it| self.shape.is_live(it))) {
                    [None, None] => None,
                    [Some(one), Some(other)] if !rules.has_wall(one, other) => Some(thin),
                    _ => Some(wall),
                }
            };
            let widths = Vec::from_iter((0..cells).map(width_at));
            let mut start = 0;
            for run in widths.chunk_by(PartialEq::eq) {
                let from = offset(start);
                start += run.len();
                let Some(width) = run[0] else { continue };
                let length = area.width * (run.len() as f32 / columns as f32);
                out.push(match is_across {
                    true => Rect { left: area.left + from, width: length, ..area }
                        .across(offset(line), width),
                    false => Rect { top: area.top + from, height: length, ..area }
                        .down(offset(line), width),
                });
            }
        }
    }

    fn pencil_columns(&self) -> usize {
        (self.shape.size() - 1).isqrt() + 1
    }

    /// Draws pencil marks, each in its own part of the cell as on a keypad.
    fn draw_pencil_marks(
        &self,
        out: &mut Drawing,
        numerals: Numerals,
        marks: DigitSet,
        cell: Rect,
    ) {
        for mark in marks {
            let area = cell.part(self.pencil_columns(), self.pencil_columns(), mark.index());
            let text = numerals.fonts.text(
                &self.number(numerals, mark),
                Weight::Regular,
                area.height * PENCIL_SIZE,
            );
            let text = text.within(area.width * PENCIL_SIZE).at_least(self.style.least_type);
            out.push(text.place(area, Align::Centre));
        }
    }

    fn number(&self, numerals: Numerals, digit: Digit) -> String {
        let number = || self.shape.number_of(digit).to_string();
        numerals.symbols.map_or_else(number, |symbols| symbols[digit.index()].into())
    }

    fn digit_sizes(&self) -> (f32, f32) {
        if *self.shape.numbers().end() < 10 { ONE_FIGURE_SIZES } else { TWO_FIGURE_SIZES }
    }

    /// A digit in the middle of its cell, or as much lower as keeps it `clear` of the top.
    fn digit(
        &self,
        numerals: Numerals,
        digit: Digit,
        weight: Weight,
        cell: Rect,
        clear: f32,
    ) -> Element {
        let share = self.digit_sizes().0 * if self.plan.is_empty() { 1.0 } else { AMONG_MARKS };
        let text = numerals.fonts.text(&self.number(numerals, digit), weight, share * cell.height);
        let text = text.at_least(self.style.least_type);
        let above = (cell.height - text.size * text.cap_height) / 2.0;
        let top = cell.top + (1.15 * clear - above).max(0.0);
        text.place(Rect { top, ..cell }, Align::Centre)
    }
}

fn element(piece: Piece, fonts: &Fonts) -> Element {
    match piece {
        Piece::Path(path) => Element::Path(path),
        Piece::Label(label) => {
            let text =
                Text { tone: label.tone, ..fonts.text(&label.text, Weight::Bold, label.size) };
            text.place(Rect::at(label.anchor), label.align)
        }
    }
}
