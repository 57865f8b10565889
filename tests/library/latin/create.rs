//! New calcudokus and futoshikis.

use std::collections::BTreeSet;

use sudoku_dlx::{
    Generator, Recipe, Shape, Solver, Verdict,
    create::{CreateError, Created},
    grid::Symmetry,
    logic::{Level, Rater},
    rules::{
        Rule,
        Variant::{self, *},
    },
    text::Iss,
};

use crate::common::variant::Judge;

fn recipe(size: usize, variants: &[Variant]) -> Recipe {
    Recipe::new(Shape::of_latin_size(size).unwrap()).variants(variants.iter().copied())
}

fn make(recipe: Recipe, count: u64) -> Result<Vec<Created>, CreateError> {
    Generator::new(recipe, 1)?.puzzles(0..count)
}

#[test]
fn each_size_is_made_with_one_solution() {
    for (variant, sizes) in [(Calcudoku, 3..=9), (Futoshiki, 4..=9)] {
        for made in sizes.flat_map(|size| make(recipe(size, &[variant]), 2).unwrap()) {
            let (rules, text) = (made.puzzle.rules(), Iss(&made.puzzle).to_string());
            assert_eq!(rules.variant_names(), [variant.name()]);
            assert!(!rules.has_boxes());
            if rules.shape().size() <= 5 {
                assert_eq!(Judge::new(&text).solutions(2), [made.solution.values()], "{text}");
            }
            assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
        }
    }
}

#[test]
fn each_level_is_made_and_rated_so() {
    for variant in [Calcudoku, Futoshiki] {
        for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert] {
            for made in make(recipe(6, &[variant]).difficulty(level), 2).unwrap() {
                assert_eq!(Rater::new().rate(&made.puzzle).rating.level(), level);
                assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
            }
        }
    }
}

#[test]
fn a_calcudoku_is_covered_by_small_cages_of_every_operation() {
    let mut operations = BTreeSet::new();
    for symmetry in [Symmetry::None, Symmetry::Rotate180] {
        let recipe = recipe(7, &[Calcudoku]).difficulty(Level::Medium).symmetry(symmetry);
        for made in make(recipe, 4).unwrap() {
            let (rules, mut lengths) = (made.puzzle.rules(), Vec::new());
            for rule in rules.list() {
                let Rule::ArithmeticCage(cage) = rule else { continue };
                assert!(cage.cells.len() <= 4 && cage.target < 1000, "{cage:?}");
                operations.insert(cage.operation);
                lengths.push(cage.cells.len());
            }
            assert!(rules.has_walled_cages() && made.puzzle.clue_count() == 0);
            assert_eq!(lengths.iter().sum::<usize>(), 49);
            assert!(lengths.iter().filter(|&&len| len == 1).count() <= 4, "{lengths:?}");
        }
    }
    assert_eq!(operations.len(), 4);
}

#[test]
fn no_sign_of_a_futoshiki_stands_between_two_givens() {
    for made in make(recipe(7, &[Futoshiki]).difficulty(Level::Easy), 10).unwrap() {
        let (rules, givens) = (made.puzzle.rules(), made.puzzle.givens());
        for sign in &rules.list()[1..] {
            assert!(
                sign.cells(rules.shape()).iter().any(|&it| givens.get(it).is_none()),
                "{sign:?}"
            );
        }
        assert_eq!(Some(Rater::new().rate(&made.puzzle).rating), made.rating);
    }
}

#[test]
fn what_cannot_be_had_is_refused_by_cause() {
    for (recipe, cause) in [
        (recipe(10, &[Calcudoku]), "calcudoku has the sizes 3 to 9, not 10"),
        (recipe(3, &[Futoshiki]), "futoshiki has the sizes 4 to 9, not 3"),
        (recipe(3, &[Killer]), "only a calcudoku can be 3x3"),
        (recipe(6, &[Calcudoku, Killer]), "in the same places"),
        (recipe(6, &[Futoshiki, Jigsaw]), "futoshiki has no boxes or regions"),
        (recipe(3, &[Calcudoku]).difficulty(Level::Expert), "at this size"),
    ] {
        let error = make(recipe, 1).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
