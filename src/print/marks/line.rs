//! Marks that run through cells: diagonals, thermometers, arrows and other lines.

use std::f32::consts::TAU;

use super::{Canvas, Label, Piece, Plan, Sizes, plan::between};
use crate::{
    grid::Cell,
    print::{
        drawing::{Point, Tone},
        path::{Path, Pen},
    },
    rules::Ends,
};

pub(super) const TAG: Sizes = Sizes(0.23, 0.36);

// These are shares of a cell's side.
const DIAGONAL_WIDTH: f32 = 0.045;
const STEM_WIDTH: f32 = 0.27;
const BULB_RADIUS: f32 = 0.36;
const ARROW_WIDTH: f32 = 0.04;
const BARB: f32 = 0.16;
const CIRCLE_RADIUS: f32 = 0.385;
const DASHED_RADIUS: f32 = 0.33;
const PARITY_RADIUS: f32 = 0.3;
const DIAMOND_RADIUS: f32 = 0.47;
const LINE_WIDTH: f32 = 0.12;
/// That of a line between circles or diamonds.
const LINK_WIDTH: f32 = 0.07;
/// How far short of a cell's centre a line ends if another is there, so the two do not join.
const STOP_SHORT: f32 = 0.24;

const DASHES_IN_CIRCLE: f32 = 12.0;

pub(super) fn diagonal(canvas: &Canvas, ends: [Cell; 2]) -> Vec<Piece> {
    let [from, to] = ends.map(|cell| canvas.centre(cell));
    // Its round ends stop just inside the grid's corners.
    let beyond = (to - from).unit() * (canvas.cell * (0.5_f32.sqrt() - DIAGONAL_WIDTH));
    let path = Path::through([from - beyond, to + beyond]);
    vec![path.stroked(canvas.pen(Tone::Mid, DIAGONAL_WIDTH)).into()]
}

pub(super) fn thermo(canvas: &Canvas, plan: &Plan, cells: &[Cell]) -> Vec<Piece> {
    let mut points = centres(canvas, cells);
    let bulb = Path::circle(points[0], BULB_RADIUS * canvas.cell).filled(Tone::Light);
    shorten(&mut points, 1.4 * shortfall(canvas, plan, cells[cells.len() - 1]));
    vec![Path::through(points).stroked(canvas.pen(Tone::Light, STEM_WIDTH)).into(), bulb.into()]
}

pub(super) fn arrow(canvas: &Canvas, plan: &Plan, bulb: &[Cell], line: &[Cell]) -> Vec<Piece> {
    let (radius, pen) = (CIRCLE_RADIUS * canvas.cell, canvas.pen(Tone::Dark, ARROW_WIDTH));
    let (bulb, mut points) = (centres(canvas, bulb), centres(canvas, line));
    let (first, last) = (bulb[0], bulb[bulb.len() - 1]);
    let distance = |point: &Point| (*point - points[0]).length();
    let start =
        bulb.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(first);
    points.insert(0, start + (points[0] - start).unit() * radius);
    // With a cell to itself, the tip goes past the centre, where a digit will not hide it.
    let shortfall = shortfall(canvas, plan, line[line.len() - 1]);
    shorten(&mut points, if shortfall > 0.0 { shortfall / 2.0 } else { -BARB * canvas.cell });
    let head = head(points[points.len() - 2], points[points.len() - 1], BARB * canvas.cell);
    let parts = [Path::pill(first, last, radius), Path::through(points), head];
    vec![parts.into_iter().collect::<Path>().stroked(pen).into()]
}

/// Dashes tell these from the circles of arrows and lines, within which they fit.
pub(super) fn circles(canvas: &Canvas, cells: &[Cell]) -> Vec<Piece> {
    let radius = DASHED_RADIUS * canvas.cell;
    let dashes = Some([0.6, 0.4].map(|share| share * TAU * radius / DASHES_IN_CIRCLE));
    let circles = cells.iter().map(|&cell| Path::circle(canvas.centre(cell), radius));
    vec![circles.collect::<Path>().stroked(Pen { dashes, ..canvas.pen(Tone::Dark, 0.03) }).into()]
}

