//! Makes a puzzle of any shape on the general engines.

use super::{Context, CreateError, Created, Random, Recipe};
use crate::{
    grid::{Board, Digit, House, HouseKind},
    solve::{Solver, Verdict},
};

pub(super) fn make(
    recipe: &Recipe,
    random: &mut Random,
    context: &Context<'_>,
) -> Result<Created, CreateError> {
    let (shape, mut solver) = (recipe.shape, Solver::new().engine(recipe.engine));
    let mut digits: Vec<Digit> = shape.digits().iter().collect();
    random.shuffle(&mut digits);
    let mut start = Board::empty(shape);
    for (cell, digit) in shape.cells_of(House::new(HouseKind::Box, 0)).zip(digits) {
        start.set(cell, Some(digit));
    }
    let solution = solver.count(&start.into(), Some(1)).solution.expect("one box can be completed");
    let (mut puzzle, mut orbits) = (solution.clone(), recipe.symmetry.orbits(shape));
    random.shuffle(&mut orbits);
    for (done, orbit) in orbits.iter().enumerate() {
        context.step(done, orbits.len())?;
        let mut dug = puzzle.clone();
        orbit.iter().for_each(|&cell| dug.set(cell, None));
        if matches!(solver.solve(&dug.clone().into()), Verdict::Unique(_)) {
            puzzle = dug;
        }
    }
    Ok(Created { puzzle, solution, rating: None })
}
