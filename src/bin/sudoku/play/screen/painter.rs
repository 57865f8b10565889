//! Painting the whole board, however large: lines, the marks of the rules, digits and highlights.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};
use sudoku_dlx::{
    Cell, Digit,
    game::{BoardView, Highlight, Ink},
    rules::House,
    rules::HouseKind,
    text::lattice::{Charset, Lattice, Pen, Point, SignKind, Stroke},
};

use super::{canvas::row, panes::Panes, theme::Theme};
use crate::play::page::digit_width;

pub const TICK: &str = "✓";
const CROSS: &str = "✗";

/// What the player is pointing at.
#[derive(Clone, Copy)]
pub enum Pointer {
    Nothing,
    Row(usize),
    Cell {
        cursor: Cell,
        /// The first figure of a number whose second is still to come.
        begun: Option<u8>,
    },
}

pub struct Painter<'a> {
    pub buffer: Buffer,
    pub(super) board: &'a BoardView,
    lattice: &'a Lattice,
    pub(super) panes: &'a Panes,
    pub(super) theme: &'a Theme,
    pub(super) pointer: Pointer,
    /// The digit under the cursor, unless a message points at something else.
    pub(super) sought: Option<Digit>,
}

impl<'a> Painter<'a> {
    pub fn paint(
        board: &'a BoardView,
        lattice: &'a Lattice,
        pointer: Pointer,
        panes: &'a Panes,
        theme: &'a Theme,
    ) -> Self {
        let (shape, area) =
            (board.shape(), Rect::new(0, 0, panes.across.length(), panes.down.length()));
        let sought = match pointer {
            _ if shape.cells().any(|cell| board[cell].highlight.is_some()) => None,
            Pointer::Cell { cursor, .. } => board.digit(cursor),
            _ => None,
        };
        let mut painter =
            Self { buffer: Buffer::empty(area), board, lattice, panes, theme, pointer, sought };
        painter.buffer.set_style(area, theme.page);
        painter.between_cells();
        board.complete().iter().for_each(|house| painter.tick_off(house));
        for cell in shape.live_cells() {
            painter.cell(cell);
            painter.marks(cell);
        }
        painter
    }

    /// The spaces that put `text` where a cell's digit goes.
    pub fn indent(&self, text: &str) -> String {
        let end = (usize::from(self.panes.across.cell) + digit_width(self.board.shape())) / 2;
        " ".repeat(end.saturating_sub(text.chars().count()))
    }

    /// Whether `cell` is in the pointer's row or, under a cursor, cannot repeat the cursor's digit.
    fn is_pointed_at(&self, cell: Cell) -> bool {
        match self.pointer {
            Pointer::Nothing => false,
            Pointer::Row(row) => cell.row() == row,
            Pointer::Cell { cursor, .. } => cursor == cell || self.board.rules().sees(cursor, cell),
        }
    }

    /// Paints the backgrounds, and all that lies between cells.
    fn between_cells(&mut self) {
        let (across, down) = (self.panes.across.coordinates(), self.panes.down.coordinates());
        let is_middle = |all: &[usize], at: usize| {
            all.iter()
                .position(|&it| it == all[at])
                .zip(all.iter().rposition(|&it| it == all[at]))
                .is_some_and(|(first, last)| first.midpoint(last) == at)
        };
        for place in self.buffer.area.positions() {
            let (x, y) = (usize::from(place.x), usize::from(place.y));
            let point = Point { y: down[y], x: across[x] };
            let background = self.background(point);
            self.buffer[place].set_style(background);
            if point.x.is_multiple_of(2) || point.y.is_multiple_of(2) {
                self.line(place, point);
            }
            if let Some(sign) = self.lattice.sign(point)
                && is_middle(&across, x)
                && is_middle(&down, y)
            {
                let style = match sign.kind {
                    SignKind::Dot => self.theme.dot,
                    SignKind::Thermo => self.theme.accent.patch(self.theme.tint),
                    SignKind::Other => self.theme.accent,
                };
                self.buffer[place].set_char(sign.symbol(Charset::Unicode)).set_style(style);
            }
        }
    }

    /// A line takes the background that the cells on all its sides have.
    fn background(&self, point: Point) -> Style {
        let all = |has: &dyn Fn(Cell) -> bool| {
            point.cells(self.board.shape()).all(|cell| cell.is_some_and(has))
        };
        let layers = [
            all(&|cell| self.is_pointed_at(cell)).then_some(self.theme.shade),
            all(&|cell| Point::of(cell) == point && self.lattice.marks(cell).is_tinted)
                .then_some(self.theme.tint),
            all(&|cell| self.board[cell].highlight.is_some()).then_some(self.theme.area),
        ];
        layers.into_iter().flatten().fold(Style::new(), Style::patch).not_underlined()
    }

    fn has_thin_lines(&self) -> bool {
        self.panes.across.ruled && self.lattice.has_thin_lines()
    }

