//! A lattice as lines of text, around cells that the caller fills.

use super::{Charset, Lattice, Pen, Point};
use crate::grid::{Cell, Notation};

/// The lines of a lattice that have anything on them, and the room between them.
#[derive(Clone, Debug)]
pub struct Frame<'l> {
    lattice: &'l Lattice,
    pen: Pen,
    /// The characters that each column of cells takes.
    widths: Vec<usize>,
    /// For each column and one more, whether a line runs to its left.
    lines_down: Vec<bool>,
    /// The names of the rows, and the characters that they take.
    row_names: Option<(Notation, usize)>,
}

impl<'l> Frame<'l> {
    /// A frame whose columns of cells are as wide as `width` says. That is told a column, and
    /// whether a line runs to its right.
    pub fn new(lattice: &'l Lattice, pen: Pen, width: impl Fn(usize, bool) -> usize) -> Self {
        let (rows, columns) = (lattice.shape().rows(), lattice.shape().columns());
        let runs_down = |column| has_line(lattice, pen, rows, |y| Point { y, x: 2 * column });
        let lines_down: Vec<bool> = (0..=columns).map(runs_down).collect();
        let widths = (0..columns).map(|column| width(column, lines_down[column + 1])).collect();
        Self { lattice, pen, widths, lines_down, row_names: None }
    }

    /// Names the rows, in a margin of at least this `width`.
    #[must_use]
    pub fn row_names(self, notation: Notation, width: usize) -> Self {
        let longest = notation.row(self.lattice.shape().rows() - 1).len();
        Self { row_names: Some((notation, width.max(longest))), ..self }
    }

    /// A line to go above the frame. `name` is told a column and its width, and has to fill that.
    pub fn heading(&self, name: impl Fn(usize, usize) -> String) -> String {
        self.line(None, |_| ' ', name)
    }

    /// The frame, with no line end after it. `text` is told a cell and its width, and has to fill that.
    pub fn draw(&self, text: impl Fn(Cell, usize) -> String) -> String {
        let (rows, columns) = (self.lattice.shape().rows(), self.widths.len());
        let is_drawn = |&y: &usize| {
            y % 2 == 1 || has_line(self.lattice, self.pen, columns, |x| Point { y, x })
        };
        let lines = (0..=2 * rows).filter(is_drawn).map(|y| {
            let (row, is_of_cells) = (y / 2, y % 2 == 1);
            let joint = |x| {
                let point = Point { y, x };
                self.sign(point).unwrap_or_else(|| self.lattice.symbol(point, self.pen))
            };
            self.line(is_of_cells.then_some(row), joint, |column, width| {
                let cell = Cell::new(row, column);
                if is_of_cells { text(cell, width) } else { self.edge_above(cell, width) }
            })
        });
        Vec::from_iter(lines).join("\n")
    }

    /// The name of any `row`, then each column's `part`, with a `joint` wherever a line runs down.
    fn line(
        &self,
        row: Option<usize>,
        joint: impl Fn(usize) -> char,
        part: impl Fn(usize, usize) -> String,
    ) -> String {
        let mut line = self.row_names.map_or_else(String::new, |(notation, width)| {
            format!("{:>width$} ", row.map(|row| notation.row(row)).unwrap_or_default())
        });
        for (column, &has_line) in self.lines_down.iter().enumerate() {
            line.extend(has_line.then(|| joint(2 * column)));
            line.extend(self.widths.get(column).map(|&width| part(column, width)));
        }
        line.truncate(line.trim_end().len());
        line
    }

    /// The edge above `cell`, which may be one row below the board, with any sign and any total.
    fn edge_above(&self, cell: Cell, width: usize) -> String {
        let point = Point { y: 2 * cell.row(), ..Point::of(cell) };
        let mut edge = vec![self.lattice.symbol(point, self.pen); width];
        if let Some(sign) = self.sign(point) {
            edge[width / 2] = sign;
        }
        let marks = self.lattice.marks(cell);
        let total = match marks.label(self.charset()) {
            // A space keeps a minus from running into the line.
            Some(label) if marks.operation.is_some() => label + " ",
            Some(label) => label,
            // Cells in no cage have no lines between them either, so a cage has to say that it is one.
            None if marks.starts_cage && self.pen == Pen::Pretty => "?".into(),
            None => String::new(),
        };
        edge.iter_mut().zip(total.chars()).for_each(|(place, figure)| *place = figure);
        edge.into_iter().collect()
    }

    fn sign(&self, point: Point) -> Option<char> {
        self.lattice.sign(point).map(|sign| sign.symbol(self.charset()))
    }

    fn charset(&self) -> Charset {
        if self.pen == Pen::Ascii { Charset::Ascii } else { Charset::Unicode }
    }
}

/// Whether a line of the lattice takes any room. `edge` gives its point beside each of so many
/// rows or columns.
fn has_line(lattice: &Lattice, pen: Pen, count: usize, edge: impl Fn(usize) -> Point) -> bool {
    let mut edges = (0..count).map(|at| edge(2 * at + 1));
    (pen != Pen::Pretty && lattice.needs_all_lines())
        || !lattice.signs.is_empty()
        || edges.any(|edge| lattice.symbol(edge, pen) != ' ')
}
