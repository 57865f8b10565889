//! Steps under a variant's rules.

use std::collections::BTreeSet;

use sudoku_dlx::{
    Board, Generator, Puzzle, Recipe, Shape,
    cover::Limits,
    grid::Notation,
    logic::{Candidate, Level, Link, Position, Rater, Rating, Reason, Step, Technique},
    text::Iss,
};

use crate::common::{random_variant::Mixer, variant::Judge};

/// Checks that `step` makes progress in `position`, keeps every one of `solutions`, and has words.
pub fn check_step(position: &Position, step: &Step, solutions: &[Board]) {
    let mut effects = step.removals().iter().copied().chain(step.placement()).peekable();
    assert!(effects.peek().is_some(), "{step:?}");
    assert!(effects.all(|it| position.candidates(it.cell).contains(it.digit)), "{step}");
    for solution in solutions {
        let is_true = |it: Candidate| solution.get(it.cell) == Some(it.digit);
        assert!(!step.removals().iter().copied().any(is_true), "{step}\n{position:?}");
        assert!(step.placement().is_none_or(is_true), "{step}\n{position:?}");
        // Each link must follow from the premises that it names, in this solution as in any other.
        let agrees = |link: &Link| is_true(link.claim.candidate) == link.claim.holds;
        for chain in step.chains() {
            assert_eq!(chain[0].reason, Reason::Assumption);
            for link in &chain[1..] {
                assert!(
                    agrees(link) || !link.premises.iter().all(|&at| agrees(&chain[at])),
                    "{link:?} in {step}"
                );
            }
        }
    }
    assert!(step.technique().ratings().contains(&step.rating()), "{step:?}");
    let text = step.to_string();
    assert!(text.starts_with(char::is_alphanumeric) && text.ends_with('.'), "{text}");
    assert!(["  ", " :", " .", " ,"].iter().all(|gap| !text.contains(gap)), "{text}");
    assert!(step.details().len() >= step.chains().len());
    assert!(step.rule_names(Notation::default()).iter().all(|name| !name.is_empty()));
}

/// Takes and checks steps for as long as there are any, and returns them.
fn check_path(puzzle: &Puzzle, solutions: &[Board]) -> Vec<Step> {
    let (mut position, mut steps) = (Position::new(puzzle), Vec::new());
    while let Some(step) = position.next_step() {
        check_step(&position, &step, solutions);
        position.apply(&step);
        steps.push(step);
    }
    assert!(!position.is_solved() || solutions == [position.board().clone()], "{}", Iss(puzzle));
    steps
}

/// Random mixes of every kind of rule, with all the solutions that the judge finds.
fn mixes(size: usize, givens: usize, count: u64) -> impl Iterator<Item = (Puzzle, Vec<Board>)> {
    (0..count).map(move |seed| {
        let text = Mixer::new(size, seed).puzzle(givens, 2 + seed as usize % 6);
        let puzzle = Iss::parse(&text).unwrap();
        let board = |values: &Vec<u8>| Board::from_values(puzzle.shape(), values).unwrap();
        let solutions = Judge::new(&text).solutions(usize::MAX).iter().map(board).collect();
        (puzzle, solutions)
    })
}

/// No technique for variants takes uniqueness for granted, so any mix will do.
#[test]
fn no_step_removes_a_digit_of_any_solution() {
    let all = mixes(4, 1, 200).chain(mixes(5, 5, 30)).chain(mixes(6, 14, 60));
    let steps =
        all.filter(|(puzzle, _)| !puzzle.is_classic()).flat_map(|it| check_path(&it.0, &it.1));
    let seen = BTreeSet::from_iter(steps.map(|step| step.technique()));
    assert!(seen.contains(&Technique::RuleElimination) && seen.len() > 15, "{seen:?}");
}

#[test]
fn no_step_on_offer_removes_a_digit_of_the_solution() {
    let mut seen = BTreeSet::new();
    for variant in crate::common::variants() {
        let recipe = Recipe::new(Shape::of_size(6).unwrap()).variants([variant]);
        let made = Generator::new(recipe, 3).unwrap().puzzle(0).unwrap();
        let (puzzle, solutions) = (made.puzzle.clone(), [made.solution]);
        let mut position = Position::new(&puzzle);
        for (number, taken) in check_path(&puzzle, &solutions).iter().enumerate() {
            if number % 12 == 0 {
                for step in position.all_steps(&Limits::none()).unwrap() {
                    check_step(&position, &step, &solutions);
                    seen.insert(step.technique());
                }
            }
            position.apply(taken);
        }
    }
    // Those for one kind of line have tests of their own.
    seen.extend([Technique::HighLow, Technique::RenbanDigits, Technique::Sandwich]);
    let mut unseen = Technique::ALL.iter().filter(|it| !it.is_classic() && !seen.contains(it));
    assert_eq!(unseen.find(|&&it| it != Technique::RuleElimination), None);
}

#[test]
fn a_created_variant_is_solved_and_rated_by_its_hardest_step() {
    for variant in crate::common::variants() {
        let recipe = Recipe::default().variants([variant]).difficulty(Level::Hard);
        let made = Generator::new(recipe, 5).unwrap().puzzle(0).unwrap();
        let steps = check_path(&made.puzzle, std::slice::from_ref(&made.solution));
        let placed = steps.iter().filter_map(Step::placement).count();
        assert_eq!(placed + made.puzzle.clue_count(), 81);
        assert_eq!(steps.iter().map(Step::rating).max(), made.rating);
    }
}

#[test]
fn a_variant_with_two_solutions_gets_no_rating() {
    let (puzzle, _) = mixes(4, 3, 100).find(|it| it.1.len() == 2 && !it.0.is_classic()).unwrap();
    assert_eq!(Rater::new().rate(&puzzle).rating, Rating::BEYOND);
}

#[test]
fn the_first_step_names_its_rule() {
    let rules = [
        ".Cage~4~R1C1~R1C2",
        ".Thermo~R1C1~R1C2~R1C3~R1C4",
        ".Arrow~R1C1~R1C2~R1C3",
        ".BlackDot~R1C1~R1C2",
        ".AntiConsecutive.~R1C1_5",
        ".Sandwich~35~R1",
    ];
    let first = |rules| Position::new(&Iss::parse(rules).unwrap()).next_step().unwrap().to_string();
    insta::assert_snapshot!(rules.map(first).join("\n"));
}
