//! Takes out the lines and the signs that a puzzle can do without.

use std::{cmp::Reverse, ops::ControlFlow};

use crate::{
    cover::{End, Engine},
    create::{Context, CreateError, Created, Recipe, clues::Kind},
    grid::{Board, Cell, Puzzle},
    rules::{Dot, DotKind, Placement, Rule, Rules, Variant},
    solve::{
        plan::Plan,
        probe::{Finding, Probe},
        store::{Store, Strength},
    },
    sort,
};

/// The budget of the search for a second solution near the first.
const NEAR_DEAD_ENDS: u64 = 30;
/// That of the search for one anywhere, which follows on a small board.
const FAR_WORK: u64 = 200_000;

/// Takes out each line that the solution does not need, with its images, but leaves some of each kind. Returns
/// whether each that is left is proved to be needed. On a large board, where that proof may take
/// hours, it is enough that a short search cannot do without the line.
pub(in crate::create) fn take_out_spare_lines(
    made: &mut Created,
    recipe: &Recipe,
    context: &Context<'_>,
) -> Result<bool, CreateError> {
    let (shape, solution) = (recipe.shape, &made.solution);
    let fewest = if recipe.variants.len() == 1 { shape.size() / 2 } else { 1 };
    let probe = Probe::new(Engine::Auto, Some(NEAR_DEAD_ENDS), context.limits);
    let mut rules = made.puzzle.rules();
    let is_line = |rule: &&Rule| Kind::all(|it| Variant::of(rule) == Some(it)).any(Kind::is_line);
    let mut lines = Vec::from_iter(rules.list().iter().filter(is_line).cloned());
    // The long ones are the ones to keep.
    sort::by_key(&mut lines, |line| Reverse(line.cells(shape).len()));
    let mut are_needed = true;
    while let Some(line) = lines.pop() {
        // Lines share no cell, so one that meets these is an image.
        let images = |cell| recipe.symmetry.orbit(shape, cell);
        let cells = sort::set(line.cells(shape).into_iter().flat_map(images));
        let is_image = |rule: &Rule| is_line(&rule) && cells.contains(&rule.cells(shape)[0]);
        lines.retain(|rule| !is_image(rule));
        let others = rules.list().iter().filter(|&rule| !is_image(rule)).cloned();
        let others = Rules::new(shape, others).expect("a part of sound rules is sound");
        let alike = others.list().iter().filter(|&rule| Variant::of(rule) == Variant::of(&line));
        let puzzle = made.puzzle.clone().with_rules(others.clone());
        let mut rest = Store::of(&puzzle, Strength::Strong).expect("the puzzle has a solution");
        rest.propagate();
        rest.guide = Some(solution.clone());
        // Another solution would have to differ on the lines.
        let digit_in = |&cell: &Cell| Placement::of(solution, shape.index_of(cell));
        let mut finding = probe.run(&mut rest, &Vec::from_iter(cells.iter().map(digit_in)))?;
        if finding == Finding::Undecided && recipe.is_small() {
            finding = search_far(&puzzle, solution, context)?;
        }
        match finding {
            Finding::Needed(_) => {}
            Finding::Undecided if !recipe.is_small() => {}
            Finding::Spare if alike.count() >= fewest => rules = others,
            Finding::Spare | Finding::Undecided => are_needed = false,
        }
    }
    made.puzzle = made.puzzle.clone().with_rules(rules);
    Ok(are_needed)
}

/// Whether `puzzle` has another than this `solution`. One search of the whole lets a fast engine take over.
fn search_far(puzzle: &Puzzle, solution: &Board, context: &Context<'_>) -> Result<Finding, End> {
    let (limits, mut other) = (context.limits.clone().work(FAR_WORK), None);
    let outcome = Plan::default().search(puzzle, &limits, &mut |found| {
        other = (found != solution).then(|| found.clone());
        if other.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match (other, outcome.end) {
        (Some(other), _) => Ok(Finding::Needed(other)),
        (None, End::Exhausted) => Ok(Finding::Spare),
        (None, End::OutOfWork) => Ok(Finding::Undecided),
        (None, end) => Err(end),
    }
}

/// Drops each inequality sign that stands between two givens, unless there is no other. It takes no
/// step, so the rating holds.
pub(in crate::create) fn without_idle_signs(mut made: Created) -> Created {
    let (rules, givens) = (made.puzzle.rules(), made.puzzle.givens());
    let is_idle = |rule: &Rule| match rule {
        Rule::Dot(Dot { kind: DotKind::Greater, cells }) => {
            Some(cells.iter().all(|&cell| givens.get(cell).is_some()))
        }
        _ => None,
    };
    let has = |idle| rules.list().iter().any(|rule| is_idle(rule) == Some(idle));
    if has(true) && has(false) {
        let kept = rules.list().iter().filter(|rule| is_idle(rule) != Some(true)).cloned();
        let kept = Rules::new(rules.shape(), kept).expect("a part of sound rules is sound");
        made.puzzle = made.puzzle.with_rules(kept);
    }
    made
}
