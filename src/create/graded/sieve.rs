//! Fills in the singles of a classic 9x9 whose solution is known, many times as fast as the rater.
//!
//! A set of cells is one integer. With the solution at hand, a hole is a single if no other digit is
//! open in it, or if its own digit is open nowhere else in one of its houses.

use crate::{bits::members, grid::Board};

const BOARD: u128 = (1 << 81) - 1;
const ROW: u128 = 0o777;
const COLUMN: u128 = BOARD / ROW;
const BOX: u128 = 0o007_007_007;

/// For each cell, the others of its row, its column and its box.
static HOUSES: [[u128; 3]; 81] = {
    let (mut table, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        let (row, column, own) = (cell / 9, cell % 9, 1 << cell);
        let corner = row / 3 * 27 + column / 3 * 3;
        table[cell] = [ROW << (9 * row) ^ own, COLUMN << column ^ own, BOX << corner ^ own];
        cell += 1;
    }
    table
};

/// The board that singles make of `givens`, or `None` if they fill it.
pub(super) fn after_singles(givens: &Board, solution: &Board) -> Option<Board> {
    let digit = |cell: usize| usize::from(solution.values()[cell] - 1);
    let peers = |cell: usize| HOUSES[cell].iter().fold(0, |all, house| all | house);
    let mut holes = givens.values().iter().rfold(0, |all, &it| all << 1 | u128::from(it == 0));
    // For each digit, the cells that no filled peer keeps it from.
    let mut open = [BOARD; 9];
    members(BOARD ^ holes).for_each(|cell| open[digit(cell)] &= !peers(cell));
    loop {
        let before = holes;
        let (_, crowded) =
            open.iter().fold((0, 0), |(once, twice), it| (once | it, twice | once & it));
        members(holes & !crowded).for_each(|cell| open[digit(cell)] &= !peers(cell));
        holes &= crowded;
        for cell in members(holes) {
            let [row, column, region] =
                HOUSES[cell].map(|house| house & holes & open[digit(cell)] == 0);
            if row | column | region {
                holes ^= 1 << cell;
                open[digit(cell)] &= !peers(cell);
            }
        }
        if holes == before {
            break;
        }
    }
    (holes != 0).then(|| {
        let mut board = solution.clone();
        members(holes).for_each(|cell| board.values_mut()[cell] = 0);
        board
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Generator, Recipe,
        logic::{Level, Rater},
        solve::store::{Store, Strength},
    };

    #[test]
    fn it_fills_what_the_store_does_and_keeps_every_rating_from_hard_up() {
        let (mut rater, mut counts) = (Rater::new(), [0; 2]);
        for made in Generator::new(Recipe::default(), 3).unwrap().puzzles(0..400).unwrap() {
            let mut store = Store::of(&made.puzzle, Strength::Plain).unwrap();
            assert!(store.propagate());
            let rest = after_singles(made.puzzle.givens(), &made.solution);
            counts[usize::from(rest.is_some())] += 1;
            let rest = rest.unwrap_or(made.solution);
            assert_eq!(rest.values(), Vec::from_iter(store.values()));
            let [before, after] = [made.puzzle, rest.into()]
                .map(|it| Some(rater.rate(&it).rating).filter(|it| it.level() >= Level::Hard));
            assert_eq!(before, after);
        }
        assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }
}
