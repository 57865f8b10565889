//! Nested chains.

use std::collections::HashSet;

use sudoku_dlx::{
    Digit, Puzzle, Shape, Solver,
    answer::{Answer, Question, Rate},
    cover::{End, Limits, Stop},
    logic::{Claim, NestedSearch, Position, Rater, Rating, Stall, Step, Technique},
};

use super::{puzzle, rows, solution, soundness::check_step};

/// Pencil marks as one line: for each cell, each digit or a dot.
fn marks(line: &str) -> Puzzle {
    let size = (4..=16).find(|size| size * size * size == line.len()).unwrap();
    let shape = Shape::of_size(size).unwrap();
    Puzzle::with_marks(shape, |cell| {
        let is_marked = |digit: &Digit| {
            line.as_bytes()[shape.index_of(cell) * size + usize::from(digit.get()) - 1] != b'.'
        };
        shape.digits().iter().filter(is_marked).collect()
    })
}

/// Each puzzle of the fixture, with its ER, EP and ED.
fn references() -> impl Iterator<Item = (Puzzle, [Rating; 3])> {
    let rows = rows(include_str!("../../fixtures/logic/nested.txt"));
    rows.map(|row| (puzzle(row[0]), [1, 2, 3].map(|field| row[field].parse().unwrap())))
}

/// The nodes of a step, and of each inner step that differs from the others.
fn complexity(step: &Step) -> usize {
    let claims = |step: &Step| -> Vec<Vec<Claim>> {
        step.chains().iter().map(|chain| chain.iter().map(|link| link.claim).collect()).collect()
    };
    let mut seen = HashSet::new();
    let distinct = step.inner_steps().iter().filter(|inner| seen.insert(claims(inner)));
    step.chains().iter().map(Vec::len).sum::<usize>() + distinct.map(complexity).sum::<usize>()
}

/// The rating of a nested step less what its length adds, in tenths.
fn base(step: &Step) -> u8 {
    let thresholds =
        [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536];
    step.rating().tenths()
        - thresholds.iter().filter(|&&it| complexity(step) - 2 > it).count() as u8
}

/// The steps from `puzzle` to its solution, each checked.
fn checked_steps(puzzle: &Puzzle, search: NestedSearch) -> impl Iterator<Item = Step> + use<> {
    let (mut position, solution) = (Position::new(puzzle), solution(puzzle));
    std::iter::from_fn(move || {
        if position.is_solved() {
            return None;
        }
        let step = search.next_step(&position, Rating::BEYOND, &Limits::none()).unwrap();
        check_step(&position, &step, &solution);
        position.apply(&step);
        Some(step)
    })
}

#[test]
fn ratings_are_those_of_sudoku_explainer_and_every_step_is_sound() {
    for (puzzle, ratings) in references() {
        let grade = Rater::new().nested().rate(&puzzle);
        assert_eq!([grade.rating, grade.first_placement, grade.first_step], ratings);
        assert!(grade.uses(Technique::NestedChains));
        assert_eq!(Rater::new().rate(&puzzle).rating, Rating::BEYOND);
        let steps = checked_steps(&puzzle, NestedSearch::new());
        assert_eq!(steps.map(|step| step.rating()).max(), Some(grade.rating));
    }
}

/// Checks the first nested step of the fixture's position for this base rating.
fn check_depth(rating: &str) {
    let mut rows = rows(include_str!("../../fixtures/logic/nested-positions.txt"));
    let puzzle = marks(rows.find(|row| row[0] == rating).unwrap()[1]);
    let mut steps = checked_steps(&puzzle, NestedSearch::new().parallel());
    let step = steps.find(|step| step.technique() == Technique::NestedChains).unwrap();
    let mut inner = step.inner_steps().iter().map(Step::technique);
    if rating == "11.0" {
        // Its chains show premises that the scale does not count.
        assert!(inner.any(|technique| technique == Technique::NestedChains));
    } else {
        assert_eq!(Rating::from_tenths(base(&step)).to_string(), rating);
    }
    let last = format!("Inner step {} (", step.inner_steps().len());
    assert!(step.details().iter().any(|line| line.starts_with(&last)));
}

#[test]
fn each_depth_is_sound_and_rated_by_its_complexity() {
    ["9.5", "10.0", "10.5"].into_iter().for_each(check_depth);
}

#[test]
#[ignore = "takes about a minute"]
fn chains_nested_twice_are_sound() {
    check_depth("11.0");
}

/// A unique puzzle of this kind takes minutes. One with several solutions stalls the search at once.
#[test]
fn pencil_marks_that_no_chain_solves_get_a_floor_and_its_true_cause() {
    let (marked, solver) = (marks(&format!("1.3.{}", "1234".repeat(15))), Solver::new());
    let mut rated = Rate::new().nested(true).ask(&marked, &solver);
    rated.result = Ok(Rater::new().nested().rate(&marked));
    assert!(rated.to_string().ends_with(" 9.5+ extreme nested-chains"), "{rated}");
    assert!(rated.serate().ends_with("ED=20.0/20.0/20.0"));
    assert!(rated.warning().unwrap().starts_with("not even nested chains"));
}

#[test]
fn threads_change_no_step() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (puzzle, _) = references().next().unwrap();
    let steps = |search| checked_steps(&puzzle, search).collect::<Vec<_>>();
    assert_eq!(pool.install(|| steps(NestedSearch::new().parallel())), steps(NestedSearch::new()));
}

#[test]
fn a_cap_refuses_exactly_what_is_rated_above_it() {
    let (mut rater, limits) = (Rater::new().nested(), Limits::none());
    for (puzzle, [rating, ..]) in references() {
        let just_below = Rating::from_tenths(rating.tenths() - 1);
        assert_eq!(rater.rate_within(&puzzle, rating, &limits).map(|it| it.rating), Ok(rating));
        assert_eq!(rater.rate_within(&puzzle, just_below, &limits), Err(Stall::Stuck));
    }
}

#[test]
fn a_watcher_sees_nested_steps_and_can_stop_them() {
    let ((puzzle, _), stop) = (references().next().unwrap(), Stop::default());
    let limits = Limits::none().stop_on(stop.clone());
    let rated =
        Rater::new().nested().rate_watching(&puzzle, Rating::BEYOND, &limits, |_, grade| {
            assert!(grade.uses(Technique::NestedChains));
            stop.raise();
        });
    assert_eq!(rated, Err(Stall::Interrupted(End::Stopped)));
}

#[test]
fn lower_ratings_do_not_change() {
    let (mut plain, mut nested) = (Rater::new(), Rater::new().nested());
    for row in rows(include_str!("../../fixtures/logic/rated.txt")).take(200) {
        assert_eq!(nested.rate(&puzzle(row[0])), plain.rate(&puzzle(row[0])));
    }
}
