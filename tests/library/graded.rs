//! Creating puzzles to a difficulty.

use std::{collections::HashSet, iter, time::Duration};

use sudoku_dlx::{
    Board, Engine, Generator, Recipe, Shape, Solver, Symmetry, Verdict,
    cover::{End, Limits, Stop},
    create::{CreateError, Created, Difficulty},
    logic::{Level, Position, Rater, Technique},
};

use crate::common::oracle;

fn sized(size: usize) -> Recipe {
    Recipe::new(Shape::of_size(size).unwrap())
}

fn difficulty(text: &str) -> Difficulty {
    text.parse().unwrap()
}

fn run(recipe: &Recipe, count: u64) -> Result<Vec<Created>, CreateError> {
    Generator::new(recipe.clone(), 1)?.puzzles(0..count)
}

fn boxes(board: &Board) -> (usize, usize) {
    (board.shape().box_rows(), board.shape().box_columns())
}

/// The puzzles of a run, each checked for its one solution and its rating.
#[track_caller]
fn checked(recipe: Recipe, wanted: impl Into<Difficulty>, count: u64) -> Vec<Board> {
    let wanted = wanted.into();
    let recipe = recipe.difficulty(wanted);
    let made = run(&recipe, count).unwrap();
    assert_eq!(made.len() as u64, count);
    for Created { puzzle, solution, rating, .. } in &made {
        let puzzle = puzzle.givens();
        assert!(oracle::solves(solution.values(), puzzle.values(), boxes(puzzle)));
        if puzzle.shape().size() <= 9 {
            assert_eq!(oracle::count(puzzle.values(), boxes(puzzle), 2), 1, "{puzzle}");
        } else {
            assert!(matches!(Solver::new().solve(&puzzle.clone().into()), Verdict::Unique(_)));
        }
        let rated = Rater::new().rate(&puzzle.clone().into()).rating;
        assert_eq!(*rating, Some(rated), "{puzzle}");
        assert!(wanted.ratings().contains(&rated), "{recipe:?} gave {rated}");
    }
    made.into_iter().map(|made| made.puzzle.givens().clone()).collect()
}

/// The techniques that a solver meets when it takes the steps one by one.
fn path(puzzle: &Board) -> Vec<Technique> {
    let mut position = Position::from(puzzle);
    let steps = iter::from_fn(|| position.next_step().inspect(|step| position.apply(step)));
    steps.map(|step| step.technique()).collect()
}

#[test]
fn every_level_has_its_ratings_and_forty_holes() {
    for (&level, count) in Level::ALL.iter().zip([30, 10, 10, 5, 2]) {
        let puzzles = checked(sized(9), level, count);
        assert!(puzzles.iter().all(|puzzle| puzzle.clue_count() <= 41));
    }
    let coarse = run(&sized(9).symmetry(Symmetry::Rotate90).difficulty(Level::Easy), 300);
    assert!(coarse.unwrap().iter().all(|made| made.puzzle.clue_count() <= 41));
}

#[test]
fn narrow_ranges_are_hit() {
    for range in ["1.5", "1.7", "2.3", "2.8-3.4", "4.5", "5.6-5.7", "6.6"] {
        checked(sized(9), difficulty(range), 2);
    }
    checked(sized(9).clues(64..=70), difficulty("1.0"), 2);
}

#[test]
fn other_shapes_and_engines_reach_their_levels() {
    let tall = Recipe::new(Shape::with_boxes(3, 2).unwrap());
    let engines = [Engine::Dlx, Engine::Learn].map(|engine| sized(9).engine(engine));
    for recipe in [tall, sized(8), sized(12), sized(16), sized(25)].into_iter().chain(engines) {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            checked(recipe.clone(), level, 2);
        }
    }
    checked(sized(12), Level::Expert, 2);
}

