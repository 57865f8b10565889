//! Regions that the solver has to find, and clues about them.

use super::prelude::*;
use crate::rules::constraint::Regions;

/// The board falls into pieces of its [region size](Shape::region_size), in which no digit repeats.
///
/// It adds the extra cells `CC1`, `CC2` and so on, one [for each cell](ChaosConstruction::label) of
/// the board, which number the regions in the order in which they first appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChaosConstruction;

impl ChaosConstruction {
    /// The extra cell that tells the region of `cell`.
    pub fn label(cell: Cell) -> Cell {
        cell.on_layer(layers::CHAOS)
    }
}

impl Kind for ChaosConstruction {
    const NAME: &str = "chaos construction";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn layers(&self, shape: Shape) -> Vec<Layer> {
        let (count, columns) = (shape.cell_count(), shape.columns());
        vec![Layer { id: layers::CHAOS, name: "CC".into(), count, columns }]
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let (size, cells) = (shape.region_size(), shape.cell_count());
        ensure(size > 1, "needs regions of 2 cells or more")?;
        ensure(
            cells.is_multiple_of(size),
            format_args!("cannot split {shape} into regions of {size}"),
        )?;
        ensure(
            cells / size <= shape.size(),
            "has more regions than there are digits to number them",
        )
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (shape, first) = (to.shape, *to.shape.numbers().start());
        let labels = Vec::from_iter(shape.cells().map(Self::label));
        let (size, count) = (shape.region_size(), (labels.len() / shape.region_size()) as u32);
        let step = |seen: u32, _, label: u32| {
            (label - first <= seen && label - first < count).then(|| seen.max(label - first + 1))
        };
        to.machine(&labels, 0, step, |seen| seen == count);
        let cells = to.indices(&Vec::from_iter(shape.cells().chain(labels)));
        to.push(Constraint::Regions(Regions { cells, columns: shape.columns(), size }));
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::new(Wording::plain(format_args!(
            "the board must fall into pieces of {} cells, in which no digit repeats",
            shape.region_size()
        )))
    }
}

/// A digit counts the cells along some arms that are in the region of the cell from which they all
/// start. Each arm is counted up to its first cell of another region.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChaosArrow {
    /// The cell of the digit.
    pub control: Cell,
    /// Whether the first cell counts too.
    pub counts_first: bool,
    /// Cells of the board. Each arm begins with the first cell.
    pub arms: Vec<Vec<Cell>>,
}

impl Kind for ChaosArrow {
    const NAME: &str = "chaos arrow";
    const IS_LOCAL: bool = false;
    const FEWEST_CELLS: usize = 2;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        [vec![self.control], self.arms.concat()].concat()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        let is_star = self.arms.iter().all(|arm| !arm.is_empty() && arm[0] == self.arms[0][0]);
        ensure(is_star, "needs arms that all begin with one cell")?;
        ensure_on_board(&self.arms.concat())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        if !has_chaos(to) {
            return;
        }
        let (mut cells, mut starts_arm) = (vec![self.control], vec![false]);
        for arm in &self.arms {
            for (at, step) in arm.windows(2).enumerate() {
                cells.push(share_region(to, [step[0], step[1]]));
                starts_arm.push(at == 0);
            }
        }
        // The state is how many cells are still to come, and whether this arm has left the region.
        let step = |(left, is_over): (u32, bool), position: usize, number: u32| match position {
            0 => Some((number.checked_sub(self.counts_first.into())?, false)),
            _ if number == 0 || is_over && !starts_arm[position] => Some((left, true)),
            _ => Some((left.checked_sub(1)?, false)),
        };
        to.machine(&cells, (0, false), step, |(left, _)| left == 0);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(
            "its digit must count the cells of one region in unbroken runs along its arms",
        ))
    }
}

/// A digit counts how many of some cells are in the region of the first of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChaosCount {
    /// The cell of the digit.
    pub control: Cell,
    /// Whether the first cell counts too.
    pub counts_first: bool,
    /// Cells of the board.
    pub cells: Vec<Cell>,
}

impl Kind for ChaosCount {
    const NAME: &str = "chaos count";
    const IS_LOCAL: bool = false;
    const FEWEST_CELLS: usize = 2;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        [&[self.control], &self.cells[..]].concat()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        ensure_on_board(&self.cells)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (first, others) = (self.cells[0], &self.cells[1..]);
        if has_chaos(to) {
            let flags = others.iter().map(|&other| (share_region(to, [first, other]), -1));
            let terms = Vec::from_iter(flags.chain([(self.control, 1)]));
            to.sum(terms, self.counts_first.into());
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(
            "its digit must count its cells that share a region with the first of them",
        ))
    }
}

fn ensure_on_board(cells: &[Cell]) -> Result<(), Fault> {
    ensure(cells.iter().all(|cell| cell.is_on_board()), "can count only cells of the board")
}

/// Refuses the rule unless the puzzle has regions to find.
fn has_chaos(to: &mut Compiler<'_>) -> bool {
    let has_chaos = to.layers.get(layers::CHAOS).is_some();
    if !has_chaos {
        to.refuse("needs a chaos construction");
    }
    has_chaos
}

/// A flag that tells whether two cells are in one region.
fn share_region(to: &mut Compiler<'_>, cells: [Cell; 2]) -> Cell {
    to.are_equal(cells.map(ChaosConstruction::label))
}
