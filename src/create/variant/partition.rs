//! Cuts a full grid into cages: connected, of up to five cells, and such as their kind can read.

use super::shapes::{Neighbours, any_of, only};
use crate::{
    create::{
        Random,
        clues::{Clue, Kind, MAX_CAGE_LEN, sets_like},
    },
    grid::{Board, Symmetry},
    rules::{CellSet, Rule, Rules, Variant, constraint::Index},
};

/// While more cages of one cell may be cut, each cell in so many becomes one.
const CELLS_PER_LONE_CAGE: usize = 6;
/// Draws that may fail before a cell is left to join a cage beside it.
const MAX_FAILED_DRAWS: usize = 4;

/// Cuts cages out of one grid.
pub(super) struct Cutter<'c> {
    pub kind: &'static Kind,
    pub rules: Rules,
    pub grid: Board,
    pub neighbours: &'c Neighbours,
    /// It takes each cage to a cage.
    pub symmetry: Symmetry,
    /// Each cage is the most telling of this many: the one whose total the fewest sets make up.
    pub draws: usize,
    /// The most cages that have just one cell.
    pub lone_cages: usize,
    /// Where the kind has several forms, this and a cage's cells choose among them.
    pub salt: u64,
}

impl Cutter<'_> {
    /// The cage on `cells`, if one can lie there.
    pub fn clue(&self, cells: CellSet) -> Option<Clue> {
        let mut clue = Clue { kind: self.kind, cells: cells.iter().collect(), reading: 0 };
        let hash = || Random::derive_seed(self.salt, cells.iter().map(u64::from));
        let form = if self.kind.forms > 1 { hash() % u64::from(self.kind.forms) } else { 0 };
        clue.read(&self.rules, self.grid.values(), form as u32).then_some(clue)
    }

    /// How many choices of digits the cage on `cells` allows.
    fn choices(&self, cells: CellSet) -> usize {
        let (size, grid) = (self.grid.shape().size(), self.grid.values());
        if self.kind.variant == Some(Variant::Killer) {
            let digits = cells.iter().fold(0, |all, cell| all | 1 << (grid[usize::from(cell)] - 1));
            return sets_like(size, digits).len();
        }
        let mut count = 0;
        if let Some(Rule::ArithmeticCage(cage)) = self.clue(cells).map(|it| it.rule(&self.rules)) {
            cage.choices(size, cells.len() > 2, &mut |_| count += 1);
        }
        count
    }

    /// Drops the cages that meet `cells` or their images, and returns the cells that this sets free.
    pub fn dissolve(&self, cages: &mut Vec<CellSet>, cells: CellSet) -> CellSet {
        let cells = self.images(cells).fold(cells, |all, image| all | image);
        let met = cages.extract_if(.., |&mut cage| !(cage & cells).is_empty());
        met.fold(cells, |free, cage| free | cage)
    }

    /// Puts the `free` cells into cages. Returns false if that takes too many fresh starts.
    pub fn cut(&self, cages: &mut Vec<CellSet>, mut free: CellSet, random: &mut Random) -> bool {
        for _ in 0..4 * self.grid.values().len() {
            // A cell with few ways out goes first, or it would be left alone.
            let ways_out = |&cell: &Index| (self.neighbours.of(cell) & free).len();
            let start = random.below(self.grid.values().len()) as Index;
            let first = free.iter().min_by_key(|cell| (ways_out(cell), cell.wrapping_sub(start)));
            let Some(cell) = first else { return true };
            let has_room = || cages.iter().filter(|it| it.len() == 1).count() < self.lone_cages;
            let is_lone =
                self.lone_cages > 0 && random.below(CELLS_PER_LONE_CAGE) == 0 && has_room();
            let cage = match is_lone {
                true => Some(only(cell)),
                false => self.best_draw(cell, free, random).or_else(|| self.joined(cell, cages)),
            };
            let Some(cage) = cage else {
                let beside = any_of(self.neighbours.of(cell), random).unwrap_or(cell);
                free |= self.dissolve(cages, only(beside));
                continue;
            };
            if !(cage - free).is_empty() {
                self.dissolve(cages, cage);
            }
            for image in std::iter::once(cage).chain(self.images(cage)) {
                cages.push(image);
                free = free - image;
            }
        }
        false
    }

    fn best_draw(&self, cell: Index, free: CellSet, random: &mut Random) -> Option<CellSet> {
        let (size, lengths) = (self.grid.shape().size(), self.kind.cage_lengths);
        let len = lengths[random.below(lengths.len())].min(size - 1);
        let draws =
            (0..self.draws + MAX_FAILED_DRAWS).filter_map(|_| self.draw(cell, len, free, random));
        let sets = |cage| {
            let all = std::iter::once(cage).chain(self.images(cage));
            all.map(|image| self.choices(image)).product::<usize>()
        };
        draws.take(self.draws).min_by_key(|&cage| (cage.len() < len, sets(cage)))
    }

    /// A random cage of `free` cells that holds `cell`, and is as near to `len` cells as it gets.
    fn draw(&self, cell: Index, len: usize, free: CellSet, random: &mut Random) -> Option<CellSet> {
        let (mut cage, mut untried) = (only(cell), self.neighbours.of(cell) & free);
        while cage.len() < len
            && let Some(next) = any_of(untried, random)
        {
            untried.remove(next);
            if let Some(larger) = self.sound(cage | only(next)) {
                cage = larger;
                untried = (untried | self.neighbours.of(next) & free) - cage;
            }
        }
        Some(cage).filter(|cage| cage.len() > 1)
    }

    /// The smallest cage that `cell` can make with one beside it.
    fn joined(&self, cell: Index, cages: &[CellSet]) -> Option<CellSet> {
        let beside = cages.iter().filter(|&&cage| !(cage & self.neighbours.of(cell)).is_empty());
        beside.filter_map(|&cage| self.sound(cage | only(cell))).min_by_key(|cage| cage.len())
    }

    /// `cells` together with the images that they overlap, if those and their images make cages.
    fn sound(&self, mut cells: CellSet) -> Option<CellSet> {
        loop {
            let Some(image) = self.images(cells).find(|&it| !(it & cells).is_empty()) else {
                break;
            };
            cells |= image;
        }
        let is_cage = |cage: CellSet| self.clue(cage).is_some();
        (cells.len() <= MAX_CAGE_LEN && is_cage(cells) && self.images(cells).all(is_cage))
            .then_some(cells)
    }

    /// The other sets that the symmetry takes `cells` to.
    fn images(&self, cells: CellSet) -> impl Iterator<Item = CellSet> {
        let shape = self.grid.shape();
        let image = move |cell: Index| {
            shape.index_of(self.symmetry.image(shape, shape.cell_at(cell.into()))) as Index
        };
        let next = move |last: &CellSet| {
            let is_symmetric = self.symmetry != Symmetry::None;
            is_symmetric.then(|| last.iter().map(image).collect()).filter(|&next| next != cells)
        };
        std::iter::successors(Some(cells), next).skip(1)
    }
}
