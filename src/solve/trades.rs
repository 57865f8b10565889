//! More solutions from one, with no search.
//!
//! Two digits can trade places along a closed chain of cells, if no given or mark forbids it. Trades
//! that share no cell are independent, so `k` of them make `2^k` solutions. On a large board with
//! many solutions that often reaches a cutoff at once, where a search would take long.
//!
//! ```text
//!  1 . | 2 .      2 . | 1 .
//!  2 . | 1 .      1 . | 2 .
//! ```

use std::ops::ControlFlow;

use crate::{
    cover::{End, Limits},
    grid::{Board, Cell, Digit, HouseKind, Puzzle},
};

const SOLUTIONS_PER_POLL: u64 = 1024;

/// Pairs of cells, one pair to a row, that can all exchange their digits.
type Trade = Vec<[Cell; 2]>;

/// Independent trades on one solution.
pub(super) struct Trades {
    board: Board,
    trades: Vec<Trade>,
}

impl Trades {
    /// Enough trades to make `count` solutions of `puzzle` out of `solution`, if it has them.
    pub fn find(puzzle: &Puzzle, solution: &Board, count: u64) -> Option<Self> {
        let mut trades = all_trades(puzzle, solution);
        trades.sort_by_key(Vec::len);
        // Short ones first: a trade takes its digits off this board, and leaves more for the rest.
        let mut unused = solution.clone();
        trades.retain(|trade| {
            let cells = trade.as_flattened();
            let is_free = cells.iter().all(|&cell| unused.get(cell).is_some());
            cells.iter().filter(|_| is_free).for_each(|&cell| unused.set(cell, None));
            is_free
        });
        let needed = u64::BITS - count.saturating_sub(1).leading_zeros();
        (trades.len() >= needed as usize).then(|| Self { board: solution.clone(), trades })
    }

    /// Shows the solutions after the first, until `shown` reaches the `count` that they were found
    /// for. They come in Gray code order, so each is one trade from the last.
    pub fn show(
        mut self,
        shown: &mut u64,
        count: u64,
        limits: &Limits,
        visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> End {
        while *shown < count {
            if shown.is_multiple_of(SOLUTIONS_PER_POLL)
                && let Some(end) = limits.interruption()
            {
                return end;
            }
            for pair in &self.trades[shown.trailing_zeros() as usize] {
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

/// Every trade of two digits that `puzzle` allows.
fn all_trades(puzzle: &Puzzle, solution: &Board) -> Vec<Trade> {
    let (shape, size) = (solution.shape(), solution.shape().size());
    let slot = |kind, house, digit: Digit| (kind as usize * size + house) * size + digit.index();
    let mut homes = vec![Cell::new(0, 0); 3 * shape.cell_count()];
    for (cell, digit) in solution.clues() {
        for house in shape.houses_of(cell) {
            homes[slot(house.kind(), house.index(), digit)] = cell;
        }
    }
    let digits = shape.digits().iter();
    let (mut trades, mut trade) = (Vec::new(), Trade::new());
    for (a, b) in digits.clone().flat_map(|a| digits.clone().take(a.index()).map(move |b| (a, b))) {
        // Sets of rows. Where `b` moves in, the `b` of that column and box must move too.
        let mut unseen = shape.digits().bits();
        while unseen != 0 {
            let mut due = unseen & unseen.wrapping_neg();
            trade.clear();
            while due & unseen != 0 {
                let row = (due & unseen).trailing_zeros() as usize;
                unseen ^= 1 << row;
                let pair = [a, b].map(|digit| homes[slot(HouseKind::Row, row, digit)]);
                for house in shape.houses_of(pair[0]) {
                    due |= 1 << homes[slot(house.kind(), house.index(), b)].row();
                }
                trade.push(pair);
            }
            let may_swap = |&[from, to]: &[Cell; 2]| {
                puzzle.allowed(from).contains(b) && puzzle.allowed(to).contains(a)
            };
            if trade.iter().all(may_swap) {
                trades.push(trade.clone());
            }
        }
    }
    trades
}
