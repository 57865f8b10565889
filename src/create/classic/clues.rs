//! Which cells of a grid are still given, in the forms that a dig asks for.

use super::tables::by_cell;
use crate::solve::classic::node::Cells;

/// The lowest bit of each sixteen.
pub(super) const EACH: u64 = 0x0001_0001_0001_0001;

#[derive(Default)]
pub(super) struct Clues {
    /// The holes of the board, and those of its transpose.
    pub holes: [Cells; 2],
    /// The rows in which each digit is given, in sixteen bits each.
    pub rows_with: [u64; 3],
}

/// A cell's band and its bit there, on the board and on its transpose.
const fn places(cell: usize) -> [[u8; 2]; 2] {
    let transposed = cell % 9 * 9 + cell / 9;
    [[cell as u8 / 27, cell as u8 % 27], [transposed as u8 / 27, transposed as u8 % 27]]
}

/// A digit in a cell, both from 0.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    pub digit: u8,
    pub row: u8,
    /// Its [`places`].
    places: [[u8; 2]; 2],
}

impl Clue {
    #[inline(always)]
    pub fn new(cell: usize, digit: u8) -> Self {
        static PLACES: [[[u8; 2]; 2]; 81] = by_cell!(places);
        Self { digit, row: cell as u8 / 9, places: PLACES[cell] }
    }

    /// Its band, and itself as a set of that band's cells: on the board, or on its transpose.
    #[inline(always)]
    pub fn place(&self, side: usize) -> (usize, u32) {
        let [band, bit] = self.places[side];
        (band.into(), 1 << bit)
    }
}

impl Clues {
    /// Takes a clue out, or puts it back.
    #[inline(always)]
    pub fn toggle(&mut self, clue: &Clue) {
        for (side, holes) in self.holes.iter_mut().enumerate() {
            let (band, bit) = clue.place(side);
            holes[band] ^= bit;
        }
        self.rows_with[usize::from(clue.digit / 4)] ^= 1 << (clue.digit % 4 * 16 + clue.row);
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        81 - self.holes[0].iter().map(|band| band.count_ones() as usize).sum::<usize>()
    }
}
