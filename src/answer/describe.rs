//! What does a puzzle look like?

use serde::Serialize;

use crate::{
    grid::{Cell, DigitSet, Puzzle, Shape},
    rules::{Ends, Frame, Mark, Rule, Sign},
};

/// All that it takes to draw a puzzle. A cell is its index in reading order, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Described {
    /// The height of the board, in cells.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// The digits that a cell can hold, smallest first.
    pub digits: Vec<u32>,
    /// The given of each cell, with 0 for a hole. Where 0 is a digit, a hole is -1.
    pub givens: Vec<i32>,
    /// The digits that each cell allows, if the puzzle has pencil marks.
    pub candidates: Option<Vec<Vec<u32>>>,
    /// The cells between the grids of a samurai, which take no digit.
    pub gaps: Vec<usize>,
    /// The cells of each box, jigsaw region or calcudoku cage. A thick line runs around each.
    pub regions: Vec<Vec<usize>>,
    /// The rules beside those of rows, columns and boxes.
    pub rules: Vec<DescribedRule>,
    /// What to draw on and around the grid.
    pub marks: Vec<DescribedMark>,
    /// The rules in sentences, for a player who sees the marks.
    pub instructions: Vec<String>,
}

/// One rule of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DescribedRule {
    /// What a player calls it: `cage`, `white dot`, `anti-knight rule`.
    pub name: &'static str,
    /// Its cells on the board, in its own order. One that holds everywhere has none.
    pub cells: Vec<usize>,
    /// The whole rule as a sentence.
    pub text: String,
}

/// One drawing on or beside the grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DescribedMark {
    /// What to draw.
    pub kind: MarkKind,
    /// Where to draw it.
    pub cells: Vec<usize>,
    /// Which of the puzzle's `rules` it shows.
    pub rule: usize,
    /// The text in a cage's corner, on a line, in a dot or outside the grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The total of a killer cage, or the number in a dot or outside the grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u32>,
    /// The digits in a `quad`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<Vec<u32>>,
    /// How many of an arrow's first cells are its circle or pill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bulb: Option<usize>,
    /// What stands on both ends of a `line`, or around a number `outside`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(type = r#""circle" | "diamond" | "square""#))]
    pub frame: Option<&'static str>,
    /// The rows down and columns right from a number `outside` to its cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<(i8, i8)>,
}

/// The kinds of mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MarkKind {
    /// A tint on the cells.
    Shade,
    /// A dashed outline, with any label in the corner of its first cell.
    Cage,
    /// A dashed circle in each cell.
    Circles,
    /// A grey circle in one cell.
    Odd,
    /// A grey square in one cell.
    Even,
    /// A thin line between the outer corners of two cells.
    Diagonal,
    /// A thick line, with a bulb on its first cell.
    Thermo,
    /// A circle or a pill, and an arrow that leaves it.
    Arrow,
    /// A line through the cells' centres.
    Line,
    /// A white dot between two cells.
    WhiteDot,
    /// A black dot between two cells.
    BlackDot,
    /// A letter between two cells.
    Letter,
    /// A `>` between two cells, which opens towards the first.
    Greater,
    /// A circle of digits on the corner that four cells share.
    Quad,
    /// A number outside the grid, one step back from its cell.
    Outside,
}

impl Described {
    /// The description of `puzzle`.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let numbers = |set: DigitSet| Vec::from_iter(set.iter().map(|it| shape.number_of(it)));
        let hole = if shape.numbers().contains(&0) { -1 } else { 0 };
        let mut regions = Vec::<Vec<usize>>::new();
        for (index, cell) in shape.cells().enumerate() {
            if let Some(region) = rules.region_of(cell) {
                regions.resize_with(regions.len().max(region + 1), Vec::new);
                regions[region].push(index);
            }
        }
        regions.retain(|cells| !cells.is_empty());
        let rule = |rule: &Rule| DescribedRule {
            name: rule.name(),
            cells: indices(shape, &rule.cells(shape)),
            text: rule.sentence(shape),
        };
        let marks = rules.list().iter().enumerate().flat_map(|(index, rule)| {
            rule.marks(shape).into_iter().map(move |mark| DescribedMark::of(mark, index, shape))
        });
        Self {
            rows: shape.rows(),
            columns: shape.columns(),
            digits: numbers(shape.digits()),
            givens: puzzle.givens().numbers().map(|it| it.map_or(hole, u32::cast_signed)).collect(),
            candidates: puzzle.has_marks().then(|| puzzle.allowed_sets().map(numbers).collect()),
            gaps: (0..shape.cell_count()).filter(|&at| shape.is_gap(shape.cell_at(at))).collect(),
            regions,
            rules: rules.list().iter().map(rule).collect(),
            marks: marks.collect(),
            instructions: rules.sentences(),
        }
    }
}

