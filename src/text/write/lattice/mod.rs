//! The one drawing of a puzzle's rules in characters, under `pretty`, `explain` and the game.
//!
//! All is drawn on a lattice of [`Point`]s. Those with two odd coordinates are the cells, those with
//! one are the edges between cells, and the others are corners. A [`Pen`] chooses the character for
//! each line, and a [`Frame`] lays them out as text.
//!
//! ```text
//!     0  1  2  3  4
//!   0 ┏17━━━━━━━━━┯     Inside a cage there are no lines.
//!   1 ┃  ·     ·  ○     A dot, or a step of a thermometer or an arrow, takes the
//!   2 ┠─────┬──↓──┼     place of a line.
//! ```

mod frame;
mod marks;
mod pen;

use std::collections::{BTreeMap, BTreeSet};

pub use self::{frame::Frame, pen::Pen};
use crate::{
    grid::{Cell, Shape},
    rules::{ArithmeticCage, Cage, Mark, Operation, Rule, Rules, is_connected},
    sort,
};

/// The walls, cages and signs of a set of rules, each at its point.
#[derive(Clone, Debug)]
pub struct Lattice {
    rules: Rules,
    /// For each cell of an outlined cage, that cage's place in the list of rules.
    cages: BTreeMap<Cell, usize>,
    cells: BTreeMap<Cell, CellMarks>,
    signs: BTreeMap<Point, Sign>,
    /// How many shaded groups each cell is in.
    shades: BTreeMap<Cell, usize>,
    /// What the symbols in use mean, in Unicode and in ASCII.
    key: Vec<[&'static str; 2]>,
    /// The place in the list of each rule that has marks which are not all drawn.
    undrawn: BTreeSet<usize>,
}

/// A place on the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// Twice the row and one more, for a cell.
    pub y: usize,
    /// Twice the column and one more, for a cell.
    pub x: usize,
}

/// The characters that a front end has.
#[derive(Clone, Copy, Debug)]
pub enum Charset {
    /// Box-drawing characters, arrows and dots.
    Unicode,
    /// What any terminal or screen reader has.
    Ascii,
}

/// What runs along an edge, from the faintest to the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stroke {
    /// Nothing: both cells are in one cage, or neither is on the board.
    Open,
    /// The line between two cells of a region that are in no cage.
    Thin,
    /// The edge of a cage.
    Cage,
    /// A wall that runs through a cage.
    OpenWall,
    /// The edge of a box, of a region or of the board.
    Wall,
}

/// A symbol on an edge or a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sign {
    symbols: [char; 2],
    /// What a front end with colours has to know of it.
    pub kind: SignKind,
}

/// The kinds of sign that are coloured apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignKind {
    /// Its colour is its meaning.
    Dot,
    /// It joins two tinted cells.
    Thermo,
    /// Any other.
    Other,
}

/// What is drawn in and on one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellMarks {
    /// Whether it is shaded.
    pub is_tinted: bool,
    total: Option<u32>,
    operation: Option<Operation>,
    starts_cage: bool,
    sides: Option<[[char; 2]; 2]>,
}

impl Point {
    /// The middle of `cell`.
    pub fn of(cell: Cell) -> Self {
        Self { y: 2 * cell.row() + 1, x: 2 * cell.column() + 1 }
    }

    /// The cell itself, or the two on an edge, or the four on a corner. `None` is off the board,
    /// or a gap.
    pub fn cells(self, shape: Shape) -> impl Iterator<Item = Option<Cell>> {
        let beside = |at: usize, count: usize| {
            (at.div_ceil(2)..=at / 2 + 1).map(move |n| n.checked_sub(1).filter(|&n| n < count))
        };
        beside(self.y, shape.rows()).flat_map(move |row| {
            let cell = move |column: Option<usize>| Some(Cell::new(row?, column?));
            beside(self.x, shape.columns()).map(move |it| cell(it).filter(|&it| !shape.is_gap(it)))
        })
    }
}

impl Sign {
    /// Its character.
    pub fn symbol(self, charset: Charset) -> char {
        self.symbols[charset as usize]
    }
}

impl CellMarks {
    /// A cage's total and any sign, which stand on the edge above.
    pub fn label(self, charset: Charset) -> Option<String> {
        let sign = |operation: Operation| match charset {
            Charset::Unicode => operation.sign(),
            Charset::Ascii => ["+", "-", "x", "/"][operation as usize],
        };
        Some(self.total?.to_string() + &String::from_iter(self.operation.map(sign)))
    }

    /// What stands left and right of the digit in a bulb or a circle.
    pub fn sides(self, charset: Charset) -> Option<[char; 2]> {
        self.sides.map(|sides| sides[charset as usize])
    }
}

impl Lattice {
    /// The walls and the cages alone, or else the signs of a futoshiki.
    pub fn outlines(rules: &Rules) -> Self {
        let (cages, cells, signs, shades, key) = Default::default();
        let undrawn = sort::set(0..rules.list().len());
        let mut lattice = Self { rules: rules.clone(), cages, cells, signs, shades, key, undrawn };
        let shows_regions = |rule: &Rule| matches!(rule, Rule::Jigsaw(it) if rules.walls_show(it));
        let (has_walled_cages, has_only_signs) =
            (rules.has_walled_cages(), rules.has_separate_cells());
        for (number, rule) in rules.list().iter().enumerate() {
            let is_drawn = match rule {
                Rule::ArithmeticCage(cage) if has_walled_cages => lattice.target(cage),
                Rule::Dot(_) if has_only_signs => {
                    rule.marks(rules.shape()).iter().all(|mark| lattice.draw(number, mark))
                }
                Rule::NoBoxes(_) if has_walled_cages || has_only_signs => true,
                Rule::Cage(cage) => lattice.outline(number, cage),
                Rule::NoBoxes(_) if !rules.shape().has_lines() => true,
                Rule::NoBoxes(_) => rules.list().iter().any(shows_regions),
                _ => shows_regions(rule),
            };
            if is_drawn {
                lattice.undrawn.remove(&number);
            }
        }
        lattice
    }

