//! No step is ever wrong, and each link of a chain follows from its premises.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sudoku_dlx::{
    Board, Cell, Generator, Puzzle, Recipe, Shape, Solver, Verdict,
    logic::{Candidate, Position, Rater, Step, Technique},
};

use super::{
    links::{Candidates, check_chains},
    solution, walk,
};
use crate::common::{oracle, property::seeded};

/// Checks that `step` makes progress in `position`, and keeps to `solution`.
pub fn check_step(position: &Position, step: &Step, solution: &Board) {
    let is_true = |candidate: Candidate| solution.get(candidate.cell) == Some(candidate.digit);
    let mut effects = step.removals().iter().copied().chain(step.placement()).peekable();
    assert!(effects.peek().is_some(), "{step:?}");
    assert!(effects.all(|it| position.candidates(it.cell).contains(it.digit)), "{step:?}");
    assert!(!step.removals().iter().copied().any(is_true), "{step}\n{position:?}");
    assert!(step.placement().is_none_or(is_true), "{step}\n{position:?}");
    let is_nested = !step.inner_steps().is_empty();
    assert!(is_nested || step.technique().ratings().contains(&step.rating()), "{step:?}");
    assert!(step.to_string().ends_with('.'));
    check_chains(&Candidates::of(position), step);
}

/// Checks every step of `puzzle`, and that the rater, with its short cuts, sums them up rightly.
fn check_puzzle(puzzle: &Puzzle) {
    let solution = solution(puzzle);
    let (mut end, mut steps) = (Position::new(puzzle), Vec::new());
    for (position, step) in walk(puzzle) {
        check_step(&position, &step, &solution);
        end.apply(&step);
        steps.push((step.rating(), step.technique(), step.placement().is_some()));
    }
    assert_eq!(end.board(), &solution);

    let nested = steps.iter().position(|step| step.1 == Technique::NestedChains);
    steps.truncate(nested.map_or(usize::MAX, |index| index + 1));
    let grade = Rater::new().rate(puzzle);
    let hardest = steps.iter().copied().rev().max_by_key(|step| step.0).map(|it| (it.0, it.1));
    assert_eq!(grade.hardest.map(|technique| (grade.rating, technique)), hardest);
    let last_cell = hardest.map(|_| Technique::LastCell);
    assert_eq!(
        BTreeSet::from_iter(grade.techniques()),
        steps.iter().map(|step| step.1).chain(last_cell).collect()
    );
    if let Some(placing) = steps.iter().position(|step| step.2) {
        assert_eq!(grade.first_step, steps[0].0);
        assert_eq!(Some(grade.first_placement), steps[..=placing].iter().map(|it| it.0).max());
    }
}

fn shapes(boxes: &'static [(usize, usize)]) -> impl Strategy<Value = Shape> {
    prop::sample::select(boxes)
        .prop_map(|(rows, columns)| Shape::with_boxes(rows, columns).unwrap())
}

fn minimal(shape: Shape, seed: u64) -> Puzzle {
    Generator::new(Recipe::new(shape).minimal(), seed).unwrap().puzzle(0).unwrap().puzzle
}

/// Pencil marks alone: wrong ones are struck out in the order of `keys`, until one solution is left.
fn marks_only(solution: &Board, keys: &[u32]) -> Puzzle {
    let shape = solution.shape();
    let all = shape.cells().flat_map(|cell| shape.digits().iter().map(move |digit| (cell, digit)));
    let mut wrong: Vec<_> =
        keys.iter().zip(all).filter(|(_, it)| solution.get(it.0) != Some(it.1)).collect();
    wrong.sort();
    let without = |count: usize| {
        Puzzle::with_marks(shape, |cell: Cell| {
            let struck = wrong[..count].iter().filter(|(_, it)| it.0 == cell);
            shape.digits() - struck.map(|(_, it)| it.1).collect()
        })
    };
    let counts: Vec<usize> = (0..=wrong.len()).collect();
    let mut solver = Solver::new();
    without(counts.partition_point(|&it| !matches!(solver.solve(&without(it)), Verdict::Unique(_))))
}

proptest! {
    #![proptest_config(seeded(5, 400))]

    #[test]
    fn no_step_removes_a_true_digit(
        shape in shapes(&[(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (3, 3), (2, 5), (4, 3)]),
        seed: u64,
    ) {
        check_puzzle(&minimal(shape, seed));
    }

    /// Most of these have clashing givens, no solution or several.
    #[test]
    fn any_board_is_rated_without_a_panic(
        values in prop::collection::vec(prop_oneof![6 => Just(0), 1 => 1..=6u8], 36),
    ) {
        let board = Board::from_values(Shape::of_size(6).unwrap(), &values).unwrap();
        let grade = Rater::new().rate(&board.into());
        if grade.rating < *Technique::UniqueRectangle.ratings().start() {
            prop_assert_eq!(oracle::count(&values, (2, 3), 2), 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(5, 40))]

    #[test]
    fn no_step_on_pencil_marks_removes_a_true_digit(
        shape in shapes(&[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]),
        seed: u64,
        keys in prop::collection::vec(any::<u32>(), 729),
    ) {
        check_puzzle(&marks_only(&solution(&minimal(shape, seed)), &keys));
    }
}
