//! The conflicts of broken puzzles, against the naive judge.

use std::time::Duration;

use rayon::prelude::*;
use sudoku_dlx::{
    Generator, Puzzle, Recipe, Shape, Solver,
    cover::{End, Engine},
    grid::Notation,
    rules::{Rule, Rules},
    solve::Conflict,
    text::Iss,
};

use super::dealer::{Deal, Dealer, every_kind};
use crate::common::{oracle, random_variant::Mixer, variant::Judge};

fn conflict(text: &str) -> Conflict {
    let found = Conflict::find(&Iss::parse(text).unwrap(), &Solver::new());
    found.unwrap().unwrap_or_else(|| panic!("{text} has a solution"))
}

/// The judge checks any solution. That there is none it checks where it has few grids to try, and
/// Dancing Links does elsewhere.
fn is_solvable(puzzle: &Puzzle) -> bool {
    let (judge, shape) = (Judge::new(&Iss(puzzle).to_string()), puzzle.shape());
    let holes = judge.layout.cell_count() - puzzle.clue_count();
    let is_small = shape.has_lines() && judge.layout.cell_count() == shape.cell_count();
    let is_naive = is_small && shape.size() <= 4 || (shape.size() as f64).powi(holes as i32) < 5e3;
    match Solver::new().count(puzzle, Some(1)).solution {
        Some(solution) => judge.accepts(&[solution.values(), solution.extras()].concat()),
        None if is_naive => judge.count(1) == 1,
        None => Solver::new().engine(Engine::Dlx).count(puzzle, Some(1)).solution.is_some(),
    }
}

/// Checks that the conflict is part of the puzzle, has no solution, and has one without any clue.
fn check(text: &str) {
    let (whole, conflict) = (Iss::parse(text).unwrap(), conflict(text));
    let (part, shape) = (conflict.puzzle(), whole.shape());
    let case = format!("{} of {text}", Iss(part));
    assert!(conflict.is_minimal() && !is_solvable(part), "{case}");
    assert!(Iss::parse(&Iss(part).to_string()).is_ok(), "{case}");
    assert!(!conflict.sentence(Notation::default()).is_empty());
    for cell in shape.cells().filter(|&cell| part.allowed(cell) != shape.digits()) {
        assert_eq!(part.allowed(cell), whole.allowed(cell), "{case}");
        let marks = |it| if it == cell { shape.digits() } else { part.allowed(it) };
        assert!(is_solvable(&Puzzle::with_marks(shape, marks).with_rules(part.rules())), "{case}");
    }
    let rules = part.rules();
    for rule in rules.list() {
        let is_gap = matches!(rule, Rule::Pair(_)) && text.contains(".Strict");
        assert!(is_gap || whole.rules().list().contains(rule), "{case}");
        let gives_meaning = match rule {
            Rule::NoBoxes(_) => true,
            Rule::Jigsaw(_) => case.contains(".RegionS"),
            Rule::FullRankTies(_) => case.contains(".FullRank~"),
            _ => false,
        };
        let others = Rules::new(shape, rules.list().iter().filter(|&it| it != rule).cloned());
        if let Some(others) = others.ok().filter(|_| !gives_meaning) {
            assert!(is_solvable(&part.clone().with_rules(others)), "{rule:?} in {case}");
        }
    }
}

/// Breaks a puzzle with the givens of a grid that keeps all but one rule. Returns whether there is one.
fn check_deal(Deal { rest, rule }: Deal) -> bool {
    let judge = Judge::new(&(rest.clone() + &rule));
    let grid = Judge::new(&rest).solutions(30).into_iter().find(|grid| !judge.accepts(grid));
    let layout = &judge.layout;
    let given = |(cell, value)| format!(".~{}_{}", layout.name(cell), layout.number(value));
    let text =
        grid.map(|grid| rest + &rule + &String::from_iter(grid.into_iter().enumerate().map(given)));
    text.inspect(|text| check(text)).is_some()
}

#[test]
fn every_kind_of_rule_can_be_in_a_conflict() {
    let kinds = every_kind();
    Vec::from_iter(kinds.split(' ')).into_par_iter().for_each(|kind| {
        let broken = (0..40).filter(|&seed| check_deal(Dealer::deal(kind, seed))).take(2).count();
        assert!(broken > 0, "no puzzle put {kind} to the test");
    });
}

