//! A file for each family of techniques.
//!
//! Each search shows `visit` its steps in turn, until that returns something. It may skip what has not
//! changed `since` it last found nothing.

pub(super) mod aligned;
pub(super) mod clue;
pub(super) mod combinations;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod hidden_subset;
pub(super) mod locked;
pub(super) mod naked_subset;
pub(super) mod single;
pub(super) mod unique_loop;
pub(super) mod whisper;
pub(super) mod wing;

use smallvec::SmallVec;

pub(super) use super::rung::{Query, Visit};
use super::{
    bits::{Pigeonhole, count, members},
    position::Position,
    step::{Candidate, Escape, List},
    tables::Tables,
};
use crate::{
    bits::members_across,
    grid::{Cell, DigitSet},
};

impl Position {
    /// The cells whose candidates pass `test`. Branch-free, to avoid mispredictions.
    #[inline]
    fn cells_with(&self, test: impl Fn(u64) -> bool) -> Cells {
        let word = |cells: &[u64]| cells.iter().rfold(0, |all, &it| all << 1 | u64::from(test(it)));
        Cells(self.all_digits().chunks(64).map(word).collect())
    }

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
                found.push(self.tables().candidate(cell, digit));
            }
        }
        found
    }

    /// The candidates for `digit` that see every one of `cells`; none if there are no cells.
    pub(super) fn seen_by_all(&self, cells: &[usize], digit: usize) -> List<Candidate> {
        let (tables, mut seen) = (self.tables(), List::new());
        let Some((&first, others)) = cells.split_first() else { return seen };
        // Most often there are none, and that is quicker to tell than to list them in the scale's order.
        if !tables.common_peers(cells).any(|peer| self.has(peer, digit)) {
            return seen;
        }
        self.rivals(first, digit).for_each(|rival| {
            if others.iter().all(|&cell| tables.sees(rival, cell)) {
                seen.push(tables.candidate(rival, digit));
            }
        });
        seen
    }

    /// Shows `visit` the first naked subset of `size` digits that `extras` make, as if they were one cell,
    /// with some of the `others` places of `house`: its cells, its digits and what it removes. The scale
    /// wants each digit to be in one of those cells, or among the `common` extras.
    fn naked_with<T>(
        &self,
        (house, others): (usize, u64),
        (extras, common): (u64, u64),
        size: usize,
        visit: impl Fn(Escape, List<Candidate>) -> T,
    ) -> Option<T> {
        let (tables, set_of) =
            (self.tables(), |place| self.digits(self.tables().cell(house, place)));
        Pigeonhole { size, set_of }.complete(extras, size - 1, others, |places, digits| {
            let held = members(places).fold(common, |all, place| all | set_of(place));
            let removals = self.candidates_in(tables.cells(house, others & !places), digits);
            let cells = || self.names(tables.cells(house, places)).into_vec();
            (held == digits && !removals.is_empty())
                .then(|| visit(Escape::Naked(cells(), DigitSet::from_bits(digits)), removals))
        })
    }

    /// The public names of `cells`.
    #[inline]
    fn names(&self, cells: impl IntoIterator<Item = usize>) -> List<Cell> {
        cells.into_iter().map(|cell| self.tables().cell_name(cell)).collect()
    }
}

/// A set of cells, as a bit for each.
struct Cells(SmallVec<[u64; 4]>);

impl Cells {
    #[inline]
    fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        members_across(self.0.iter().copied())
    }

    fn to_vec(&self) -> Vec<usize> {
        let mut cells = Vec::with_capacity(self.0.iter().map(|&word| count(word)).sum());
        cells.extend(self.iter());
        cells
    }

    /// Whether one of them is a peer of all the `others`.
    #[inline]
    fn any_sees_all(&self, others: impl Iterator<Item = usize> + Clone, tables: &Tables) -> bool {
        let seen = |at, word| others.clone().fold(word, |all, cell| all & tables.sight(cell)[at]);
        self.0.iter().enumerate().any(|(at, &word)| seen(at, word) != 0)
    }

    /// Those that are peers of `cell`.
    #[inline]
    fn seen_from(&self, cell: usize, tables: &Tables) -> impl Iterator<Item = usize> {
        members_across(self.0.iter().zip(tables.sight(cell)).map(|(own, peers)| own & peers))
    }
}
