//! Whether a digit repeats in a row, a column or a box.

use foldhash::{HashSet, HashSetExt};

use super::{Board, Shape};

impl Board {
    /// Whether the board is full and has no clash.
    pub fn is_solved(&self) -> bool {
        self.is_full() && !self.has_clash()
    }

    /// Whether a digit repeats in a row, a column or a box.
    pub(crate) fn has_clash(&self) -> bool {
        match self.as_classic() {
            // With the shape known, the loops unroll.
            Some(values) => has_clash::<9>(values, 3, 3),
            None if self.shape().has_gaps() => {
                self.shape().subgrids().iter().any(|&grid| self.subgrid(grid).has_clash())
            }
            None if !self.shape().is_regular() => self.has_irregular_clash(),
            None => {
                let (rows, columns) = (self.shape().box_rows(), self.shape().box_columns());
                has_clash::<{ Shape::MAX_SIZE }>(self.values(), rows, columns)
            }
        }
    }

    fn has_irregular_clash(&self) -> bool {
        let (shape, mut seen) = (self.shape(), HashSet::new());
        let mut places = self.clues().flat_map(|(cell, digit)| {
            [cell.row(), cell.column(), shape.box_of(cell)]
                .into_iter()
                .zip([0, 1, 2].map(|it| (it, digit)))
        });
        shape.has_lines() && !places.all(|place| seen.insert(place))
    }
}

/// One pass with no branch. With a bit for each digit, a house's union falls short of its sum
/// exactly if a digit repeats.
#[inline(always)]
fn has_clash<const MOST: usize>(values: &[u8], box_rows: usize, box_columns: usize) -> bool {
    let size = box_rows * box_columns;
    let (mut sum, mut unions, mut columns) = (0, 0, [0_u64; MOST]);
    for band in 0..box_columns {
        let mut boxes = [0; MOST];
        for row in 0..box_rows {
            let (values, mut in_row) = (&values[(band * box_rows + row) * size..][..size], 0);
            for (stack, area) in boxes[..box_rows].iter_mut().enumerate() {
                for column in stack * box_columns..(stack + 1) * box_columns {
                    let digit = BITS[usize::from(values[column] % 64)];
                    (sum, in_row, *area) = (sum + digit, in_row | digit, *area | digit);
                    columns[column] |= digit;
                }
            }
            unions += in_row;
        }
        unions += boxes[..box_rows].iter().sum::<u64>();
    }
    unions + columns[..size].iter().sum::<u64>() != 3 * sum
}

/// The bit of each value. A hole has none.
static BITS: [u64; 64] = {
    let (mut bits, mut value) = ([0; 64], 1);
    while value < 64 {
        bits[value] = 1 << (value - 1);
        value += 1;
    }
    bits
};
