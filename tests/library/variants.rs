//! Variants on every engine and width, against the naive judge.

use std::{collections::HashSet, ops::ControlFlow, time::Duration};

use rayon::prelude::*;
use sudoku_dlx::{
    Board, Engine, Puzzle, Solver,
    cover::{self, End},
    text::{Cnf, Dlx, Iss},
};

use crate::{
    cnf,
    common::{random_variant::Mixer, variant::Judge},
    solve::{all_solutions, solvers},
};

/// A SAT solver lists the solutions of puzzles that have up to this many.
const MOST_MODELS: usize = 50;

/// Checks all that can be asked about one puzzle, and returns its number of solutions.
fn agree(text: &str) -> usize {
    let puzzle = Iss::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let mut expected = Judge::new(text).solutions(usize::MAX);
    expected.sort();
    for mut solver in solvers() {
        let (found, end) = all_solutions(&mut solver, &puzzle);
        assert!(found == expected && end == End::Exhausted, "{solver:?} on {text}");
        assert_eq!(
            solver.count(&puzzle, Some(2)).outcome.solutions,
            expected.len().min(2) as u64,
            "{text}"
        );
    }
    let problem = cover::read(Dlx(&puzzle).to_string().as_bytes(), |_| ()).unwrap();
    let mut solver = problem.solver().engine(Engine::Learn).unwrap();
    assert_eq!(solver.count(), expected.len() as u64, "{text}");
    if expected.len() <= MOST_MODELS {
        assert_eq!(cnf::boards(&Cnf::new(&puzzle).unwrap().to_string()), expected, "{text}");
    }
    assert_eq!(Iss::parse(&Iss(&puzzle).to_string()).unwrap(), puzzle, "{text}");
    expected.len()
}

/// Returns how many of the mixes have no, one and several solutions.
fn mixes_agree(size: usize, givens: usize, seeds: std::ops::Range<u64>) -> [usize; 3] {
    let mix = |seed| Mixer::new(size, seed).puzzle(givens, 1 + seed as usize % 6);
    let counts: Vec<usize> = seeds.into_par_iter().map(|seed| agree(&mix(seed)).min(2)).collect();
    [0, 1, 2].map(|count| counts.iter().filter(|&&it| it == count).count())
}

#[test]
fn learn_takes_over_from_a_tree_that_is_too_large() {
    // A diamond of four consecutive digits in each box: no solution, and a tree of many millions.
    let diamond = |at: usize| {
        let cells = [(1, 2), (2, 1), (3, 2), (2, 3)];
        let cell = |(row, column)| format!("~R{}C{}", at / 3 * 3 + row, at % 3 * 3 + column);
        format!(".Renban{}", cells.map(cell).concat())
    };
    let puzzle = Iss::parse(&String::from_iter((0..9).map(diamond))).unwrap();
    let outcome = Solver::new().count(&puzzle, Some(2)).outcome;
    assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted));
    assert!(outcome.work < 3_000_000, "{outcome:?}");

    // With one diamond less there are more solutions than the searches can keep track of.
    let puzzle = Iss::parse(&String::from_iter((0..8).map(diamond))).unwrap();
    let mut seen = HashSet::new();
    let outcome = Solver::new().each_solution(&puzzle, Some(1500), |solution| {
        let filled = Puzzle::from(solution.clone()).with_rules(puzzle.rules());
        assert!(filled.violations().is_empty() && seen.insert(solution.clone()));
        ControlFlow::Continue(())
    });
    assert_eq!((outcome.solutions, outcome.end), (1500, End::Cutoff));
}

#[test]
fn random_mixes_have_the_solutions_that_brute_force_finds() {
    for (size, givens, count) in [(4, 1, 600), (5, 5, 100), (6, 12, 300)] {
        let kinds = mixes_agree(size, givens, 0..count);
        assert!(
            kinds.iter().all(|&seen| seen > 0) && kinds[0] < kinds[1] + kinds[2],
            "{size}: {kinds:?}"
        );
    }
}

