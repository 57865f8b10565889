//! The digits that each hole could take, if each rule is looked at alone.

use crate::{
    grid::{Board, DigitSet},
    rules::{Puzzle, Rules},
    solve::matching,
};

/// For each cell in reading order, the digits that could be written in it: none, if it has one.
pub(super) fn candidates(puzzle: &Puzzle, rules: &Rules, board: &Board) -> Vec<DigitSet> {
    let shape = board.shape();
    let start =
        |cell| if board.get(cell).is_some() { DigitSet::EMPTY } else { puzzle.allowed(cell) };
    let mut sets: Vec<_> = shape.cells().map(start).collect();
    for house in rules.houses() {
        let used: DigitSet = house.cells().iter().filter_map(|&cell| board.get(cell)).collect();
        for &cell in house.cells() {
            sets[shape.index_of(cell)] = sets[shape.index_of(cell)] - used;
        }
    }
    rules.narrow_each_alone(board, &mut sets);
    sets
}

/// Whether the holes of each house can take its missing digits, one each. A search may take very long
/// to see that they cannot, as when 22 digits have 21 cells between them.
pub(super) fn every_house_can_be_filled(puzzle: &Puzzle) -> bool {
    let (rules, givens) = (puzzle.rules(), puzzle.givens());
    let sets = candidates(puzzle, &rules, givens);
    rules.houses().iter().all(|house| {
        let holes = house.cells().iter().filter(|&&cell| givens.get(cell).is_none());
        let holes = Vec::from_iter(holes.map(|&cell| sets[givens.shape().index_of(cell)].bits()));
        matching::find(&holes).is_some()
    })
}
