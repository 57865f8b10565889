//! Which cells of a grid are still given, in the forms that a dig asks for.

use crate::solve::classic::node::{Cells, ROW};

#[derive(Default)]
pub(super) struct Clues {
    pub holes: Cells,
    /// The rows in which each digit is given.
    pub rows_with: [u16; 9],
    /// The digits given in each [house](houses_of). The padding spares bounds checks.
    pub digits_in: [u16; 32],
}

/// A cell's row, column and box, numbered from 0 to 26.
pub(super) const fn houses_of(cell: usize) -> [u8; 3] {
    let (row, column) = (cell as u8 / 9, cell as u8 % 9);
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

static HOUSES: [[u8; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        houses[cell] = houses_of(cell);
        cell += 1;
    }
    houses
};

impl Clues {
    /// Takes a clue out, or puts it back, if `condition` holds. It does not branch.
    #[inline(always)]
    pub fn toggle_if(&mut self, condition: bool, cell: usize, digit: usize) {
        let houses = HOUSES[cell];
        self.holes[cell / 27] ^= u32::from(condition) << (cell % 27);
        self.rows_with[digit] ^= u16::from(condition) << houses[0];
        for house in houses {
            self.digits_in[usize::from(house % 32)] ^= u16::from(condition) << digit;
        }
    }

    /// The digits that are not given in any house of `cell`.
    #[inline(always)]
    pub fn rival_digits(&self, cell: usize) -> u16 {
        let seen = |seen, &house: &u8| seen | self.digits_in[usize::from(house % 32)];
        !HOUSES[cell].iter().fold(0, seen) & ROW as u16
    }
}
