//! The sums that a step rests on, as data.

use super::Step;
use crate::grid::Cell;

/// The digits of some cells, each times its weight, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Equation {
    /// The cells.
    pub cells: Vec<Cell>,
    /// One for each cell.
    pub weights: Vec<i32>,
    /// What they make, with the digits as a player writes them.
    pub total: i32,
}

impl Step {
    /// The sums that it rests on: of cages, arrows and the like, and of innies and outies.
    pub fn sums(&self) -> Vec<Equation> {
        let tables = self.tables();
        let is_linked = |number| self.reasons().any(|it| it == tables.clues.reason(number));
        let clues = tables.clues.all().iter().enumerate();
        let used = clues.filter(|&(number, _)| self.clue() == Some(number) || is_linked(number));
        // Inside a clue, digits count from 1 whatever a player writes.
        let shift = 1 - tables.rules.shape().numbers().start().cast_signed();
        let equation = |(terms, total): (Vec<(usize, i32)>, i32)| {
            let (cells, weights): (_, Vec<_>) =
                terms.into_iter().map(|(cell, weight)| (tables.cell_name(cell), weight)).unzip();
            Equation { total: total - shift * weights.iter().sum::<i32>(), cells, weights }
        };
        used.flat_map(|(_, clue)| clue.equations()).map(equation).collect()
    }
}
