//! Which rules can be drawn unambiguously, and which must be listed under the grid.

use std::collections::{BTreeMap, BTreeSet};

use super::{cage, label_sizes, outside, sign};
use crate::{
    grid::{Cell, Shape},
    print::style::Style,
    rules::{Mark, Rule, Rules, Wording},
    sort,
};

/// How many signs fit side by side on one edge, and digits in one circle on a corner.
const MOST_SIGNS: usize = 3;
const MOST_QUAD_DIGITS: usize = 4;
/// The side of the smallest cell that has room for marks, in widths of the least line.
const LINES_IN_CELL: f32 = 26.0;

/// A place on the grid, in half cells down and right from the first cell's centre.
pub(super) type Spot = (isize, isize);

/// The spot halfway between two cells.
pub(super) fn between(a: Cell, b: Cell) -> Spot {
    ((a.row() + b.row()) as isize, (a.column() + b.column()) as isize)
}

/// What only one mark can have.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Caged(Cell),
    /// Dashed circles, which all look alike.
    Circles,
    /// A line's way from one cell to the next.
    Step(Cell, Cell),
    /// The room for a number or a circle.
    Spot(Spot),
    /// One of the places on an edge.
    Sign(Spot, usize),
}

/// The marks to draw for some rules.
#[derive(Default)]
pub(in crate::print) struct Plan {
    /// From the bottom up.
    pub(super) marks: Vec<Mark>,
    /// The sentences of the rules whose marks would be misread, and are left out.
    pub listed: Vec<Wording>,
    /// How many lines and signs are on each spot.
    crowd: BTreeMap<Spot, usize>,
    /// The first cell of each cage that the walls outline.
    walled: BTreeSet<Cell>,
    /// The board, if each of its cells is a square of its own, in place of the grid's lines.
    pub(super) separate: Option<Shape>,
}

impl Plan {
    pub fn of(rules: &Rules) -> Self {
        let (mut plan, mut taken) = (Self::default(), BTreeSet::new());
        plan.separate = rules.has_separate_cells().then(|| rules.shape());
        let has_walled_cages = rules.has_walled_cages();
        for rule in rules.list() {
            for mark in rule.marks(rules.shape()) {
                match claims(&mark, &taken).filter(|all| all.iter().all(|it| !taken.contains(it))) {
                    Some(claims) => {
                        taken.extend(claims);
                        spots(&mark)
                            .into_iter()
                            .for_each(|it| *plan.crowd.entry(it).or_default() += 1);
                        plan.marks.push(mark);
                        if let (Rule::ArithmeticCage(cage), true) = (rule, has_walled_cages) {
                            plan.walled.insert(cage.cells[0]);
                        }
                    }
                    None => plan.listed.push(rule.wording(rules.shape())),
                }
            }
        }
        sort::by_key(&mut plan.marks, |mark| match mark {
            Mark::Shade(_) => 0,
            Mark::Thermo(_) => 1,
            Mark::Parity { .. } => 2,
            Mark::Diagonal(_) | Mark::Cage { .. } | Mark::TaggedCage { .. } => 3,
            Mark::Line { .. } => 4,
            _ => 5,
        });
        plan
    }

    /// Only the marks that show houses, which stay clear at any size.
    pub fn houses_only(mut self) -> Self {
        self.marks.retain(shows_house);
        self.separate = None;
        self
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Whether its marks draw the cells, so that the grid has no lines.
    pub fn has_separate_cells(&self) -> bool {
        self.separate.is_some()
    }

    /// The part of a cell's side that its square takes.
    pub fn cell_share(&self) -> f32 {
        if self.has_separate_cells() { sign::SQUARE } else { 1.0 }
    }

    pub(super) fn is_walled(&self, cage: &[Cell]) -> bool {
        self.walled.contains(&cage[0])
    }

    pub fn has_cages(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Cage { .. } | Mark::TaggedCage { .. }))
    }

    /// The side of the smallest cell in which the marks keep to `style`.
    pub fn least_cell(&self, style: Style) -> f32 {
        let least = |mark: &Mark| {
            if shows_house(mark) {
                return 0.0;
            }
            let for_type = match mark {
                Mark::TaggedCage { tag, .. } => style.least_type / cage::largest_size(tag),
                _ => label_sizes(mark).map_or(0.0, |sizes| style.least_type / sizes.1),
            };
            for_type.max(LINES_IN_CELL * style.least_line)
        };
        self.marks.iter().map(least).fold(0.0, f32::max)
    }

    /// How many cells the marks reach past the top, right, bottom and left of a grid of this shape.
    pub fn reach(&self, shape: Shape) -> [f32; 4] {
        let mut reach = [0.0; 4];
        for mark in &self.marks {
            let &Mark::Outside { cell, step, .. } = mark else { continue };
            let (row, column) = outside_spot(cell, step);
            let [bottom, right] = [shape.rows(), shape.columns()].map(|it| 2 * it as isize);
            for (side, is_past) in
                [row < 0, column >= right, row >= bottom, column < 0].into_iter().enumerate()
            {
                reach[side] = if is_past { outside::REACH } else { reach[side] };
            }
        }
        reach
    }

    /// How many lines and signs are on `spot`.
    pub(super) fn crowd(&self, spot: Spot) -> usize {
        self.crowd.get(&spot).copied().unwrap_or(0)
    }

    /// How far the sign with this index is from the middle of its edge, in signs.
    pub(super) fn place_on_edge(&self, index: usize) -> f32 {
        let edge = |mark: &Mark| {
            if let Mark::Edge([a, b], _) = *mark { Some(between(a, b)) } else { None }
        };
        let count =
            |marks: &[Mark]| marks.iter().filter(|it| edge(it) == edge(&self.marks[index])).count();
        count(&self.marks[..index]) as f32 - (count(&self.marks) - 1) as f32 / 2.0
    }
}

