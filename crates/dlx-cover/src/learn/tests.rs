//! Holds `learn` to `dlx` on random matrices, and to known answers on hard ones.

use std::{ops::ControlFlow, time::Duration};

use proptest::{collection, prelude::*, test_runner::RngSeed};

use super::{Learn, Literal, model::Model, trail::Trail, walk::Walk};
use crate::{Colour, End, Item, Limits, Matrix, Multiplicity, OptionId, Outcome, Random, dlx::Dlx};

type Visit<'v> = &'v mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

/// Every solution of an exhaustive search, in a standard order, repeats included.
fn solutions(search: impl FnOnce(Visit) -> Outcome) -> Vec<Vec<OptionId>> {
    let mut found = Vec::new();
    let outcome = search(&mut |options| {
        found.push(options.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!((outcome.end, outcome.solutions), (End::Exhausted, found.len() as u64));
    found.iter_mut().for_each(|options| options.sort_unstable());
    found.sort();
    found
}

fn count(matrix: &Matrix, limits: &Limits) -> Outcome {
    Learn::new(matrix).search(limits, |_| ControlFlow::Continue(()))
}

/// Matrices around the density at which solutions appear: about half have none.
fn matrices() -> impl Strategy<Value = Matrix> {
    (1..36_u32, 0..6_u32).prop_flat_map(|(primary, secondary)| {
        let option = (0..primary, collection::vec(0..primary + secondary, 2..5));
        collection::vec(option, 0..=5 * primary as usize).prop_map(move |options| {
            let mut matrix = Matrix::new(primary as usize, secondary as usize);
            for (first, mut items) in options {
                items.push(first);
                items.sort_unstable();
                items.dedup();
                matrix.push_option(&items);
            }
            matrix
        })
    })
}

fn queens(side: Item) -> Matrix {
    let mut matrix = Matrix::new(2 * side as usize, 4 * side as usize);
    for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
        matrix.push_option(&[row, side + column, 2 * side + row + column, 5 * side + row - column]);
    }
    matrix
}

/// One pigeon more than there are holes: no solution, and no short proof of that.
fn pigeons(holes: Item) -> Matrix {
    let mut matrix = Matrix::new(holes as usize + 1, holes as usize);
    for pair in 0..holes * (holes + 1) {
        matrix.push_option(&[pair / holes, holes + 1 + pair % holes]);
    }
    matrix
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..<_>::default() })]

    #[test]
    fn finds_the_solutions_that_dlx_finds(matrix in matrices()) {
        let expected = solutions(|visit| Dlx::new(&matrix).search(&Limits::none(), visit));
        prop_assert_eq!(solutions(|visit| Learn::new(&matrix).search(&Limits::none(), visit)), expected);
    }

    #[test]
    fn assumptions_filter_solutions_and_leave_no_trace(
        matrix in matrices().prop_filter("an option to assume", |matrix| matrix.option_count() > 0),
        rounds in collection::vec(collection::vec(any::<(OptionId, bool)>(), 0..4), 4),
    ) {
        let all = solutions(|visit| Dlx::new(&matrix).search(&Limits::none(), visit));
        let mut learn = Learn::new(&matrix);
        for round in rounds {
            let wanted = round.iter().map(|&(option, chosen)| (option % matrix.option_count() as OptionId, chosen));
            let literal = |(option, chosen)| if chosen { Literal::chosen(option) } else { Literal::excluded(option) };
            let assumptions: Vec<_> = wanted.clone().map(literal).collect();
            let mut expected = all.clone();
            expected.retain(|options| wanted.clone().all(|(option, chosen)| options.contains(&option) == chosen));
            learn.search_assuming(&assumptions, &Limits::none().work(2), |_| ControlFlow::Break(()));
            prop_assert_eq!(solutions(|visit| learn.search_assuming(&assumptions, &Limits::none(), visit)), expected);
        }
    }
}

