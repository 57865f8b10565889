//! Whether the other clues force a cell outright. That settles over half of a dig's clues.
//!
//! The board is seen twice: by rows, and transposed, by columns. One word for each digit says in
//! which houses it is given, grouped so that a shift and a table give what it rules out in a band:
//!
//! ```text
//!   bits 0-17   by rows:    for each band, 3 rows and 3 boxes       bits 36-44   the 9 rows
//!   bits 18-35  transposed: for each stack, 3 columns and 3 boxes   bits 45-53   the 9 columns
//! ```

use crate::solve::classic::node::{BOX, COLUMN, Cells, ROW};

/// The clues of a puzzle. Its arrays are padded to powers of two, which spares bounds checks.
pub(super) struct Clues {
    /// The three bands, then the three stacks, transposed.
    holes: [u32; 8],
    houses_with: [u64; 16],
    /// The digits given in each row, each column and each box.
    digits_in: [u16; 32],
}

/// Where a cell lies.
#[derive(Clone, Copy)]
struct Place {
    /// Its houses, as in [`Clues::houses_with`].
    house_bits: u64,
    /// The same, as indices of [`Clues::digits_in`].
    houses: [u8; 3],
    /// For each of the two views: its band, its bit, and the rest of its line.
    bands: [u8; 2],
    bits: [u32; 2],
    line_mates: [u32; 2],
    box_mates: u32,
}

const fn place(row: usize, column: usize) -> Place {
    let (band, stack) = (row / 3, column / 3);
    let bits = [1 << (row % 3 * 9 + column), 1 << (column % 3 * 9 + row)];
    Place {
        house_bits: (1 << (row % 3) | 8 << stack) << (6 * band)
            | (1 << (column % 3) | 8 << band) << (18 + 6 * stack)
            | 1 << (36 + row)
            | 1 << (45 + column),
        houses: [row as u8, 9 + column as u8, (18 + 3 * band + stack) as u8],
        bands: [band as u8, 3 + stack as u8],
        bits,
        line_mates: [ROW << (row % 3 * 9) ^ bits[0], ROW << (column % 3 * 9) ^ bits[1]],
        box_mates: BOX << (3 * stack) ^ bits[0],
    }
}

static PLACES: [Place; 81] = {
    let mut places = [place(0, 0); 81];
    let mut cell = 0;
    while cell < 81 {
        places[cell] = place(cell / 9, cell % 9);
        cell += 1;
    }
    places
};

/// The cells of a band in each subset of its three lines and three boxes.
static COVERED: [u32; 64] = {
    let mut covered = [0; 64];
    let mut subset: usize = 1;
    while subset < 64 {
        let house = subset.trailing_zeros();
        let cells = if house < 3 { ROW << (9 * house) } else { BOX << (3 * (house - 3)) };
        covered[subset] = covered[subset & (subset - 1)] | cells;
        subset += 1;
    }
    covered
};

impl Clues {
    pub const FULL: Self =
        Self { holes: [0; 8], houses_with: [(1 << 54) - 1; 16], digits_in: [ROW as u16; 32] };

    #[inline(always)]
    pub fn holes(&self) -> Cells {
        [self.holes[0], self.holes[1], self.holes[2]]
    }

    /// The rows in which `digit` is given.
    #[inline(always)]
    pub fn rows_with(&self, digit: usize) -> u32 {
        (self.houses_with[digit % 16] >> 36) as u32 & ROW
    }

    /// Takes a clue out, or puts it back, if `condition` holds. It does not branch.
    #[inline(always)]
    pub fn toggle_if(&mut self, condition: bool, cell: usize, digit: usize) {
        let (place, mask) = (&PLACES[cell], u64::from(condition).wrapping_neg());
        self.houses_with[digit % 16] ^= place.house_bits & mask;
        for (band, bit) in place.bands.into_iter().zip(place.bits) {
            self.holes[usize::from(band % 8)] ^= bit & mask as u32;
        }
        for house in place.houses {
            self.digits_in[usize::from(house % 32)] ^= u16::from(condition) << digit;
        }
    }

    /// Whether the other clues leave this one's cell no other digit, or its digit no other place
    /// in some house.
    #[inline(always)]
    pub fn force(&self, cell: usize, digit: usize) -> bool {
        (self.rival_digits(cell) == 0) | self.is_last_place(cell, digit)
    }

    /// The digits that are not given in any house of `cell`.
    #[inline(always)]
    pub fn rival_digits(&self, cell: usize) -> u16 {
        let seen = |seen, &house: &u8| seen | self.digits_in[usize::from(house % 32)];
        PLACES[cell].houses.iter().fold(0, seen) ^ ROW as u16
    }

    #[inline(always)]
    fn is_last_place(&self, cell: usize, digit: usize) -> bool {
        let (place, houses) =
            (&PLACES[cell], self.houses_with[digit % 16] ^ PLACES[cell].house_bits);
        let places = |view: usize| {
            let (band, across) = (place.bands[view], (houses >> (45 - 9 * view)) as u32 & ROW);
            let covered = COVERED[(houses >> (6 * band)) as usize % 64] | (across * COLUMN);
            self.holes[usize::from(band % 8)] & !covered
        };
        let in_lines = (places(0) & place.line_mates[0]).min(places(1) & place.line_mates[1]);
        in_lines.min(places(0) & place.box_mates) == 0
    }
}