fn shows_house(mark: &Mark) -> bool {
    matches!(mark, Mark::Shade(_) | Mark::Diagonal(_))
}

/// What `mark` needs for itself, unless it cannot be drawn at all.
fn claims(mark: &Mark, taken: &BTreeSet<Claim>) -> Option<Vec<Claim>> {
    match mark {
        Mark::Shade(_) | Mark::Diagonal(_) | Mark::Parity { .. } => Some(Vec::new()),
        Mark::Cage { cells, .. } | Mark::TaggedCage { cells, .. } => {
            Some(cells.iter().copied().map(Claim::Caged).collect())
        }
        Mark::Circles(_) => Some(vec![Claim::Circles]),
        // Thermometers and arrows may share a stem, and branch.
        Mark::Thermo(cells) => steps(cells).map(|_| Vec::new()),
        Mark::Arrow { bulb, line } => {
            let leaves = bulb.iter().any(|&cell| line.first().is_some_and(|&it| cell.is_near(it)));
            let is_line = line.len() == 1 || steps(line).is_some();
            (is_straight(bulb) && leaves && is_line).then(Vec::new)
        }
        Mark::Line { cells, .. } => steps(cells),
        &Mark::Edge([a, b], _) => {
            let mut places = (0..MOST_SIGNS).map(|place| Claim::Sign(between(a, b), place));
            places.find(|place| !taken.contains(place)).map(|place| vec![place])
        }
        Mark::Quad { digits, .. } if digits.len() > MOST_QUAD_DIGITS => None,
        Mark::Quad { .. } => Some(spots(mark).into_iter().map(Claim::Spot).collect()),
        &Mark::Outside { cell, step, .. } => Some(vec![Claim::Spot(outside_spot(cell, step))]),
    }
}

/// The steps of a line, unless the eye could not follow it: it jumps, or goes back over itself.
fn steps(cells: &[Cell]) -> Option<Vec<Claim>> {
    let step = |pair: &[Cell]| {
        pair[0].is_near(pair[1]).then(|| Claim::Step(pair[0].min(pair[1]), pair[0].max(pair[1])))
    };
    let steps: Vec<Claim> = cells.windows(2).map(step).collect::<Option<_>>()?;
    let is_repeat = |at: usize| steps[..at].contains(&steps[at]);
    (!steps.is_empty() && !(0..steps.len()).any(is_repeat)).then_some(steps)
}

/// Whether a pill can go round `cells` and no others.
fn is_straight(cells: &[Cell]) -> bool {
    cells.windows(2).all(|pair| pair[0].is_near(pair[1]))
        && cells.windows(3).all(|run| between(run[0], run[2]) == between(run[1], run[1]))
}

/// The spots that `mark` is on.
fn spots(mark: &Mark) -> Vec<Spot> {
    match mark {
        Mark::Thermo(cells) | Mark::Arrow { line: cells, .. } | Mark::Line { cells, .. } => {
            let centres = cells.iter().map(|&cell| between(cell, cell));
            centres.chain(cells.windows(2).map(|pair| between(pair[0], pair[1]))).collect()
        }
        &Mark::Edge([a, b], _) => vec![between(a, b)],
        &Mark::Quad { corner, .. } => {
            vec![between(corner, Cell::new(corner.row() + 1, corner.column() + 1))]
        }
        _ => Vec::new(),
    }
}

fn outside_spot(cell: Cell, (down, right): (i8, i8)) -> Spot {
    let (row, column) = between(cell, cell);
    (row - 2 * isize::from(down), column - 2 * isize::from(right))
}
