//! Every engine against the naive oracle.

use std::{collections::HashSet, ops::ControlFlow};

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};
use rayon::prelude::*;
use sudoku_dlx::{
    Board, DigitSet, Engine, Generator, Puzzle, Recipe, Shape, Solver,
    cover::{End, Width},
    create::Created,
    solve::Found,
};

use crate::common::oracle;

#[test]
fn the_empty_4x4_has_288_solutions() {
    let empty = Board::empty(Shape::of_size(4).unwrap());
    assert_eq!(oracle::count(&oracle::values("................"), (2, 2), u64::MAX), 288);
    for &engine in Engine::ALL {
        let found = Solver::new().engine(engine).count(&empty.clone().into(), None);
        assert_eq!(found.outcome.solutions, 288, "{engine}");
        assert!(oracle::solves(found.solution.unwrap().values(), empty.values(), (2, 2)));
    }
}

/// Seeded 9x9 puzzles with no, one and many solutions, clashing ones among them.
fn mixed_puzzles(count: u64, seed: u64) -> Vec<Puzzle> {
    let (mut random, mut puzzles) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
    let mut below = move |bound: u64| (random.next_u64() % bound) as usize;
    let mut spoil = |made: &Created| {
        let mut values = made.puzzle.givens().values().to_vec();
        match below(4) {
            0 => {}
            1 => (0..8).for_each(|_| values[below(81)] = 0),
            2 => values[below(81)] = below(9) as u8 + 1,
            _ => {
                (0..12).for_each(|_| values[below(81)] = 0);
                (0..2).for_each(|_| values[below(81)] = below(9) as u8 + 1);
            }
        }
        Puzzle::from(Board::from_values(Shape::CLASSIC, &values).unwrap())
    };
    let generator = Generator::new(Recipe::default(), seed).unwrap();
    let streamed = generator.stream(0..count, |made| {
        puzzles.extend(made.iter().map(&mut spoil));
        ControlFlow::Continue(())
    });
    streamed.map(|()| puzzles).unwrap()
}

/// A solver for each engine, and for each width of `lanes`.
pub fn solvers() -> impl Iterator<Item = Solver> {
    let widths = Width::available().map(|width| Solver::new().engine(Engine::Lanes).width(width));
    Engine::ALL.iter().map(|&engine| Solver::new().engine(engine)).chain(widths)
}

/// Every solution with its extra cells, in order, and why the search ended.
pub fn all_solutions(solver: &mut Solver, puzzle: &Puzzle) -> (Vec<Vec<u8>>, End) {
    let mut found = Vec::new();
    let outcome = solver.each_solution(puzzle, None, |solution| {
        found.push([solution.values(), solution.extras()].concat());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.solutions, found.len() as u64);
    found.sort();
    (found, outcome.end)
}

#[track_caller]
fn assert_counts(
    solver: &Solver,
    puzzles: &[Puzzle],
    found: &[Found],
    expected: &[u64],
    cutoff: u64,
) {
    assert_eq!(found.len(), puzzles.len());
    for ((puzzle, found), &expected) in puzzles.iter().zip(found).zip(expected) {
        let end = if expected >= cutoff { End::Cutoff } else { End::Exhausted };
        let is_solved = found
            .solution
            .as_ref()
            .map(|board| oracle::solves(board.values(), puzzle.givens().values(), (3, 3)));
        assert_eq!(
            (found.outcome.solutions, found.outcome.end, is_solved),
            (expected.min(cutoff), end, (expected > 0).then_some(true)),
            "{solver:?} on {puzzle:?}"
        );
    }
}

#[test]
fn every_engine_and_width_agrees_with_the_oracle() {
    let puzzles = mixed_puzzles(700, 1);
    let expected = Vec::from_iter(
        puzzles.iter().map(|puzzle| oracle::count(puzzle.givens().values(), (3, 3), 12)),
    );
    for kind in [0, 1, 12] {
        assert!(
            expected.iter().filter(|&&count| count == kind).count() > 50,
            "few with {kind} solutions"
        );
    }
    for mut solver in solvers() {
        for cutoff in [1, 2, 12] {
            let found = solver.count_batch(&puzzles, Some(cutoff));
            assert_counts(&solver, &puzzles, &found, &expected, cutoff);
        }
        let alone = Vec::from_iter(puzzles.iter().map(|puzzle| solver.count(puzzle, Some(12))));
        assert_counts(&solver, &puzzles, &alone, &expected, 12);
    }
}

/// Run with `cargo test --release --test library -- --ignored million`.
#[test]
#[ignore = "takes minutes"]
fn a_million_mixed_puzzles_bring_no_disagreement() {
    (0..100).into_par_iter().for_each(|seed| {
        let puzzles = mixed_puzzles(10_000, seed);
        let reference = Solver::new().engine(Engine::Dlx).count_batch(&puzzles, Some(3));
        let expected = Vec::from_iter(reference.iter().map(|found| found.outcome.solutions));
        for mut solver in solvers() {
            let found = solver.count_batch(&puzzles, Some(3));
            assert_counts(&solver, &puzzles, &found, &expected, 3);
        }
    });
}

#[test]
fn a_batch_gives_the_solutions_that_single_calls_do() {
    let puzzles = mixed_puzzles(1500, 2);
    for width in Width::available() {
        for (puzzle, found) in puzzles.iter().zip(Solver::new().width(width).solve_batch(&puzzles))
        {
            assert_eq!(found.into_verdict(puzzle), Solver::new().solve(puzzle), "{width}");
        }
    }
}

/// With few holes, a search often stalls where each has two digits.
#[test]
fn a_batch_tells_one_solution_from_several_on_full_boards() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let grids = Generator::new(Recipe::default(), 4).unwrap().puzzles(0..2000).unwrap();
    let puzzles = Vec::from_iter(grids.iter().map(|made| {
        let mut values = made.solution.values().to_vec();
        (0..65).for_each(|_| values[random.next_u64() as usize % 81] = 0);
        Puzzle::from(Board::from_values(Shape::CLASSIC, &values).unwrap())
    }));
    let count = |puzzle: &Puzzle| oracle::count(puzzle.givens().values(), (3, 3), 2);
    let expected = Vec::from_iter(puzzles.iter().map(count));
    assert!((200..1800).contains(&expected.iter().filter(|&&count| count == 1).count()));
    for width in Width::available() {
        let mut solver = Solver::new().width(width);
        let found = solver.solve_batch(&puzzles);
        assert_counts(&solver, &puzzles, &found, &expected, 2);
    }
}

