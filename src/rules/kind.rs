//! What a kind of rule must provide.

use super::{
    Ends, Mark, Phrase, Wording,
    compiler::Compiler,
    fault::{Fault, ensure},
    layers::Layer,
};
use crate::{
    grid::{Cell, Shape},
    sort,
};

/// One kind of rule.
pub(super) trait Kind {
    /// What a player calls it, after "the".
    const NAME: &str;
    /// It is refused if it has fewer [cells](Kind::cells).
    const FEWEST_CELLS: usize = 0;
    /// It is refused if it has more.
    const MOST_CELLS: usize = super::MAX_CELLS_IN_RULE;
    /// Whether it relies on rows and columns in which no digit repeats, so that a raw board refuses it.
    const NEEDS_LINES: bool = false;
    /// Whether it may be one of the alternatives of an [`Or`](super::Or). A rule that lays out the
    /// board, or holds for all of it, may not.
    const IS_LOCAL: bool = true;

    /// The name of this very rule, where a kind has several.
    fn name(&self) -> &'static str {
        Self::NAME
    }

    /// The cells that it is drawn on: none, if it holds for the whole board.
    fn cells(&self, _shape: Shape) -> Vec<Cell> {
        Vec::new()
    }

    /// The extra cells that it adds to the puzzle.
    fn layers(&self, _shape: Shape) -> Vec<Layer> {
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
    pub demand: Wording,
    /// How it is drawn.
    pub marks: Vec<Mark>,
    /// The sentence that explains its marks. Without one, the rule is listed with its cells.
    pub legend: Option<Wording>,
}

impl Description {
    pub fn new(demand: impl Into<Wording>) -> Self {
        Self { demand: demand.into(), marks: Vec::new(), legend: None }
    }

    /// That no digit repeats in a group of so many `cells`. Its legend is `whole` if it has room for all.
    pub fn of_house([whole, short]: [Phrase; 2], cells: usize, shape: Shape) -> Self {
        if cells == shape.size() {
            Self::new(Phrase::HouseListed).legend(whole)
        } else {
            Self::new(Phrase::DifferentListed).legend(short)
        }
    }

    pub fn drawn(self, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { marks: Vec::from_iter(marks), ..self }
    }

    pub fn line(self, cells: &[Cell], ends: Ends, tag: impl Into<String>) -> Self {
        self.drawn([Mark::Line { cells: cells.to_vec(), ends, tag: tag.into() }])
    }

    /// Draws `cells` as a cage with a `tag`, unless an outline cannot show them.
    pub fn cage(self, cells: &[Cell], tag: String, legend: impl Into<Wording>) -> Self {
        let outline = Vec::from_iter(sort::set(cells.iter().copied()));
        if outline.len() < cells.len() || !is_connected(cells) {
            return self;
        }
        self.drawn([Mark::TaggedCage { cells: outline, tag }]).legend(legend)
    }

    pub fn legend(self, legend: impl Into<Wording>) -> Self {
        Self { legend: Some(legend.into()), ..self }
    }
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
