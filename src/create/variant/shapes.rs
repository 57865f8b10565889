//! Sets of cells as shapes on a board.

use crate::{
    create::Random,
    grid::{Cell, Shape},
    rules::{CellSet, Rules, constraint::Index},
};

/// For each cell, those that share an edge with it.
#[derive(Debug)]
pub(super) struct Neighbours {
    sets: Vec<CellSet>,
    sides: Vec<[Index; 4]>,
}

impl Neighbours {
    pub fn new(shape: Shape) -> Self {
        let of = |cell: Cell| {
            shape
                .cells()
                .zip(0..=Index::MAX)
                .filter(|it| cell.touches(it.0))
                .map(|it| it.1)
                .collect()
        };
        let sets = Vec::<CellSet>::from_iter(shape.cells().map(of));
        let sides = |(set, cell): (&CellSet, Index)| {
            let mut beside = set.iter();
            std::array::from_fn(|_| beside.next().unwrap_or(cell))
        };
        Self { sides: sets.iter().zip(0..=Index::MAX).map(sides).collect(), sets }
    }

    /// The cell across each edge of `cell`. At the rim, that is `cell` itself.
    #[inline]
    pub fn sides(&self, cell: Index) -> [Index; 4] {
        self.sides[usize::from(cell)]
    }

    #[inline]
    pub fn of(&self, cell: Index) -> CellSet {
        self.sets[usize::from(cell)]
    }

    /// The cells outside `cells` that share an edge with one of them.
    #[inline]
    pub fn around(&self, cells: CellSet) -> CellSet {
        cells.iter().fold(CellSet::EMPTY, |around, cell| around | self.of(cell)) - cells
    }

    /// Whether steps across edges lead from `start` to all of `cells`.
    pub fn connect(&self, start: Index, cells: CellSet) -> bool {
        spread(start, cells, |cell| self.of(cell)) == cells
    }
}

/// The cells of `within` that steps to the `next` cells lead to from `start`.
#[inline]
pub(super) fn spread(start: Index, within: CellSet, next: impl Fn(Index) -> CellSet) -> CellSet {
    let (mut reached, mut fresh) = (only(start), only(start));
    while !fresh.is_empty() {
        fresh =
            (fresh.iter().fold(CellSet::EMPTY, |all, cell| all | next(cell)) & within) - reached;
        reached |= fresh;
    }
    reached
}

#[inline]
pub(super) fn only(cell: Index) -> CellSet {
    CellSet::from_iter([cell])
}

#[inline]
pub(super) fn any_of(cells: CellSet, random: &mut Random) -> Option<Index> {
    cells.iter().nth(random.below(cells.len()))
}

pub(super) fn cells_of(shape: Shape, cells: CellSet) -> Vec<Cell> {
    cells.iter().map(|cell| shape.cell_at(cell.into())).collect()
}

/// For each cell, those that it sees.
pub(super) fn peer_sets(rules: &Rules) -> impl Iterator<Item = CellSet> {
    let geometry = rules.geometry();
    geometry.live_cells().iter().map(|&cell| geometry.peers(cell).into())
}