#[test]
fn symmetry_and_clues_hold_at_a_level() {
    let cases = [(Level::Easy, 25), (Level::Medium, 45), (Level::Hard, 36), (Level::Expert, 31)];
    for (level, clues) in cases {
        for puzzle in checked(sized(9).symmetry(Symmetry::Rotate180).clues(clues..=clues), level, 3)
        {
            let pattern = puzzle.values().iter().map(|&value| value != 0);
            assert!(pattern.clone().eq(pattern.rev()), "{puzzle}");
            assert_eq!(puzzle.clue_count(), clues);
        }
    }
}

#[test]
fn a_minimal_puzzle_needs_every_clue_at_any_level() {
    for level in [Level::Easy, Level::Hard] {
        for puzzle in checked(sized(9).minimal(), level, 2) {
            for (cell, _) in puzzle.clues() {
                let mut fewer = puzzle.clone();
                fewer.set(cell, None);
                let verdict = Solver::new().engine(Engine::Dlx).solve(&fewer.into());
                assert!(matches!(verdict, Verdict::Several(_)), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_technique_alone_is_the_hardest_step() {
    use Technique::*;
    for technique in [HiddenSingleBox, NakedSingle, XWing, XyzWing, UniqueRectangle, ForcingXChain]
    {
        for made in run(&sized(9).technique(technique), 2).unwrap() {
            assert!(path(made.puzzle.givens()).contains(&technique));
            assert_eq!(Rater::new().rate(&made.puzzle).hardest, Some(technique));
        }
    }
}

#[test]
fn a_technique_lies_on_the_path_of_a_harder_puzzle() {
    for puzzle in checked(sized(9).technique(Technique::XWing), Level::Expert, 3) {
        assert!(path(&puzzle).contains(&Technique::XWing), "{puzzle}");
    }
}

#[test]
fn a_puzzle_is_the_same_alone_as_in_a_batch() {
    for level in [Level::Medium, Level::Hard, Level::Expert] {
        let recipe = sized(9).difficulty(level);
        let generator = Generator::new(recipe.clone(), 1).unwrap();
        for (made, number) in run(&recipe, 60).unwrap().into_iter().zip(0..) {
            assert_eq!(generator.puzzle(number), Ok(made));
        }
    }
}

#[test]
fn small_boards_never_repeat() {
    for (size, count) in [(4, 5000), (6, 2000)] {
        let puzzles: HashSet<_> = checked(sized(size), Level::Easy, count).into_iter().collect();
        assert_eq!(puzzles.len() as u64, count);
    }
}

#[test]
fn what_cannot_be_had_is_refused_with_what_can() {
    let cases = [
        (sized(4).difficulty(Level::Hard), "can only be easy"),
        (sized(9).difficulty(difficulty("1.3")), "1.2 or 1.5"),
        (sized(9).difficulty(difficulty("1.9")), "1.7 or 2.0"),
        (sized(9).difficulty(difficulty("1.0")), "60 clues or more"),
        (sized(9).difficulty(Level::Easy).technique(Technique::XWing), "3.2 at least"),
        (sized(6).technique(Technique::Jellyfish), "an easier technique"),
        (sized(9).difficulty(Level::Hard).clues(10..=16), "17 at least"),
    ];
    for (recipe, remedy) in cases {
        let error = Generator::new(recipe, 1).unwrap_err();
        assert!(matches!(&error, CreateError::Unmet(why) if why.contains(remedy)), "{error}");
    }
}

#[test]
fn limits_end_a_long_search() {
    let (recipe, stop) = (sized(9).technique(Technique::NestedChains), Stop::default());
    let make = |limits| Generator::new(recipe.clone(), 1).unwrap().limits(limits).puzzle(0);
    assert_eq!(
        make(Limits::none().timeout(Duration::from_millis(20))),
        Err(CreateError::CutShort(End::TimedOut))
    );
    stop.raise();
    assert_eq!(make(Limits::none().stop_on(stop)), Err(CreateError::CutShort(End::Stopped)));
}
