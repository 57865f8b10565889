//! Finds the singles of a board whose solution is known, for all its houses at once.
//!
//! With the solution at hand, only the wrong candidates matter, and a single is an item that has none.
//! A set of cells is kept as a word for each house, with a bit for each position in it. So a digit's hidden
//! singles are the words of one such set that are 0, and the compiler tests those with SIMD.

use std::array;

use fearless_simd::{Level, dispatch};

use crate::{
    bits::members,
    grid::Board,
    rules::{Geometry, Placement, constraint::Index},
    solve::store::Store,
};

/// What follows without a guess from some clues of a solution, on top of a stack of saved states.
pub(super) trait Consequences {
    /// How many candidates `cell` has: 0 once it has its digit.
    fn candidate_count(&self, cell: usize) -> usize;
    fn is_full(&self) -> bool;
    /// Places `clues`, and all that follows.
    fn give(&mut self, clues: impl Iterator<Item = Placement>);
    fn save(&mut self);
    /// Goes back to the state that was saved last.
    fn restore(&mut self);
}

impl Consequences for Store {
    #[inline]
    fn candidate_count(&self, cell: usize) -> usize {
        self.open_digits(cell).len()
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.is_full()
    }

    fn give(&mut self, clues: impl Iterator<Item = Placement>) {
        clues.for_each(|clue| self.place(clue));
        let is_consistent = self.propagate();
        debug_assert!(is_consistent, "the clues come from a solution");
    }

    fn save(&mut self) {
        self.save();
    }

    fn restore(&mut self) {
        self.restore();
    }
}

/// Enough for a classic 16x16, and for a 9x9 with every kind of extra house.
const MAX_HOUSES: usize = 48;
const POSITIONS: usize = u16::BITS as usize;

/// A set of cells. Each is in it once for each of its houses. Aligned, so that no load spans two cache lines.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
struct ByHouse([u16; MAX_HOUSES]);

impl ByHouse {
    const NONE: Self = Self([0; _]);
    const ALL: Self = Self([u16::MAX; _]);

    // These work on copies, which cannot alias, so that the compiler uses SIMD.
    #[inline(always)]
    fn with(self, more: Self) -> Self {
        Self(array::from_fn(|house| self.0[house] | more.0[house]))
    }

    #[inline(always)]
    fn without(self, others: Self) -> Self {
        Self(array::from_fn(|house| self.0[house] & !others.0[house]))
    }
}

/// What singles find from some clues of one solution, on top of a stack of saved states.
pub(super) struct Singles {
    cells: Vec<CellMasks>,
    /// The cell in each position.
    cell_at: [u16; MAX_HOUSES * POSITIONS],
    /// For each digit, where it belongs.
    right: Vec<ByHouse>,
    /// The cells that have their digits, and the positions that no house has.
    known: ByHouse,
    /// For each digit, the other cells that no known peer keeps it from.
    wrong: Vec<ByHouse>,
    saved: Vec<ByHouse>,
}

#[derive(Clone)]
struct CellMasks {
    own: ByHouse,
    peers: ByHouse,
    digit: usize,
    /// One of its positions, as a house and a bit.
    position: (usize, u16),
}

impl Singles {
    /// The board with no clue, unless it is too large. Each cell must be in some house.
    pub fn new(solution: &Board, geometry: &Geometry) -> Option<Self> {
        let houses = geometry.house_cells();
        if houses.len() > MAX_HOUSES || geometry.digit_count() > POSITIONS {
            return None;
        }
        let none = ByHouse::NONE;
        let new_cell = |&value: &u8| CellMasks {
            own: none,
            peers: none,
            digit: usize::from(value - 1),
            position: (0, 0),
        };
        let mut cells = Vec::from_iter(solution.values().iter().map(new_cell));
        let (mut right, mut known) = (vec![none; solution.shape().size()], ByHouse::ALL);
        let mut cell_at = [0; _];
        for (house, set) in houses.clone().enumerate() {
            for (position, &index) in set.iter().enumerate() {
                let (cell, bit) = (&mut cells[usize::from(index)], 1 << position);
                (cell.own.0[house], right[cell.digit].0[house]) = (bit, bit);
                cell.position = (house, bit);
                cell_at[house * POSITIONS + position] = index;
                known.0[house] ^= bit;
            }
        }
        let positions_of = |set: &[Index], cells: &[CellMasks]| {
            set.iter().fold(none, |all, &cell| all.with(cells[usize::from(cell)].own))
        };
        for &cell in geometry.live_cells() {
            cells[usize::from(cell)].peers = positions_of(geometry.other_peers(cell), &cells);
        }
        for house in houses {
            let positions = positions_of(house, &cells);
            for cell in house.iter().map(|&cell| usize::from(cell)) {
                cells[cell].peers = cells[cell].peers.with(positions);
            }
        }
        let wrong = right.iter().map(|&right| ByHouse::ALL.without(right)).collect();
        Some(Self { cells, cell_at, right, known, wrong, saved: Vec::new() })
    }

