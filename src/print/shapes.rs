//! Shapes that stand for digits. They are set like characters, and drawn as paths.

use std::f32::consts::TAU;

use super::{
    drawing::{Point, Text, Tone},
    font::Weight,
    path::{Path, Segment},
};

/// The characters that are drawn, the easiest to copy first.
pub(super) const ALL: [char; 9] = ['●', '■', '▲', '★', '♥', '✚', '◆', '☾', '⌂'];

// These are in ems.
pub(super) const WIDTH: f32 = 1.05;
const RADIUS: f32 = 0.48;

/// The one shape of `text`, whose baseline begins at `start`. It is black if bold, and else grey.
pub(super) fn draw(text: &Text, start: Point) -> Path {
    let centre = start + Point { x: WIDTH / 2.0, y: -text.cap_height / 2.0 } * text.size;
    let mut path = outline(text.glyphs[0].character);
    path.points_mut().for_each(|point| *point = centre + *point * (RADIUS * text.size));
    path.filled(if text.weight == Weight::Bold { Tone::Ink } else { Tone::Dark })
}

/// A shape round the origin, with a radius of about 1.
fn outline(shape: char) -> Path {
    let point = |(x, y): (f32, f32)| Point { x, y };
    let polygon =
        |corners: &[(f32, f32)]| Path::through(corners.iter().copied().map(point)).closed();
    let curves = |start, curves: &[[(f32, f32); 3]]| {
        let mut path = Path::through([point(start)]);
        path.segments.extend(curves.iter().map(|curve| Segment::Curve(curve.map(point))));
        path.closed()
    };
    match shape {
        '●' => Path::circle(point((0.0, 0.0)), 0.88),
        '■' => polygon(&[(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)]),
        '▲' => polygon(&[(0.0, -0.9), (0.98, 0.8), (-0.98, 0.8)]),
        '◆' => polygon(&[(0.0, -1.0), (0.72, 0.0), (0.0, 1.0), (-0.72, 0.0)]),
        '★' => {
            let corner = |index: u8| {
                let (sine, cosine) = (f32::from(index) * TAU / 10.0).sin_cos();
                let radius = if index.is_multiple_of(2) { 1.05 } else { 0.45 };
                point((radius * sine, 0.1 - radius * cosine))
            };
            Path::through((0..10).map(corner)).closed()
        }
        '✚' => {
            let arm = [(-0.3, -0.9), (0.3, -0.9), (0.3, -0.3)].map(point);
            let arms = std::iter::successors(Some(arm), |arm| Some(arm.map(Point::turned)));
            Path::through(arms.take(4).flatten()).closed()
        }
        '♥' => curves(
            (0.0, 0.9),
            &[[(-1.6, -0.2), (-0.6, -1.4), (0.0, -0.48)], [(0.6, -1.4), (1.6, -0.2), (0.0, 0.9)]],
        ),
        '☾' => curves(
            (0.65, -0.9),
            &[
                [(-1.2, -1.1), (-1.2, 1.1), (0.65, 0.9)],
                [(-0.25, 0.55), (-0.25, -0.55), (0.65, -0.9)],
            ],
        ),
        _ => polygon(&[
            (0.0, -0.95),
            (0.98, 0.0),
            (0.66, 0.0),
            (0.66, 0.85),
            (0.2, 0.85),
            (0.2, 0.25),
            (-0.2, 0.25),
            (-0.2, 0.85),
            (-0.66, 0.85),
            (-0.66, 0.0),
            (-0.98, 0.0),
        ]),
    }
}
