//! The marks of a variant's rules, as shapes and labels at any size.
//!
//! Nothing here touches a font, so a program that only wants a [`RulesLayer`] carries none.

mod cage;
mod layer;
mod line;
mod outside;
mod plan;
mod sign;

pub use layer::RulesLayer;
pub(super) use plan::Plan;

use super::{
    drawing::{Align, Point, Tone},
    path::{Path, Pen},
    style::Style,
};
use crate::{grid::Cell, rules::Mark};

// These are in ems, and hold for the built-in font and most others.
const FIGURE_WIDTH: f32 = 0.58;
const FIGURE_HEIGHT: f32 = 0.71;

/// The width of a fine line, as a share of a cell's side.
const FINE_LINE: f32 = 0.025;

/// A label's size as a share of a cell's side, and the most that the least type may make it.
#[derive(Clone, Copy)]
struct Sizes(f32, f32);

/// One piece of a mark.
pub(super) enum Piece {
    Path(Path),
    Label(Label),
}

/// A few figures or letters, in bold.
pub(super) struct Label {
    pub text: String,
    /// Halfway up the text, at its start or its middle as `align` says.
    pub anchor: Point,
    pub align: Align,
    pub size: f32,
    pub tone: Tone,
}

impl Label {
    fn centred(text: impl ToString, anchor: Point, size: f32) -> Self {
        Self { text: text.to_string(), anchor, align: Align::Centre, size, tone: Tone::Ink }
    }

    /// About how wide it is.
    fn width(&self) -> f32 {
        let em = |symbol: char| if symbol.is_alphabetic() { 1.45 } else { 1.0 } * FIGURE_WIDTH;
        self.size * self.text.chars().map(em).sum::<f32>()
    }
}

impl From<Path> for Piece {
    fn from(path: Path) -> Self {
        Self::Path(path)
    }
}

impl From<Label> for Piece {
    fn from(label: Label) -> Self {
        Self::Label(label)
    }
}

/// The pieces of a grid's marks, from the bottom up, each with the name of its kind.
#[derive(Default)]
pub(super) struct Pieces {
    /// Those that the grid's lines cross.
    pub under: Vec<(&'static str, Piece)>,
    /// Those that cover the grid's lines.
    pub over: Vec<(&'static str, Piece)>,
}

/// Where a grid's cells are, and how finely they may be marked.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    /// The top left corner of the first cell.
    pub origin: Point,
    /// A cell's side.
    pub cell: f32,
    pub style: Style,
}

impl Canvas {
    /// The point that is so many cells right of and below the origin.
    fn at(&self, x: f32, y: f32) -> Point {
        self.origin + Point { x, y } * self.cell
    }

    fn centre(&self, cell: Cell) -> Point {
        self.at(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
    }

    fn pen(&self, tone: Tone, share: f32) -> Pen {
        Pen { tone, width: (share * self.cell).max(self.style.least_line), dashes: None }
    }

    fn type_size(&self, sizes: Sizes) -> f32 {
        (sizes.0 * self.cell).max(self.style.least_type)
    }

    /// How far below the top of its cell a cage's total reaches.
    pub fn total_depth(&self) -> f32 {
        cage::total_depth(self)
    }

    pub fn draw(&self, plan: &Plan) -> Pieces {
        let mut pieces = Pieces::default();
        pieces.over.extend(plan.separate.map(|shape| ("squares", sign::squares(self, shape))));
        for (index, mark) in plan.marks.iter().enumerate() {
            let (kind, under, over) = match mark {
                Mark::Shade(cells) => ("shade", cage::shade(self, cells), vec![]),
                Mark::Cage { cells, total } => ("cage", vec![], cage::draw(self, cells, *total)),
                Mark::TaggedCage { cells, tag } if plan.is_walled(cells) => {
                    ("cage", vec![], vec![cage::label(self, cells[0], tag).into()])
                }
                Mark::TaggedCage { cells, tag } => {
                    ("cage", vec![], cage::draw(self, cells, Some(tag)))
                }
                Mark::Circles(cells) => ("circles", line::circles(self, cells), vec![]),
                &Mark::Parity { cell, is_odd } => {
                    ("parity", line::parity(self, cell, is_odd), vec![])
                }
                Mark::Diagonal(ends) => ("diagonal", line::diagonal(self, *ends), vec![]),
                Mark::Thermo(cells) => ("thermo", line::thermo(self, plan, cells), vec![]),
                Mark::Arrow { bulb, line } => {
                    ("arrow", line::arrow(self, plan, bulb, line), vec![])
                }
                Mark::Line { cells, ends, tag } => (
                    "line",
                    line::line(self, plan, cells, *ends),
                    line::tag(self, plan, cells, tag),
                ),
                Mark::Edge(cells, _) if plan.has_separate_cells() => {
                    ("sign", vec![], sign::in_gap(self, *cells, plan.place_on_edge(index)))
                }
                Mark::Edge(cells, sign) => {
                    ("sign", vec![], sign::edge(self, *cells, *sign, plan.place_on_edge(index)))
                }
                Mark::Quad { corner, digits } => {
                    ("quad", vec![], sign::quad(self, *corner, digits))
                }
                Mark::Outside { cell, step, value, frame } => {
                    ("outside", vec![], outside::draw(self, *cell, *step, *value, *frame))
                }
            };
            pieces.under.extend(under.into_iter().map(|piece| (kind, piece)));
            pieces.over.extend(over.into_iter().map(|piece| (kind, piece)));
        }
        pieces
    }
}

/// The sizes of the label that `mark` has, if any.
fn label_sizes(mark: &Mark) -> Option<Sizes> {
    match mark {
        Mark::Cage { total, .. } => total.and(Some(cage::TOTAL)),
        Mark::TaggedCage { .. } => Some(cage::TOTAL),
        Mark::Line { tag, .. } => (!tag.is_empty()).then_some(line::TAG),
        Mark::Edge(_, sign) => sign::sizes(*sign),
        Mark::Quad { .. } => Some(sign::QUAD),
        Mark::Outside { value, frame, .. } => Some(outside::sizes(*value, *frame)),
        Mark::Shade(_)
        | Mark::Circles(_)
        | Mark::Parity { .. }
        | Mark::Diagonal(_)
        | Mark::Thermo(_)
        | Mark::Arrow { .. } => None,
    }
}
