//! More solutions from one, with no search.
//!
//! Two digits can change places along a closed chain of cells, if no given or mark forbids it. Swaps
//! that share no cell are independent, so `k` of them make `2^k` solutions. On a large board with
//! many solutions that often reaches a cutoff at once, where a search would take long.
//!
//! ```text
//!  1 . | 2 .      2 . | 1 .
//!  2 . | 1 .      1 . | 2 .
//! ```

use std::ops::ControlFlow;

use crate::{
    cover::{Budget, End, Limits},
    grid::{Board, Cell, Digit, Puzzle},
};

/// Pairs of cells, one pair to a row, that can all exchange their digits.
type Swap = Vec<[Cell; 2]>;

/// Independent swaps on one solution.
pub(super) struct Swaps {
    board: Board,
    swaps: Vec<Swap>,
}

impl Swaps {
    /// Enough swaps to make `count` solutions of `puzzle` out of `solution`, if it has them.
    pub fn find(puzzle: &Puzzle, solution: &Board, count: u64) -> Option<Self> {
        let mut swaps = all_swaps(puzzle, solution);
        crate::sort::by_key(&mut swaps, Vec::len);
        // Short ones first: a swap takes its digits off this board, and leaves more for the rest.
        let mut unused = solution.clone();
        swaps.retain(|swap| {
            let cells = swap.as_flattened();
            let is_free = cells.iter().all(|&cell| unused.get(cell).is_some());
            cells.iter().filter(|_| is_free).for_each(|&cell| unused.set(cell, None));
            is_free
        });
        let needed = u64::BITS - count.saturating_sub(1).leading_zeros();
        (swaps.len() >= needed as usize).then(|| Self { board: solution.clone(), swaps })
    }

    /// Shows the solutions after the first, until `shown` reaches the `count` that they were found
    /// for. They come in Gray code order, so each is one swap from the last.
    pub fn show(
        mut self,
        shown: &mut u64,
        count: u64,
        limits: &Limits,
        visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> End {
        let mut budget = Budget::uncapped(limits);
        while *shown < count {
            if let Err(end) = budget.spend(1) {
                return end;
            }
            for pair in &self.swaps[shown.trailing_zeros() as usize] {
                let [first, second] = pair.map(|cell| self.board.shape().index_of(cell));
                self.board.values_mut().swap(first, second);
            }
            *shown += 1;
            if visit(&self.board).is_break() {
                return End::Stopped;
            }
        }
        End::Cutoff
    }
}

/// Every swap of two digits that `puzzle` allows.
fn all_swaps(puzzle: &Puzzle, solution: &Board) -> Vec<Swap> {
    let (shape, size) = (solution.shape(), solution.shape().size());
    let rules = puzzle.rules();
    let houses_of = |cell| rules.geometry().houses_of(rules.geometry().index(cell));
    let slot = |house, digit: Digit| house * size + digit.index();
    let mut homes = vec![Cell::new(0, 0); 3 * shape.cell_count()];
    for (cell, digit) in solution.clues() {
        for house in houses_of(cell) {
            homes[slot(house, digit)] = cell;
        }
    }
    let digits = shape.digits().iter();
    let (mut swaps, mut swap) = (Vec::new(), Swap::new());
    for (a, b) in digits.clone().flat_map(|a| digits.clone().take(a.index()).map(move |b| (a, b))) {
        // Sets of rows. Where `b` moves in, the `b` of that column and box must move too.
        let mut unseen = shape.digits().bits();
        while unseen != 0 {
            let mut due = unseen & unseen.wrapping_neg();
            swap.clear();
            while due & unseen != 0 {
                let row = (due & unseen).trailing_zeros() as usize;
                unseen ^= 1 << row;
                let pair = [a, b].map(|digit| homes[slot(row, digit)]);
                for house in houses_of(pair[0]) {
                    due |= 1 << homes[slot(house, b)].row();
                }
                swap.push(pair);
            }
            let may_swap = |&[from, to]: &[Cell; 2]| {
                puzzle.allowed(from).contains(b) && puzzle.allowed(to).contains(a)
            };
            if swap.iter().all(may_swap) {
                swaps.push(swap.clone());
            }
        }
    }
    swaps
}
