//! The regions of a jigsaw.
//!
//! They start as the boxes, and neighbours exchange a cell at a time. Many layouts have no grid, and
//! to find one for the others is slow. So a grid is carried along: only cells with the same digit are
//! exchanged, and in between, two digits swap places in part of the board, which opens new exchanges.
//! Under a symmetry, each exchange is made together with its images.

use std::iter;

use smallvec::SmallVec;

use super::shapes::{Neighbours, any_of, cells_of, only, spread};
use crate::{
    create::Random,
    grid::{Board, Shape, Symmetry},
    rules::{CellSet, Jigsaw, MAX_SIZE, constraint::Index},
    sort,
};

/// Exchanges that are tried for each cell, before the regions are given up.
const EXCHANGES_PER_CELL: usize = 60;
/// Exchanges that are tried for each swap of digits.
const EXCHANGES_PER_SWAP: usize = 24;
/// An exchange that takes the regions back towards the boxes is made one time in this many.
const RETURN_ODDS: usize = 16;

/// A full grid, and what it must keep to besides the regions.
pub(super) struct Carried<'c> {
    pub grid: &'c mut Board,
    /// For each cell, those that must differ from it; `None` if the rules allow no swap of digits.
    pub peers: Option<&'c [CellSet]>,
}

/// Whether the regions start with `symmetry`, so that they can keep it.
pub(super) fn can_have(shape: Shape, symmetry: Symmetry) -> bool {
    let images =
        shape.cells().map(|it| (shape.box_of(it), shape.box_of(symmetry.image(shape, it))));
    // Rows that stand in for boxes never get to exchange a cell with their own image.
    let is_stuck = !shape.has_boxes() && matches!(symmetry, Symmetry::Mirror | Symmetry::Flip);
    sort::set(images).len() == shape.size() && !is_stuck
}

/// Random regions that are connected and irregular, and that suit any grid that is `carried`. They
/// must be [able to have](can_have) the `symmetry`.
pub(super) fn draw(
    shape: Shape,
    symmetry: Symmetry,
    neighbours: &Neighbours,
    mut carried: Option<Carried<'_>>,
    random: &mut Random,
) -> Option<Jigsaw> {
    // Where there are no boxes, the rows stand in for them.
    let box_of = Vec::from_iter(shape.cells().map(|cell| shape.box_of(cell)));
    let mut regions = vec![CellSet::EMPTY; shape.size()];
    box_of.iter().zip(0..=Index::MAX).for_each(|(&number, cell)| regions[number].insert(cell));
    let mut places = vec![CellSet::EMPTY; shape.size() + 1];
    for (&value, cell) in carried.iter().flat_map(|it| it.grid.values()).zip(0..=Index::MAX) {
        places[usize::from(value)].insert(cell);
    }
    let region_of = box_of.clone();
    let mut layout =
        Regions { shape, symmetry, neighbours, regions, region_of, box_of, places, moved: 0 };
    // An exchange is much rarer if its images must suit the grid too.
    let is_slow = carried.is_some() && symmetry != Symmetry::None;
    for step in 0..EXCHANGES_PER_CELL * shape.cell_count() * if is_slow { shape.size() } else { 1 }
    {
        if layout.exchange(carried.as_ref().map(|it| &*it.grid), random).is_some()
            && layout.is_irregular()
        {
            return Some(Jigsaw(layout.regions.iter().map(|&it| cells_of(shape, it)).collect()));
        }
        if let Some(Carried { grid, peers: Some(peers) }) = &mut carried
            && step % EXCHANGES_PER_SWAP == 0
        {
            layout.swap_digits(grid, peers, random);
        }
    }
    None
}

struct Regions<'r> {
    shape: Shape,
    symmetry: Symmetry,
    neighbours: &'r Neighbours,
    regions: Vec<CellSet>,
    region_of: Vec<usize>,
    box_of: Vec<usize>,
    /// The number of cells that have left their box.
    moved: usize,
    /// For each value, the cells of the grid that hold it.
    places: Vec<CellSet>,
}

