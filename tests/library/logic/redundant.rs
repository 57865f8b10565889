//! A rule that says nothing changes no rating.

use proptest::prelude::*;
use sudoku_dlx::{
    Cell, Generator, Puzzle, Recipe, Shape,
    logic::{Position, Rater, Rating, Step, Technique},
    rules::{AllDifferent, Cage, Jigsaw, NoBoxes, Pair, PairTable, Rule, Rules},
    text::Iss,
};

use super::puzzle;
use crate::common::property::seeded;

/// Each kind of rule that rows, columns and boxes imply. `key` chooses the houses and the cells.
fn idle_rules(shape: Shape, key: usize) -> Vec<Vec<Rule>> {
    let (size, classic) = (shape.size(), Rules::classic(shape));
    let cells = |house: usize| classic.houses()[house % (3 * size)].cells().to_vec();
    let (house, other_row, boxes) = (cells(key), cells((key + 1) % size), 2 * size..3 * size);
    let some = |cells: Vec<Cell>| cells[key / 7 % 2..][..2 + key / 3 % (size - 2)].to_vec();
    let total = (size * (size + 1) / 2) as u32;
    let pair = |cells, allows: fn(u32, u32) -> bool| {
        Rule::from(Pair {
            table: PairTable::new(size, allows),
            is_all_pairs: key.is_multiple_of(2),
            cells,
        })
    };
    let iss = |start: &str, cells: &[Cell]| {
        let name = |cell: &Cell| format!("~R{:x}C{:x}", cell.row() + 1, cell.column() + 1);
        let text =
            format!(".Shape~{size}x{size}.{start}{}", String::from_iter(cells.iter().map(name)));
        Iss::parse(&text).unwrap().rules().list().to_vec()
    };
    let jigsaw = Rule::from(Jigsaw(boxes.map(cells).collect()));
    vec![
        vec![AllDifferent(some(house.clone())).into()],
        vec![AllDifferent(house.clone()).into()],
        vec![Cage { total: None, cells: some(cells(2 * size + key % size)) }.into()],
        vec![Cage { total: Some(total), cells: house.clone() }.into()],
        vec![pair(Vec::from_iter(shape.cells().step_by(size + 1 + key % 3)), |_, _| true)],
        vec![pair(some(house.clone()), |a, b| a != b)],
        vec![jigsaw.clone()],
        vec![jigsaw, NoBoxes.into()],
        iss(&format!("Sum~{}", 2 * total), &[cells(key % size), other_row].concat()),
        iss("Renban", &house),
        iss("Whisper~1", &some(house.clone())),
        iss(&format!("ContainAtLeast~{}", 1 + key % size), &house),
    ]
}

fn with(puzzle: &Puzzle, rules: Vec<Rule>) -> Puzzle {
    puzzle.clone().with_rules(puzzle.rules().with_all(rules).unwrap())
}

/// The technique, the rating and the effect of each step.
fn path(puzzle: &Puzzle) -> Vec<(Technique, Rating, String)> {
    let mut position = Position::new(puzzle);
    let steps = std::iter::from_fn(|| position.next_step().inspect(|step| position.apply(step)));
    let effect = |step: &Step| format!("{:?} {:?}", step.placement(), step.removals());
    steps.map(|step| (step.technique(), step.rating(), effect(&step))).collect()
}

#[test]
fn two_cells_of_a_row_that_must_differ_leave_a_rating_alone() {
    let classic =
        puzzle("5...8.....3.1..6.......6.7.......7.8.89.....175..4.......6.49...26....87.....5..6");
    let rules = Iss::parse(".AllDifferent~R1C1~R1C2").unwrap().rules();
    assert_eq!(Rater::new().rate(&classic.with_rules(rules)).rating.to_string(), "2.6");
}

/// Each of these is close to a rule that says nothing.
#[test]
fn a_rule_that_says_a_little_is_kept() {
    let rules = [
        ".Cage~3~R1C1~R1C2",
        ".Cage~9~R1C1~R1C2~R1C3",
        ".Sum~10~R1C1~R1C2~R1C3~R2C4",
        ".ContainAtLeast~1~R1C1~R1C2~R1C3",
        ".Whisper~1~R1C1~R2C3",
        ".AllDifferent~R1C1~R3C3",
        ".Renban~R1C1~R1C2~R1C3",
    ];
    let classic = Generator::new(Recipe::new(Shape::of_size(4).unwrap()), 1).unwrap();
    let grids = Vec::from_iter((0..60).map(|index| classic.puzzle(index).unwrap().solution));
    for rule in rules {
        let rules = Iss::parse(&format!(".Shape~4x4{rule}")).unwrap().rules();
        let mut verdicts = Vec::new();
        for grid in &grids {
            let full = Puzzle::from(grid.clone()).with_rules(rules.clone());
            assert_eq!(Position::new(&full).is_solved(), full.is_solved_by(grid), "{rule}");
            verdicts.push(full.is_solved_by(grid));
        }
        assert!(verdicts.contains(&false), "{rule}");
    }
}

proptest! {
    #![proptest_config(seeded(23, 60))]

    #[test]
    fn a_redundant_rule_changes_no_classic_grade(
        size in prop::sample::select(&[4, 6, 8, 9, 9, 9, 10][..]),
        seed: u64,
        key in 0..10_000usize,
    ) {
        let shape = Shape::of_size(size).unwrap();
        let classic = Generator::new(Recipe::new(shape), seed).unwrap().puzzle(0).unwrap().puzzle;
        let mut rater = Rater::new();
        let grade = rater.rate(&classic);
        for rules in idle_rules(shape, key) {
            let puzzle = with(&classic, rules);
            prop_assert!(!puzzle.is_classic());
            prop_assert_eq!(rater.rate(&puzzle), grade, "{}", Iss(&puzzle));
        }
    }

    #[test]
    fn a_redundant_rule_changes_no_step_of_a_variant(
        variant in prop::sample::select(crate::common::variants()),
        seed: u64,
        key in 0..10_000usize,
    ) {
        let shape = Shape::of_size(6).unwrap();
        let recipe = Recipe::new(shape).variants([variant]);
        let made = Generator::new(recipe, seed).unwrap().puzzle(0).unwrap();
        let (puzzle, solution) = (made.puzzle, made.solution);
        let steps = path(&puzzle);
        for rules in idle_rules(shape, key) {
            // A jigsaw has no boxes for these rules to repeat.
            let in_box = |rule: &Rule| {
                let cells = rule.cells(shape);
                matches!(rule, Rule::Jigsaw(_)) || cells.iter().any(|it| it.row() != cells[0].row())
            };
            if puzzle.rules().has_boxes() || !rules.iter().any(in_box) {
                let more = with(&puzzle, rules);
                prop_assert!(more.is_solved_by(&solution));
                prop_assert_eq!(path(&more), steps.clone(), "{}", Iss(&more));
            }
        }
    }
}
