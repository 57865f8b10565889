//! Created variants, against the naive judge.

use std::collections::{BTreeSet, HashSet};

use sudoku_dlx::{
    Board, Cell, Generator, Puzzle, Recipe, Shape, Solver, Symmetry, Verdict,
    create::{CreateError, Created},
    logic::{Level, Rater, Technique},
    rules::{Rule, Rules, Variant, Variant::*},
    text::Iss,
};

use crate::common::variant::Judge;

pub fn recipe(size: usize, variants: &[Variant]) -> Recipe {
    Recipe::new(Shape::of_variant_size(size).unwrap()).variants(variants.iter().copied())
}

pub fn make(recipe: Recipe, count: u64) -> Vec<Created> {
    Generator::new(recipe, 14).unwrap().puzzles(0..count).unwrap()
}

pub fn refusal(recipe: Recipe) -> String {
    match Generator::new(recipe, 14).and_then(|it| it.puzzle(0)) {
        Err(CreateError::Unmet(why)) => why,
        other => panic!("{other:?}"),
    }
}

pub fn judge(puzzle: &Puzzle) -> Judge {
    Judge::new(&Iss(puzzle).to_string())
}

/// The judge proves it up to 9x9. Above that it is too slow, and only checks the solver's answer.
pub fn assert_unique(made: &Created) {
    let (puzzle, solution) =
        (&made.puzzle, [made.solution.values(), made.solution.extras()].concat());
    match puzzle.shape().size() {
        ..=6 => assert_eq!(judge(puzzle).solutions(2), [solution], "{}", Iss(puzzle)),
        7..=9 => {
            assert_eq!(judge(puzzle).solutions_by_elimination(2), [solution], "{}", Iss(puzzle))
        }
        _ => {
            assert!(judge(puzzle).accepts(&solution), "{}", Iss(puzzle));
            assert_eq!(Solver::new().solve(puzzle), Verdict::Unique(made.solution.clone()));
        }
    }
}

/// The symmetry takes each given to a given, each region to a region, and the cells of each other
/// clue to those of one of its kind.
pub fn assert_symmetric(puzzle: &Puzzle, symmetry: Symmetry) {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let image = |cell: &Cell| {
        let (row, column, last) = (cell.row(), cell.column(), shape.size() - 1);
        match symmetry {
            Symmetry::Rotate180 => Cell::new(last - row, last - column),
            Symmetry::Rotate90 => Cell::new(column, last - row),
            Symmetry::Mirror => Cell::new(row, last - column),
            Symmetry::Flip => Cell::new(last - row, column),
            Symmetry::Diagonal => Cell::new(column, row),
            _ => *cell,
        }
    };
    let places = |rule: &Rule| match rule {
        Rule::Jigsaw(jigsaw) => jigsaw.0.clone(),
        _ => vec![rule.cells(shape)],
    };
    let clues = rules.list().iter().flat_map(|rule| {
        places(rule).into_iter().map(|cells| (Variant::of(rule), BTreeSet::from_iter(cells)))
    });
    let givens = puzzle.givens().clues().map(|(cell, _)| (None, BTreeSet::from([cell])));
    let all = BTreeSet::from_iter(clues.chain(givens));
    for (kind, cells) in &all {
        let moved = (*kind, cells.iter().map(image).collect());
        assert!(all.contains(&moved), "{symmetry}: {cells:?} of {}", Iss(puzzle));
    }
}

fn assert_made(size: usize, variants: &[Variant], count: u64) {
    for made in make(recipe(size, variants), count) {
        let names = made.puzzle.clone().rules().variant_names();
        assert!(variants.iter().all(|it| names.contains(&it.name())), "{variants:?}: {names:?}");
        assert_unique(&made);
    }
}