    fn line(&mut self, place: Position, point: Point) {
        let pen = if self.has_thin_lines() { Pen::Ruled } else { Pen::Walls };
        let symbol = self.lattice.symbol(point, pen);
        // Among cages, a light line is no mere ruling.
        let is_bold = |arm| match arm {
            Stroke::Wall => true,
            Stroke::Thin | Stroke::Cage => self.lattice.has_cages(),
            Stroke::Open | Stroke::OpenWall => false,
        };
        let is_bold = self.lattice.arms(point).into_iter().any(is_bold);
        let style = if is_bold { self.theme.faint } else { self.theme.hairline };
        self.buffer[place].set_char(symbol).set_style(style);
    }

    /// Colours the lines of a complete box or region. A box gets a tick in its lower edge, unless
    /// the rules need that.
    fn tick_off(&mut self, house: &House) {
        let (rules, first) = (self.board.rules(), house.cells()[0]);
        if rules.region_of(first).is_none()
            || house.cells().iter().any(|&cell| rules.has_wall(first, cell))
        {
            return;
        }
        let before = self.panes.across.padding + 1;
        let framed = |&cell: &Cell| {
            let Rect { x, y, width, height } = self.panes.place(cell);
            Rect::new(x - before, y - 1, before + width + 1, height + 2)
        };
        let frames: Vec<_> = house.cells().iter().map(framed).collect();
        for place in frames.iter().flat_map(|frame| frame.positions()) {
            if ('─'..='╿').contains(&self.buffer[place].symbol().chars().next().unwrap_or(' '))
            {
                self.buffer[place].set_style(self.theme.good);
            }
        }
        if house.kind() == HouseKind::Box && !self.lattice.needs_all_lines() {
            let whole = frames.into_iter().reduce(Rect::union).unwrap_or_default();
            let (x, y) = (whole.x + whole.width / 2 - 1, whole.bottom() - 1);
            self.buffer.set_string(x, y, format!(" {TICK} "), self.theme.good);
        }
    }

    fn cell(&mut self, cell: Cell) {
        let (place, view, theme) = (self.panes.place(cell), self.board[cell], self.theme);
        let (is_cursor, begun) = match self.pointer {
            Pointer::Cell { cursor, begun } if cursor == cell => (true, begun),
            _ => (false, None),
        };
        let matches = view.digit.is_some() && self.board.digit(cell) == self.sought;
        let layers = [
            (matches && !is_cursor).then_some(theme.matching),
            Some(view.digit.map_or(theme.faint, |(_, ink)| theme.ink(ink))),
            view.highlight.map(|why| theme.highlight(why)),
            is_cursor.then_some(theme.cursor),
        ];
        let style = layers.into_iter().flatten().fold(Style::new(), Style::patch);
        // A matching digit is underlined by itself, and an area from end to end.
        let is_area = view.highlight == Some(Highlight::Area);
        let around = if is_area { style } else { style.not_underlined() };
        self.buffer.set_style(place, around.not_crossed_out());

        let (text, mark) = match (begun, view.digit) {
            (Some(figure), _) => (format!("{figure}_"), ""),
            (_, Some((digit, Ink::Right))) => (digit.to_string(), TICK),
            (_, Some((digit, Ink::Wrong))) => (digit.to_string(), CROSS),
            (_, Some((digit, _))) => (digit.to_string(), ""),
            _ if !view.notes.is_empty() => {
                let has_sides = self.sides(cell).is_some() && place.width == 5;
                return self.notes(place.inner(Margin::new(has_sides.into(), 0)), view.notes);
            }
            _ if view.highlight == Some(Highlight::Focus) => ("?".to_owned(), ""),
            // Where there is no colour to shade them with, the holes that are pointed at are dotted.
            _ if theme.shade.bg.is_none() && self.is_pointed_at(cell) => ("·".to_owned(), ""),
            _ if self.has_thin_lines() && !self.lattice.has_cages() => return,
            _ => (".".to_owned(), ""),
        };
        let spans = [self.indent(&text).into(), Span::styled(text, style), mark.into()];
        self.centre_line(place, Line::from_iter(spans));
    }

    /// What stands left and right in a bulb or a circle, or in a tinted cell without colour.
    fn sides(&self, cell: Cell) -> Option<[char; 2]> {
        let marks = self.lattice.marks(cell);
        let needs_texture = marks.is_tinted && self.theme.tint.bg.is_none();
        marks.sides(Charset::Unicode).or(needs_texture.then_some(['░'; 2]))
    }

    /// Draws the total above a cell, and its sides where its digit leaves room.
    fn marks(&mut self, cell: Cell) {
        let place = self.panes.place(cell);
        if let Some(total) = self.lattice.marks(cell).label(Charset::Unicode) {
            // A space keeps a minus from running into the line.
            let gap = if total.ends_with(|it: char| it.is_ascii_digit()) { "" } else { " " };
            let style = Style::new().fg(self.theme.page.fg.unwrap_or_default()).bold();
            self.buffer.set_stringn(place.x, place.y - 1, total + gap, place.width.into(), style);
        }
        for (x, side) in
            [place.x, place.right() - 1].into_iter().zip(self.sides(cell).into_iter().flatten())
        {
            let target = &mut self.buffer[(x, place.y + place.height / 2)];
            if target.symbol() == " " {
                target.set_char(side);
            }
        }
    }

    pub(super) fn centre_line(&mut self, place: Rect, line: Line) {
        line.render(row(place, usize::from(place.height / 2)), &mut self.buffer);
    }
}
