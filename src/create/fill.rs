//! Random full grids of any shape.
//!
//! A band is filled in two steps, each a series of searches for a random perfect matching. First
//! each box deals its digits to its columns, avoiding those that a column has higher up. Then each
//! row draws one digit from each column, all different. Both graphs are regular, so by Hall's
//! theorem a matching exists whatever was chosen before: the search never has to back out, and
//! every grid can come of it.

use super::Random;
use crate::grid::{Board, Disguise, Shape};

/// A random full grid. No digit, row, column, band or stack is treated differently from another.
pub(crate) fn fill(shape: Shape, random: &mut Random) -> Board {
    if shape == Shape::CLASSIC {
        return Board::classic(super::classic::fill(random));
    }
    let (size, width) = (shape.size(), shape.box_columns());
    // The search goes from the top left. Writing its result through a shuffle evens that out.
    let mut order = Disguise::none(shape);
    order.shuffle_cells(random);

    let mut grid = Board::empty(shape);
    let mut unused = vec![shape.digits().bits(); size];
    let mut dealt = vec![0; size];
    for top in (0..size).step_by(shape.box_rows()) {
        for (unused, dealt) in unused.chunks_mut(width).zip(dealt.chunks_mut(width)) {
            let cells = unused.repeat(shape.box_rows());
            for (digit, cell) in Matching::find(&cells, random) {
                unused[cell % width] ^= 1 << digit;
                dealt[cell % width] |= 1 << digit;
            }
        }
        for row in top..top + shape.box_rows() {
            for (digit, column) in Matching::find(&dealt, random) {
                dealt[column] ^= 1 << digit;
                let (row, column) = order.source(row, column);
                grid.values_mut()[row * size + column] = digit as u8 + 1;
            }
        }
    }
    grid
}

/// A search for distinct digits, one for each of some cells.
struct Matching<'m> {
    /// The digits that each cell may take.
    allowed: &'m [u64],
    /// The cell that has each digit, but for those that are `free`.
    owners: [u8; Shape::MAX_SIZE],
    free: u64,
    random: &'m mut Random,
}

impl Matching<'_> {
    /// A random perfect matching, as pairs of a digit and its cell. One must exist.
    fn find(allowed: &[u64], random: &mut Random) -> impl Iterator<Item = (usize, usize)> + use<> {
        let mut order: [u8; Shape::MAX_SIZE] = std::array::from_fn(|cell| cell as u8);
        random.shuffle(&mut order[..allowed.len()]);
        let mut matching = Matching { allowed, owners: [0; _], free: u64::MAX, random };
        for &cell in &order[..allowed.len()] {
            let served = matching.serve(cell, &mut 0);
            assert!(served, "a regular graph has a perfect matching");
        }
        matching.owners.into_iter().map(usize::from).enumerate().take(allowed.len())
    }

    /// Gives `cell` a free digit, or else one not yet `tried` whose owner can be served another.
    fn serve(&mut self, cell: u8, tried: &mut u64) -> bool {
        let allowed = self.allowed[usize::from(cell)];
        while allowed & !*tried != 0 {
            let free = allowed & self.free;
            let digit = self.random.member(if free != 0 { free } else { allowed & !*tried });
            *tried |= 1 << digit;
            if free != 0 || self.serve(self.owners[digit], tried) {
                self.free &= !(1 << digit);
                self.owners[digit] = cell;
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_every_shape() {
        let boxes = (2..25).flat_map(|rows| (2..25).map(move |columns| (rows, columns)));
        for shape in boxes.filter_map(|(rows, columns)| Shape::with_boxes(rows, columns).ok()) {
            assert!(fill(shape, &mut Random::new(0, 0)).is_solved(), "{shape:?}");
        }
    }

    #[test]
    fn reaches_all_288_grids_of_size_4() {
        let grid = |number| fill(Shape::of_size(4).unwrap(), &mut Random::new(0, number));
        assert_eq!((0..6000).map(grid).collect::<std::collections::HashSet<_>>().len(), 288);
    }

    /// Boxes that are square, wide and tall. 9x9 has a filler of its own, but is held to the same.
    fn shapes() -> [Shape; 5] {
        [(2, 3), (4, 2), (3, 3), (3, 4), (4, 4)].map(|(r, c)| Shape::with_boxes(r, c).unwrap())
    }

    fn grids(shape: Shape) -> impl Iterator<Item = Board> {
        (0..6000).map(move |number| fill(shape, &mut Random::new(1, number)))
    }

    /// Asserts that equally likely `counts` are within five standard deviations by chi-squared.
    #[track_caller]
    fn assert_even(counts: &[usize]) {
        let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
        let chi_squared: f64 =
            counts.iter().map(|&count| (count as f64 - mean).powi(2) / mean).sum();
        let freedom = counts.len() as f64;
        assert!(
            mean > 100.0 && chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(),
            "{chi_squared}: {counts:?}"
        );
    }

    #[test]
    fn no_cell_favours_a_digit() {
        for shape in shapes() {
            let mut counts = vec![0; shape.cell_count() * shape.size()];
            for grid in grids(shape) {
                for (counts, &value) in counts.chunks_mut(shape.size()).zip(grid.values()) {
                    counts[usize::from(value - 1)] += 1;
                }
            }
            assert_even(&counts);
        }
    }

    /// Relabelling digits hides any bias from the test above. Patterns within a band do not hide:
    /// this counts, by pair of rows or columns, the rectangles whose two digits could swap.
    #[test]
    fn no_band_or_stack_favours_a_pattern() {
        for shape in shapes() {
            let size = shape.size();
            let mut counts = vec![0; 2 * size];
            for grid in grids(shape) {
                for (pair, count) in counts.iter_mut().enumerate() {
                    let (group, step, along) = match pair < size {
                        true => (shape.box_rows(), size, 1),
                        false => (shape.box_columns(), 1, size),
                    };
                    let one = pair % size;
                    let other = one / group * group + (one + 1) % group;
                    let at = |line: usize, place: usize| grid.values()[line * step + place * along];
                    let swaps = |a, b| at(one, a) == at(other, b) && at(one, b) == at(other, a);
                    *count += usize::from((0..size).any(|a| (0..a).any(|b| swaps(a, b))));
                }
            }
            // Only square boxes make rows and columns alike.
            let is_square = shape.box_rows() == shape.box_columns();
            counts.chunks(if is_square { 2 * size } else { size }).for_each(assert_even);
        }
    }
}
