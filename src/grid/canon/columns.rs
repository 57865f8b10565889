//! Column orders, decided as late as possible.
//!
//! Columns that have shown nothing but holes are interchangeable, so their order stays open until
//! a clue tells them apart. Holes sort first, which puts the open columns at the left of their
//! stack, and the stacks that are wholly open at the left of the board:
//!
//! ```text
//! . . .   . . .   . . 1     the rows read so far
//! . . .   . . 2   . 3 .
//! o o o   o o -   o - -     open columns: 3, 2 and 1; open stacks: 1
//! ```

use std::array;

use super::Row;

/// The board's column that stands at each position.
pub(super) type Order = [u8; 9];

/// The rank of a clue whose label depends on where it ends up. It sorts after every label.
pub(super) const UNDECIDED: u8 = 15;

/// The positions whose column may still move.
#[derive(Clone, Copy)]
pub(super) struct Open {
    /// How many columns are open at the left of each stack.
    columns: [usize; 3],
    /// How many stacks are open at the left of the board.
    stacks: usize,
}

/// The positions that a bubble sort of three things compares with their left neighbour.
const SORT_THREE: [usize; 3] = [1, 2, 1];

impl Open {
    pub const ALL: Self = Self { columns: [3; 3], stacks: 3 };

    /// What stays open once the form has gained `row`.
    pub fn after(self, row: &Row) -> Self {
        let columns = array::from_fn(|stack| {
            let holes = row[3 * stack..][..3].iter().map(|&value| usize::from(value == 0));
            holes.take(self.columns[stack]).sum()
        });
        Self { columns, stacks: columns.iter().filter(|&&open| open == 3).count() }
    }

    /// Moves the open columns and stacks so that `ranks`, which moves with them, is smallest.
    #[inline]
    pub fn sort(self, ranks: &mut Row, order: &mut Order) {
        for stack in 0..3 {
            for right in SORT_THREE {
                if right < self.columns[stack] {
                    sort_pair::<1>(ranks, order, 3 * stack + right);
                }
            }
        }
        for right in SORT_THREE {
            if right < self.stacks {
                sort_pair::<3>(ranks, order, right);
            }
        }
    }

    /// Fills `orders` with every order that gives the sorted `ranks`, `order` being one of them.
    /// Columns that stay open are left alone.
    #[inline]
    pub fn ties(self, ranks: &Row, order: Order, orders: &mut Vec<Order>) {
        orders.clear();
        orders.push(order);
        for stack in 0..3 {
            permute_equals::<1>(ranks, 3 * stack, self.columns[stack], orders);
        }
        permute_equals::<3>(ranks, 0, self.stacks, orders);
    }
}

/// Puts block `right` and the one before it in order, a block being `WIDTH` columns.
#[inline]
fn sort_pair<const WIDTH: usize>(ranks: &mut Row, order: &mut Order, right: usize) {
    let blocks = ranks.as_chunks_mut::<WIDTH>().0;
    if blocks[right] < blocks[right - 1] {
        blocks.swap(right - 1, right);
        order.as_chunks_mut::<WIDTH>().0.swap(right - 1, right);
    }
}

/// Multiplies `orders` by every permutation of the `count` blocks from `first` on that only
/// exchanges blocks of equal rank, and moves no block of holes.
#[inline]
fn permute_equals<const WIDTH: usize>(
    ranks: &Row,
    first: usize,
    count: usize,
    orders: &mut Vec<Order>,
) {
    let blocks = ranks.as_chunks::<WIDTH>().0;
    for right in first + 1..first + count {
        let known = orders.len();
        for left in first..right {
            if blocks[left] == blocks[right] && blocks[right] != [0; WIDTH] {
                for index in 0..known {
                    let mut order = orders[index];
                    order.as_chunks_mut::<WIDTH>().0.swap(left, right);
                    orders.push(order);
                }
            }
        }
    }
}
