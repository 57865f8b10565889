//! The marks as SVG, for a board that someone else draws.

use serde::Serialize;

use super::{Canvas, FIGURE_HEIGHT, Label, Piece, Plan};
use crate::{
    print::{
        drawing::{Align, Point, Tone, rounded},
        style::Style,
        svg,
    },
    rules::Rules,
};

/// A cell's side before it is scaled to 1. Browsers set tiny type badly.
const CELL: f32 = 100.0;

/// The marks of some rules as they are printed, as fragments of SVG without lines, walls or digits.
///
/// A cell is one unit wide, and the first has its corner at the origin. Text takes the font around
/// it. Each element has the colours of print, and classes by which CSS can change them:
///
/// - its kind: `shade`, `cage`, `circles`, `parity`, `diagonal`, `thermo`, `arrow`, `line`,
///   `sign`, `quad` or `outside`; or `squares`, which take the place of a futoshiki's lines;
/// - `fill-TONE` and `stroke-TONE`. The tones run from `ink` through `dark`, `mid`, `light` and
///   `tint` to `paper`. Dots are `black` and `white`, which a dark theme must not exchange.
///
/// ```
/// use sudoku_dlx::{Cell, Shape, print::RulesLayer, rules::{Rules, Thermo}};
///
/// let rules = Rules::classic(Shape::CLASSIC).with(Thermo(vec![Cell::new(0, 0), Cell::new(0, 1)]))?;
/// assert!(RulesLayer::of(&rules).under.contains(r#"class="thermo stroke-light""#));
/// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RulesLayer {
    /// What goes beneath the grid's lines.
    pub under: String,
    /// What goes above them.
    pub over: String,
    /// How many cells the marks reach past the top, right, bottom and left of the grid.
    pub reach: [f32; 4],
    /// The rules whose marks would be misread, in words. They follow [`Rules::sentences`].
    pub listed: Vec<String>,
}

impl RulesLayer {
    /// The layer of these rules.
    pub fn of(rules: &Rules) -> Self {
        let plan = Plan::of(rules);
        let canvas = Canvas { origin: Point { x: 0.0, y: 0.0 }, cell: CELL, style: Style::FREE };
        let (pieces, reach) = (canvas.draw(&plan), plan.reach(rules.shape()));
        let listed = plan.listed.iter().map(ToString::to_string).collect();
        Self { under: group(&pieces.under), over: group(&pieces.over), reach, listed }
    }
}

fn group(pieces: &[(&str, Piece)]) -> String {
    let elements: String = pieces.iter().map(|(kind, piece)| element(kind, piece)).collect();
    format!(r#"<g transform="scale({})">{elements}</g>"#, 1.0 / CELL)
}

fn element(kind: &str, piece: &Piece) -> String {
    let class = |role, tone: Option<Tone>| {
        tone.map_or(String::new(), |it| format!(" {role}-{}", it.name()))
    };
    match piece {
        Piece::Path(path) => {
            let (fill, stroke) =
                (class("fill", path.fill), class("stroke", path.pen.map(|it| it.tone)));
            format!(r#"{} class="{kind}{fill}{stroke}"/>"#, svg::open_path(path))
        }
        Piece::Label(Label { text, anchor, align, size, tone }) => {
            let [x, y, size] =
                [anchor.x, anchor.y + FIGURE_HEIGHT * size / 2.0, *size].map(rounded);
            let anchor = if *align == Align::Left { "start" } else { "middle" };
            let place = format!(r#"x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}""#);
            let (fill, class) = (svg::colour(Some(*tone)), class("fill", Some(*tone)));
            let text = svg::escaped(text.chars());
            format!(
                r#"<text {place} font-weight="bold" fill="{fill}" class="{kind}{class}">{text}</text>"#
            )
        }
    }
}
