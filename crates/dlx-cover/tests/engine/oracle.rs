//! Every engine against brute force, on random exact-cover problems.

use std::{collections::BTreeSet, path::Path};

use dlx_cover::{Builder, End, Engine, Limits, Part, Problem};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::turns::stop_after;

/// The same `cases` cases on every run, so a failure needs no file to remember it.
fn seeded(seed: u64, cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(seed);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A problem as plain data. Items below `bounds.len()` are primary.
#[derive(Clone, Debug)]
struct Plain {
    bounds: Vec<(u32, u32)>,
    secondary: usize,
    /// For each option and each item: `None` if the option lacks it, else its colour or 0.
    options: Vec<Vec<Option<u8>>>,
}

impl Plain {
    fn build(&self) -> Problem<usize> {
        let mut builder = Builder::with_colours();
        // Secondary items come first here, so the builder must sort them out.
        builder.secondary((0..self.secondary).map(|item| self.bounds.len() + item)).unwrap();
        for (item, &(min, max)) in self.bounds.iter().enumerate() {
            builder.primary_times(min..=max, [item]).unwrap();
        }
        for (label, option) in self.options.iter().enumerate() {
            let entries = option.iter().enumerate().filter_map(|(item, &c)| Some((item, c?)));
            let plain = entries.clone().filter(|&(_, colour)| colour == 0).map(|(item, _)| item);
            builder.coloured_option(label, plain, entries.filter(|&(_, c)| c > 0)).unwrap();
        }
        builder.build()
    }

    /// Extends `chosen` by later options in every way that overfills no item.
    fn brute_force(&self, chosen: &mut Vec<usize>, solutions: &mut Vec<Vec<usize>>) {
        let uses = |item: usize| chosen.iter().filter_map(|&o| self.options[o][item]).collect();
        let uses: Vec<Vec<u8>> = (0..self.bounds.len() + self.secondary).map(uses).collect();
        let (primary, secondary) = uses.split_at(self.bounds.len());
        let counts = primary.iter().map(|uses| uses.len() as u32).zip(&self.bounds);
        let agree = |uses: &Vec<u8>| uses.len() < 2 || uses.iter().all(|&c| c > 0 && c == uses[0]);
        if counts.clone().any(|(count, &(_, max))| count > max) || !secondary.iter().all(agree) {
            return;
        }
        if counts.clone().all(|(count, &(min, _))| count >= min) {
            solutions.push(chosen.clone());
        }
        for option in chosen.last().map_or(0, |last| last + 1)..self.options.len() {
            chosen.push(option);
            self.brute_force(chosen, solutions);
            chosen.pop();
        }
    }

    fn check(&self) {
        let mut expected = Vec::new();
        self.brute_force(&mut Vec::new(), &mut expected);
        let (problem, count) = (self.build(), expected.len() as u64);
        // Saving is slow beside such a search, so only some are interrupted.
        let interrupts = count > 1 && self.options.len().is_multiple_of(6);
        for (&engine, preprocesses) in Engine::ALL.iter().flat_map(|it| [(it, false), (it, true)]) {
            let mut solver =
                problem.solver().engine(engine).unwrap().preprocess(preprocesses).parallel();
            let mut found: Vec<Vec<usize>> =
                solver.solutions().map(|options| options.into_iter().copied().collect()).collect();
            found.sort_unstable();
            assert_eq!(found, expected, "{engine}");
            let cut = solver.count_within(&Limits::none().solutions(count / 2));
            assert_eq!((cut.solutions, cut.end), (count / 2, End::Cutoff), "{engine}");
            assert_eq!(solver.count(), count, "{engine}");
            if interrupts {
                let saved = until_exhausted(|limits, file| {
                    let count = solver.big_count_saved(&limits, file).unwrap();
                    (count.end, count.solutions)
                });
                assert_eq!(saved, count.into(), "{engine}");
            }
        }
        check_parts(&problem, &expected);
        check_cheapest(&problem, &expected, interrupts);
    }
}

fn check_parts(problem: &Problem<usize>, expected: &[Vec<usize>]) {
    for total in [2, 7] {
        let mut found = Vec::new();
        for number in 1..=total {
            let part = problem.clone().part(Part::new(number, total).unwrap());
            found.extend(part.solver().into_iter().map(|o| Vec::from_iter(o.into_iter().copied())));
        }
        found.sort_unstable();
        assert_eq!(found, expected, "{total} parts");
    }
}

/// Runs a search with a checkpoint again and again, a little longer each time, and returns its answer.
fn until_exhausted<T>(mut search: impl FnMut(Limits, &Path) -> (End, T)) -> T {
    let folder = tempfile::tempdir().unwrap();
    let mut runs = (1..).map(|run| search(stop_after(run * run), &folder.path().join("saved")));
    runs.find(|(end, _)| *end == End::Exhausted).unwrap().1
}

fn check_cheapest(problem: &Problem<usize>, expected: &[Vec<usize>], interrupts: bool) {
    // Many ties, few ties, and differences that floating point cannot see.
    for (base, spread) in [(0, 3), (0, 1009), (u64::MAX - 9, 7)] {
        let cost = |option: usize| base + (option as u64 + 5).pow(3) % spread;
        let total = |options: &Vec<usize>| options.iter().map(|&o| u128::from(cost(o))).sum();
        let best = problem.owned_solver().cheapest(cost);
        assert_eq!(best.as_ref().map(|best| best.0), expected.iter().map(total).min());
        assert!(
            best.is_none_or(
                |(least, options)| expected.contains(&options) && total(&options) == least
            )
        );

        let mut costs = Vec::from_iter(expected.iter().map(total));
        costs.sort_unstable();
        for engine in [Engine::Auto, Engine::Dlx] {
            let mut solver = problem.owned_solver().engine(engine).unwrap();
            let found = match interrupts {
                false => solver.cheapest_within(&Limits::none().solutions(5), cost),
                true => until_exhausted(|limits, file| {
                    let found = solver.cheapest_saved(&limits.solutions(5), cost, file).unwrap();
                    assert!(found.bound <= costs[0]);
                    (found.end, found)
                }),
            };
            assert!(found.solutions().map(|(cost, _)| cost).eq(costs.iter().take(5)));
            let distinct = BTreeSet::from_iter(found.solutions().map(|(_, options)| options));
            assert_eq!(distinct.len(), costs.len().min(5));
            assert!(
                found.solutions().all(|(cost, it)| expected.contains(it) && total(it) == *cost)
            );
        }
    }
}

/// Problems with `primary` items of these `bounds`, whose options hold a `density` of the items.
fn problems(
    primary: std::ops::Range<usize>,
    bounds: impl Strategy<Value = (u32, u32)>,
    colours: u8,
    options: std::ops::Range<usize>,
    density: f64,
) -> impl Strategy<Value = Plain> {
    (vec(bounds, primary), 0..4usize).prop_flat_map(move |(bounds, secondary)| {
        let option = (
            0..bounds.len(),
            vec(proptest::option::weighted(density, Just(0)), bounds.len()),
            vec(proptest::option::weighted(0.4, 0..=colours), secondary),
        );
        let option = option.prop_map(|(sure, mut primary, secondary)| {
            primary[sure] = Some(0);
            [primary, secondary].concat()
        });
        vec(option, options.clone()).prop_map(move |options| Plain {
            bounds: bounds.clone(),
            secondary,
            options,
        })
    })
}

fn any_bounds() -> impl Strategy<Value = (u32, u32)> {
    (0..3u32, 0..3u32).prop_map(|(min, slack)| (min, (min + slack).max(1)))
}

proptest! {
    #![proptest_config(seeded(7, 200))]

    #[test]
    fn secondary_items(plain in problems(1..8, Just((1, 1)), 0, 0..24, 0.15)) {
        plain.check();
    }

    #[test]
    fn colours(plain in problems(1..8, Just((1, 1)), 3, 0..24, 0.15)) {
        plain.check();
    }

    #[test]
    fn colours_and_multiplicities(plain in problems(1..5, any_bounds(), 2, 0..13, 0.25)) {
        plain.check();
    }
}

// These are wide enough for the bit sets to narrow on the way down.
proptest! {
    #![proptest_config(seeded(7, 4))]

    #[test]
    fn many_options(plain in problems(8..10, Just((1, 1)), 2, 260..320, 0.5)) {
        plain.check();
    }
}