/// With three full boxes, a search guesses in two cells at once.
#[test]
fn boards_that_fall_into_parts_are_counted_rightly_and_alike_on_every_path() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let grids = Generator::new(Recipe::default(), 5).unwrap().puzzles(0..600).unwrap();
    let puzzles = Vec::from_iter(grids.iter().map(|made| {
        let (mut values, choice) = (made.solution.values().to_vec(), random.next_u64() as usize);
        let is_open = |cell: &usize| cell / 27 == choice % 3 || cell % 9 / 3 == choice / 3 % 3;
        let holes = (0..81).filter(is_open).filter(|_| !random.next_u64().is_multiple_of(6));
        holes.for_each(|cell| values[cell] = 0);
        Puzzle::from(Board::from_values(Shape::CLASSIC, &values).unwrap())
    }));
    let count = |puzzle: &Puzzle| oracle::count(puzzle.givens().values(), (3, 3), 200);
    let expected = Vec::from_iter(puzzles.iter().map(count));
    assert!(expected.iter().filter(|count| (4..200).contains(*count)).count() > 200);
    for width in Width::available() {
        let mut solver = Solver::new().width(width);
        let found = solver.count_batch(&puzzles, Some(200));
        assert_counts(&solver, &puzzles, &found, &expected, 200);
        for (puzzle, found) in puzzles.iter().zip(solver.solve_batch(&puzzles)) {
            assert_eq!(found.into_verdict(puzzle), Solver::new().solve(puzzle), "{width}");
        }
    }
}

#[test]
fn enumeration_lists_each_solution_once_and_can_be_stopped() {
    let loose = "...7.5.1...7...2....1..83.......98.......2...4.9.81.3...2.......18.....2.53......";
    let (puzzle, values): (Puzzle, _) = (loose.parse().unwrap(), oracle::values(loose));
    let expected = oracle::count(&values, (3, 3), u64::MAX);
    assert!(expected > 5);
    for mut solver in solvers() {
        let mut seen = HashSet::new();
        solver.each_solution(&puzzle, None, |board| {
            assert!(oracle::solves(board.values(), &values, (3, 3)) && seen.insert(board.clone()));
            ControlFlow::Continue(())
        });
        assert_eq!(seen.len() as u64, expected);
        let stopped = solver.each_solution(&puzzle, None, |_| ControlFlow::Break(()));
        assert_eq!((stopped.solutions, stopped.end), (1, End::Stopped));
    }
}

#[test]
fn pencil_marks_bind_every_engine() {
    let made = Generator::new(Recipe::default(), 3).unwrap().puzzle(0).unwrap();
    let (hole, digit) =
        made.solution.clues().find(|&(cell, _)| made.puzzle.givens().get(cell).is_none()).unwrap();
    let plain = made.puzzle;
    let banned = |cell| if cell == hole { DigitSet::only(digit) } else { DigitSet::EMPTY };
    let puzzles =
        vec![Puzzle::with_marks(Shape::CLASSIC, |cell| plain.allowed(cell) - banned(cell)); 100];
    for mut solver in solvers() {
        assert!(solver.solve_batch(&puzzles).iter().all(|found| found.outcome.solutions == 0));
    }
}

#[test]
fn auto_refutes_a_sparse_puzzle_with_little_work() {
    // Peter Norvig found this puzzle, on which plain search takes millions of steps.
    let puzzle =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let outcome = Solver::new().count(&puzzle.parse().unwrap(), Some(2)).outcome;
    assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted));
    assert!(outcome.work < 10_000, "{outcome:?}");
}

#[test]
fn a_cutoff_of_zero_finds_no_solution() {
    for (size, mut solver) in
        [4, 9, 16, 25].into_iter().flat_map(|it| solvers().map(move |s| (it, s)))
    {
        let empty = Puzzle::from(Board::empty(Shape::of_size(size).unwrap()));
        let (alone, batch) = (solver.count(&empty, Some(0)), solver.count_batch([&empty], Some(0)));
        assert_eq!((alone.outcome.solutions, alone.outcome.end), (0, End::Cutoff));
        assert!(alone.solution.is_none() && batch == [alone]);
        assert_eq!(solver.each_solution(&empty, Some(0), |_| panic!("a solution")).solutions, 0);
    }
}
