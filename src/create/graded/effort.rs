//! The work that one puzzle may take. It is counted, never timed, so that a seed always gives the
//! same puzzle or the same refusal. A unit is about a microsecond.

use super::target::Target;
use crate::{
    create::{Recipe, classic::hardest},
    grid::{Shape, Symmetry},
    logic::{Level, Rating, Technique::DynamicChainsPlus},
};

/// The budget of one try at a puzzle. A target that takes a few seconds on average must not fail
/// by bad luck, but small boards and quarter turns have few orbits, and so few puzzles to try.
pub(super) fn budget(recipe: &Recipe) -> u64 {
    match (recipe.shape.size(), recipe.symmetry) {
        (..=4, _) => 1_000_000,
        (..=6, Symmetry::Rotate90) => 1_500_000,
        (..=6, _) => 5_000_000,
        (..=9, Symmetry::Rotate90) => 15_000_000,
        _ => 60_000_000,
    }
}

/// The least work of laying a variant's clues on a full grid, however small.
pub(super) const LAYING: u64 = 200;

/// How many times over work counts. Where more of it seldom helps, a target is then refused sooner:
/// puzzles on it are very rare, or one has turned up that only `lacks_clues`.
pub(super) fn factor(recipe: &Recipe, target: &Target, lacks_clues: bool) -> u64 {
    // Ratings above 8.4 on a 6x6, and above 9.2 up to 9x9, are out of the reach of digging.
    let (is_out_of_reach, is_rare) = match recipe.shape.size() {
        ..=6 => (target.lowest.tenths() > 84, false),
        7..=9 => (target.lowest.tenths() > 92, target.technique() >= Some(DynamicChainsPlus)),
        _ => (false, recipe.minimal && target.highest.level() == Level::Easy),
    };
    let is_unlikely = lacks_clues || ((is_out_of_reach || is_rare) && !hardest::suits(recipe));
    match (is_unlikely, is_out_of_reach) {
        (false, _) => 1,
        (true, false) => 16,
        (true, true) => 100,
    }
}

/// The work of one pass over a puzzle's clues, with or without a full search for each.
pub(super) fn pass(shape: Shape, is_exact: bool) -> u64 {
    // Searches grow far faster than the board, but only once it is large.
    if is_exact { scaled(shape, 100, 8).max(scaled(shape, 100, 3)) } else { scaled(shape, 15, 3) }
}

/// The work of one search with a budget, or of digging one start in the lanes.
pub(super) fn probe(shape: Shape) -> u64 {
    scaled(shape, 10, 5)
}

/// The work of rating a puzzle that makes the rater try everything up to `rating`.
pub(super) fn rating(shape: Shape, rating: Rating) -> u64 {
    match rating.tenths() {
        ..25 => scaled(shape, 15, 3),
        25..65 => scaled(shape, 60, 3),
        65..75 => scaled(shape, 400, 4),
        75..85 => scaled(shape, 1500, 5),
        85.. => scaled(shape, 5000, 5),
    }
}

/// Work that takes `classic` units on a 9x9 board, and grows with this `power` of the size. A
/// samurai takes it for each of its grids.
fn scaled(shape: Shape, classic: u64, power: u32) -> u64 {
    let classic = classic * shape.subgrids().len().max(1) as u64;
    (classic * (shape.size() as u64).pow(power)).div_ceil(9_u64.pow(power))
}
