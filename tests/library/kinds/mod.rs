//! Every kind of rule on every sort of shape, against the naive judge.

mod conflicts;
mod dealer;
mod large;
mod refusals;
mod spare;

use std::ops::Range;

use rayon::prelude::*;
use sudoku_dlx::{Board, Puzzle, cover::End, print::RulesLayer, rules::Rules, text::Iss};

use self::dealer::{Deal, Dealer, FIXED, HOLDERS, LOCAL, SPECIAL, WITH_CELLS, every_kind};
use crate::{
    common::variant::Judge,
    solve::{all_solutions, solvers},
};

fn judged(text: &str) -> Vec<Vec<u8>> {
    let mut solutions = Judge::new(text).solutions(usize::MAX);
    solutions.sort();
    solutions
}

/// Checks every engine and the written string, and returns the puzzle with its solutions.
fn agree(text: &str) -> (Puzzle, Vec<Vec<u8>>) {
    let puzzle = Iss::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let expected = judged(text);
    for mut solver in solvers() {
        let (found, end) = all_solutions(&mut solver, &puzzle);
        assert!(found == expected && end == End::Exhausted, "{solver:?} on {text}");
        let counted = solver.count(&puzzle, None).outcome.solutions;
        assert_eq!(counted, expected.len() as u64, "{solver:?} on {text}");
    }
    let written = Iss(&puzzle).to_string();
    // Of two quadruples in one place, one is written in other words.
    assert!(Iss::parse(&written).unwrap() == puzzle || written.contains(".Quad"), "{text}");
    assert!(judged(&written) == expected, "{text} is written as {written}");
    assert!(expected.is_empty() || puzzle.violations().is_empty(), "{text}");
    assert!(puzzle.rules().sentences().iter().all(|sentence| sentence.ends_with('.')), "{text}");
    let lines = Iss(&puzzle).lines().unwrap();
    assert!(lines.lines().all(|line| line.matches('.').count() == 1), "{lines}");
    assert_eq!(Iss::parse(&lines), Iss::parse(&written), "{lines}");
    assert_each_is_shown(&puzzle.rules());
    (puzzle, expected)
}

/// Without any one rule, a player would be shown something else.
fn assert_each_is_shown(rules: &Rules) {
    let shown = |rules: &Rules| (rules.sentences(), RulesLayer::of(rules));
    for rule in rules.list() {
        let others = rules.list().iter().filter(|&other| other != rule).cloned();
        if let Some(others) = Rules::new(rules.shape(), others).ok().filter(|it| it != rules) {
            assert_ne!(shown(&others), shown(rules), "{rule:?}");
        }
    }
}

/// Returns whether the rule takes away some solutions, and leaves some.
fn check(Deal { rest, rule }: Deal) -> bool {
    let text = rest.clone() + &rule;
    let ((puzzle, expected), others) = (agree(&text), Judge::new(&rest).solutions(60));
    for other in &others {
        let (values, extras) = other.split_at(puzzle.shape().cell_count());
        let board = Board::from_values(puzzle.shape(), values).unwrap();
        let is_solution = expected.iter().any(|solution| solution.starts_with(values));
        assert_eq!(puzzle.is_solved_by(&board), is_solution, "{values:?} under {text}");
        // With extra cells, each rule alone may be kept where all together cannot.
        if is_solution || extras.is_empty() {
            let is_clean = puzzle.rules().violations(&board).is_empty()
                && board.clues().all(|(cell, digit)| puzzle.allowed(cell).contains(digit));
            assert_eq!(is_clean, is_solution, "{values:?} under {text}");
        }
    }
    !expected.is_empty() && others.iter().any(|other| !expected.contains(other))
}

fn check_kinds(kinds: &str, seeds: Range<u64>) {
    Vec::from_iter(kinds.split(' ')).into_par_iter().for_each(|kind| {
        let telling =
            seeds.clone().into_par_iter().filter(|&seed| check(Dealer::deal(kind, seed))).count();
        assert!(telling > 0, "no puzzle put {kind} to the test");
    });
}

#[test]
fn rules_on_cells() {
    check_kinds(LOCAL, 0..12);
}

#[test]
fn rules_that_hold_others() {
    check_kinds(HOLDERS, 0..60);
}

#[test]
fn rules_that_need_a_certain_board() {
    check_kinds(SPECIAL, 0..12);
}

#[test]
fn rules_of_the_whole_board() {
    check_kinds(FIXED, 0..8);
}

#[test]
fn rules_that_add_cells() {
    check_kinds(WITH_CELLS, 0..20);
}

/// Run with `cargo test --release --test library -- --ignored every_kind`.
#[test]
#[ignore = "takes minutes"]
fn every_kind_agrees_on_hundreds_of_puzzles() {
    check_kinds(&every_kind(), 100..400);
}

/// The counts are those of Interactive Sudoku Solver.
#[test]
fn degenerate_rules_mean_what_they_do_in_iss() {
    for (rules, count) in [
        (".Or.End", 0),
        (".Or.And.End.~R1C1_1.End", 27),
        (".Or.Replicate~A.~R1C1_1.End.~R1C1_2.End", 27),
        (".Or.~R1C1_1~R1C2_1.~R1C1_2.End", 12),
        (".Replicate~D.Replicate~D.~R1C1_0_1.End.End", 8),
        (".Pair~P~_~R1C1~R1C1", 9),
        (".GreaterThan~R1C1~R1C2~R1C1", 9),
        (".Lockout~0~R1C1~R1C2~R1C3", 4),
        (".SumLine~2~R1C1~R1C2", 15),
        (".SumLine~2~R1C1~R1C2~LOOP", 12),
        (".Cage~0~R1C1~R1C2", 18),
        (".Sum~2~R1C1~R1C1", 9),
        (".CountingCircles~R1C1", 9),
        (".CountDistinct~R1C1~R1C1~R1C2", 9),
        (".ConnectedValues~~0", 17),
        (".EqualSum~R1C1~R1C2", 27),
        (".Regex~MS4qMg==~R1C1~R1C2~R1C3", 3),
        (".Var~A", 81),
    ] {
        assert_eq!(agree(&format!(".Shape~1x3~0-2~Raw{rules}")).1.len(), count, "{rules}");
    }
}

#[test]
fn a_violation_gives_the_total_only_of_a_rule_that_states_one() {
    for (rule, ending) in [
        (".Cage~5", "add up to 5, but they make 4"),
        (".Sum~5", "add up to 5, but they make 4"),
        // Its only sets here, 1 with 4 and 2 with 3, both make 5.
        (".EqualityCage", "half low and half high"),
    ] {
        let puzzle = Iss::parse(&format!(".Shape~4x4{rule}~R1C1~R1C2.~R1C1_1~R1C2_3")).unwrap();
        let text = puzzle.violations()[0].to_string();
        assert!(text.ends_with(ending), "{text}");
    }
}