/// A circle or a square. Its outline shows it on a thermometer's bulb.
pub(super) fn parity(canvas: &Canvas, cell: Cell, is_odd: bool) -> Vec<Piece> {
    let (centre, radius) = (canvas.centre(cell), PARITY_RADIUS * canvas.cell);
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let figure = match is_odd {
        true => Path::circle(centre, radius),
        false => Path::through(corners.map(|(x, y)| centre + Point { x, y } * radius)).closed(),
    };
    vec![figure.filled(Tone::Tint).stroked(canvas.pen(Tone::Mid, 0.02)).into()]
}

/// The two barbs of an arrow that comes `from` one point to its `tip`.
pub(super) fn head(from: Point, tip: Point, barb: f32) -> Path {
    let back = (from - tip).unit() * barb;
    Path::through([tip + back + back.turned() * 0.8, tip, tip + back - back.turned() * 0.8])
}

pub(super) fn line(canvas: &Canvas, plan: &Plan, cells: &[Cell], ends: Ends) -> Vec<Piece> {
    let (mut points, mut shapes) = (centres(canvas, cells), Vec::new());
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    for cell in [last, first] {
        let centre = canvas.centre(cell);
        let way = (points[points.len() - 2] - centre).unit();
        let by = match ends {
            Ends::Plain if first == last => 0.0,
            Ends::Plain => shortfall(canvas, plan, cell),
            Ends::Circles => {
                shapes.push(Path::circle(centre, CIRCLE_RADIUS * canvas.cell));
                (CIRCLE_RADIUS + LINK_WIDTH / 3.0) * canvas.cell
            }
            Ends::Diamonds => {
                let up = Point { x: 0.0, y: DIAMOND_RADIUS * canvas.cell };
                let corners =
                    [centre + up, centre + up.turned(), centre - up, centre - up.turned()];
                shapes.push(Path::through(corners).closed());
                (DIAMOND_RADIUS / (way.x.abs() + way.y.abs()) + LINK_WIDTH / 3.0) * canvas.cell
            }
        };
        shorten(&mut points, by);
        points.reverse();
    }
    let width = if ends == Ends::Plain { LINE_WIDTH } else { LINK_WIDTH };
    let line = Path::through(points).stroked(canvas.pen(Tone::Mid, width));
    let shapes = shapes.into_iter().map(|it| it.stroked(canvas.pen(Tone::Dark, ARROW_WIDTH)));
    [line].into_iter().chain(shapes).map(Piece::from).collect()
}

/// A line's tag, on the step that is least crowded and then nearest its middle.
pub(super) fn tag(canvas: &Canvas, plan: &Plan, cells: &[Cell], tag: &str) -> Vec<Piece> {
    let crowd = |step: usize| plan.crowd(between(cells[step], cells[step + 1]));
    let steps = (0..cells.len() - 1).filter(|_| !tag.is_empty());
    let Some(step) = steps.min_by_key(|&it| (crowd(it), (2 * it + 2).abs_diff(cells.len()))) else {
        return Vec::new();
    };
    let (from, to) = (canvas.centre(cells[step]), canvas.centre(cells[step + 1]));
    let centre = from + (to - from) * if crowd(step) > 1 { 0.2 } else { 0.5 };
    let label = Label::centred(tag, centre, canvas.type_size(TAG));
    let radius = 0.66 * label.size;
    let half = Point { x: (label.width() / 2.0 - 0.65 * radius).max(0.0), y: 0.0 };
    let badge = Path::pill(centre - half, centre + half, radius).filled(Tone::Light);
    vec![badge.stroked(canvas.pen(Tone::Mid, 0.03)).into(), label.into()]
}

fn centres(canvas: &Canvas, cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|&cell| canvas.centre(cell)).collect()
}

/// How far short of its centre a line that ends in `cell` must stop.
fn shortfall(canvas: &Canvas, plan: &Plan, cell: Cell) -> f32 {
    if plan.crowd(between(cell, cell)) > 1 { STOP_SHORT * canvas.cell } else { 0.0 }
}

/// Draws the last of `points` back towards the one before.
fn shorten(points: &mut [Point], by: f32) {
    if let [.., before, last] = points {
        *last = *last + (*before - *last).unit() * by;
    }
}
