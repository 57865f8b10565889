//! Every order, by scan and by descent, against the reference engine. Problems as small as these
//! never reach this module through a solver.

use std::ops::ControlFlow;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;
use crate::{Colour, Multiplicity, OptionId, dlx::Dlx};

/// Memory for no entry, for a few, so that the cache evicts all the time, and for all.
const MEMORIES: [usize; 3] = [0, 800, 1 << 20];

/// Items with these `bounds`, then `secondary` ones. Each option lists items and their colours.
fn matrix(bounds: &[(u32, u32)], secondary: usize, options: &[Vec<(usize, u32)>]) -> Matrix {
    let mut matrix = Matrix::new(bounds.len(), secondary);
    for (item, &(min, slack)) in (0..).zip(bounds) {
        matrix.set_multiplicity(item, Multiplicity { min, max: (min + slack).max(1) });
    }
    for entries in options {
        let mut entries = entries.clone();
        entries[0].0 %= bounds.len();
        entries.iter_mut().for_each(|(item, _)| *item %= bounds.len() + secondary);
        entries.sort_unstable();
        entries.dedup_by_key(|(item, _)| *item);
        let option = matrix.push_option(&Vec::from_iter(entries.iter().map(|e| e.0 as Item)));
        for (entry, (item, colour)) in matrix.entries_of(option).zip(entries) {
            if let Some(colour) = Colour::new(colour).filter(|_| item >= bounds.len()) {
                matrix.set_colour(entry, colour);
            }
        }
    }
    matrix
}

fn check(matrix: &Matrix) {
    let (none, mut expected) = (&Limits::none(), Vec::new());
    Dlx::new(matrix).search(none, |options| {
        expected.push(sorted(options.to_vec()));
        ControlFlow::Continue(())
    });
    let (expected, costs) = (sorted(expected), Vec::from_iter((0..200).map(|n| n * n % 17)));
    let cost =
        |options: &Vec<OptionId>| options.iter().map(|&o| u128::from(costs[o as usize])).sum();
    let (count, least) = (BigUint::from(expected.len()), expected.iter().map(cost).min());

    assert!(!plans(matrix, none).unwrap().is_empty() || expected.is_empty());
    for plan in plans(matrix, none).unwrap() {
        let (mut scan, mut table) = (Scan::new(plan), Table::default());
        while scan.count().is_none() {
            assert!(scan.advance(&mut table, usize::MAX, none).is_ok());
        }
        assert_eq!(scan.count().as_ref(), Some(&count));
    }
    for memory in MEMORIES {
        let Some(plan) = plans(matrix, none).unwrap().pop() else { return };
        let mut descent = Descent::new(plan, Number, memory);
        assert_eq!(descent.whole(none).as_ref(), Ok(&count));
        if expected.len() <= 200 {
            let ranks = 0..expected.len();
            let ranked = ranks.map(|rank| sorted(descent.solution(rank.into(), none).unwrap()));
            assert_eq!(sorted(ranked.collect()), expected);
        }
        let mut descent =
            Descent::new(plans(matrix, none).unwrap().remove(0), LeastCost(&costs), memory);
        assert_eq!(descent.whole(none), Ok(least));
        let cheapest = descent.cheapest(5, none).unwrap();
        let costs = sorted(expected.iter().map(cost).collect());
        assert!(cheapest.iter().map(|(cost, _)| cost).eq(costs.iter().take(5)));
        let solutions = cheapest.into_iter().map(|(own, options)| (sorted(options), own));
        let solutions = sorted(solutions.collect());
        assert!(solutions.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(
            solutions
                .iter()
                .all(|(options, own)| expected.contains(options) && cost(options) == *own)
        );
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}

fn options(
    count: std::ops::Range<usize>,
    len: usize,
) -> impl Strategy<Value = Vec<Vec<(usize, u32)>>> {
    vec(vec((0..1000_usize, 0..8_u32), 1..=len), count)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn colours(primary in 1..9_usize, secondary in 0..4_usize, options in options(0..36, 3)) {
        check(&matrix(&vec![(1, 0); primary], secondary, &options));
    }

    #[test]
    fn multiplicities(bounds in vec((0..4_u32, 0..5_u32), 1..5), options in options(0..13, 3)) {
        check(&matrix(&bounds, 2, &options));
    }

    #[test]
    fn states_of_several_words(bounds in vec((0..1_u32, 0..3_u32), 60..90), options in options(8..14, 60)) {
        check(&matrix(&bounds, 30, &options));
    }
}
