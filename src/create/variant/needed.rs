//! Takes out the thermometers and arrows that a puzzle can do without.

use crate::{
    cover::Engine,
    create::{Context, CreateError, Created, Recipe},
    rules::{Placement, Rule, Rules, Variant},
    solve::{
        probe::{Finding, Probe},
        store::{Store, Strength},
    },
    sort,
};

/// The budget of the search for a second solution, on a small board and on a large one.
const SMALL_DEAD_ENDS: u64 = 1000;
const LARGE_DEAD_ENDS: u64 = 30;

/// Takes out each line that the solution does not need, but leaves some of each kind. Returns
/// whether each that is left is proved to be needed. On a large board, where that proof may take
/// hours, it is enough that a short search cannot do without the line.
pub(in crate::create) fn take_out_spare_lines(
    made: &mut Created,
    recipe: &Recipe,
    context: &Context<'_>,
) -> Result<bool, CreateError> {
    let (shape, solution) = (recipe.shape, &made.solution);
    let fewest = if recipe.variants.len() == 1 { shape.size() / 2 } else { 1 };
    let dead_ends = if recipe.is_small() { SMALL_DEAD_ENDS } else { LARGE_DEAD_ENDS };
    let probe = Probe::new(Engine::Auto, Some(dead_ends), context.limits);
    let mut rules = made.puzzle.rules();
    let is_line = |rule: &&Rule| matches!(rule, Rule::Thermo(_) | Rule::Arrow(_));
    let mut lines = Vec::from_iter(rules.list().iter().filter(is_line).cloned());
    // The long ones are the ones to keep.
    sort::by_key(&mut lines, |line| line.cells(shape).len());
    let mut are_needed = true;
    for line in lines {
        let others = rules.list().iter().filter(|&rule| *rule != line).cloned();
        let others = Rules::new(shape, others).expect("a part of sound rules is sound");
        let alike = others.list().iter().filter(|&rule| Variant::of(rule) == Variant::of(&line));
        let puzzle = made.puzzle.clone().with_rules(others.clone());
        let mut rest = Store::of(&puzzle, Strength::Strong).expect("the puzzle has a solution");
        rest.propagate();
        rest.guide = Some(solution.clone());
        // Another solution would have to differ on the line.
        let digit_in = |cell| Placement::of(solution, shape.index_of(cell));
        match probe.run(&mut rest, &Vec::from_iter(line.cells(shape).into_iter().map(digit_in)))? {
            Finding::Needed(_) => {}
            Finding::Undecided if !recipe.is_small() => {}
            Finding::Spare if alike.count() >= fewest => rules = others,
            Finding::Spare | Finding::Undecided => are_needed = false,
        }
    }
    made.puzzle = made.puzzle.clone().with_rules(rules);
    Ok(are_needed)
}
