//! Batches of puzzles that share rules which say only which cells differ, against the naive judge.

use sudoku_dlx::{
    Board, DigitSet, Generator, Puzzle, Recipe, Shape, Solver,
    cover::{End, Random, Stop, Width},
    create::Created,
    rules::Variant::{self, AntiKing, AntiKnight, Diagonal, Disjoint, Jigsaw, Windoku},
    text::Iss,
};

use crate::common::{on_threads, variant::Judge};

fn recipe(size: usize, variants: &[Variant]) -> Recipe {
    Recipe::new(Shape::of_variant_size(size).unwrap()).variants(variants.to_vec())
}

fn judge(puzzle: &Puzzle) -> Judge {
    Judge::new(&Iss(puzzle).to_string())
}

/// Puzzles under the rules of `made`: each gains some digits of its solution, which spares the judge,
/// and then may lose some, get a wrong one, or have one ruled out by pencil marks.
fn spoilt(made: &Created, count: usize, random: &mut Random) -> Vec<Puzzle> {
    let (shape, solution) = (made.puzzle.shape(), made.solution.values());
    let (size, len) = (shape.size(), shape.cell_count());
    let spoil = |number: usize| {
        let mut values = made.puzzle.givens().values().to_vec();
        for cell in (0..len * size / 20).map(|_| random.below(len)) {
            values[cell] = solution[cell];
        }
        match number % 4 {
            1 => values.iter_mut().filter(|it| **it < 3).for_each(|value| *value = 0),
            2 => values[random.below(len)] = random.below(size) as u8 + 1,
            _ => {}
        }
        let mut puzzle = Puzzle::from(Board::from_values(shape, &values).unwrap());
        if number % 4 == 3 {
            let (marked, digit) = made.solution.clues().nth(random.below(len)).unwrap();
            let banned =
                |cell| if cell == marked { DigitSet::only(digit) } else { DigitSet::EMPTY };
            puzzle = Puzzle::with_marks(shape, |cell| puzzle.allowed(cell) - banned(cell));
        }
        puzzle.with_rules(made.puzzle.rules())
    };
    (0..count).map(spoil).collect()
}

#[test]
fn every_width_agrees_with_the_judge_and_with_single_calls() {
    let (mut puzzles, random) = (Vec::new(), &mut Random::new(1, 0));
    for (recipe, count) in [
        (recipe(4, &[]), 40),
        (recipe(5, &[Diagonal]), 20),
        (recipe(6, &[]), 40),
        (recipe(7, &[Jigsaw]), 20),
        (recipe(8, &[]), 20),
        (recipe(9, &[Diagonal]), 20),
        (recipe(9, &[]), 4),
        (recipe(9, &[Windoku, Disjoint]), 8),
        (recipe(9, &[AntiKnight]), 8),
        (recipe(8, &[AntiKing]), 8),
        (recipe(12, &[]), 8),
    ] {
        puzzles.extend(spoilt(
            &Generator::new(recipe, 1).unwrap().puzzle(0).unwrap(),
            count,
            random,
        ));
    }
    let judges = Vec::from_iter(puzzles.iter().map(judge));
    let expected = Vec::from_iter(judges.iter().map(|judge| judge.count(5)));
    for kind in [0..1, 1..2, 2..6] {
        assert!(expected.iter().filter(|&count| kind.contains(count)).count() > 30, "{kind:?}");
    }
    for width in Width::available() {
        let mut solver = Solver::new().width(width);
        for cutoff in [1, 2, 5] {
            for (at, found) in solver.count_batch(&puzzles, Some(cutoff)).into_iter().enumerate() {
                let end = if expected[at] >= cutoff { End::Cutoff } else { End::Exhausted };
                let is_solved = found.solution.as_ref().map(|it| judges[at].accepts(it.values()));
                assert_eq!(
                    (found.outcome.solutions, found.outcome.end, is_solved),
                    (expected[at].min(cutoff), end, (expected[at] > 0).then_some(true)),
                    "{} at {width}",
                    puzzles[at]
                );
                if cutoff == 1 {
                    assert_eq!(found.solution, solver.count(&puzzles[at], Some(1)).solution);
                }
            }
        }
        for (puzzle, found) in puzzles.iter().zip(solver.solve_batch(&puzzles)) {
            assert_eq!(found.into_verdict(puzzle), solver.solve(puzzle), "{puzzle} at {width}");
        }
    }
}

#[test]
fn searches_that_need_guesses_count_every_solution() {
    for variants in [&[][..], &[Diagonal], &[AntiKnight], &[AntiKing]] {
        let rules = variants.iter().flat_map(|it| it.rules().unwrap());
        let empty = Puzzle::from(Board::empty(Shape::of_size(4).unwrap()));
        let puzzle = empty.clone().with_rules(empty.rules().with_all(rules).unwrap());
        let expected = judge(&puzzle).count(1000);
        for width in Width::available() {
            let found = Solver::new().width(width).count_batch([&puzzle; 20], Some(1000));
            assert!(found.iter().all(|it| it.outcome.solutions == expected), "{puzzle}");
        }
    }
}

#[test]
fn created_puzzles_are_unique_and_minimal_on_any_threads() {
    for recipe in
        [recipe(6, &[]), recipe(6, &[Diagonal]).minimal(), recipe(6, &[AntiKing]).minimal()]
    {
        let made = |threads| {
            let generator = Generator::new(recipe.clone(), 2).unwrap();
            on_threads(threads, || generator.puzzles(0..24).unwrap())
        };
        let all = made(1);
        assert_eq!(all, made(3));
        assert_eq!(all[17], Generator::new(recipe.clone(), 2).unwrap().puzzle(17).unwrap());
        for Created { puzzle, solution, .. } in all {
            assert_eq!(judge(&puzzle).solutions(2), [solution.values()], "{puzzle}");
            for (cell, _) in puzzle.givens().clues() {
                let mut fewer = puzzle.givens().clone();
                fewer.set(cell, None);
                assert_eq!(judge(&Puzzle::from(fewer).with_rules(puzzle.rules())).count(2), 2);
            }
        }
    }
}

#[test]
fn a_raised_stop_flag_ends_a_batch() {
    let stop = Stop::default();
    stop.raise();
    let empty = Puzzle::from(Board::empty(Shape::of_size(12).unwrap()));
    let found = Solver::new().stop_on(stop).count_batch([&empty; 20], Some(1000));
    assert!(found.iter().all(|it| it.outcome.end == End::Stopped));
}