/// Run with `cargo test --release --test library -- --ignored hundred_thousand`.
#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_mixes_bring_no_disagreement() {
    println!("{:?} {:?}", mixes_agree(4, 1, 1000..71_000), mixes_agree(6, 14, 1000..31_000));
}

#[test]
fn the_checker_agrees_with_the_judge_on_full_boards() {
    let grids = Judge::new(".Shape~4x4.NoBoxes").solutions(usize::MAX);
    for seed in 0..150 {
        let text = Mixer::new(4, seed).puzzle(0, 1);
        let (judge, puzzle) = (Judge::new(&text), Iss::parse(&text).unwrap());
        for grid in &grids {
            let board = Board::from_values(puzzle.shape(), grid).unwrap();
            assert_eq!(puzzle.is_solved_by(&board), judge.accepts(grid), "{board} under {text}");
        }
    }
}

#[test]
fn a_search_that_restarts_shows_each_solution_once() {
    let rows = ".Shape~6x6.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R1C6_6";
    for rules in [".Cage~7~R2C1~R3C1", ".Arrow~R3C3~R4C4~R5C5", ".AntiKing"] {
        assert!(agree(&format!("{rows}{rules}")) > 50, "{rules}");
    }
}

#[test]
fn rules_that_cannot_be_kept_have_no_solution() {
    let ten = (1..=9).map(|column| format!("~R1C{column}")).collect::<String>() + "~R2C1";
    for text in [
        ".Cage~2~R1C1~R1C2",
        ".Cage~99~R1C1",
        &format!(".AllDifferent{ten}"),
        ".Sum~3_=_1_-1~R1C1~R1C1",
    ] {
        let outcome = Solver::new().count(&Iss::parse(text).unwrap(), None).outcome;
        assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted), "{text}");
    }
}

#[test]
fn every_size_is_solved_and_limits_end_the_search() {
    for size in 4..=16 {
        let text = format!(".Shape~{size}x{size}.Diagonal~1.Arrow~R1C1~R2C2~R3C3");
        let (puzzle, judge) = (Iss::parse(&text).unwrap(), Judge::new(&text));
        for engine in [Engine::Auto, Engine::Lanes] {
            let mut solver = Solver::new().engine(engine);
            assert!(
                judge.accepts(solver.count(&puzzle, Some(1)).solution.unwrap().values()),
                "{text}"
            );
            assert_eq!(solver.count(&puzzle, Some(0)).outcome.solutions, 0);
            assert_eq!(
                solver.timeout(Duration::ZERO).count(&puzzle, None).outcome.end,
                End::TimedOut
            );
        }
    }
}

#[test]
fn a_sum_whose_terms_cancel_says_nothing() {
    let rows = ".Shape~6x6.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R1C6_6.Sum~7~R2C1~R3C1\
        .~R2C1_4~R2C2_5~R2C3_6";
    let count = |solver: &mut Solver, more| {
        solver.count(&Iss::parse(&format!("{rows}{more}")).unwrap(), None).outcome
    };
    for more in [".Sum~0_=_0~R1C1", ".Sum~0_=_1_-1~R4C4~R4C4", ".Zipper~R5C1~R5C2~R5C2~R5C1"] {
        let expected = Judge::new(&format!("{rows}{more}")).solutions(usize::MAX).len() as u64;
        for engine in [Engine::Auto, Engine::Lanes] {
            let outcome = count(&mut Solver::new().engine(engine), more);
            assert_eq!((outcome.solutions, outcome.end), (expected, End::Exhausted), "{more}");
        }
    }
}

#[test]
fn hundreds_of_extra_houses_are_refused() {
    let house = |at: usize| {
        let cell = |column: usize| format!("~R{}C{}", 1 + (at >> column & 1), column + 1);
        ".AllDifferent".to_owned() + &String::from_iter((0..9).map(cell))
    };
    let parse = |count| Iss::parse(&String::from_iter((0..count).map(house)));
    assert!(parse(500).is_ok());
    assert!(parse(501).unwrap_err().to_string().contains("too large"));
}
