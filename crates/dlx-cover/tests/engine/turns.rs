//! Problems that are long enough for `auto`'s engines to take turns.

use std::{
    fmt::Write,
    sync::atomic::{AtomicU32, Ordering},
};

use dlx_cover::{End, Engine, Limits, OptionLine, Random, Stop};

use crate::{
    problems::{colourings, dominating_queens, dominoes, queens},
    search::{list, on_threads, parse},
};

/// Limits that end a search when it has looked at them so many times.
pub fn stop_after(polls: u32) -> Limits {
    let seen = AtomicU32::new(0);
    Limits::none().stop_on(Stop::when(move || seen.fetch_add(1, Ordering::Relaxed) >= polls))
}

/// Tables of the colours that pairs of 16 variables may have. All the first colour is a solution.
fn tables(seed: u64) -> String {
    let mut random = Random::new(seed, 0);
    let mut text = String::from_iter((0..52).map(|table| format!("t{table} "))) + "|";
    text.extend((0..16).map(|variable| format!(" x{variable}")));
    for table in 0..52 {
        let first = random.below(16);
        let second = (first + 1 + random.below(15)) % 16;
        for pair in (0..49).filter(|&pair| pair == 0 || random.below(100) < 59) {
            write!(text, "\nt{table} x{first}:{} x{second}:{}", pair / 7, pair % 7).unwrap();
        }
    }
    text
}

/// The ways to pair the numbers to `n` so that the two of `k` have `k` places between them.
fn langford(n: usize) -> String {
    let mut text = String::from_iter((0..n).map(|k| format!("k{k} p{k} p{} ", n + k)));
    for (k, place) in (0..n).flat_map(|k| (0..2 * n - k - 2).map(move |place| (k, place))) {
        write!(text, "\nk{k} p{place} p{}", place + k + 2).unwrap();
    }
    text
}

#[test]
fn auto_lists_each_solution_once_in_an_order_that_nothing_changes() {
    for text in [tables(1), tables(2), queens(10), dominating_queens(7, 4), dominoes(6, 7)] {
        let problem = parse(text);
        let all = list(&mut problem.solver(), &Limits::none());
        let [mut sorted, mut expected] = [
            all.clone(),
            list(&mut problem.solver().engine(Engine::Lanes).unwrap(), &Limits::none()),
        ];
        sorted.sort_unstable();
        expected.sort_unstable();
        assert!(sorted == expected);
        let most = Limits::none().solutions(all.len() as u64 * 2 / 3);
        assert!(
            on_threads(3, || list(&mut problem.solver().parallel(), &most))
                == all[..all.len() * 2 / 3]
        );

        let (mut solutions, mut polls, mut found) = (problem.solver().into_iter(), 1, Vec::new());
        loop {
            match solutions.next_within(&stop_after(polls)) {
                Ok(solution) => found.push(Vec::from_iter(solution.iter().map(|it| it.number()))),
                Err(End::Exhausted) => break,
                Err(_) => polls += 1,
            }
        }
        assert!(found == all);
        assert_eq!(on_threads(3, || problem.solver().parallel().count()), all.len() as u64);
    }
}

#[test]
fn colours_that_propagate_and_symmetries_shrink_the_tree() {
    for (text, gain) in [(tables(3), 5), (queens(12), 2), (langford(11), 1)] {
        let problem = parse(text);
        let [auto, plain] = [Engine::Auto, Engine::Lanes]
            .map(|it| problem.solver().engine(it).unwrap().big_count_within(&Limits::none()));
        assert_eq!(auto.solutions, plain.solutions);
        assert!(gain * auto.work < plain.work, "{auto:?} {plain:?}");
    }
}

#[test]
fn a_count_goes_on_from_its_checkpoint_in_every_engine() {
    let cases = [
        (tables(1), Engine::Auto, u64::MAX),
        (queens(11), Engine::Auto, u64::MAX),
        (dominoes(12, 12), Engine::Auto, u64::MAX),
        // Too little memory for a scan.
        (dominoes(6, 9), Engine::Auto, 2048),
        (colourings(4, 3), Engine::Dlx, 0),
        (queens(9), Engine::Learn, 0),
    ];
    for (text, engine, memory) in cases {
        let (problem, folder) = (parse(text), tempfile::tempdir().unwrap());
        let expected = problem.solver().big_count();
        let count = |limits| {
            let mut solver = problem.solver().engine(engine).unwrap().memory(memory).parallel();
            solver.big_count_saved(&limits, &folder.path().join("saved")).unwrap()
        };
        let runs = (1..)
            .map(|run| count(stop_after(run * run / 4)))
            .position(|it| it.end == End::Exhausted);
        assert!(runs > Some(3), "{engine}: {runs:?}");
        let last = count(stop_after(0));
        assert_eq!((last.solutions, last.end), (expected, End::Exhausted), "{engine}");
    }
}

#[test]
fn a_cutoff_loses_nothing_of_a_saved_count() {
    let (problem, folder) = (parse(queens(11)), tempfile::tempdir().unwrap());
    let count = |limits| {
        problem
            .solver()
            .parallel()
            .big_count_saved(&limits, &folder.path().join("saved"))
            .unwrap()
            .outcome()
    };
    for cutoff in [1, 700, 5, 2000] {
        assert_eq!(on_threads(3, || count(Limits::none().solutions(cutoff))).solutions, cutoff);
    }
    assert_eq!(count(Limits::none()).solutions, 2680);
}

#[test]
fn the_cheapest_of_many_queens_is_found_where_backtracking_finds_none() {
    let problem = parse(queens(100));
    let found = problem.solver().cheapest_within(&Limits::none(), |_| 3);
    assert_eq!((found.end, found.bound, found.best.unwrap().1.len()), (End::Exhausted, 300, 100));
}

#[test]
fn every_way_finds_the_same_few_cheapest() {
    for text in [colourings(5, 3), queens(10), tables(1)] {
        let (problem, cost) = (parse(text), |option: &OptionLine| option.number().pow(3) % 101);
        let mut costs = Vec::new();
        problem.solver().engine(Engine::Lanes).unwrap().search(&Limits::none(), |options| {
            costs.push(options.iter().map(|&it| u128::from(cost(it))).sum::<u128>());
            std::ops::ControlFlow::Continue(())
        });
        costs.sort_unstable();
        let found = problem.solver().cheapest_within(&Limits::none().solutions(20), cost);
        assert!(found.solutions().map(|(cost, _)| cost).eq(costs.iter().take(20)));
    }
}

/// Its work, unlike its time, shows that no engine with a dearer step has taken over.
#[test]
fn a_long_easy_problem_stays_with_backtracking() {
    let problem = parse(dominoes(2, 20_000));
    let mut solver = problem.solver();
    let outcome =
        solver.search(&Limits::none().solutions(1), |_| std::ops::ControlFlow::Continue(()));
    assert!(outcome.solutions == 1 && outcome.work <= 20_001, "{outcome:?}");
    assert_eq!(solver.chosen_engine(), Engine::Dlx);
}

#[test]
fn a_formula_is_linear_where_each_table_lacks_most_colours() {
    let items = String::from_iter((0..500).map(|n| format!("p{n} ")));
    let options = String::from_iter((0..500).map(|n| format!("\np{n} x:z\np{n} x:{n}")));
    let mut formula = Vec::new();
    parse(format!("{items}| x{options}")).write_cnf(&mut formula, |_| "").unwrap();
    assert!(formula.iter().filter(|&&byte| byte == b'\n').count() < 20 * 1000);
}
