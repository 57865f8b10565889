//! Asks an independent SAT solver whether a puzzle has a second solution.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use sudoku_dlx::Board;

/// Whether `puzzle` has a solution other than `solution`.
pub fn has_another_solution(puzzle: &Board, solution: &Board) -> bool {
    let (high, wide) = (puzzle.shape().box_rows(), puzzle.shape().box_columns());
    let size = high * wide;
    let mut solver = BasicSolver::default();
    let holds: Vec<Lit> =
        (0..size.pow(3)).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    let value = |cell: usize, value: u8| holds[cell * size + usize::from(value) - 1];
    // Givens go first, so that the solver can drop the clauses that they settle.
    for (cell, &given) in puzzle.values().iter().enumerate().filter(|&(_, &given)| given != 0) {
        solver.add_clause_reuse(&mut vec![value(cell, given)]);
    }
    let mut groups = vec![Vec::new(); 4 * size * size];
    for (index, &literal) in holds.iter().enumerate() {
        let (row, column, digit) = (index / size / size, index / size % size, index % size);
        let square = row / high * high + column / wide;
        let pairs = [(row, column), (row, digit), (column, digit), (square, digit)];
        for (kind, (first, second)) in pairs.into_iter().enumerate() {
            groups[(kind * size + first) * size + second].push(literal);
        }
    }
    let mut pair = Vec::new();
    for mut group in groups {
        for (later, earlier) in (0..size).flat_map(|later| (0..later).map(move |at| (later, at))) {
            pair.splice(.., [!group[later], !group[earlier]]);
            solver.add_clause_reuse(&mut pair);
        }
        solver.add_clause_reuse(&mut group);
    }
    let differs = solution.values().iter().enumerate().map(|(cell, &digit)| !value(cell, digit));
    solver.add_clause_reuse(&mut differs.collect());
    solver.solve_limited(&[]) == lbool::TRUE
}
