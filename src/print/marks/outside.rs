//! Clues outside the grid.

use super::{Canvas, FINE_LINE, Label, Piece, Sizes, line};
use crate::{
    grid::Cell,
    print::{
        drawing::{Point, Rect, Tone},
        path::Path,
    },
    rules::Frame,
};

// These are in cells.
/// How far past the grid any clue reaches.
pub(super) const REACH: f32 = 0.9;
/// From the grid to the middle of a clue that looks straight in, and of one with an arrow.
const STRAIGHT: f32 = 0.48;
const SLANTING: f32 = 0.57;
/// From the grid to an arrow's tail and to its tip, and the length of its barbs.
const ARROW: (f32, f32) = (0.31, 0.1);
const BARB: f32 = 0.11;
const CIRCLE_RADIUS: f32 = 0.36;
const SQUARE_SIDE: f32 = 0.62;

pub(super) fn sizes(value: u32, frame: Frame) -> Sizes {
    match (value, frame) {
        (..100, Frame::Tag(_)) => Sizes(0.33, 0.38),
        (..100, Frame::Bare) => Sizes(0.44, 0.52),
        (..100, _) => Sizes(0.38, 0.47),
        (..1000, _) => Sizes(0.31, 0.36),
        _ => {
            let size = 1.0 / (value.ilog10() + 1) as f32;
            Sizes(size, size)
        }
    }
}

pub(super) fn draw(
    canvas: &Canvas,
    cell: Cell,
    step: (i8, i8),
    value: u32,
    frame: Frame,
) -> Vec<Piece> {
    let back = Point { x: -f32::from(step.1), y: -f32::from(step.0) } * canvas.cell;
    let out = |distance: f32| canvas.centre(cell) + back * (0.5 + distance);
    let is_slanting = step.0 != 0 && step.1 != 0;
    let centre = out(if is_slanting { SLANTING } else { STRAIGHT });
    let mut paths = Vec::new();
    if is_slanting {
        let (tail, tip) = (out(ARROW.0), out(ARROW.1));
        paths.extend([Path::through([tail, tip]), line::head(tail, tip, BARB * canvas.cell)]);
    }
    let side = SQUARE_SIDE * canvas.cell;
    match frame {
        Frame::Bare | Frame::Tag(_) => {}
        Frame::Circle => paths.push(Path::circle(centre, CIRCLE_RADIUS * canvas.cell)),
        Frame::Square => paths.push(Path::around(Rect::at(centre).resized(side, side))),
    }
    let text =
        if let Frame::Tag(tag) = frame { format!("{tag}{value}") } else { value.to_string() };
    let label = Label::centred(text, centre, canvas.type_size(sizes(value, frame)));
    let pen = canvas.pen(Tone::Ink, 1.2 * FINE_LINE);
    paths.into_iter().map(|path| path.stroked(pen).into()).chain([label.into()]).collect()
}
