//! What is wrong with a board, on its face or in the extra cells that go with it.

use crate::{
    cover::End,
    grid::{Board, Cell, Notation, Puzzle, words::counted},
    rules::{Rule, Violation},
    solve::{Solver, verify::can_fill_extras},
};

/// Whether `attempt` solves `puzzle`: it is complete, keeps the givens and any pencil marks, and
/// obeys the rules. [`Checked::with_solution`](super::Checked::with_solution) says what is wrong.
///
/// ```
/// let puzzle = "24.......23....1".parse()?;
/// assert!(sudoku_dlx::answer::verify(&puzzle, &"2413314212344321".parse()?));
/// assert!(!sudoku_dlx::answer::verify(&puzzle, &"1234341221434321".parse()?));
/// # Ok::<(), sudoku_dlx::text::ReadError>(())
/// ```
pub fn verify(puzzle: &Puzzle, attempt: &Board) -> bool {
    attempt.on(puzzle.shape()).is_some_and(|it| puzzle.is_solved_by(&it))
}

/// The fault of a solution that is missing, in whole or in these `cells`.
pub(super) fn incomplete(cells: Vec<Cell>, text: String) -> Violation {
    Violation::described("complete", None, cells, text)
}

/// The rules that the givens break, then the cells whose pencil marks allow nothing.
pub(super) fn of_puzzle(puzzle: &Puzzle, notation: Notation) -> Vec<Violation> {
    let mut faults = puzzle.violations();
    if puzzle.has_marks() {
        let dead = puzzle.shape().live_cells().filter(|&cell| puzzle.allowed(cell).is_empty());
        faults.extend(dead.map(|cell| {
            let text = format!("no candidate in {}", notation.cell(cell));
            Violation::described("candidates", None, vec![cell], text)
        }));
    }
    faults
}

/// All that keeps `solution` from being one of `puzzle`.
pub(super) fn of_solution(puzzle: &Puzzle, solution: &Board, notation: Notation) -> Vec<Violation> {
    let shape = puzzle.shape();
    let Some(solution) = solution.on(shape) else {
        let text = match solution.shape() {
            own if own.is_regular() && shape.is_regular() => {
                format!("it is {own}, but the puzzle is {shape}")
            }
            own => format!("it is a {}, but the puzzle has a {}", own.title(), shape.title()),
        };
        return vec![incomplete(Vec::new(), text)];
    };
    let mut faults = Vec::new();
    if !solution.is_full() {
        let holes = Vec::from_iter(solution.holes());
        let text = counted(holes.len(), "empty cell");
        faults.push(incomplete(holes, text));
    }
    let strays = solution.clues().filter(|&(cell, digit)| !puzzle.allowed(cell).contains(digit));
    faults.extend(strays.map(|(cell, digit)| {
        let (rule, objection) = match puzzle.givens().get(cell) {
            Some(given) => ("given", format!("{} is given", shape.number_of(given))),
            None => ("candidates", "it is no candidate".into()),
        };
        let text =
            format!("{} in {}, where {objection}", shape.number_of(digit), notation.cell(cell));
        Violation::described(rule, Some(digit), vec![cell], text)
    }));
    faults.extend(puzzle.rules().violations(&solution));
    faults
}

/// The fault of a full `board` with none on its face, if no digits in the extra cells go with it.
/// Only a search can tell.
pub(super) fn of_extras(
    puzzle: &Puzzle,
    board: &Board,
    solver: &Solver,
) -> Result<Option<Violation>, End> {
    let rules = (!puzzle.is_classic()).then(|| puzzle.rules());
    let Some((rules, rule)) = rules.as_ref().and_then(|it| Some((it, it.rule_with_extras()?)))
    else {
        return Ok(None);
    };
    let Some(board) = board.on(puzzle.shape()).filter(Board::is_full) else { return Ok(None) };
    let text = match rule {
        Rule::ChaosConstruction(_) => "no regions of the chaos construction keep all the rules",
        _ => "no digits in the extra cells keep all the rules",
    };
    let can_fill = can_fill_extras(rules, &board, &solver.limits(None))?;
    Ok((!can_fill).then(|| Violation::described(rule.name(), None, Vec::new(), text.into())))
}
