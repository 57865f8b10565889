//! Marks on the grid's lines: dots, letters and inequalities on edges, and circles on corners.

use super::{Canvas, FINE_LINE, Label, Piece, Sizes};
use crate::{
    grid::{Cell, Shape},
    print::{
        drawing::{Point, Rect, Tone},
        path::Path,
    },
    rules::Sign,
};

pub(super) const QUAD: Sizes = Sizes(0.23, 0.32);
const DOT_NUMBER: Sizes = Sizes(0.23, 0.36);
const LETTER: Sizes = Sizes(0.34, 0.45);

// These are shares of a cell's side.
const DOT_RADIUS: f32 = 0.115;
/// From the middle of an inequality sign to its point.
const WEDGE: f32 = 0.085;
const WEDGE_WIDTH: f32 = 0.045;
const GAP_WEDGE_WIDTH: f32 = 0.035;
/// The side of a cell that stands apart from its neighbours.
pub(super) const SQUARE: f32 = 0.68;
/// Between signs that share an edge.
const PITCH: f32 = 0.33;

pub(super) fn sizes(sign: Sign) -> Option<Sizes> {
    match sign {
        Sign::WhiteDot(number) | Sign::BlackDot(number) => number.and(Some(DOT_NUMBER)),
        Sign::Letter(_) => Some(LETTER),
        Sign::Greater => None,
    }
}

/// The sign between two cells, `place` signs along their edge from its middle.
pub(super) fn edge(canvas: &Canvas, cells: [Cell; 2], sign: Sign, place: f32) -> Vec<Piece> {
    let centre = centre(canvas, cells, place);
    let clearing = |radius| Path::circle(centre, radius).filled(Tone::Paper).into();
    match sign {
        Sign::WhiteDot(number) => dot(canvas, centre, number, [Tone::White, Tone::Black]),
        Sign::BlackDot(number) => dot(canvas, centre, number, [Tone::Black, Tone::White]),
        Sign::Letter(letter) => {
            let size = canvas.type_size(LETTER);
            vec![clearing(0.56 * size), Label::centred(letter, centre, size).into()]
        }
        Sign::Greater => {
            vec![clearing(2.0 * WEDGE * canvas.cell), wedge(canvas, cells, centre, WEDGE_WIDTH)]
        }
    }
}

/// An inequality sign in the gap between two [`squares`].
pub(super) fn in_gap(canvas: &Canvas, cells: [Cell; 2], place: f32) -> Vec<Piece> {
    vec![wedge(canvas, cells, centre(canvas, cells, place), GAP_WEDGE_WIDTH)]
}

/// A square for each cell, with gaps between them.
pub(super) fn squares(canvas: &Canvas, shape: Shape) -> Piece {
    let (inset, side) = ((1.0 - SQUARE) / 2.0, SQUARE * canvas.cell);
    let square = |cell: Cell| {
        let Point { x, y } = canvas.at(cell.column() as f32 + inset, cell.row() as f32 + inset);
        Path::around(Rect { left: x, top: y, width: side, height: side })
    };
    shape.cells().map(square).collect::<Path>().stroked(canvas.pen(Tone::Ink, FINE_LINE)).into()
}

/// The way along the edge between two cells, as long as their side.
fn along([from, to]: [Point; 2]) -> Point {
    Point { x: (to.y - from.y).abs(), y: (to.x - from.x).abs() }
}

fn centre(canvas: &Canvas, cells: [Cell; 2], place: f32) -> Point {
    let ends @ [from, to] = cells.map(|cell| canvas.centre(cell));
    (from + to) * 0.5 + along(ends) * (PITCH * place)
}

/// A `>` that opens towards the first of `cells`.
fn wedge(canvas: &Canvas, cells: [Cell; 2], centre: Point, width: f32) -> Piece {
    let ends @ [from, to] = cells.map(|cell| canvas.centre(cell));
    let (point, spread) = ((to - from) * WEDGE, along(ends) * (1.3 * WEDGE));
    let wedge = Path::through([centre - point + spread, centre + point, centre - point - spread]);
    wedge.stroked(canvas.pen(Tone::Ink, width)).into()
}

fn dot(canvas: &Canvas, centre: Point, number: Option<u32>, [fill, tone]: [Tone; 2]) -> Vec<Piece> {
    let size = canvas.type_size(DOT_NUMBER);
    let label = number.map(|number| Label { tone, ..Label::centred(number, centre, size) });
    let radius = label
        .as_ref()
        .map_or(DOT_RADIUS * canvas.cell, |it| 0.35 * (size + it.width()) + 0.1 * size);
    let dot = Path::circle(centre, radius).filled(fill).stroked(canvas.pen(Tone::Ink, FINE_LINE));
    [dot.into()].into_iter().chain(label.map(Piece::from)).collect()
}

/// A circle of up to four digits, two to a row.
pub(super) fn quad(canvas: &Canvas, corner: Cell, digits: &[u32]) -> Vec<Piece> {
    let centre = canvas.at(corner.column() as f32 + 1.0, corner.row() as f32 + 1.0);
    let (size, rows) = (canvas.type_size(QUAD), digits.len().div_ceil(2));
    let (pitch, radius) = if digits.iter().any(|&it| it > 9) { (1.4, 1.65) } else { (0.95, 1.25) };
    let label = |(index, digit): (usize, &u32)| {
        let in_row = (digits.len() - index / 2 * 2).min(2);
        let from_middle = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
        let (x, y) = (pitch * from_middle(index % 2, in_row), 0.92 * from_middle(index / 2, rows));
        Label::centred(digit, centre + Point { x, y } * size, size).into()
    };
    let circle = Path::circle(centre, radius * size).filled(Tone::Paper);
    let circle = circle.stroked(canvas.pen(Tone::Ink, FINE_LINE));
    [circle.into()].into_iter().chain(digits.iter().enumerate().map(label)).collect()
}
