//! The first row of a full grid's form.
//!
//! Any line in any of its 1,296 column orders spells `123456789`, so the first row rules out
//! nothing. The second does: its label in a column is the position of the column that has the same
//! digit in the first row. A digit cannot stay in its box, so the smallest start is `45`, and once
//! the first stack is chosen, putting each column as far left as it can go settles the other two.

use super::{Leaders, Lines, Row, columns::Order, look_up, sort_key};
use crate::bits::members;

/// Every way to fill the first stack.
#[rustfmt::skip]
const STARTS: [[u8; 3]; 18] = [
    [0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0],
    [3, 4, 5], [3, 5, 4], [4, 3, 5], [4, 5, 3], [5, 3, 4], [5, 4, 3],
    [6, 7, 8], [6, 8, 7], [7, 6, 8], [7, 8, 6], [8, 6, 7], [8, 7, 6],
];

/// The first key after those of the rows that start with `4571`. Nearly every grid has such a row.
const BEYOND_4571: u64 = 0x4_5720_0000;

/// Whether every box holds all nine digits. If no line repeats one, the board is then a full grid.
pub(super) fn applies(lines: &Lines) -> bool {
    lines[..9].chunks(3).all(|band| {
        (0..3).all(|stack| {
            let values = band.iter().flat_map(|line| &line[3 * stack..][..3]);
            values.fold(0, |seen, value| seen | 1 << value) == 0b11_1111_1110
        })
    })
}

/// The first lines and column orders that allow the smallest second row.
pub(super) fn best(lines: &Lines) -> Vec<(usize, Order)> {
    let mut leaders = Leaders::new();
    for (first, top) in lines.iter().enumerate() {
        let mut column_of = [0; 10];
        for (column, &digit) in (0..).zip(top) {
            column_of[usize::from(digit)] = column;
        }
        for second in [1, 2].map(|ahead| first / 3 * 3 + (first + ahead) % 3) {
            let sources = Sources(look_up(&column_of, lines[second]));
            for start in sources.starts(leaders.key < BEYOND_4571) {
                let order = sources.complete(start);
                leaders.offer(sources.second_row(order), (first, order));
            }
        }
    }
    leaders.items
}

/// For each column, the column where the first row has the digit that the second row has here.
struct Sources(Row);

impl Sources {
    fn of(&self, column: u8) -> u8 {
        self.0[usize::from(column)]
    }

    /// The first stacks that make the second row start with `45`, or if `best_only`, with `456` or
    /// `4571`. They are sifted without a branch, as none could be predicted.
    #[inline]
    fn starts(&self, best_only: bool) -> impl Iterator<Item = [u8; 3]> + use<> {
        let stacks = look_up(&[0, 0, 0, 1, 1, 1, 2, 2, 2], self.0);
        let twice = look_up(&self.0, self.0);
        let mut fit = 0;
        for (index, &[a, b, c]) in STARTS.iter().enumerate() {
            let stack = |column: u8| stacks[usize::from(column)];
            let is_best = (stack(a) == stack(c)) | (twice[usize::from(a)] == a);
            fit |= u32::from((stack(a) == stack(b)) & (is_best | !best_only)) << index;
        }
        members(fit).map(|index| STARTS[index])
    }

    /// The best order that begins with this stack, which is one of [`Sources::starts`].
    #[inline]
    fn complete(&self, [a, b, c]: [u8; 3]) -> Order {
        let (d, e) = (self.of(a), self.of(b));
        let f = third_of_stack(d, e);
        // The last stack's columns come in the order in which the second row names them.
        let (last_stack, mut last, mut placed) = (3 - a / 3 - d / 3, [0; 4], 0);
        for source in [self.of(c), self.of(d), self.of(e), self.of(f)] {
            last[placed] = source;
            placed += usize::from(source / 3 == last_stack);
        }
        [a, b, c, d, e, f, last[0], last[1], last[2]]
    }

    /// What the second row spells in this order.
    #[inline]
    fn second_row(&self, order: Order) -> u64 {
        let mut label_of = [0; 9];
        for (label, column) in (1..).zip(order) {
            label_of[usize::from(column)] = label;
        }
        sort_key(look_up(&label_of, look_up(&self.0, order)))
    }
}

/// The column that shares a stack with these two.
fn third_of_stack(one: u8, other: u8) -> u8 {
    one / 3 * 9 + 3 - one - other
}
