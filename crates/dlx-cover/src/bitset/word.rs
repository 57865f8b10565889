//! The search of a subproblem so small that each of its sets is one machine word.
//!
//! Most nodes of a tree lie near its leaves, where few options are left, so most time is spent
//! here. A node is three words that stay in registers, and no index needs a bounds check.

use super::{
    bits::{self, WORD_BITS},
    table::{Columns, Table},
};
use crate::{Matrix, OptionId, tree::Node};

/// A plain or coloured subproblem of at most 64 options and 64 open items, numbered from 0.
pub(super) struct WordTree {
    /// The options of each item.
    items: [u64; WORD_BITS],
    options: [Row; WORD_BITS],
    /// For each column of the matrix, the bit of that item here, if it has one.
    item_bits: Vec<u64>,
    state: State,
    /// Each fork closes an item, so there are never more.
    forks: [Fork; WORD_BITS],
    depth: usize,
}

/// What choosing an option does.
#[derive(Clone, Copy, Default)]
struct Row {
    rules_out: u64,
    covers: u64,
}

#[derive(Clone, Copy, Default)]
struct State {
    live: u64,
    open: u64,
    chosen: u64,
}

#[derive(Clone, Copy, Default)]
struct Fork {
    state: State,
    untried: u64,
}

impl WordTree {
    pub fn new(columns: &Columns) -> Self {
        Self {
            items: [0; WORD_BITS],
            options: [Row::default(); WORD_BITS],
            item_bits: vec![0; columns.count()],
            state: State::default(),
            forks: [Fork::default(); WORD_BITS],
            depth: 0,
        }
    }

    /// Stands at the root of the subproblem of `table`'s options and the `open` items.
    #[inline(always)]
    pub fn load(&mut self, matrix: &Matrix, columns: &Columns, table: &Table, open: &[u64]) {
        self.state = State { live: table.word(columns.everything()), open: 0, chosen: 0 };
        for (index, item) in bits::members(open).enumerate() {
            self.items[index] = table.word(item);
            self.item_bits[item] = 1 << index;
            self.state.open |= 1 << index;
        }
        // A live option has no closed item, so it meets no stale bit.
        for (row, &option) in self.options.iter_mut().zip(&table.options) {
            *row = columns.of(matrix, option).iter().fold(Row::default(), |row, &column| Row {
                rules_out: row.rules_out | table.word(column as usize),
                covers: row.covers | self.item_bits[column as usize],
            });
        }
    }

    /// Whether a fork is open.
    #[inline(always)]
    pub fn is_active(&self) -> bool {
        self.depth > 0
    }

    /// Makes forced moves until it comes to a solution, a dead end or a fork.
    #[inline(always)]
    pub fn expand(&mut self) -> Node {
        let mut state = self.state;
        'forced: while state.open != 0 {
            let (mut fewest, mut untried) = (u32::MAX, 0);
            for item in crate::bits::members(state.open) {
                let options = self.items[item % WORD_BITS] & state.live;
                let count = options.count_ones();
                if count <= 1 {
                    if options == 0 {
                        return Node::DeadEnd;
                    }
                    state = self.choose(state, options);
                    continue 'forced;
                }
                untried = std::hint::select_unpredictable(count < fewest, options, untried);
                fewest = fewest.min(count);
            }
            self.forks[self.depth % WORD_BITS] = Fork { state, untried };
            self.depth += 1;
            return Node::Fork(fewest);
        }
        self.state = state;
        Node::Solution
    }

    #[inline(always)]
    pub fn descend(&mut self) {
        let fork = &mut self.forks[(self.depth - 1) % WORD_BITS];
        let Fork { state, untried } = *fork;
        fork.untried &= untried - 1;
        self.state = self.choose(state, untried);
    }

    #[inline(always)]
    pub fn abandon(&mut self) {
        self.depth -= 1;
    }

    pub fn reset(&mut self) {
        self.depth = 0;
    }

    /// At a solution, the options of `table` that were chosen here.
    pub fn chosen(&self, table: &Table) -> impl Iterator<Item = OptionId> + Clone {
        crate::bits::members(self.state.chosen).map(|bit| table.options[bit])
    }

    /// The state after choosing the first of `options`.
    #[inline(always)]
    fn choose(&self, state: State, options: u64) -> State {
        let option = options.trailing_zeros() as usize % WORD_BITS;
        let row = self.options[option];
        State {
            live: state.live & !row.rules_out,
            open: state.open & !row.covers,
            chosen: state.chosen | 1 << option,
        }
    }
}
