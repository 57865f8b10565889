//! How much of an attempt is right?

use super::{Failure, Question, Solve, Solved, Uniqueness};
use crate::{
    grid::{Board, DigitSet, Puzzle},
    solve::Solver,
};

impl Solved<'_> {
    /// The share of the puzzle's holes that `attempt` fills rightly. With no solution, or an attempt
    /// on another board, that is 0. With no hole, it is 1 if the attempt is the board.
    ///
    /// Of several solutions, the `solver` finds one that suits the attempt: in reading order, an entry
    /// is right if some solution has it along with the right ones before it.
    ///
    /// ```
    /// use sudoku_dlx::{Solver, answer::{Question, Solve}};
    ///
    /// let (puzzle, solver) = ("241331421234....".parse()?, Solver::new());
    /// let solved = Solve::new().ask(&puzzle, &solver);
    /// assert_eq!(solved.score(&"241331421234.322".parse()?, &solver), Ok(0.5));
    /// # Ok::<(), sudoku_dlx::text::ReadError>(())
    /// ```
    pub fn score(&self, attempt: &Board, solver: &Solver) -> Result<f64, Failure> {
        let (Some(puzzle), Some(solution)) = (self.puzzle, self.solution_if_any()?) else {
            return Ok(0.0);
        };
        if attempt.shape() != puzzle.shape() {
            return attempt.on(puzzle.shape()).map_or(Ok(0.0), |it| self.score(&it, solver));
        }
        let is_unique = self.result == Ok(Uniqueness::Unique);
        let nearest =
            if is_unique { None } else { Some(nearest(puzzle, solution, attempt, solver)?) };
        let solution = nearest.as_ref().unwrap_or(solution);
        let cells = puzzle.givens().values().iter().zip(solution.values()).zip(attempt.values());
        let (mut holes, mut right) = (0_u16, 0_u16);
        for ((&given, &digit), &entry) in cells {
            let is_hole = (given == 0) & (digit != 0);
            holes += u16::from(is_hole);
            right += u16::from(is_hole & (entry == digit));
        }
        Ok(match holes {
            0 => (attempt.values() == solution.values()).into(),
            _ => f64::from(right) / f64::from(holes),
        })
    }

    /// Fails unless the search has told whether there is a solution.
    fn solution_if_any(&self) -> Result<Option<&Board>, Failure> {
        match &self.result {
            Ok(_) | Err(Failure::NoSolution(_)) => Ok(self.solution.as_ref()),
            Err(failure) => Err(failure.clone()),
        }
    }
}

/// The solution that keeps each entry of `attempt` that it can, in reading order, given `any` one.
fn nearest(
    puzzle: &Puzzle,
    any: &Board,
    attempt: &Board,
    solver: &Solver,
) -> Result<Board, Failure> {
    let (shape, limits, mut nearest) = (puzzle.shape(), solver.limits(None), any.clone());
    let solve = |kept: &Board| {
        let marks =
            |cell| puzzle.allowed(cell) & kept.get(cell).map_or(shape.digits(), DigitSet::only);
        let narrowed = Puzzle::with_marks(shape, marks).with_rules(puzzle.rules());
        let solved = Solve::new().first(true).ask(&narrowed, &solver.until(&limits));
        solved.solution_if_any().map(Option::<&Board>::cloned)
    };
    if let Some(whole) = solve(attempt)? {
        return Ok(whole);
    }
    let mut kept = Board::empty(shape);
    for (cell, digit) in attempt.clues().filter(|&(cell, _)| puzzle.givens().get(cell).is_none()) {
        kept.set(cell, Some(digit));
        if nearest.get(cell) != Some(digit) {
            match solve(&kept)? {
                Some(other) => nearest = other,
                None => kept.set(cell, None),
            }
        }
    }
    Ok(nearest)
}