/// A problem with colours, with multiplicities or with both, as `seed` has it. Most options of a
/// primary item colour the same few items, as those of a table do.
fn rich_matrix(seed: u64) -> Matrix {
    let mut random = Random::new(seed, 0);
    let (primary, secondary) = (1 + random.below(14), 1 + random.below(12));
    let (colours, has_quotas) = (random.below(5) as u32, random.below(2) == 0);
    let mut matrix = Matrix::new(primary, secondary);
    for item in 0..primary {
        if has_quotas && random.below(3) == 0 {
            let min = random.below(4) as u32;
            let max = (min + random.below(3) as u32).max(1);
            matrix.set_multiplicity(item as Item, Multiplicity { min, max });
        }
        let scope = Vec::from_iter((0..random.below(4)).map(|_| primary + random.below(secondary)));
        for _ in 0..2 + random.below(9) {
            let mut items = if colours > 0 { scope.clone() } else { Vec::new() };
            items.extend((0..random.below(3)).map(|_| random.below(primary + secondary)));
            items.push(item);
            items.sort_unstable();
            items.dedup();
            let option = matrix.push_option(&Vec::from_iter(items.iter().map(|&it| it as Item)));
            for (entry, item) in matrix.entries_of(option).zip(items) {
                if item >= primary && colours > 0 && random.below(30) > 0 {
                    let colour = Colour::MIN.saturating_add(random.below(colours as usize) as u32);
                    matrix.set_colour(entry, colour);
                }
            }
        }
    }
    matrix
}

/// The rich matrices that have few enough solutions to list, with those.
fn rich_cases(seeds: u64) -> impl Iterator<Item = (Matrix, Vec<Vec<OptionId>>)> {
    let few = Limits::none().solutions(2000).work(20_000);
    let is_small = move |matrix: &Matrix| {
        Dlx::new(matrix).search(&few, |_| ControlFlow::Continue(())).end == End::Exhausted
    };
    (0..seeds).map(rich_matrix).filter(is_small).map(|matrix| {
        let expected = solutions(|visit| Dlx::new(&matrix).search(&Limits::none(), visit));
        (matrix, expected)
    })
}

