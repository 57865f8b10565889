//! One puzzle being dug, paused whenever it needs a search.

use fearless_simd::Simd;

use super::{fill::fill_with, singles::Clues, swaps::Swaps};
use crate::{
    create::{Created, Random},
    grid::{Board, Shape, Symmetry},
    solve::classic::node::{self, NODE_LEN, Node},
};

/// What a dig may take out.
#[derive(Debug)]
pub(super) struct Plan {
    /// The cells that the symmetry ties together: they stay or go as one.
    orbits: Vec<Orbit>,
    /// The fewest clues to leave.
    floor: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Orbit {
    cells: [u8; 4],
    len: u8,
}

impl Plan {
    pub fn new(symmetry: Symmetry, floor: usize) -> Self {
        let pack = |cells: &Vec<_>| {
            let index = |at| cells.get(at).map_or(0, |&cell| Shape::CLASSIC.index_of(cell) as u8);
            Orbit { cells: std::array::from_fn(index), len: cells.len() as u8 }
        };
        Self { orbits: symmetry.orbits(Shape::CLASSIC).iter().map(pack).collect(), floor }
    }
}

pub(super) struct Dig {
    values: [u8; 81],
    solution: Node,
    clues: Clues,
    swaps: Swaps,
    /// The plan's orbits in random order. The first `untried` are still to come, last first.
    order: [u8; 81],
    untried: usize,
    /// The orbit in hand, and how many of its cells are out. An orbit can go exactly if its cells
    /// can go one after another.
    orbit: Orbit,
    taken: u8,
}

impl Default for Dig {
    fn default() -> Self {
        Self {
            values: [0; 81],
            solution: [0; NODE_LEN],
            clues: Clues::FULL,
            swaps: Swaps::EMPTY,
            order: [0; 81],
            untried: 0,
            orbit: Orbit::default(),
            taken: 0,
        }
    }
}

impl Dig {
    /// Starts over on a new grid.
    #[inline(always)]
    pub fn begin<S: Simd>(&mut self, simd: S, plan: &Plan, random: &mut Random) {
        self.values = fill_with(simd, random);
        self.solution = node::from_values(simd, &self.values);
        self.clues = Clues::FULL;
        self.swaps.begin(&self.values);
        self.order = std::array::from_fn(|orbit| orbit as u8);
        self.untried = plan.orbits.len();
        random.shuffle(&mut self.order[..self.untried]);
    }

    /// Digs on until a clue needs a search, and writes that search's root: the puzzle without the
    /// clue, and with its digit banned from its cell. Returns `false` once the puzzle is finished.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, plan: &Plan, root: &mut Node) -> bool {
        loop {
            while self.taken == self.orbit.len {
                let Some(untried) = self.untried.checked_sub(1) else { return false };
                self.untried = untried;
                let orbit = plan.orbits[usize::from(self.order[untried])];
                if plan.floor == 0 || self.clue_count() >= plan.floor + usize::from(orbit.len) {
                    (self.orbit, self.taken) = (orbit, 0);
                }
            }
            let (cell, digit) = self.toggle(self.taken);
            self.taken += 1;
            let rivals = self.clues.rival_digits(cell, digit);
            if (rivals == 0) | self.clues.is_last_place(cell, digit) {
                continue;
            }
            if self.swaps.is_possible(simd, cell, digit, rivals, &self.clues) {
                self.keep_clue();
                continue;
            }
            *root = node::with_holes(&self.solution, self.clues.holes());
            root[3 * digit + cell / 27] ^= 1 << (cell % 27);
            return true;
        }
    }

    /// Puts back the last clue that was taken out, with the rest of its orbit.
    #[inline(always)]
    pub fn keep_clue(&mut self) {
        for member in 0..self.taken {
            self.toggle(member);
        }
        self.taken = self.orbit.len;
    }

    /// Takes out or puts back one cell of the orbit, and returns it with its digit, from 0.
    #[inline(always)]
    fn toggle(&mut self, member: u8) -> (usize, usize) {
        let cell = usize::from(self.orbit.cells[usize::from(member % 4)]);
        let digit = usize::from(self.values[cell] - 1);
        self.clues.toggle(cell, digit);
        (cell, digit)
    }

    #[inline(always)]
    pub fn clue_count(&self) -> usize {
        81 - self.clues.holes().iter().map(|band| band.count_ones() as usize).sum::<usize>()
    }

    #[inline(always)]
    pub fn created(&self) -> Created {
        let mut givens = self.values;
        for (givens, holes) in givens.chunks_exact_mut(27).zip(self.clues.holes()) {
            for (bit, value) in givens.iter_mut().enumerate() {
                *value = if holes >> bit & 1 == 0 { *value } else { 0 };
            }
        }
        Created {
            puzzle: Board::classic(givens),
            solution: Board::classic(self.values),
            rating: None,
        }
    }
}
