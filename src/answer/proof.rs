//! The gate before logic: its techniques mean nothing unless there is exactly one solution.

use std::borrow::Cow;

use super::{Failure, solve};
use crate::{
    cover::Limits,
    grid::{Board, Puzzle, Shape},
    rules::{Rules, Task},
    solve::Solver,
};

/// A puzzle has exactly one solution.
pub(super) struct Proof {
    pub solution: Board,
    /// What is left of the puzzle's time.
    pub limits: Limits,
}

/// How many puzzles make a batch. Few, since a hard one takes a thousand times as long as an easy one.
pub(super) fn batch_len(like: &Puzzle) -> usize {
    if like.shape().size() <= Shape::CLASSIC.size() { 32 } else { 1 }
}

/// Solves those of `puzzles` that support the `task`, and gives each with what is left of its time. That
/// starts when it is drawn from the iterator.
pub(super) fn prove<'p>(
    puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
    task: Task,
    solver: &Solver,
) -> impl Iterator<Item = (&'p Puzzle, Result<Board, Failure>, Limits)> {
    // The first pays for the solving too, which counts on large boards, where it is the only one.
    let mut first = Some(solver.limits(None));
    let plainest = without_idle_rules(puzzles.clone().filter(|it| it.supports(task).is_ok()));
    let mut found =
        solver.clone().count_batch(plainest.iter().map(|it| &**it), Some(2)).into_iter();
    let mut prove = move |puzzle: &Puzzle| {
        puzzle.supports(task)?;
        solve::only(puzzle, &found.next().expect("each puzzle is searched"))
    };
    puzzles.map(move |it| (it, prove(it), first.take().unwrap_or_else(|| solver.limits(None))))
}

/// Each puzzle, as a classic one if that is all that its rules amount to: it is solved many times as fast.
fn without_idle_rules<'p>(puzzles: impl Iterator<Item = &'p Puzzle>) -> Vec<Cow<'p, Puzzle>> {
    let mut idle = None;
    let plainest = |puzzle: &'p Puzzle| match (!puzzle.is_classic()).then(|| puzzle.rules()) {
        Some(rules) if idle.as_ref() == Some(&rules) || rules.amount_to_classic() => {
            idle = Some(rules);
            Cow::Owned(puzzle.clone().with_rules(Rules::classic(puzzle.shape())))
        }
        _ => Cow::Borrowed(puzzle),
    };
    puzzles.map(plainest).collect()
}
