//! The spare rules of puzzles with one solution, against the naive judge.

use rayon::prelude::*;
use sudoku_dlx::{
    Puzzle, Solver,
    answer::{Inspect, Question},
    rules::{Given, Rule, Rules},
    text::Iss,
};

use super::dealer::{Deal, Dealer, every_kind};
use crate::common::{random_variant::Mixer, variant::Judge};

/// Adds givens until one solution is left, if there is any.
fn made_unique(mut text: String) -> Option<String> {
    loop {
        let judge = Judge::new(&text);
        let [first, second] = &judge.solutions(2)[..] else {
            return (judge.count(1) == 1).then_some(text);
        };
        let cell = (0..first.len()).find(|&cell| first[cell] != second[cell])?;
        text += &format!(".~{}_{}", judge.layout.name(cell), judge.layout.number(first[cell]));
    }
}

/// Returns how many rules are spare, and how many are needed.
fn check(text: &str) -> [usize; 2] {
    let puzzle = Iss::parse(text).unwrap();
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let boards = |puzzle: &Puzzle| {
        let solutions = Judge::new(&Iss(puzzle).to_string()).solutions(2);
        Vec::from_iter(solutions.iter().map(|it| it[..shape.cell_count()].to_vec()))
    };
    let solution = boards(&puzzle);
    let can_go = |&rule: &&Rule| {
        let gives_meaning = match rule {
            Rule::NoBoxes(_) => true,
            Rule::Jigsaw(_) => text.contains(".RegionSum") || text.contains(".RegionSame"),
            Rule::FullRankTies(_) => text.contains(".FullRank~") && text.contains("Ties~any"),
            _ => false,
        };
        let others = Rules::new(shape, rules.list().iter().filter(|&it| it != rule).cloned());
        !gives_meaning && others.is_ok_and(|it| boards(&puzzle.clone().with_rules(it)) == solution)
    };
    let mut expected = Vec::from_iter(rules.list().iter().filter(can_go).cloned());
    for cell in shape.cells().filter(|&it| (2..shape.size()).contains(&puzzle.allowed(it).len())) {
        let marks = |it| if it == cell { shape.digits() } else { puzzle.allowed(it) };
        if boards(&Puzzle::with_marks(shape, marks).with_rules(rules.clone())) == solution {
            let digits = puzzle.allowed(cell).iter().map(|it| shape.number_of(it)).collect();
            expected.push(Given { cell, digits }.into());
        }
    }
    expected.sort();
    let inspected = Inspect::new().ask(&puzzle, &Solver::new());
    let found = inspected.spare_rules.clone().unwrap();
    assert_eq!((&found.proved, &found.undecided), (&expected, &Vec::new()), "{text}");
    let is_minimal = expected.is_empty() && inspected.redundant == Some(Vec::new());
    assert_eq!(inspected.is_minimal(), Some(is_minimal), "{text}");
    [expected.len(), rules.list().iter().filter(|it| !expected.contains(it)).count()]
}

#[test]
fn every_kind_of_rule_is_tried() {
    let kinds = every_kind();
    let counts = Vec::from_iter(kinds.split(' ')).into_par_iter().flat_map_iter(|kind| {
        let deals = (0..3).map(|seed| Dealer::deal(kind, seed));
        deals.filter_map(|Deal { rest, rule }| made_unique(rest + &rule)).map(|text| check(&text))
    });
    let [spare, needed] = counts.reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
    assert!(spare > 30 && needed > 30, "{spare} {needed}");
}

#[test]
fn rules_make_each_other_spare() {
    let texts = (0..40).filter_map(|seed| made_unique(Mixer::new(4, seed).puzzle(0, 5)));
    assert!(texts.map(|text| check(&text)).filter(|it| it[0] > 0 && it[1] > 0).count() > 5);
}

#[test]
fn a_dot_is_needed_where_all_are_given_unless_it_has_a_twin() {
    // The rows are 1234, 3412, 2143 and 4321, and every 1 beside a 2 has a white dot.
    let (grid, mut text) = (b"1234341221434321", String::from(".Shape~4x4.StrictKropki"));
    let name = |at: usize| format!("R{}C{}", at / 4 + 1, at % 4 + 1);
    for (a, b) in (0..16).flat_map(|at| [(at, at + 1), (at, at + 4)]) {
        if b < 16 && (b == a + 4 || b % 4 > 0) {
            let kind = match (grid[a].min(grid[b]), grid[a].abs_diff(grid[b])) {
                (_, 1) => "WhiteDot",
                (b'2', 2) => "BlackDot",
                _ => continue,
            };
            text += &format!(".{kind}~{}~{}", name(a), name(b));
        }
    }
    text += ".~R1C1_1~R1C2_2~R2C1_3~R3C1_2";
    let dots = text.matches("Dot").count();
    assert_eq!(check(&text)[1], dots);
    assert_eq!(check(&(text + ".BlackDot~R1C1~R1C2"))[1], dots - 1);
}
