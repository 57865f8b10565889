//! Shares out the 6x6 grids among the puzzles of a run, each grid to one puzzle.
//!
//! There are so few that random ones would repeat, and now and then their puzzles too. Puzzles with
//! different solutions differ, so a puzzle that has its grids to itself need know of no other.

use std::ops::ControlFlow;

use super::permutation::{Shuffle, take_order};
use crate::{
    cover::{Engine, Limits},
    create::{CreateError, Recipe},
    grid::{Board, Shape},
    solve::plan::Plan,
};

/// The digits can be named in 720 ways, and the last three columns ordered in 6.
const FORMS: usize = 720 * 6;

/// The 28,200,960 grids, shuffled and cut into shares.
#[derive(Debug)]
pub(in crate::create) struct AllGrids {
    /// The grids with 2x3 boxes whose first box and first row are in order.
    standard: Vec<Board>,
    order: Shuffle,
    pub share_len: usize,
}

impl AllGrids {
    /// The grids in the order of the run `seed`, with `share_len` for each puzzle.
    pub fn new(share_len: usize, engine: Engine, seed: u64) -> Self {
        let shape = Shape::with_boxes(2, 3).expect("6x6 is a size");
        let standard = grids_that_start(shape, &[1, 2, 3, 4, 5, 6, 4, 5, 6], engine);
        let order = Shuffle::new((standard.len() * FORMS) as u64, seed);
        Self { standard, order, share_len }
    }

    /// The grids of puzzle `number`.
    pub fn share(
        &self,
        number: u64,
        recipe: &Recipe,
    ) -> Result<impl Iterator<Item = Board> + Clone, CreateError> {
        let shares = (self.standard.len() * FORMS / self.share_len) as u64;
        if number >= shares {
            return Err(recipe.only("a run holds at most", shares));
        }
        let (first, shape) = (number * self.share_len as u64, recipe.shape);
        let codes = (first..).take(self.share_len).filter_map(|position| self.order.get(position));
        Ok(codes.map(move |code| self.grid(shape, code as usize)))
    }

    fn grid(&self, shape: Shape, mut code: usize) -> Board {
        let digits = take_order([1, 2, 3, 4, 5, 6], &mut code);
        let columns = [[0, 1, 2], take_order([3, 4, 5], &mut code)];
        let (mut grid, standard) = (Board::empty(shape), self.standard[code].values());
        for (index, value) in grid.values_mut().iter_mut().enumerate() {
            let (row, column) = (index / 6, index % 6);
            let (row, column) = if shape.box_rows() == 2 { (row, column) } else { (column, row) };
            *value = digits[usize::from(standard[row * 6 + columns.as_flattened()[column]]) - 1];
        }
        grid
    }
}

/// Every full grid whose first cells hold `values`.
pub(super) fn grids_that_start(shape: Shape, values: &[u8], engine: Engine) -> Vec<Board> {
    let (mut start, mut grids) = (Board::empty(shape), Vec::new());
    start.values_mut()[..values.len()].copy_from_slice(values);
    Plan::from(engine).search(&start.into(), &Limits::none(), &mut |grid| {
        grids.push(grid.clone());
        ControlFlow::Continue(())
    });
    grids
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn has_all_the_grids_and_shares_none_twice() {
        let all = AllGrids::new(2, Engine::Auto, 1);
        assert_eq!(all.standard.len() * FORMS, 28_200_960);
        for (rows, columns) in [(2, 3), (3, 2)] {
            let recipe = Recipe::new(Shape::with_boxes(rows, columns).unwrap());
            // Among this many grids drawn freely, about seven would repeat.
            let grids: HashSet<_> =
                (0..10_000).flat_map(|n| all.share(n, &recipe).unwrap()).collect();
            assert_eq!(grids.len(), 20_000);
            assert!(grids.iter().all(Board::is_solved));
            assert!(
                all.share(14_100_479, &recipe).is_ok() && all.share(14_100_480, &recipe).is_err()
            );
        }
    }
}