#[test]
fn mixed_rules_clash_with_each_other() {
    let drafts = (0..60).map(|seed| {
        let mut mixer = Mixer::new(4, seed);
        mixer.puzzle(1, 3) + &Mixer::new(4, seed + 1000).puzzle(1, 2).replace(".Shape~4x4", "")
    });
    let broken = drafts.filter(|text| Iss::parse(text).is_ok() && Judge::new(text).count(1) == 0);
    assert!(broken.inspect(|text| check(text)).count() > 20);
}

#[test]
fn a_conflict_is_put_in_words() {
    for (text, words) in [
        (".Cage~4~R9C1~R9C2.~R1C1_5~R1C9_5~R5C5_1", "5 twice in row 1: A1 and I1"),
        (".~R1C1_1_2~R1C2_1_2~R1C3_2~R5C5_1_2", "these clash: 1 or 2 in A1; 1 or 2 in B1; 2 in C1"),
        (".~R1C1_1~R1C1_2~R2C2_3", "there is no candidate in A1"),
        (
            ".Thermo~R1C2~R1C3~R1C4.Cage~4~R1C4~R2C4.Renban~R7C7~R7C8~R7C9.~R1C9_1",
            "these clash: 1 in I1, the cage at D1 and the thermometer at B1",
        ),
        // Without the dot these rules would clash at A1 too, which is no fault of the puzzle.
        (
            ".Shape~6x6.StrictKropki.WhiteDot~R1C1~R1C2.~R1C1_2~R1C2_3~R6C5_5~R6C6_6",
            "these clash: 5 in E6; 6 in F6; no dot between E6 and F6",
        ),
    ] {
        assert_eq!(conflict(text).sentence(Notation::default()), words);
    }
}

#[test]
fn a_wrong_given_is_in_the_conflict_of_a_classic_puzzle() {
    for made in Generator::new(Recipe::new(Shape::CLASSIC), 5).unwrap().puzzles(0..4).unwrap() {
        let (mut board, rules) = (made.puzzle.givens().clone(), made.puzzle.rules());
        let wrong =
            Shape::CLASSIC.cells().filter(|&cell| board.get(cell).is_none()).find_map(|cell| {
                let is_free = |&digit: &_| rules.peers(cell).all(|it| board.get(it) != Some(digit));
                let mut others = Shape::CLASSIC.digits().iter().filter(is_free);
                Some((cell, others.find(|&digit| made.solution.get(cell) != Some(digit))?))
            });
        let (cell, digit) = wrong.unwrap();
        board.set(cell, Some(digit));
        let conflict = conflict(&Iss(&board.into()).to_string());
        let givens = conflict.puzzle().givens();
        assert!(conflict.is_minimal() && givens.get(cell) == Some(digit));
        for (cell, _) in givens.clues() {
            let mut fewer = givens.clone();
            fewer.set(cell, None);
            let solution = Solver::new().count(&fewer.clone().into(), Some(1)).solution.unwrap();
            assert!(Judge::new(&Iss(&fewer.into()).to_string()).accepts(solution.values()));
        }
        assert_eq!(oracle::count(givens.values(), (3, 3), 1), 0);
    }
}

#[test]
fn there_is_no_conflict_without_a_proof() {
    let draft = Iss::parse(".Cage~3~R1C1~R1C2").unwrap();
    assert_eq!(Conflict::find(&draft, &Solver::new()), Ok(None));
    assert_eq!(Conflict::find(&draft, &Solver::new().timeout(Duration::ZERO)), Err(End::TimedOut));

    let clash = Iss::parse(".Cage~3~R5C1~R5C2.~R1C1_5~R1C9_5").unwrap();
    let cut_short =
        Conflict::find(&clash, &Solver::new().timeout(Duration::ZERO)).unwrap().unwrap();
    assert!(!cut_short.is_minimal() && *cut_short.puzzle() == clash);
}

#[test]
fn a_conflict_is_found_among_the_most_rules_that_a_puzzle_may_have() {
    // These make 10,000 rules, and each two neighbours with no dot are one more clue.
    let idle = String::from_iter((1..=9997).map(|gap| format!(".Whisper~{gap}~R1C1")));
    let found = conflict(&format!(".StrictKropki.Sum~5~R1C1.Sum~6~R1C1{idle}"));
    assert_eq!(found.names(Notation::default()), ["the sum at A1"; 2]);
}