impl DescribedMark {
    fn of(mark: Mark, rule: usize, shape: Shape) -> Self {
        use MarkKind as Kind;
        let numbered = |kind, cells: &[Cell], total: Option<u32>| Self {
            kind,
            cells: indices(shape, cells),
            rule,
            label: total.map(|total| total.to_string()),
            total,
            digits: None,
            bulb: None,
            frame: None,
            step: None,
        };
        let plain = |kind, cells: &[Cell]| numbered(kind, cells, None);
        let tagged = |kind, cells: &[Cell], tag: String| Self {
            label: (!tag.is_empty()).then_some(tag),
            ..plain(kind, cells)
        };
        match mark {
            Mark::Shade(cells) => plain(Kind::Shade, &cells),
            Mark::Cage { cells, total } => numbered(Kind::Cage, &cells, total),
            Mark::TaggedCage { cells, tag } => tagged(Kind::Cage, &cells, tag),
            Mark::Circles(cells) => plain(Kind::Circles, &cells),
            Mark::Parity { cell, is_odd: true } => plain(Kind::Odd, &[cell]),
            Mark::Parity { cell, is_odd: false } => plain(Kind::Even, &[cell]),
            Mark::Diagonal(cells) => plain(Kind::Diagonal, &cells),
            Mark::Thermo(cells) => plain(Kind::Thermo, &cells),
            Mark::Arrow { bulb, line } => {
                Self { bulb: Some(bulb.len()), ..plain(Kind::Arrow, &[bulb, line].concat()) }
            }
            Mark::Line { cells, ends, tag } => {
                let frame = match ends {
                    Ends::Plain => None,
                    Ends::Circles => Some("circle"),
                    Ends::Diamonds => Some("diamond"),
                };
                Self { frame, ..tagged(Kind::Line, &cells, tag) }
            }
            Mark::Edge(cells, Sign::WhiteDot(value)) => numbered(Kind::WhiteDot, &cells, value),
            Mark::Edge(cells, Sign::BlackDot(value)) => numbered(Kind::BlackDot, &cells, value),
            Mark::Edge(cells, Sign::Letter(letter)) => tagged(Kind::Letter, &cells, letter.into()),
            Mark::Edge(cells, Sign::Greater) => plain(Kind::Greater, &cells),
            Mark::Quad { corner, digits } => {
                let cell = |at: usize| Cell::new(corner.row() + at / 2, corner.column() + at % 2);
                Self { digits: Some(digits), ..plain(Kind::Quad, &[0, 1, 2, 3].map(cell)) }
            }
            Mark::Outside { cell, step, value, frame } => {
                let mark =
                    Self { step: Some(step), ..numbered(Kind::Outside, &[cell], Some(value)) };
                match frame {
                    Frame::Bare => mark,
                    Frame::Circle => Self { frame: Some("circle"), ..mark },
                    Frame::Square => Self { frame: Some("square"), ..mark },
                    Frame::Tag(sign) => Self { label: Some(format!("{sign}{value}")), ..mark },
                }
            }
        }
    }
}

/// Extra cells have no place on the board, and so no index.
fn indices(shape: Shape, cells: &[Cell]) -> Vec<usize> {
    cells.iter().filter(|cell| cell.is_on_board()).map(|&cell| shape.index_of(cell)).collect()
}