    /// The walls, the cages, and as much of every other mark as characters can show.
    pub fn new(rules: &Rules) -> Self {
        let mut lattice = Self::outlines(rules);
        for mark in rules.marks() {
            let Mark::Shade(cells) = mark else { continue };
            cells.into_iter().for_each(|cell| *lattice.shades.entry(cell).or_default() += 1);
        }
        // The first sign in a place stays, and a dot or a step says more than a diagonal does.
        for (number, rule) in rules.list().iter().enumerate().rev() {
            let marks = rule.marks(rules.shape());
            if marks.iter().filter(|mark| !lattice.draw(number, mark)).count() == 0 {
                lattice.undrawn.remove(&number);
            }
        }
        lattice.key.reverse();
        lattice
    }

    /// Outlines `cage`, unless an outline cannot show it: it is in pieces, lists a cell twice, has
    /// extra cells, overlaps another, or lies among walled cages.
    fn outline(&mut self, number: usize, Cage { total, cells }: &Cage) -> bool {
        let is_clear = cells.is_sorted_by(|a, b| a < b)
            && cells.iter().all(|cell| cell.is_on_board() && !self.cages.contains_key(cell))
            && !self.rules.has_walled_cages()
            && is_connected(cells);
        if is_clear {
            self.cages.extend(cells.iter().map(|&cell| (cell, number)));
            self.cells.insert(
                cells[0],
                CellMarks { total: *total, starts_cage: true, ..CellMarks::default() },
            );
        }
        is_clear
    }

    /// Puts the target of `cage` on the wall above it, which always has room.
    fn target(&mut self, ArithmeticCage { cells, operation, target }: &ArithmeticCage) -> bool {
        let marks = self.cells.entry(cells[0]).or_default();
        (marks.total, marks.operation) = (Some(*target), (cells.len() > 1).then_some(*operation));
        self.explain(marks::TARGET_KEY);
        true
    }

    /// The rules that are drawn.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The size of the board, and its boxes.
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// In words, each rule that cannot be read from the drawing.
    pub fn undrawn(&self) -> impl ExactSizeIterator<Item = String> {
        self.undrawn.iter().map(|&number| self.rules.list()[number].sentence(self.shape()))
    }

    /// What the symbols in use mean, a sentence for each kind.
    pub fn key(&self, charset: Charset) -> impl Iterator<Item = &'static str> {
        self.key.iter().map(move |meaning| meaning[charset as usize])
    }

    /// Whether any cage is outlined.
    pub fn has_cages(&self) -> bool {
        !self.cages.is_empty()
    }

    /// The columns that the longest total of a cage takes.
    pub fn total_width(&self) -> usize {
        let labels = self.cells.values().filter_map(|marks| marks.label(Charset::Ascii));
        labels.map(|label| label.len()).max().unwrap_or(0)
    }

    /// Whether lines run between cells as well as around regions. A jigsaw is clearer without.
    pub fn has_thin_lines(&self) -> bool {
        self.rules.has_boxes() || self.has_cages()
    }

    /// Whether it takes room between every two rows and columns to show the rules.
    pub fn needs_all_lines(&self) -> bool {
        !self.rules.has_boxes() || !self.cells.is_empty() || !self.signs.is_empty()
    }

    /// What is drawn in and on `cell`.
    pub fn marks(&self, cell: Cell) -> CellMarks {
        self.cells.get(&cell).copied().unwrap_or_default()
    }

    /// The sign on an edge or a corner.
    pub fn sign(&self, point: Point) -> Option<Sign> {
        self.signs.get(&point).copied()
    }

    /// What runs along an edge.
    pub fn stroke(&self, Point { y, x }: Point) -> Stroke {
        debug_assert!(x % 2 != y % 2);
        let mut sides = Point { y, x }.cells(self.shape()).flatten();
        let (one, other) = match (sides.next(), sides.next()) {
            (Some(one), Some(other)) => (one, other),
            (Some(_), None) => return Stroke::Wall,
            _ => return Stroke::Open,
        };
        let cages = [one, other].map(|cell| self.cages.get(&cell));
        match (self.rules.has_wall(one, other), cages) {
            (true, [Some(one), Some(other)]) if one == other => Stroke::OpenWall,
            (true, _) => Stroke::Wall,
            (false, [None, None]) => Stroke::Thin,
            (false, [one, other]) if one == other => Stroke::Open,
            (false, _) => Stroke::Cage,
        }
    }

    /// The strokes that leave an edge or a corner: up, down, left and right.
    pub fn arms(&self, point @ Point { y, x }: Point) -> [Stroke; 4] {
        match (y % 2, x % 2) {
            (0, 0) => {
                let (above, before) = (y.checked_sub(1), x.checked_sub(1));
                let edges =
                    [above.zip(Some(x)), Some((y + 1, x)), Some(y).zip(before), Some((y, x + 1))];
                edges.map(|edge| edge.map_or(Stroke::Open, |(y, x)| self.stroke(Point { y, x })))
            }
            (0, _) => [Stroke::Open, Stroke::Open, self.stroke(point), self.stroke(point)],
            _ => [self.stroke(point), self.stroke(point), Stroke::Open, Stroke::Open],
        }
    }
}
