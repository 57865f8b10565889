//! Whether the other clues force a cell outright. That decides over half of a dig's clues.
//!
//! A cell is forced if any of four sets is empty. They lie side by side in one integer, so that one
//! addition tests them all:
//!
//! ```text
//!   bits  0-8   its digit's other places in its row, by column
//!   bits 10-18  the same in its column, by row
//!   bits 20-28  the same in its box
//!   bits 30-38  its other digits
//! ```

use std::hint::select_unpredictable;

use super::{
    clues::Clues,
    tables::{by_cell, empty_sets},
};
use crate::{cover::lanes::unrolled, solve::classic::node::ROW};

const IN_ROW: u32 = 0;
const IN_COLUMN: u32 = 10;
const IN_BOX: u32 = 20;
const DIGITS: u32 = 30;

/// The lowest bit of each set.
const EACH: u64 = 1 << IN_ROW | 1 << IN_COLUMN | 1 << IN_BOX | 1 << DIGITS;
const ALL_DIGITS: u64 = (ROW as u64) << DIGITS;

/// The entry of [`Singles::ruled_out`] that holds for the whole board.
const ANYWHERE: usize = 6;

/// A puzzle that loses its forced clues. Its arrays are padded, which spares bounds checks.
#[derive(Clone)]
pub(super) struct Singles {
    /// For each row, column and box, its holes and the digits given in it.
    houses: [u64; 32],
    /// By digit, the places that its clues rule out for a cell in each band, for one in each stack,
    /// and for any. No two clues set the same bit.
    ruled_out: [[u32; 8]; 9],
}

/// The entries that a clue changes, and the bits that it changes in each.
#[derive(Clone, Copy)]
struct Place {
    houses: [u8; 3],
    as_hole: [u32; 3],
    regions: [u8; 2],
    rules_out: [u32; 3],
}

const fn place(cell: usize) -> Place {
    let (row, column) = (cell as u32 / 9, cell as u32 % 9);
    let (band, stack) = (row / 3, column / 3);
    let (in_row, in_column) = (1 << (IN_ROW + column), 1 << (IN_COLUMN + row));
    Place {
        houses: [row as u8, 9 + column as u8, (18 + 3 * band + stack) as u8],
        as_hole: [in_row, in_column, 1 << (IN_BOX + row % 3 * 3 + column % 3)],
        regions: [band as u8, 3 + stack as u8],
        rules_out: [
            7 << (IN_ROW + 3 * stack) | 7 << (IN_BOX + row % 3 * 3),
            7 << (IN_COLUMN + 3 * band) | 0o111 << (IN_BOX + column % 3),
            in_row | in_column,
        ],
    }
}

static PLACES: [Place; 81] = by_cell!(place);

impl Singles {
    pub const FULL: Self = {
        let (row, column, area) = (ROW << IN_ROW, ROW << IN_COLUMN, ROW << IN_BOX);
        let (band, stack) = (row | area, column | area);
        Self {
            houses: [ALL_DIGITS; _],
            ruled_out: [[band, band, band, stack, stack, stack, row | column, 0]; _],
        }
    };

    /// Takes out the clue `digit` in `cell` if the others force it, and returns whether they do.
    /// Branch-free, since the result cannot be predicted.
    #[inline(always)]
    pub fn drop_if_forced(&mut self, cell: usize, digit: usize) -> bool {
        let (place, ruled_out) = (&PLACES[cell], &mut self.ruled_out[digit]);
        let houses = unrolled!(3, |at| usize::from(place.houses[at] % 32));
        let [band, stack] = unrolled!(2, |at| usize::from(place.regions[at] % 8));
        let regions = [band, stack, ANYWHERE];

        let [a, b, c] = unrolled!(3, |at| self.houses[houses[at]]);
        let [d, e, f] = unrolled!(3, |at| ruled_out[regions[at]] ^ place.rules_out[at]);
        let is_forced = empty_sets(((a | b | c) ^ ALL_DIGITS) & !u64::from(d | e | f), EACH) != 0;

        let mask = select_unpredictable(is_forced, u64::MAX, 0);
        let given = 1 << DIGITS << digit;
        unrolled!(3, |at| {
            self.houses[houses[at]] ^= (given | u64::from(place.as_hole[at])) & mask;
            ruled_out[regions[at]] ^= place.rules_out[at] & mask as u32;
        });
        is_forced
    }

    /// The clues that are left.
    #[inline(always)]
    pub fn clues(&self) -> Clues {
        let holes = unrolled!(2, |side| unrolled!(3, |band| {
            let [a, b, c] = unrolled!(3, |line| self.houses[9 * side + 3 * band + line] as u32
                >> [IN_ROW, IN_COLUMN][side]
                & ROW);
            a | b << 9 | c << 18
        }));
        let mut rows_with = [0; 3];
        unrolled!(9, |digit| rows_with[digit / 4] |=
            u64::from(self.ruled_out[digit][ANYWHERE] >> IN_COLUMN & ROW) << (digit % 4 * 16));
        Clues { holes, rows_with }
    }
}
