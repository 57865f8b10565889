//! Finished drafts, against the naive judge.

use std::{collections::HashSet, time::Duration};

use sudoku_dlx::{
    Board, Cell, Generator, Puzzle, Recipe, Shape, Solver, Symmetry,
    cover::{End, Limits},
    create::{CreateError, Created},
    logic::{Level, Rater, Technique},
    rules::{Rules, Variant, Variant::*},
    text::Iss,
};

use crate::create_variants::{assert_symmetric, assert_unique, judge, make, recipe, refusal};

fn iss(text: &str) -> Puzzle {
    Iss::parse(text).unwrap()
}

/// A puzzle of this `recipe` without its first givens: as many as leave `fewest` solutions or more.
fn draft_of(recipe: Recipe, fewest: u64) -> Puzzle {
    let whole = make(recipe, 1).remove(0).puzzle;
    let mut givens = whole.givens().clone();
    for (cell, _) in whole.givens().clues() {
        givens.set(cell, None);
        let draft = Puzzle::from(givens.clone()).with_rules(whole.rules());
        if Solver::new().count(&draft, Some(fewest)).outcome.solutions == fewest {
            return draft;
        }
    }
    panic!("even with no given it has too few solutions");
}

fn assert_finishes(made: &Created, draft: &Puzzle) {
    let (givens, rules) = (made.puzzle.givens(), made.puzzle.rules());
    assert!(draft.givens().clues().all(|(cell, digit)| givens.get(cell) == Some(digit)));
    assert!(draft.rules().list().iter().all(|rule| rules.list().contains(rule)));
    assert!(judge(draft).accepts(&[made.solution.values(), made.solution.extras()].concat()));
    assert_unique(made);
}

/// Whether some so many `givens`, in the cells from number `first` on, leave just one of `solutions`.
fn can_isolate(solutions: &[&Vec<u8>], first: usize, givens: usize) -> bool {
    let with = |cell: usize, digit| {
        let left = Vec::from_iter(solutions.iter().copied().filter(|it| it[cell] == digit));
        (1..solutions.len()).contains(&left.len()) && can_isolate(&left, cell + 1, givens - 1)
    };
    solutions.len() == 1
        || givens > 0 && (first..solutions[0].len()).any(|cell| (1..=9).any(|it| with(cell, it)))
}

#[test]
fn no_fewer_givens_would_do() {
    for (size, variants, solutions) in [
        (6, &[][..], 2),
        (6, &[], 100),
        (6, &[Diagonal], 30),
        (6, &[Jigsaw], 200),
        (9, &[], 20),
        (9, &[], 300),
    ] {
        let draft = draft_of(recipe(size, variants), solutions);
        let all = judge(&draft).solutions(usize::MAX);
        for made in make(Recipe::finishing(draft.clone()), 1) {
            assert_finishes(&made, &draft);
            let added = made.puzzle.clue_count() - draft.clue_count();
            assert_eq!(made.puzzle.rules(), draft.rules());
            assert!(!can_isolate(&Vec::from_iter(&all), 0, added - 1), "{}", Iss(&made.puzzle));
        }
    }
}

#[test]
fn each_kind_finishes_a_draft_with_no_given_and_no_spare_clue() {
    let draft = draft_of(recipe(9, &[]), 1000);
    for kind in Recipe::kinds_of_clue().filter(|it| !it.drops_boxes()) {
        let made = &make(Recipe::finishing(draft.clone()).adding([kind]), 1)[0];
        assert_finishes(made, &draft);
        let rules = made.puzzle.rules();
        assert_eq!(
            (made.puzzle.givens(), rules.variant_names()),
            (draft.givens(), vec![kind.name()])
        );
        for clue in rules.list() {
            let others = rules.list().iter().filter(|&it| it != clue).cloned();
            let without = draft.clone().with_rules(Rules::new(draft.shape(), others).unwrap());
            assert_eq!(judge(&without).solutions_by_elimination(2).len(), 2, "{clue:?}");
        }
    }
}

#[test]
fn drafts_with_too_many_solutions_to_list_are_finished() {
    for (draft, kinds) in [
        (".Shape~6x6.Thermo~R1C1~R2C2~R3C3", &[][..]),
        (".Shape~6x6.~R1C1_1_2~R6C6_3", &[Killer, Arrow]),
        (".Shape~6x6.NoBoxes.Cage~7~R1C1~R1C2", &[GreaterThan, Kropki]),
    ] {
        let made = make(Recipe::finishing(iss(draft)).adding(kinds.iter().copied()), 1);
        assert_finishes(&made[0], &iss(draft));
    }
}

#[test]
fn odd_boards_and_extra_cells_are_finished() {
    for draft in [
        ".Shape~4x6.Thermo~R1C1~R1C2",
        ".Shape~4x4~0-3.Cage~1~R1C1~R1C2",
        ".Shape~4x4.Var~A~~2.Thermo~VA1~VA2",
        ".Shape~4x4.StrictKropki.WhiteDot~R1C1~R1C2",
    ] {
        match Generator::new(Recipe::finishing(iss(draft)), 1).unwrap().puzzle(0) {
            Ok(made) => assert_finishes(&made, &iss(draft)),
            Err(error) => assert_eq!(judge(&iss(draft)).count(1), 0, "{error}"),
        }
    }
}