    #[inline(always)]
    fn learn(&mut self, cell: usize) {
        let CellMasks { own, peers, digit, .. } = self.cells[cell];
        self.known = self.known.with(own);
        self.wrong[digit] = self.wrong[digit].without(peers);
    }

    /// The cells that are singles now, each in one of its positions at least, and any known ones.
    #[inline(always)]
    fn singles(&self) -> ByHouse {
        let (mut hidden, mut unsolved) = ([0; MAX_HOUSES], [0; MAX_HOUSES]);
        for (ByHouse(wrong), ByHouse(right)) in self.wrong.iter().zip(&self.right) {
            for house in 0..MAX_HOUSES {
                unsolved[house] |= wrong[house];
                let is_single = wrong[house] & !self.known.0[house] == 0;
                hidden[house] |= right[house] & u16::from(is_single).wrapping_neg();
            }
        }
        hidden.iter_mut().zip(&unsolved).for_each(|(hidden, unsolved)| *hidden |= !unsolved);
        ByHouse(hidden)
    }

    /// Learns singles until there are no more.
    #[inline(always)]
    fn propagate(&mut self) {
        let mut has_learnt = true;
        while std::mem::take(&mut has_learnt) {
            let singles = self.singles();
            for first in (0..MAX_HOUSES).step_by(4) {
                for at in members(four(&singles, first) & !four(&self.known, first)) {
                    self.learn(self.cell_at[first * POSITIONS + at].into());
                    has_learnt = true;
                }
            }
        }
    }
}

impl Consequences for Singles {
    #[inline]
    fn candidate_count(&self, cell: usize) -> usize {
        let (house, bit) = self.cells[cell].position;
        let wrong = || self.wrong.iter().filter(|positions| positions.0[house] & bit != 0).count();
        if self.known.0[house] & bit == 0 { 1 + wrong() } else { 0 }
    }

    fn is_full(&self) -> bool {
        self.known == ByHouse::ALL
    }

    fn give(&mut self, clues: impl Iterator<Item = Placement>) {
        dispatch!(Level::new(), _ => {
            for clue in clues {
                self.learn(clue.cell);
            }
            self.propagate();
        });
    }

    fn save(&mut self) {
        self.saved.extend_from_slice(&self.wrong);
        self.saved.push(self.known);
    }

    fn restore(&mut self) {
        self.known = self.saved.pop().expect("a state was saved");
        let start = self.saved.len() - self.wrong.len();
        self.wrong.copy_from_slice(&self.saved[start..]);
        self.saved.truncate(start);
    }
}

/// The words of four houses as one.
#[inline(always)]
fn four(positions: &ByHouse, first: usize) -> u64 {
    (0..4).fold(0, |all, at| all | u64::from(positions.0[first + at]) << (POSITIONS * at))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cover::Limits,
        create::{Context, Random, Recipe, general::Maker, variant::Aim},
        grid::Shape,
        rules::Variant::{AntiKnight, Diagonal, Disjoint, Jigsaw, Windoku},
    };

    #[test]
    fn every_cell_has_as_many_candidates_as_on_a_board_that_does_not_know_the_solution() {
        let boards: [(usize, &[_]); 8] = [
            (10, &[]),
            (12, &[]),
            (16, &[]),
            (6, &[Jigsaw]),
            (9, &[Jigsaw]),
            (9, &[AntiKnight]),
            (9, &[Diagonal, Windoku, Disjoint]),
            (12, &[Diagonal]),
        ];
        for (size, variants) in boards {
            let recipe = Recipe::new(Shape::of_size(size).unwrap()).variants(variants.to_vec());
            let (maker, limits) = (Maker::new(&recipe, 1).unwrap(), Limits::none());
            let (context, mut random) =
                (Context { limits: &limits, progress: &|_| {} }, Random::new(1, 0));
            let mut grids = maker.grids(0, &mut random, &context).unwrap();
            for _ in 0..5 {
                let mut full = grids(Aim::plain(&recipe)).unwrap();
                let (mut singles, plain) = (full.singles.unwrap(), &mut full.empty);
                while !Consequences::is_full(plain) {
                    let clue = Placement::of(&full.solution, random.below(size * size));
                    plain.give([clue].into_iter());
                    singles.give([clue].into_iter());
                    singles.save();
                    singles.give((0..size).map(|cell| Placement::of(&full.solution, cell)));
                    singles.restore();
                    assert!(
                        (0..size * size).all(
                            |cell| singles.candidate_count(cell) == plain.candidate_count(cell)
                        )
                    );
                    assert_eq!(singles.is_full(), Consequences::is_full(plain));
                }
            }
        }
    }
}
