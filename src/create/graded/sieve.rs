//! Fills in the singles of a classic 9x9 whose solution is known, many times as fast as the rater.
//!
//! With the solution at hand, a hole is a single if no wrong digit is open in it, or if its own digit
//! is open nowhere else in one of its houses. All holes are tested at once.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use crate::{
    cover::lanes::unrolled,
    grid::Board,
    solve::classic::{
        node::{self, Cells, NODE_LEN, Node},
        single_node::{all_cells, digits_of, is_any, swap_halves, whole_houses},
    },
};

/// The board that singles make of `givens`, or `None` if they fill it.
pub(super) fn after_singles(givens: &Board, solution: &Board) -> Option<Board> {
    let [givens, values] = [givens, solution].map(|it| it.as_classic().expect("it is a 9x9"));
    dispatch!(Level::new(), simd => {
        let [mut start, mut solution] = [[0; NODE_LEN]; 2];
        node::from_values(simd, givens, &mut start);
        node::from_values(simd, values, &mut solution);
        let holes = holes_left(simd, &start, &solution);
        (holes != [0; 3]).then_some(Board::classic(node::without(simd, values, holes)))
    })
}

#[inline(always)]
fn holes_left<S: Simd>(simd: S, start: &Node, solution: &Node) -> Cells {
    let (start, right) = (digits_of(simd, start), digits_of(simd, solution));
    let mut wrong = unrolled!(5, |pair| start[pair] & !right[pair]);
    let mut holes = start[0] & swap_halves(start[0]);
    let mut filled = all_cells(simd) & !holes;
    while is_any(filled) {
        let [mut crowded, mut rivalled] = [u32x8::splat(simd, 0); 2];
        unrolled!(5, |pair| {
            let [rows, columns, boxes] = whole_houses(right[pair] & filled);
            wrong[pair] &= holes & !(rows | columns | boxes);
            let [rows, columns, boxes] = whole_houses(wrong[pair]);
            crowded |= wrong[pair];
            rivalled |= right[pair] & rows & columns & boxes;
        });
        filled = holes & !((crowded | swap_halves(crowded)) & (rivalled | swap_halves(rivalled)));
        holes ^= filled;
    }
    [holes[0], holes[1], holes[2]]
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