#[test]
fn a_difficulty_is_met() {
    let draft = draft_of(recipe(9, &[]), 1000);
    for kinds in [&[][..], &[Kropki, Thermo]] {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let recipe = Recipe::finishing(draft.clone()).adding(kinds.iter().copied());
            let made = &make(recipe.difficulty(level), 1)[0];
            let rating = Rater::new().rate(&made.puzzle).rating;
            assert_eq!((made.rating, rating.level()), (Some(rating), level));
            assert_finishes(made, &draft);
        }
    }
}

#[test]
fn the_symmetry_takes_in_the_givens_of_the_draft() {
    let draft = draft_of(recipe(6, &[]), 100);
    for &symmetry in Symmetry::ALL {
        let made = &make(Recipe::finishing(draft.clone()).symmetry(symmetry), 1)[0];
        assert_finishes(made, &draft);
        assert_symmetric(&made.puzzle, symmetry);
    }
    let recipe = Recipe::finishing(draft.clone()).adding([Thermo, Killer]);
    let made = &make(recipe.symmetry(Symmetry::Mirror), 1)[0];
    assert_finishes(made, &draft);
    let bare = Puzzle::from(Board::empty(draft.shape())).with_rules(made.puzzle.rules());
    assert_symmetric(&bare, Symmetry::Mirror);
}

#[test]
fn a_run_has_no_repeat_can_be_split_and_ends() {
    let recipe = Recipe::finishing(draft_of(recipe(6, &[]), 50));
    let whole = make(recipe.clone(), 12);
    assert_eq!(HashSet::<&Puzzle>::from_iter(whole.iter().map(|it| &it.puzzle)).len(), 12);
    assert_eq!(Generator::new(recipe, 14).unwrap().puzzles(9..12).unwrap(), whole[9..]);

    let unique: Puzzle = "24.......23....1".parse().unwrap();
    let generator = Generator::new(Recipe::finishing(unique.clone()), 1).unwrap();
    assert_eq!(generator.puzzle(0).unwrap().puzzle, unique);
    let why = generator.puzzle(1).unwrap_err().to_string();
    assert_eq!(why, "found only 1 4x4 puzzle from this draft");
}

#[test]
fn an_empty_board_gets_the_puzzles_of_the_variant() {
    let empty = Puzzle::from(Board::empty(Shape::of_size(6).unwrap()));
    assert_eq!(make(Recipe::finishing(empty).adding([Renban]), 2), make(recipe(6, &[Renban]), 2));
}

#[test]
fn no_given_hides_an_arrowhead() {
    let draft = iss(".Shape~6x6.Arrow~R1C1~R1C2~R1C3.Arrow~R4C4~R5C4~R6C4");
    for made in make(Recipe::finishing(draft), 4) {
        let tips = [Cell::new(0, 2), Cell::new(5, 3)];
        assert_eq!(tips.map(|tip| made.puzzle.givens().get(tip)), [None, None]);
    }
}

#[test]
fn a_request_that_cannot_be_met_gets_its_cause() {
    // Its two solutions swap 1 and 3, which no odd or even cell tells apart.
    let swap: Puzzle = ".2.4.4.221434321".parse().unwrap();
    assert_eq!(judge(&swap).count(3), 2);
    let finishing = || Recipe::finishing(swap.clone());
    assert!(refusal(finishing().adding([OddEven])).contains("odd-even clues left it several"));
    assert_finishes(&make(finishing().variants([OddEven]), 1)[0], &swap);
    assert!(refusal(finishing().difficulty(Level::Hard)).contains("the nearest below was rated"));
    let too_hard = finishing().difficulty(Level::Easy).technique(Technique::XWing);
    assert!(refusal(too_hard).ends_with("that makes it 3.2 at least, which is hard"));
    for recipe in [finishing().minimal(), finishing().variants([Variant::Jigsaw])] {
        assert!(matches!(Generator::new(recipe, 1), Err(CreateError::Invalid(_))));
    }

    let broken = iss(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7");
    let error = Generator::new(Recipe::finishing(broken), 1).unwrap().puzzle(0);
    let Err(CreateError::NoSolution(cause)) = error else { panic!("{error:?}") };
    assert!(cause.contains("cage") && cause.contains("I1") && !cause.contains("thermo"), "{cause}");
}

#[test]
fn a_draft_that_shows_every_x_and_v_gets_no_more() {
    let draft = iss(".Shape~4x4.StrictXV");
    let why = refusal(Recipe::finishing(draft.clone()).adding([Xv]));
    assert!(why.contains("its rule that every X and V is given leaves no place"), "{why}");

    let made = &make(Recipe::finishing(draft.clone()).variants([Xv]), 1)[0];
    assert_finishes(made, &draft);
    let again = make(Recipe::finishing(made.puzzle.clone()).adding([Xv]), 1);
    assert_eq!(again[0].puzzle, made.puzzle);
}

#[test]
fn a_time_limit_ends_it() {
    let recipe = Recipe::finishing(iss(".Thermo~R1C1~R2C2~R3C3"));
    let limits = Limits::none().timeout(Duration::from_millis(20));
    let generator = Generator::new(recipe, 1).unwrap().limits(limits);
    assert_eq!(generator.puzzle(0), Err(CreateError::CutShort(End::TimedOut)));
}