impl Regions<'_> {
    /// Tries to move a random cell to the region beside it, and one from there in return.
    fn exchange(&mut self, grid: Option<&Board>, random: &mut Random) -> Option<()> {
        let mut draws = random.draws();
        let cell = draws.below(self.shape.cell_count()) as Index;
        let beside = self.neighbours.sides(cell)[draws.below(4)];
        let [from, to] = [cell, beside].map(|at| self.region_of[usize::from(at)]);
        if from == to {
            return None;
        }
        let alike = grid.map(|grid| self.places[usize::from(grid.values()[usize::from(cell)])]);
        let other = match alike {
            Some(alike) => (self.regions[to] & alike).iter().next(),
            None => any_of(self.regions[to], random),
        }?;

        // The edges that `at` has with the cells that stay in `region`.
        let edges = |at: Index, region: usize| {
            let stays = |&&it: &&Index| {
                (self.region_of[usize::from(it)] == region) & (it != cell) & (it != other)
            };
            self.neighbours.sides(at).iter().filter(stays).count()
        };
        let (gained, taken) = (edges(other, from), edges(cell, to));
        if gained.min(taken) == 0 {
            return None;
        }
        // The fewer edges the regions keep inside them, the more they straggle.
        let lost = (edges(cell, from) + edges(other, to)).saturating_sub(gained + taken);
        let is_home = |at: Index, region| usize::from(self.box_of[usize::from(at)] == region);
        let is_return =
            is_home(cell, from) + is_home(other, to) < is_home(cell, to) + is_home(other, from);
        let odds = (1 + lost) * if is_return { RETURN_ODDS } else { 1 };
        (draws.below(odds) == 0).then_some(())?;
        self.commit([cell, other], grid)
    }

    /// Exchanges the regions of two cells, and those of their images, unless that spoils a region.
    fn commit(&mut self, pair: [Index; 2], grid: Option<&Board>) -> Option<()> {
        let shape = self.shape;
        let image = |at: usize| shape.index_of(self.symmetry.image(shape, shape.cell_at(at)));
        let first = pair.map(usize::from);
        let next = |last: &[usize; 2]| {
            Some(last.map(image)).filter(|&[a, b]| [a, b] != first && [b, a] != first)
        };
        let pairs = SmallVec::<[_; 4]>::from_iter(iter::successors(Some(first), next));
        let (mut regions, mut seen) =
            (SmallVec::<[_; MAX_SIZE]>::from(&self.regions[..]), CellSet::EMPTY);
        for &[a, b] in &pairs {
            let both = only(a as Index) | only(b as Index);
            let is_alike = grid.is_none_or(|grid| grid.values()[a] == grid.values()[b]);
            (is_alike && (seen & both).is_empty()).then_some(())?;
            seen |= both;
            for (leaving, coming) in [(a, b), (b, a)] {
                let region = &mut regions[self.region_of[leaving]];
                *region = (*region - only(leaving as Index)) | only(coming as Index);
            }
        }
        let is_connected = |at: usize, to: usize| {
            self.neighbours.connect(at as Index, regions[self.region_of[to]])
        };
        pairs.iter().all(|&[a, b]| is_connected(a, b) && is_connected(b, a)).then_some(())?;
        self.regions.copy_from_slice(&regions);
        pairs.iter().for_each(|&[a, b]| self.region_of.swap(a, b));
        self.moved =
            iter::zip(&self.region_of, &self.box_of).filter(|(now, was)| now != was).count();
        Some(())
    }

    /// Swaps two digits in a random cell, and in all the cells that this forces to follow.
    fn swap_digits(&mut self, grid: &mut Board, peers: &[CellSet], random: &mut Random) {
        let cell = random.below(self.shape.cell_count());
        let (one, other) = (usize::from(grid.values()[cell]), 1 + random.below(self.shape.size()));
        let seen =
            |at: Index| peers[usize::from(at)] | self.regions[self.region_of[usize::from(at)]];
        let both = self.places[one] | self.places[other];
        let chain = spread(cell as Index, both, seen);
        if one != other && chain != both {
            chain.iter().for_each(|at| grid.values_mut()[usize::from(at)] ^= (one ^ other) as u8);
            self.places[one] = (self.places[one] - chain) | (self.places[other] & chain);
            self.places[other] = both - self.places[one];
        }
    }

    /// Whether no region is a rectangle, and enough cells have left their boxes.
    fn is_irregular(&self) -> bool {
        let size = self.shape.size();
        let is_rectangle = |region: &CellSet| {
            let lines = |(rows, columns): (u16, u16), cell| {
                (rows | 1 << (usize::from(cell) / size), columns | 1 << (usize::from(cell) % size))
            };
            let (rows, columns) = region.iter().fold((0, 0), lines);
            (rows.count_ones() * columns.count_ones()) as usize == size
        };
        // On a large board the carried grid allows few exchanges.
        let fewest = (size * size).div_ceil(4).min(3 * size);
        self.moved >= fewest && !self.regions.iter().any(is_rectangle)
    }
}
