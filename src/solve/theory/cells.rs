//! The literals of cells, and the groups in which no digit repeats.

use super::{Encoder, FALSE, TRUE};
use crate::{
    bits::members,
    cover::learn::Literal,
    grid::Board,
    rules::{
        MAX_SIZE, Placement,
        constraint::{Constraint, Index, Mask},
    },
};

impl Encoder<'_> {
    /// Gives each digit of each cell its literal. Returns what the shown variables place, and writes
    /// to `board` the digits that have none.
    pub fn add_cells(&mut self, board: &mut Board) -> Vec<Placement> {
        let (values, mut placements) = (board.values_mut(), Vec::new());
        for (cell, &mask) in self.masks.iter().enumerate() {
            let (mut literals, mut digits) = ([FALSE; MAX_SIZE], members(mask));
            // Items take no negated literals, so a cell with peers needs one for each digit.
            let is_binary = mask.count_ones() == 2 && self.splitter.peers[cell].is_empty();
            let plain = if is_binary || mask.is_power_of_two() { digits.next() } else { None };
            let mut last = FALSE;
            for digit in digits {
                last = self.theory.variable();
                literals[digit] = last;
                placements.extend((cell < values.len()).then_some(Placement { cell, digit }));
            }
            match plain {
                Some(digit) => literals[digit] = !last,
                // Only a gap has no digit left, as the store is propagated.
                None if mask == 0 => {}
                None => self.theory.item(&literals, 1, 1),
            }
            if let Some(value) = values.get_mut(cell) {
                *value = plain.map_or(0, |digit| digit as u8 + 1);
                self.theory.show_all_so_far();
            }
            self.digits.push(literals);
        }
        placements
    }

    pub fn mask(&self, cell: Index) -> Mask {
        self.masks[usize::from(cell)]
    }

    pub fn is_open(&self, cell: Index) -> bool {
        !self.mask(cell).is_power_of_two()
    }

    /// The digits that any of `cells` has left.
    pub fn union(&self, cells: &[Index]) -> Mask {
        cells.iter().fold(0, |all, &cell| all | self.mask(cell))
    }

    pub fn digit(&self, cell: Index, digit: usize) -> Literal {
        self.digits[usize::from(cell)][digit]
    }

    pub fn literals(&self, cell: Index, digits: Mask) -> impl Iterator<Item = Literal> + use<> {
        let literals = self.digits[usize::from(cell)];
        members(digits & self.mask(cell)).map(move |digit| literals[digit])
    }

    /// The literal of `digit` in each of `cells`.
    pub fn places(&self, cells: &[Index], digit: usize) -> Vec<Literal> {
        cells.iter().map(|&cell| self.digit(cell, digit)).collect()
    }

    /// The literal for "`cell` holds one of `digits`".
    pub fn one_of(&mut self, cell: Index, digits: Mask) -> Literal {
        let (inside, outside) = (self.mask(cell) & digits, self.mask(cell) & !digits);
        if inside == 0 {
            return FALSE;
        } else if inside.is_power_of_two() {
            return self.digit(cell, inside.trailing_zeros() as usize);
        } else if outside.count_ones() < 2 || outside < inside {
            return !self.one_of(cell, outside);
        } else if let Some(&known) = self.subsets.get(&(cell, inside)) {
            return known;
        }
        let literal = self.theory.variable();
        for (literal, digits) in [(literal, inside), (!literal, outside)] {
            self.implies(literal, TRUE, self.literals(cell, digits));
            self.literals(cell, digits).for_each(|digit| self.theory.clause([!digit, literal]));
        }
        self.subsets.insert((cell, inside), literal);
        literal
    }

    /// Adds the houses, and the other groups in which no digit repeats.
    pub fn add_houses(&mut self) {
        let (geometry, rules) = (self.store.geometry(), self.store.rules());
        let is_in_house = |cells: &[Index]| {
            let has_all = |house| cells.iter().all(|it| geometry.cells_of(house).contains(it));
            cells.len() < 2 || geometry.houses_of(cells[0]).any(has_all)
        };
        let groups = rules.constraints().filter(|it| it.is_distinct()).map(Constraint::cells);
        for cells in geometry.house_cells().chain(groups.filter(|it| !is_in_house(it))) {
            let seen = self.union(cells);
            // Givens may leave a group just as many digits as cells, on a board that has more.
            let is_full = cells.len() >= seen.count_ones() as usize;
            for digit in members(seen) {
                self.theory.item(&self.places(cells, digit), is_full.into(), 1);
            }
            if cells.len() > seen.count_ones() as usize {
                self.theory.clause([]);
            } else if is_full {
                self.houses.push(cells.to_vec());
            }
        }
    }

    /// No digit repeats in `cells`, which need not be peers.
    pub fn distinct_if(&mut self, cells: &[Index], guard: Literal) -> Option<()> {
        let seen = self.union(cells);
        if cells.len() > seen.count_ones() as usize {
            self.theory.clause([!guard]);
            return Some(());
        }
        for digit in members(seen) {
            let places = self.places(cells, digit);
            for (at, &cell) in cells.iter().enumerate() {
                let peers = &self.splitter.peers[usize::from(cell)];
                for earlier in (0..at).filter(|&it| !peers.contains(cells[it])) {
                    self.theory.clause([!places[at], !places[earlier], !guard]);
                }
            }
            if cells.len() == seen.count_ones() as usize {
                self.implies(guard, TRUE, places);
            }
        }
        self.has_room(0)
    }
}
