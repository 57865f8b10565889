//! Naked and hidden singles on all the boards of a pack, with no branch.

use std::cell::Cell;

use fearless_simd::{prelude::*, u16x16};

use crate::rules::{Geometry, constraint::Index};

pub(super) const LANES: usize = 16;

/// A number for each lane. The jobs and the sweep take turns to change it.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct Row(Cell<[u16; LANES]>);

impl Row {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> &Cell<u16> {
        &self.0.as_array_of_cells()[lane % LANES]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array(simd, self.0.get())
    }

    #[inline(always)]
    fn store<S: Simd>(&self, word: u16x16<S>) {
        self.0.set(word.to_array());
    }
}

/// What [`Boards::narrowest`] has for a board with no solution, and the least that it has for a full one.
pub(super) const DEAD: u16 = u16::MAX;
pub(super) const FULL: u16 = 0xff00;

pub(super) struct Boards {
    /// Each cell's candidates. With a row for every byte, no index needs a check.
    pub cells: [Row; 256],
    /// How many they were after the last sweep, or 0 if just one.
    pub counts: [Row; 256],
    /// How many they were in all. A job that gives any back must clear this.
    pub total: Row,
    /// The first open cell with the fewest candidates, in the low byte; or else [`DEAD`] or [`FULL`].
    pub narrowest: Row,
}

impl Boards {
    pub fn new() -> Box<Self> {
        let rows = || std::array::from_fn(|_| Row::default());
        let (total, narrowest) = Default::default();
        Box::new(Self { cells: rows(), counts: rows(), total, narrowest })
    }

    /// Passes over the rules once. Returns a bit for each lane that is dead or has no more singles.
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, simd: S, geometry: &Geometry) -> u64 {
        let zero = u16x16::splat(simd, 0);
        if geometry.has_other_peers() {
            for &cell in geometry.live_cells() {
                self.strike(simd, cell, geometry.other_peers(cell));
            }
        }
        let (mut everywhere, mut repeats) = (!zero, zero);
        for house in geometry.house_cells() {
            let (present, repeated) = self.house(simd, house);
            everywhere &= present;
            repeats |= repeated;
        }
        let (mut narrowest, mut fewest, mut total, mut number) = (!zero, !zero, zero, zero);
        for (cell, row) in self.cells.iter().zip(&self.counts).take(geometry.cell_count()) {
            let count = cell.load(simd).count_ones();
            row.store(count.simd_eq(1).select(zero, count));
            // A count of 1 wraps round, and so comes last.
            narrowest = narrowest.min((count - 2) << 8 | number);
            (fewest, total, number) = (fewest.min(count), total + count, number + 1);
        }
        let is_still = total.simd_eq(self.total.load(simd));
        let has_all_digits = everywhere.count_ones().simd_eq(geometry.digit_count() as u16);
        // A repeat that the sweep could not take out is a clash.
        let is_dead = !has_all_digits | fewest.simd_eq(0) | is_still & !repeats.simd_eq(0);
        self.total.store(total);
        self.narrowest.store(is_dead.select(u16x16::splat(simd, DEAD), narrowest));
        (is_still | is_dead).to_bitmask()
    }

    #[inline(always)]
    fn row(&self, cell: Index) -> &Row {
        &self.cells[usize::from(cell as u8)]
    }

    /// Takes the digit of `cell`, if it has one, from its `peers`.
    #[inline(always)]
    fn strike<S: Simd>(&self, simd: S, cell: Index, peers: &[Index]) {
        let placed = if_single(self.row(cell).load(simd));
        for &peer in peers {
            self.row(peer).store(self.row(peer).load(simd) & !placed);
        }
    }

    /// Returns the digits that the house had a place for, and those that it had both placed and elsewhere.
    #[inline(always)]
    fn house<S: Simd>(&self, simd: S, cells: &[Index]) -> (u16x16<S>, u16x16<S>) {
        let [mut once, mut twice, mut placed] = [u16x16::splat(simd, 0); 3];
        for &cell in cells {
            let digits = self.row(cell).load(simd);
            placed |= if_single(digits);
            twice |= once & digits;
            once |= digits;
        }
        for &cell in cells {
            let digits = self.row(cell).load(simd);
            let free = digits & !placed;
            let hidden = free & !twice;
            // A cell that has its digit has no free one, and stays as it is.
            let kept = free.simd_eq(0).select(digits, hidden.simd_eq(0).select(free, hidden));
            self.row(cell).store(kept);
        }
        (once, placed & twice)
    }
}

/// The `digits` of the lanes that have just one.
#[inline(always)]
fn if_single<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    let zero = u16x16::splat(digits.simd, 0);
    (digits & (digits - 1)).simd_eq(zero).select(digits, zero)
}
