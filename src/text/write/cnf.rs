//! A puzzle as a formula in DIMACS CNF.

use std::fmt;

use crate::{
    cover::Formula,
    grid::{Board, Digit, Puzzle, PuzzleError},
    rules::{Placement, Rules},
    solve::Encoding,
};

/// Displays a puzzle for any SAT solver, with no line end after it.
///
/// The first variables are the digits that each cell itself allows, and a comment names each, as
/// `c 14 r2c3 5`, or for an extra cell `c 730 VA1 5`. On those, the formula's models are just the
/// puzzle's solutions. It states the rules and the givens, and leaves all deduction to the SAT solver.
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
    rules: Rules,
    placements: Vec<Placement>,
    formula: Formula,
}

impl Cnf {
    /// Fails only if the rules make a matrix that is [too large](PuzzleError::MatrixTooLarge).
    pub fn new(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        let Encoding { matrix, placements, .. } = Encoding::of_puzzle(puzzle)?;
        let (title, rules) = (super::dlx::title(puzzle), puzzle.rules());
        Ok(Self { title, rules, placements, formula: Formula::new(&matrix) })
    }

    /// Rules out one of the puzzle's solutions. If no model is left, that is the only one.
    #[must_use]
    pub fn without(mut self, solution: &Board) -> Self {
        let values = [solution.values(), solution.extras()].concat();
        let is_made = |it: &Placement| values.get(it.cell) == Some(&(it.digit as u8 + 1));
        let options = (0..).zip(&self.placements).filter(|(_, it)| is_made(it));
        self.formula.forbid(options.map(|(option, _)| option));
        self.title += "\nc The last clause rules out this solution:";
        let shape = solution.shape();
        for row in solution
            .values()
            .chunks(shape.columns())
            .chain(solution.extras().chunks(shape.columns()))
        {
            self.title += "\nc  ";
            self.title.extend(
                row.iter()
                    .filter_map(|&it| Digit::new(it))
                    .map(|it| format!(" {}", shape.number_of(it))),
            );
        }
        self
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "c {}", self.title)?;
        writeln!(f, "c Each variable below puts a digit in a cell; any others are auxiliary.")?;
        let (shape, names) = (self.rules.shape(), Encoding::cell_names(&self.rules));
        for (variable, &Placement { cell, digit }) in (1..).zip(&self.placements) {
            let Some(name) = names.get(cell) else { break };
            writeln!(f, "c {variable} {name} {}", shape.number_of(Digit::from_index(digit)))?;
        }
        self.formula.fmt(f)
    }
}

impl fmt::Debug for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cnf").field(&self.title).finish()
    }
}
