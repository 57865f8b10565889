//! What a seed and its options make of a run: independence, balance, misses and few clues.

use std::collections::HashSet;

use sudoku_dlx::{
    Board, Generator, Recipe, Shape, Symmetry,
    create::{CreateError, Created},
    logic::{Level, Rater, Rating, Tactic},
    options::{CreateOptions, Named},
};

use crate::common::oracle;

/// The puzzles that options such as `count=3 size=6` ask for, under seed 7.
pub fn made(options: &str) -> Result<Vec<Created>, CreateError> {
    let options = options.split_whitespace().map(|option| option.split_once('=').unwrap());
    let mut named: Named = options.chain([("seed", "7")]).collect();
    let request = CreateOptions::take(&mut named).and_then(CreateOptions::validate);
    let request = request.map_err(|error| CreateError::Invalid(error.to_string()))?;
    named.finish().map_err(|error| CreateError::Invalid(error.to_string()))?;
    request.generator()?.puzzles(request.numbers)
}

#[test]
fn runs_with_different_options_share_no_grid() {
    let kinds = [
        "",
        "symmetry=rotate180",
        "symmetry=mirror",
        "clues=30",
        "clues=0-30 minimal=true",
        "clues=30-31",
        "difficulty=easy",
        "difficulty=medium",
        "difficulty=hard",
        "difficulty=easy-medium balanced=true",
        "technique=pointing",
    ];
    for size in [6, 9] {
        let runs = kinds.map(|kind| match (size, kind) {
            (6, "difficulty=hard" | "technique=pointing") => Vec::new(),
            _ => made(&format!("size={size} count=10 {kind}")).unwrap(),
        });
        let grids = Vec::from_iter(runs.into_iter().flatten().map(|made| made.solution));
        assert_eq!(grids.iter().collect::<HashSet<_>>().len(), grids.len());
    }
    let large = ["", "symmetry=flip", "difficulty=easy", "difficulty=medium"];
    let grids = large.map(|kind| made(&format!("size=16 {kind}")).unwrap().remove(0).solution);
    assert_eq!(HashSet::from(grids).len(), 4);
}

#[test]
fn spelling_out_a_default_changes_no_puzzle() {
    for (plain, defaults) in [
        ("", "size=9 box=3x3 symmetry=none engine=auto balanced=false start=0"),
        ("", "minimal=true"),
        ("", "engine=lanes"),
        ("", "clues=0-41 minimal=true"),
        ("symmetry=mirror", "minimal=true"),
        ("size=4", "minimal=true clues=0-16"),
        ("size=6", "box=2x3 minimal=true"),
        ("size=16", "clues=0-999 engine=lanes"),
        ("difficulty=medium", "clues=0-41 engine=lanes"),
        ("size=6 difficulty=easy", "clues=0-18"),
        ("balanced=true", "difficulty=easy-extreme"),
        ("size=6 variant=arrow", "symmetry=none engine=auto clues=0-36"),
    ] {
        let [short, long] = ["", defaults].map(|more| made(&format!("count=2 {plain} {more}")));
        assert_eq!(short.unwrap(), long.unwrap(), "{plain} {defaults}");
    }
}

#[test]
fn an_engine_is_obeyed_and_names_no_run() {
    for engine in ["dlx", "lanes", "learn"] {
        let minimal = "size=6 variant=arrow minimal=true count=3";
        assert_eq!(made(&format!("{minimal} engine={engine}")).unwrap(), made(minimal).unwrap());
        // Off the 9x9 lanes, every engine is asked the same questions, and gives exact answers.
        assert_eq!(made(&format!("size=8 count=3 engine={engine}")), made("size=8 count=3"));
    }
}

#[test]
fn options_as_text_give_the_run_of_their_recipe() {
    let recipe = Recipe::new(Shape::with_boxes(3, 2).unwrap()).symmetry(Symmetry::Flip);
    let typed = Generator::new(recipe.clues(14..=usize::MAX), 7).unwrap().puzzles(5..8);
    assert_eq!(made("clues=14-99 size=6 box=3x2 symmetry=Flip start=5 count=3"), typed);
}

#[test]
fn bad_options_are_invalid_and_name_no_flag() {
    for (options, cause) in [
        ("colour=red", "colour: there is no such option"),
        ("count=-1", "count: expected a whole number"),
        ("size=50", "the nearest is 49"),
        ("size=9 box=2x3", "a 6x6 board"),
        ("symmetry=round", "rotate180"),
        ("clues=30-20", "the smaller number comes first"),
        ("clues=82", "81 cells"),
        ("minimal=yes", "true or false"),
        ("start=18446744073709551615 count=2", "too large"),
    ] {
        let Err(CreateError::Invalid(why)) = made(options) else { panic!("{options}") };
        assert!(why.contains(cause) && !why.contains("--"), "{why}");
    }
}

#[test]
fn a_balanced_run_takes_the_levels_in_turn_from_any_start() {
    let whole = made("balanced=true difficulty=1.5-6.6 count=31").unwrap();
    for (made, level) in whole.iter().zip(Level::ALL[1..4].iter().cycle()) {
        let rating = Rater::new().rate(&made.puzzle).rating;
        assert_eq!((made.rating, rating.level()), (Some(rating), *level));
        assert!(rating <= Rating::from_tenths(66));
    }
    assert_eq!(made("balanced=true difficulty=1.5-6.6 start=4 count=8").unwrap(), whole[4..12]);
    let levels = made("balanced=true count=5").unwrap().into_iter().flat_map(|made| made.rating);
    assert!(levels.map(Rating::level).eq(Level::ALL.iter().copied()));
}

#[test]
fn puzzles_with_few_clues_are_unique_and_a_function_of_their_number() {
    for (clues, count) in [(21, 3), (19, 3), (18, 1)] {
        let run = made(&format!("clues={clues} count={count}")).unwrap();
        for Created { puzzle, solution, .. } in &run {
            let puzzle = puzzle.givens();
            assert_eq!(puzzle.clue_count(), clues);
            assert!(oracle::solves(solution.values(), puzzle.values(), (3, 3)));
            assert_eq!(oracle::count(puzzle.values(), (3, 3), 2), 1, "{puzzle}");
        }
        if count > 1 {
            assert_eq!(made(&format!("clues={clues} start=2")).unwrap(), run[2..]);
        }
    }
    let hard = made("clues=20 difficulty=hard").unwrap().remove(0);
    assert_eq!(hard.puzzle.clue_count(), 20);
    assert_eq!(Rater::new().rate(&hard.puzzle).rating.level(), Level::Hard);
}

#[test]
fn a_technique_may_have_its_players_name() {
    for name in ["skyscraper", "w-wing", "y-wing"] {
        let puzzle = made(&format!("technique={name}")).unwrap().remove(0).puzzle;
        let (grade, tactic) = (Rater::new().rate(&puzzle), name.parse::<Tactic>().unwrap());
        assert!(grade.uses(tactic) && grade.hardest == Some(tactic.technique()), "{name}");
    }
}

#[test]
fn a_miss_does_not_end_a_run() {
    // Several of these use up the budget of their first try.
    let run = made("size=6 clues=8 difficulty=medium count=12").unwrap();
    assert_eq!(run.iter().map(|made| made.puzzle.givens()).collect::<HashSet<&Board>>().len(), 12);
}
