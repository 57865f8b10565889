//! New samurai, against the oracles.

use sudoku_dlx::{
    Board, Generator, Recipe, Shape, Symmetry,
    create::Created,
    logic::{Level, Rater},
    rules::Variant,
};

use super::{dug, oracle, puzzle};

fn samurai() -> Recipe {
    Recipe::default().variants([Variant::Samurai])
}

/// A puzzle of `recipe`, which has one solution, though none of its grids has by itself.
#[track_caller]
fn made(recipe: Recipe, seed: u64) -> Created {
    let made = Generator::new(recipe, seed).unwrap().puzzle(0).unwrap();
    let givens = made.puzzle.givens().values();
    assert_eq!(made.puzzle.to_string().parse().ok().as_ref(), Some(&made.puzzle));
    assert_eq!(oracle::solutions(givens, 2), [made.solution.values()], "{}", made.puzzle);
    for corner in oracle::CORNERS {
        let grid = Vec::from_iter(oracle::places(corner).map(|at| givens[at]));
        assert_eq!(crate::common::oracle::count(&grid, (3, 3), 2), 2, "{}", made.puzzle);
    }
    made
}

#[test]
fn each_level_is_made() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let made = made(samurai().difficulty(level), 1);
        let rating = Rater::new().rate(&made.puzzle).rating;
        assert_eq!((made.rating, rating.level()), (Some(rating), level));
    }
}

#[test]
fn each_symmetry_is_kept() {
    type Movement = fn(usize, usize) -> (usize, usize);
    let images: [(_, Movement); _] = [
        (Symmetry::Rotate180, |row, column| (20 - row, 20 - column)),
        (Symmetry::Rotate90, |row, column| (column, 20 - row)),
        (Symmetry::Mirror, |row, column| (row, 20 - column)),
        (Symmetry::Flip, |row, column| (20 - row, column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
    ];
    for (symmetry, image) in images {
        let made = made(samurai().symmetry(symmetry), 2);
        for (cell, _) in made.puzzle.givens().clues() {
            let (row, column) = image(cell.row(), cell.column());
            assert_ne!(made.puzzle.givens().values()[21 * row + column], 0, "{symmetry}");
        }
    }
}

#[test]
fn it_stays_a_true_one_however_many_clues_it_has() {
    for seed in 0..4 {
        assert_eq!(made(samurai().clues(300..=300), seed).puzzle.clue_count(), 300);
    }
    assert_eq!(Recipe::new(Shape::SAMURAI), samurai());
}

#[test]
fn its_clues_may_be_asked_for_before_it_is() {
    let clues_first = Recipe::default().clues(300..=310).variants([Variant::Samurai]);
    assert_eq!(made(clues_first, 0), made(samurai().clues(300..=310), 0));
}

#[test]
fn a_draft_keeps_its_givens() {
    let values = dug(1, 45);
    let made = Generator::new(Recipe::finishing(puzzle(&values)), 1).unwrap().puzzle(0).unwrap();
    let givens = made.puzzle.givens().values();
    assert!(values.iter().zip(givens).all(|(&old, &new)| old == 0 || old == new));
    assert_eq!(oracle::solutions(givens, 2), [made.solution.values()]);
}

#[test]
fn what_it_cannot_have_is_refused_by_cause() {
    let nine = Board::empty(Shape::CLASSIC).to_string().replacen('.', "1", 1).parse().unwrap();
    for (recipe, cause) in [
        (samurai().variants([Variant::Killer]), "cannot be combined with killer"),
        (Recipe::new(Shape::of_size(6).unwrap()).variants([Variant::Samurai]), "five 9x9 grids"),
        (Recipe::finishing(nine).variants([Variant::Samurai]), "five 9x9 grids"),
        (samurai().pattern("x".repeat(81).parse().unwrap()), "no pattern"),
        (samurai().clues(370..=370), "369 at most"),
    ] {
        let error = Generator::new(recipe, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
