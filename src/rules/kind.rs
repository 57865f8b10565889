//! What a kind of rule must provide, and the means to compile it.

use std::collections::BTreeMap;

use super::{
    Ends, Mark, PairTable, Rule,
    constraint::{Constraint, Diagram, Index, Mask, digit_sets, mask_of},
};
use crate::{
    grid::{Cell, Shape},
    sort,
};

/// Why a rule does not suit a board. It reads on from the rule's name.
pub(super) type Fault = String;

/// One kind of rule.
pub(super) trait Kind {
    /// What a player calls it, after "the".
    const NAME: &str;
    /// It is refused if it has fewer [cells](Kind::cells).
    const FEWEST_CELLS: usize = 0;

    /// The name of this very rule, where a kind has several.
    fn name(&self) -> &'static str {
        Self::NAME
    }

    /// The cells that it is drawn on: none, if it holds for the whole board.
    fn cells(&self, _shape: Shape) -> Vec<Cell> {
        Vec::new()
    }

    /// Checks that it makes sense on this board, and takes the one form that equal rules share.
    /// The other methods are called only after this, and after its cells are found on the board.
    fn normalise(&mut self, _shape: Shape) -> Result<(), Fault> {
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>);

    fn describe(&self, shape: Shape) -> Description;
}

/// A rule as a player is shown it.
pub(super) struct Description {
    /// What this very rule asks, as a clause: "its digits must add up to 10".
    pub demand: String,
    /// How it is drawn.
    pub marks: Vec<Mark>,
    /// The sentence that explains its marks. Without one, the rule is listed with its cells.
    pub legend: Option<String>,
}

impl Description {
    pub fn new(demand: impl Into<String>) -> Self {
        Self { demand: demand.into(), marks: Vec::new(), legend: None }
    }

    pub fn drawn(self, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { marks: Vec::from_iter(marks), ..self }
    }

    pub fn line(self, cells: &[Cell], ends: Ends, tag: impl Into<String>) -> Self {
        self.drawn([Mark::Line { cells: cells.to_vec(), ends, tag: tag.into() }])
    }

    pub fn legend(self, legend: impl Into<String>) -> Self {
        Self { legend: Some(legend.into()), ..self }
    }
}

pub(super) fn ensure(holds: bool, fault: impl ToString) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault.to_string()) }
}

/// Sorts cells whose order and repeats mean nothing.
pub(super) fn normalise_set(cells: &mut Vec<Cell>) -> Result<(), Fault> {
    sort::ascending(cells);
    cells.dedup();
    ensure(!cells.is_empty(), "needs at least 1 cell")
}

/// Whether a walk across shared edges can reach all of `cells`.
#[doc(hidden)]
pub fn is_connected(cells: &[Cell]) -> bool {
    let mut left = cells.to_vec();
    let mut reached = Vec::from_iter(left.pop());
    while let Some(cell) = reached.pop() {
        reached.extend(left.extract_if(.., |other| cell.touches(*other)));
    }
    left.is_empty()
}

/// Every pair of cells that one of `moves`, each some rows down and some columns right, leads between.
pub(super) fn pairs_apart(shape: Shape, moves: &[(usize, isize)]) -> Vec<[Cell; 2]> {
    let pair = |cell: Cell, &(down, right): &(usize, isize)| {
        let other = Cell::new(cell.row() + down, cell.column().checked_add_signed(right)?);
        shape.contains(other).then_some([cell, other])
    };
    shape.cells().flat_map(|cell| moves.iter().filter_map(move |step| pair(cell, step))).collect()
}

/// Every pair of cells that share an edge.
pub(super) fn adjacent_pairs(shape: Shape) -> Vec<[Cell; 2]> {
    pairs_apart(shape, &[(0, 1), (1, 0)])
}

/// Gathers the constraints of one rule. A cell listed twice counts twice in a sum, and never clashes
/// with itself.
pub(super) struct Compiler<'r> {
    pub shape: Shape,
    /// All of the puzzle's rules, for those that depend on others.
    pub rules: &'r [Rule],
    pub constraints: Vec<Constraint>,
}

impl Compiler<'_> {
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    fn index(&self, cell: Cell) -> Index {
        self.shape.index_of(cell) as Index
    }

    fn indices(&self, cells: &[Cell]) -> Vec<Index> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    fn set(&self, cells: &[Cell]) -> Vec<Index> {
        let mut cells = self.indices(cells);
        sort::ascending(&mut cells);
        cells.dedup();
        cells
    }

    pub fn allow(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        self.constraints.push(Constraint::Allowed(self.index(cell), mask_of(self.size(), allows)));
    }

    pub fn distinct(&mut self, cells: &[Cell]) {
        self.constraints.push(Constraint::Distinct(self.set(cells)));
    }

    /// The cells hold one of the sets that `sets` gives for their number.
    pub fn one_set_of(&mut self, cells: &[Cell], sets: impl FnOnce(usize) -> Vec<Mask>) {
        let cells = self.set(cells);
        self.constraints.push(Constraint::Sets { sets: sets(cells.len()), cells });
    }

    /// The digits differ and add up to `total`.
    pub fn distinct_sum(&mut self, cells: &[Cell], total: u32) {
        let size = self.size();
        if self.set(cells).len() == cells.len() {
            return self.one_set_of(cells, |count| digit_sets(size, count, total.into()));
        }
        self.distinct(cells);
        self.sum(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allows: impl Fn(u32, u32) -> bool,
    ) {
        let table = PairTable::new(self.size(), allows);
        for cells in pairs.into_iter().filter(|[first, second]| first != second) {
            self.constraints.push(Constraint::Pair(cells.map(|cell| self.index(cell)), table));
        }
    }

    /// `allows` holds for each cell of `line` and each of the `reach` cells after it.
    pub fn along(&mut self, line: &[Cell], reach: usize, allows: impl Fn(u32, u32) -> bool) {
        let after = |at: usize| line[at + 1..].iter().take(reach).map(move |&to| [line[at], to]);
        self.pairs((0..line.len()).flat_map(after), allows);
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i64) {
        // No sum of cells comes near this, and the room left keeps the solver from overflowing.
        const OUT_OF_REACH: i64 = 1 << 29;
        let mut merged = BTreeMap::new();
        for (cell, weight) in terms {
            *merged.entry(self.index(cell)).or_insert(0) += weight;
        }
        let (cells, weights) = merged.into_iter().filter(|&(_, weight)| weight != 0).unzip();
        let total = total.clamp(-OUT_OF_REACH, OUT_OF_REACH) as i32;
        self.constraints.push(Constraint::Sum { cells, weights, total });
    }

    pub fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        let right = right.iter().map(|&cell| (cell, -1));
        self.sum(left.iter().map(|&cell| (cell, 1)).chain(right), 0);
    }

    /// All the groups have one sum.
    pub fn all_equal_sums(&mut self, groups: &[impl AsRef<[Cell]>]) {
        // Comparing each with a few others says no more, but lets a solver see it sooner.
        const COMPARED_WITH: usize = 4;
        for (at, group) in groups.iter().enumerate() {
            for other in groups[at + 1..].iter().take(COMPARED_WITH) {
                self.equal_sums(group.as_ref(), other.as_ref());
            }
        }
    }

    /// A machine that reads `cells` in order accepts them: see [`Diagram::new`].
    pub fn machine<S: Ord + Copy>(
        &mut self,
        cells: &[Cell],
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) {
        let diagram = Diagram::new(self.indices(cells), self.size(), start, step, accepts);
        self.constraints.push(Constraint::Diagram(diagram));
    }
}
