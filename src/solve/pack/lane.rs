//! One board of a pack, as its job sees it.

use std::{future::poll_fn, mem, task::Poll};

use super::sweep::{Boards, DEAD, FULL, Row};
use crate::{
    grid::{Board, Shape},
    rules::{Geometry, Placement, constraint::Mask},
};

pub(crate) struct Lane<'p> {
    boards: &'p Boards,
    cells: &'p [Row],
    index: usize,
    /// Every digit.
    pub all: Mask,
    /// The branches that the search has yet to take, as boards end to end.
    stack: Vec<Mask>,
    /// The dead ends met since the board was loaded.
    pub dead_ends: u64,
}

impl<'p> Lane<'p> {
    pub(super) fn new(boards: &'p Boards, geometry: &Geometry, index: usize) -> Self {
        let cells = &boards.cells[..geometry.cell_count()];
        let all = Mask::MAX >> (16 - geometry.digit_count());
        Self { boards, cells, index, all, stack: Vec::new(), dead_ends: 0 }
    }

    /// Starts afresh, on the board whose cells have these candidates.
    #[inline]
    pub fn load(&mut self, cells: impl IntoIterator<Item = Mask>) {
        self.set_all(cells);
        self.stack.clear();
        self.dead_ends = 0;
    }

    #[inline]
    fn set_all(&self, cells: impl IntoIterator<Item = Mask>) {
        let index = self.index;
        self.cells.iter().zip(cells).for_each(|(row, digits)| row.lane(index).set(digits));
        self.boards.total.lane(index).set(0);
    }

    /// Takes an option that is still possible.
    #[inline]
    pub fn place(&mut self, Placement { cell, digit }: Placement) {
        self.cells[cell].lane(self.index).set(1 << digit);
    }

    /// How many candidates `cell` had when it was last propagated: 0 if it had its digit.
    #[inline]
    pub fn candidate_count(&self, cell: usize) -> usize {
        self.boards.counts[cell].lane(self.index).get().into()
    }

    /// Places singles until there are no more. Returns whether they have solved the board.
    pub async fn propagate(&mut self) -> bool {
        let mut has_waited = false;
        poll_fn(
            |_| if mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending },
        )
        .await;
        (FULL..DEAD).contains(&self.narrowest())
    }

    #[inline]
    fn narrowest(&self) -> u16 {
        self.boards.narrowest.lane(self.index).get()
    }

    /// Searches on until the board holds a solution, and returns whether there was one. It gives up
    /// past `most` [dead ends](Self::dead_ends). `guess` picks the digit to try first, from a set.
    pub async fn search(
        &mut self,
        most: u64,
        mut guess: impl FnMut(Mask) -> usize,
    ) -> Option<bool> {
        while !self.propagate().await {
            if self.narrowest() != DEAD {
                let cell = self.cells[usize::from(self.narrowest() as u8)].lane(self.index);
                let (digits, index) = (cell.get(), self.index);
                let first = 1 << guess(digits);
                cell.set(digits ^ first);
                self.stack.extend(self.cells.iter().map(move |row| row.lane(index).get()));
                cell.set(first);
            } else if !self.backtrack() {
                return Some(false);
            } else if self.dead_ends < most {
                self.dead_ends += 1;
            } else {
                return None;
            }
        }
        Some(true)
    }

    /// Does [`Lane::search`], smallest digit first.
    pub fn search_in_order(&mut self, most: u64) -> impl Future<Output = Option<bool>> {
        self.search(most, |digits| digits.trailing_zeros() as usize)
    }

    /// Leaves the board for the search's last branch, if it has one.
    pub fn backtrack(&mut self) -> bool {
        let Some(start) = self.stack.len().checked_sub(self.cells.len()) else { return false };
        self.set_all(self.stack[start..].iter().copied());
        self.stack.truncate(start);
        true
    }

    /// The board, which must be solved.
    pub fn solution(&self, shape: Shape) -> Board {
        let mut board = Board::empty(shape);
        for (value, row) in board.values_mut().iter_mut().zip(self.cells) {
            *value = row.lane(self.index).get().trailing_zeros() as u8 + 1;
        }
        board
    }
}
