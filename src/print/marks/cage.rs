//! Marks on an area: dashed cages, and shade.

use super::{Canvas, FIGURE_HEIGHT, FINE_LINE, Label, Piece, Sizes};
use crate::{
    grid::Cell,
    print::{
        drawing::{Align, Point, Rect, Tone},
        path::{Path, Pen},
    },
    sort,
};

pub(super) const TOTAL: Sizes = Sizes(0.27, 0.44);

// These are shares of a cell's side.
/// A dash and a gap. The outline runs half of this inside the cells, so that each of its sides is a
/// whole number of periods long, and each corner falls in the middle of a dash.
const PERIOD: f32 = 0.2;
const DASH: f32 = 0.115;
/// From the cell's corner to its total, and the least from that to the outline.
const TOTAL_INSET: f32 = 0.085;
const TOTAL_GAP: f32 = 0.02;

/// Right, down, left and up, as steps down and right. An outline runs clockwise.
const HEADINGS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A cell's row and column, which may be off the board.
type Place = (isize, isize);

pub(super) fn shade(canvas: &Canvas, cells: &[Cell]) -> Vec<Piece> {
    let square = |cell: &Cell| {
        let Point { x, y } = canvas.at(cell.column() as f32, cell.row() as f32);
        Path::around(Rect { left: x, top: y, width: canvas.cell, height: canvas.cell })
    };
    vec![cells.iter().map(square).collect::<Path>().filled(Tone::Tint).into()]
}

pub(super) fn total_depth(canvas: &Canvas) -> f32 {
    TOTAL_INSET * canvas.cell + FIGURE_HEIGHT * canvas.type_size(TOTAL)
}

/// The largest size at which `text` keeps within a cell, as a share of the cell's side.
pub(super) fn largest_size(text: &str) -> f32 {
    let width = Label::centred(text, Point { x: 0.0, y: 0.0 }, 1.0).width();
    TOTAL.1.min((1.0 - 1.5 * TOTAL_INSET) / width)
}

/// A total or a tag, in the corner of `cell`.
pub(super) fn label(canvas: &Canvas, cell: Cell, text: &str) -> Label {
    let size = canvas.type_size(TOTAL).min(largest_size(text) * canvas.cell);
    let corner = canvas.at(cell.column() as f32, cell.row() as f32);
    let inset = TOTAL_INSET * canvas.cell;
    let anchor = corner + Point { x: inset, y: inset + FIGURE_HEIGHT * size / 2.0 };
    Label { align: Align::Left, ..Label::centred(text, anchor, size) }
}

/// The outline of `cells`, which are in reading order, broken at its first corner for any total or
/// tag.
pub(super) fn draw(canvas: &Canvas, cells: &[Cell], total: Option<impl ToString>) -> Vec<Piece> {
    let inset = TOTAL_INSET * canvas.cell;
    let label = total.map(|total| label(canvas, cells[0], &total.to_string()));

    let mut loops = outlines(canvas, cells).into_iter();
    let broken = label.as_ref().zip(label.as_ref().and_then(|_| loops.next()));
    let broken = broken.map(|(label, mut corners)| {
        let periods = |reach: f32| {
            let share = reach / canvas.cell + TOTAL_GAP - PERIOD / 2.0;
            ((share / PERIOD).ceil() * PERIOD).min(1.0 - PERIOD) * canvas.cell
        };
        corners.push(corners[0] + Point { x: 0.0, y: periods(total_depth(canvas)) });
        corners[0].x += periods(inset + label.width());
        Path::through(corners)
    });
    let outline: Path =
        broken.into_iter().chain(loops.map(|it| Path::through(it).closed())).collect();
    let dashes = Some([DASH, PERIOD - DASH].map(|share| share * canvas.cell));
    let outline = outline.stroked(Pen { dashes, ..canvas.pen(Tone::Ink, 0.8 * FINE_LINE) });
    [outline.into()].into_iter().chain(label.map(Piece::from)).collect()
}

/// The corners of each loop round `cells`. The first starts at the top left of the first cell.
fn outlines(canvas: &Canvas, cells: &[Cell]) -> Vec<Vec<Point>> {
    let inside = sort::set(cells.iter().map(|it| (it.row() as isize, it.column() as isize)));
    let next = |(row, column): Place, heading: usize| {
        let (down, right) = HEADINGS[heading % 4];
        (row + down, column + right)
    };
    // A side is a cell and a heading, with the outside on its left.
    let all = inside.iter().flat_map(|&place| (0..4).map(move |heading| (place, heading)));
    let mut sides = sort::set(all.filter(|&(at, way)| !inside.contains(&next(at, way + 3))));
    let mut loops = Vec::new();
    while let Some(&(mut place, mut heading)) = sides.first() {
        let mut corners = Vec::new();
        while sides.remove(&(place, heading)) {
            let (ahead, left) = (next(place, heading), (heading + 3) % 4);
            // The corner ahead and to the left, short of the cell's own or past it.
            let corner = |forward: f32| {
                let way =
                    |way: usize| Point { x: HEADINGS[way].1 as f32, y: HEADINGS[way].0 as f32 };
                let offset = way(heading) * (0.5 + forward) + way(left) * (0.5 - PERIOD / 2.0);
                canvas.at(place.1 as f32 + 0.5 + offset.x, place.0 as f32 + 0.5 + offset.y)
            };
            if !inside.contains(&ahead) {
                corners.push(corner(-PERIOD / 2.0));
                heading = (heading + 1) % 4;
            } else if inside.contains(&next(ahead, left)) {
                corners.push(corner(PERIOD / 2.0));
                (place, heading) = (next(ahead, left), left);
            } else {
                place = ahead;
            }
        }
        corners.rotate_right(1);
        loops.push(corners);
    }
    loops
}
