//! A puzzle as a formula in DIMACS CNF.

use std::fmt;

use crate::{
    cover::Formula,
    grid::{Board, Puzzle, PuzzleError},
    rules::Placement,
    solve::Encoding,
};

/// Displays a puzzle for any SAT solver, with no line end after it.
///
/// The first variables are the digits that each cell itself allows, and a comment names each, as
/// `c 14 r2c3 5`. On those, the formula's models are just the puzzle's solutions. It states the
/// rules and the givens, and leaves all deduction to the SAT solver.
///
/// ```
/// use sudoku_dlx::text::Cnf;
///
/// let text = Cnf::new(&"1..4..1..1..4..1".parse()?)?.to_string();
/// assert!(text.contains("\nc 2 r1c2 1\n") && text.contains("\np cnf 46 "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Cnf {
    title: String,
    columns: usize,
    placements: Vec<Placement>,
    formula: Formula,
}

impl Cnf {
    /// Fails only if the rules make a matrix that is [too large](PuzzleError::MatrixTooLarge).
    pub fn new(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        let Encoding { matrix, placements, .. } = Encoding::of_puzzle(puzzle)?;
        let (title, columns) = (super::dlx::title(puzzle), puzzle.shape().size());
        Ok(Self { title, columns, placements, formula: Formula::new(&matrix) })
    }

    /// Rules out one of the puzzle's solutions. If no model is left, that is the only one.
    #[must_use]
    pub fn without(mut self, solution: &Board) -> Self {
        let options = (0..).zip(&self.placements).filter(|(_, it)| it.is_in(solution));
        self.formula.forbid(options.map(|(option, _)| option));
        self.title += "\nc The last clause rules out this solution:";
        for row in solution.values().chunks(self.columns) {
            self.title += "\nc  ";
            self.title.extend(row.iter().map(|digit| format!(" {digit}")));
        }
        self
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "c {}", self.title)?;
        writeln!(f, "c Each variable below puts a digit in a cell; any others are auxiliary.")?;
        for (variable, Placement { cell, digit }) in (1..).zip(&self.placements) {
            let (row, column) = (cell / self.columns + 1, cell % self.columns + 1);
            writeln!(f, "c {variable} r{row}c{column} {}", digit + 1)?;
        }
        self.formula.fmt(f)
    }
}

impl fmt::Debug for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cnf").field(&self.title).finish()
    }
}