fn is_connected(cells: &[Cell]) -> bool {
    let touch =
        |a: &Cell, b: &Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    let mut reached = vec![cells[0]];
    while let Some(&next) =
        cells.iter().find(|it| !reached.contains(it) && reached.iter().any(|old| touch(old, it)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

fn kinds_on_boxes() -> impl Iterator<Item = Variant> {
    Recipe::kinds_of_clue().filter(|it| !it.drops_boxes())
}

#[test]
fn each_variant_has_one_solution_by_brute_force() {
    crate::common::variants().iter().for_each(|&variant| assert_made(6, &[variant], 4));
}

#[test]
fn each_variant_is_made_at_9x9() {
    crate::common::variants().iter().for_each(|&variant| assert_made(9, &[variant], 2));
}

#[test]
fn variants_combine() {
    for variants in [&[Jigsaw, Killer][..], &[Diagonal, Jigsaw], &[Thermo, Arrow, Kropki, Killer]] {
        assert_made(6, variants, 2);
    }
    assert_made(9, &[AntiKnight, AntiKing, NonConsecutive], 1);
    assert_made(9, &[Diagonal, Windoku, Disjoint, Thermo], 1);
}

#[test]
fn every_size_is_made() {
    for size in 4..=16 {
        assert_made(size, &[[Killer, Jigsaw, Diagonal][size % 3]], 1);
    }
}

#[test]
fn a_killer_is_cut_into_small_connected_cages_and_has_no_given() {
    for made in make(recipe(9, &[Killer]), 20) {
        let (rules, mut covered) = (made.puzzle.clone().rules(), Vec::new());
        for cells in rules.list().iter().map(|cage| cage.cells(rules.shape())) {
            assert!((2..=5).contains(&cells.len()) && is_connected(&cells), "{cells:?}");
            covered.extend(cells);
        }
        covered.sort();
        assert!(covered.into_iter().eq(Shape::CLASSIC.cells()) && made.puzzle.clue_count() == 0);
    }
}

#[test]
fn cages_lines_dots_and_regions_have_the_symmetry() {
    let symmetries = Symmetry::ALL[1..].iter().cycle();
    let kinds = Vec::from_iter(kinds_on_boxes().chain([Jigsaw]));
    for (&kind, &symmetry) in kinds.iter().chain(&kinds).zip(symmetries) {
        let made = &make(recipe(9, &[kind]).symmetry(symmetry), 1)[0];
        assert_symmetric(&made.puzzle, symmetry);
        assert_unique(made);
    }
}

#[test]
fn every_kind_of_clue_has_few_givens_at_medium() {
    for kind in kinds_on_boxes() {
        let made = &make(recipe(9, &[kind]).difficulty(Level::Medium), 1)[0];
        assert_eq!(Rater::new().rate(&made.puzzle).rating.level(), Level::Medium);
        assert!(made.puzzle.clue_count() < 17, "{}", Iss(&made.puzzle));
        assert_unique(made);
    }
}

#[test]
fn no_given_hides_an_arrowhead() {
    for level in [Level::Easy, Level::Hard] {
        for Created { puzzle, .. } in make(recipe(9, &[Arrow]).difficulty(level), 4) {
            let tip = |arrow: &Rule| arrow.cells(puzzle.shape()).pop().unwrap();
            assert!(puzzle.rules().list().iter().all(|it| puzzle.givens().get(tip(it)).is_none()));
        }
    }
}

#[test]
fn an_easy_killer_has_a_few_givens() {
    for made in make(recipe(9, &[Killer]).difficulty(Level::Easy), 3) {
        assert!((3..=12).contains(&made.puzzle.clue_count()), "{}", Iss(&made.puzzle));
    }
}

#[test]
fn the_judge_finds_the_same_solutions_with_elimination() {
    for kind in kinds_on_boxes() {
        let rules = make(recipe(4, &[kind]), 1)[0].puzzle.rules();
        let half = Rules::new(rules.shape(), rules.list().iter().step_by(2).cloned()).unwrap();
        let judge = judge(&Puzzle::from(Board::empty(rules.shape())).with_rules(half));
        let all =
            [judge.solutions(999), judge.solutions_by_elimination(999)].map(BTreeSet::from_iter);
        assert_eq!(all[0], all[1], "{kind}");
    }
}

#[test]
fn jigsaw_regions_are_connected_and_no_rectangles() {
    for made in [6, 7, 9].into_iter().flat_map(|size| make(recipe(size, &[Jigsaw]), 8)) {
        let (rules, size) = (made.puzzle.clone().rules(), made.puzzle.shape().size());
        assert_eq!(rules.houses().len(), 3 * size);
        for cells in rules.houses()[2 * size..].iter().map(|region| region.cells()) {
            let rows = HashSet::<usize>::from_iter(cells.iter().map(|cell| cell.row()));
            let columns = HashSet::<usize>::from_iter(cells.iter().map(|cell| cell.column()));
            assert!(is_connected(cells) && rows.len() * columns.len() > size, "{cells:?}");
        }
    }
}

#[test]
fn lines_do_not_meet_or_cross_and_each_is_needed() {
    let recipes = [&[Thermo][..], &[Arrow], &[Thermo, Arrow]].map(|kinds| recipe(9, kinds));
    let graded = [recipe(9, &[Thermo]).difficulty(Level::Medium)];
    for made in recipes.into_iter().chain(graded).flat_map(|recipe| make(recipe, 2)) {
        let (rules, mut points) = (made.puzzle.clone().rules(), HashSet::new());
        for line in rules.list() {
            // On a grid of half cells, lines that cross share the middle of a step.
            let cells = line.cells(rules.shape());
            let steps = cells.windows(2).map(|pair| (pair[0], pair[1]));
            for (a, b) in steps.chain(cells.iter().map(|&cell| (cell, cell))) {
                assert!(a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) <= 1);
                assert!(points.insert((a.row() + b.row(), a.column() + b.column())), "{rules:?}");
            }
            let others = rules.list().iter().filter(|&rule| rule != line).cloned();
            let without =
                made.puzzle.clone().with_rules(Rules::new(rules.shape(), others).unwrap());
            assert!(matches!(Solver::new().solve(&without), Verdict::Several(_)), "{line:?}");
        }
    }
}

#[test]
fn clues_and_symmetry_are_kept() {
    for variant in [Diagonal, Jigsaw, Killer, Thermo, Kropki] {
        for made in make(recipe(6, &[variant]).symmetry(Symmetry::Mirror).clues(12..=12), 2) {
            let is_clue = |row, column| made.puzzle.givens().get(Cell::new(row, column)).is_some();
            assert!(
                made.puzzle
                    .givens()
                    .clues()
                    .all(|(cell, _)| is_clue(cell.row(), 5 - cell.column()))
            );
            assert_eq!(made.puzzle.clue_count(), 12);
            assert_unique(&made);
        }
    }
}

#[test]
fn a_minimal_variant_needs_every_given() {
    for made in [Diagonal, Jigsaw, AntiKing].map(|it| make(recipe(6, &[it]).minimal(), 2)).concat()
    {
        assert_unique(&made);
        for (cell, _) in made.puzzle.givens().clues() {
            let mut less = made.puzzle.givens().clone();
            less.set(cell, None);
            assert_eq!(
                judge(&Puzzle::from(less).with_rules(made.puzzle.clone().rules())).count(2),
                2
            );
        }
    }
}

#[test]
fn a_difficulty_is_met() {
    for variant in [Killer, Jigsaw, Diagonal, Arrow] {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let made = &make(recipe(9, &[variant]).difficulty(level), 1)[0];
            let rating = Rater::new().rate(&made.puzzle).rating;
            assert_eq!((made.rating, rating.level()), (Some(rating), level), "{variant}");
            assert_unique(made);
        }
    }
}

#[test]
fn a_technique_is_met_or_refused_at_once() {
    let made = &make(recipe(9, &[Jigsaw]).technique(Technique::Leftovers), 1)[0];
    assert_eq!(Rater::new().rate(&made.puzzle).hardest, Some(Technique::Leftovers));
    for (variants, technique) in [
        (&[][..], Technique::CommonPeers),
        (&[Diagonal], Technique::InniesOuties),
        (&[Killer], Technique::UniqueRectangle),
    ] {
        let why = refusal(recipe(9, variants).technique(technique));
        assert!(why.starts_with("there is no") && why.contains("those rules"), "{why}");
    }
}

#[test]
fn a_run_has_no_repeat_and_can_be_split() {
    for recipe in [recipe(4, &[Diagonal]), recipe(9, &[Killer])] {
        let whole = make(recipe.clone(), 30);
        assert_eq!(HashSet::<&Puzzle>::from_iter(whole.iter().map(|it| &it.puzzle)).len(), 30);
        assert_eq!(Generator::new(recipe, 14).unwrap().puzzles(25..30).unwrap(), whole[25..]);
    }
}

#[test]
fn a_board_that_has_no_new_puzzles_is_refused() {
    for (shape, variants, cause) in [
        (Shape::rectangle(4, 6, 1..=6), &[][..], "on a 4x6 board can be made only from a draft"),
        (Shape::rectangle(4, 4, 1..=6), &[Thermo], "only from a draft"),
        (Shape::raw(4, 4, 1..=4), &[Killer], "only from a draft"),
        (Shape::rectangle(4, 4, 0..=3), &[Calcudoku], "calcudoku needs digits that start at 1"),
    ] {
        let recipe = Recipe::new(shape.unwrap()).variants(variants.iter().copied());
        let error = Generator::new(recipe, 1).unwrap_err();
        assert!(matches!(&error, CreateError::Invalid(why) if why.contains(cause)), "{error}");
    }
}

#[test]
fn rules_with_no_grid_are_refused() {
    for (variant, iss) in [(NonConsecutive, ".AntiConsecutive"), (AntiKing, ".AntiKing")] {
        assert_eq!(Judge::new(&format!(".Shape~4x4{iss}")).count(1), 0);
        for variants in [&[variant][..], &[variant, Killer]] {
            let why = refusal(recipe(4, variants));
            assert!(why.starts_with("there is no 4x4") && why.contains("no grid"), "{why}");
        }
    }
}