#[test]
fn pauses_change_neither_the_solutions_nor_their_ticks() {
    let (mut random, mut solvable) = (Random::new(1, 0), 0);
    for (matrix, expected) in rich_cases(400).chain([(queens(60), Vec::new())]) {
        let most = if matrix.option_count() < 3600 { usize::MAX } else { 30 };
        let mut list = |is_paused: bool| {
            let (mut learn, mut found) = (Learn::new(&matrix), Vec::new());
            while found.len() < most {
                let (mut until, mut limits) = (u64::MAX, Limits::none().solutions(1));
                match random.below(3) {
                    _ if !is_paused => {}
                    0 => until = learn.ticks() + random.below(3000) as u64,
                    1 => limits = limits.work(random.below(3) as u64),
                    _ => limits = limits.timeout(Duration::from_micros(random.below(20) as u64)),
                }
                let mut solution = None;
                let outcome = learn.run(until, &limits, &mut |options| {
                    solution = Some(options.to_vec());
                    if is_paused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                found.extend(solution.map(|options| (options, learn.ticks())));
                if outcome.end == End::Exhausted {
                    break;
                }
            }
            found
        };
        let straight = list(false);
        assert_eq!(list(true), straight);
        let mut found = Vec::from_iter(straight.into_iter().map(|(options, _)| options));
        found.iter_mut().for_each(|options| options.sort_unstable());
        found.sort();
        assert!(found == expected || found.len() == most, "{matrix:?}");
        solvable += usize::from(!found.is_empty());
    }
    assert!(solvable > 80, "{solvable}");
}

#[test]
fn an_enumeration_goes_on_from_what_was_saved() {
    let (mut random, board) = (Random::new(2, 0), queens(9));
    let of_board = solutions(|visit| Dlx::new(&board).search(&Limits::none(), visit));
    for (matrix, expected) in rich_cases(200).chain([(board, of_board), (pigeons(6), Vec::new())]) {
        let found = solutions(|visit| {
            let (mut learn, mut solutions) = (Learn::new(&matrix), 0);
            loop {
                let limits = Limits::none().solutions(1 + random.below(60) as u64);
                let outcome = learn.run(u64::MAX, &limits.work(random.below(20) as u64), visit);
                solutions += outcome.solutions;
                if outcome.end == End::Exhausted {
                    return Outcome { solutions, ..outcome };
                }
                let text = serde_json::to_string(&learn.save()).unwrap();
                learn = Learn::resume(&matrix, serde_json::from_str(&text).unwrap()).unwrap();
            }
        });
        assert_eq!(found, expected, "{matrix:?}");
    }
    assert!(Learn::resume(&queens(4), Learn::new(&queens(5)).save()).is_none());
}

#[test]
fn jumps_that_are_cut_short_lose_nothing() {
    let board = queens(9);
    let of_board = solutions(|visit| Dlx::new(&board).search(&Limits::none(), visit));
    for (matrix, expected) in rich_cases(200).chain([(board, of_board), (pigeons(6), Vec::new())]) {
        let mut learn = Learn { max_jump: 0, ..Learn::new(&matrix) };
        assert_eq!(solutions(|visit| learn.search(&Limits::none(), visit)), expected, "{matrix:?}");
    }
}

/// The ticks up to the first solution, which is checked against the bounds.
fn ticks_to_solve(matrix: &Matrix) -> u64 {
    let (mut learn, mut uses) = (Learn::new(matrix), vec![0; matrix.item_count()]);
    let outcome = learn.run(1_000_000_000, &Limits::none(), &mut |options| {
        options.iter().flat_map(|&it| matrix.items_of(it)).for_each(|&it| uses[it as usize] += 1);
        ControlFlow::Break(())
    });
    assert_eq!(outcome.solutions, 1);
    for (item, uses) in (0..).zip(uses) {
        assert!((matrix.multiplicity(item).min..=matrix.multiplicity(item).max).contains(&uses));
    }
    // As counted, with no allowance for the caches.
    learn.trail.ticks
}

#[test]
fn a_long_strip_takes_linear_work() {
    let strip = |len: Item| {
        let mut matrix = Matrix::new(2 * len as usize, 0);
        (0..len).for_each(|at| _ = matrix.push_option(&[2 * at, 2 * at + 1]));
        (2..2 * len).for_each(|square| _ = matrix.push_option(&[square - 2, square]));
        matrix
    };
    assert!(ticks_to_solve(&strip(30_000)) < 15 * ticks_to_solve(&strip(3000)));
}

#[test]
fn the_walk_fills_a_tight_roster_and_a_wide_board() {
    // 21 nurses work 16 days each. Each of 28 days has 3 shifts of 4.
    let (mut roster, mut random) = (Matrix::new(21 + 84, 21 * 28), Random::new(3, 0));
    for (item, times) in (0..105).map(|item| (item, if item < 21 { 16 } else { 4 })) {
        roster.set_multiplicity(item, Multiplicity { min: times, max: times });
    }
    for (nurse, shift) in (0..21 * 84).map(|pair| (pair / 84, pair % 84)) {
        if random.below(4) > 0 {
            roster.push_option(&[nurse, 21 + shift, 105 + 28 * nurse + shift / 3]);
        }
    }
    assert!(ticks_to_solve(&roster) < 20_000_000);
    assert!(ticks_to_solve(&queens(300)) < 50_000_000);
}

#[test]
fn counts_stay_exact_through_restarts_and_thinning() {
    let outcome = count(&queens(10), &Limits::none());
    assert_eq!((outcome.solutions, outcome.end), (724, End::Exhausted));
    assert!(outcome.work > 2000, "too easy to reduce the clauses");
    let outcome = count(&pigeons(7), &Limits::none());
    assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted));
}

#[test]
fn the_walk_completes_the_trail() {
    let matrix = queens(40);
    let mut trail = Trail::new(Model::new(&matrix).0);
    let mut walk = Walk::new(&trail);
    // The second walk goes on from the first, under one more decision.
    for queen in [0, 47] {
        trail.decide(Literal::chosen(queen));
        walk.sync_with(&mut trail);
        walk.run(&mut trail, 10_000_000);
        let mut options = Vec::from_iter(walk.completion().unwrap());
        options.extend(&trail.chosen);
        options.sort_unstable();
        options.dedup();
        let mut items: Vec<_> = options.iter().flat_map(|&queen| matrix.items_of(queen)).collect();
        items.sort_unstable();
        items.dedup();
        assert_eq!((options.len(), items.len()), (40, 4 * 40));
    }
}

#[test]
fn a_matrix_without_items_has_the_empty_solution() {
    assert_eq!(count(&Matrix::new(0, 0), &Limits::none()).solutions, 1);
}

#[test]
fn each_limit_ends_the_search() {
    let outcome = count(&queens(30), &Limits::none().solutions(5));
    assert_eq!((outcome.solutions, outcome.end), (5, End::Cutoff));
    let outcome = count(&pigeons(20), &Limits::none().work(100));
    assert_eq!((outcome.work, outcome.end), (100, End::OutOfWork));
    let outcome = count(&pigeons(20), &Limits::none().timeout(Duration::from_millis(5)));
    assert_eq!(outcome.end, End::TimedOut);
}
