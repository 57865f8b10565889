//! A file for each family of techniques.
//!
//! A `find` that takes `visit` shows it each step in turn, until it returns something. Pass `Some`
//! for the first.

pub(super) mod aligned;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod hidden_subset;
pub(super) mod locked;
pub(super) mod naked_subset;
pub(super) mod single;
pub(super) mod unique_loop;
pub(super) mod wing;

use super::{
    bits::members,
    position::Position,
    step::{Candidate, List},
};
use crate::grid::Cell;

impl Position {
    /// The candidates among `digits` that are left in `cells`.
    #[inline]
    fn candidates_in(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: u64,
    ) -> List<Candidate> {
        let mut found = List::new();
        for cell in cells {
            for digit in members(self.digits(cell) & digits) {
                found.push(self.geometry.candidate(cell, digit));
            }
        }
        found
    }

    /// The candidates for `digit` that see every one of `cells`.
    fn seen_by_all(&self, cells: &[usize], digit: usize) -> List<Candidate> {
        let sees_all = |&rival: &usize| cells.iter().all(|&cell| self.geometry.sees(rival, cell));
        let rivals = self.rivals(cells[0], digit).filter(sees_all);
        rivals.map(|rival| self.geometry.candidate(rival, digit)).collect()
    }

    /// The public names of `cells`.
    #[inline]
    fn names(&self, cells: impl IntoIterator<Item = usize>) -> List<Cell> {
        cells.into_iter().map(|cell| self.geometry.cell_name(cell)).collect()
    }
}
