//! Published counts, limits and threads.

use std::{ops::ControlFlow, time::Duration};

use dlx_cover::{BuildError, Builder, End, Engine, Limits, OptionLine, Problem, Solver, Stop};

use crate::problems::{colourings, dominating_queens, dominoes, queens};

const BACKTRACKERS: [Engine; 2] = [Engine::Dlx, Engine::Lanes];

pub fn parse(text: impl AsRef<[u8]>) -> Problem<OptionLine> {
    dlx_cover::read(text.as_ref(), |line| panic!("line {line} was dropped")).unwrap()
}

pub fn on_threads<T: Send>(threads: usize, run: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
}

/// The line numbers of each solution's options.
pub fn list(solver: &mut Solver<OptionLine>, limits: &Limits) -> Vec<Vec<u64>> {
    let mut solutions = Vec::new();
    let outcome = solver.search(limits, |options| {
        solutions.push(options.iter().map(|option| option.number()).collect());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.solutions, solutions.len() as u64);
    solutions
}

#[test]
fn published_counts_hold_on_every_engine() {
    let cases = [
        (queens(8), 92),
        (dominoes(6, 6), 6728),
        (colourings(4, 3), 7812),
        (dominating_queens(6, 3), 4),
    ];
    for (text, count) in cases {
        let problem = parse(text);
        for &engine in Engine::ALL {
            let counted = problem.solver().engine(engine).map(|mut solver| solver.count());
            assert_eq!(counted.ok(), Some(count));
        }
    }
}

/// Narrowing the bit sets, once or many times, must not change the tree.
#[test]
fn wide_problems_give_the_same_solutions_on_both_backtrackers() {
    let limits = Limits::none().solutions(3000);
    for text in [queens(24), dominoes(20, 20), colourings(8, 4)] {
        let problem = parse(text);
        let [dlx, lanes] =
            BACKTRACKERS.map(|e| list(&mut problem.solver().engine(e).unwrap(), &limits));
        assert_eq!(dlx.len(), 3000);
        assert!(dlx == lanes);
    }
}

#[test]
fn wide_problems_with_multiplicities_narrow_too() {
    // Any 2 or 3 options make a solution, if they lie in different groups of 100.
    let options: String = (0..300).map(|option| format!("\nall g{}", option % 3)).collect();
    let problem = parse(format!("2:3|all 0:1|g0 0:1|g1 0:1|g2{options}"));
    for engine in BACKTRACKERS {
        assert_eq!(
            problem.solver().engine(engine).unwrap().count(),
            3 * 100 * 100 + 100 * 100 * 100
        );
    }
}

#[test]
fn threads_change_neither_the_order_nor_a_cutoff() {
    for text in [queens(11), dominoes(6, 7), dominating_queens(7, 4)] {
        let problem = parse(text);
        for engine in BACKTRACKERS {
            let mut solver = problem.solver().engine(engine).unwrap();
            let all = list(&mut solver, &Limits::none());
            let mut solver = solver.parallel();
            let most = Limits::none().solutions(all.len() as u64 - 1);
            on_threads(3, || {
                assert!(list(&mut solver, &Limits::none()) == all);
                assert!(list(&mut solver, &most) == all[..all.len() - 1]);
                assert_eq!(solver.count_within(&most).solutions, all.len() as u64 - 1);
                assert_eq!(solver.count(), all.len() as u64);
            });
        }
    }
}

#[test]
fn every_limit_ends_an_endless_search() {
    let problem = parse(dominoes(20, 20));
    let stop = Stop::default();
    stop.raise();
    let cases = [
        (Limits::none().timeout(Duration::ZERO), End::TimedOut),
        (Limits::none().stop_on(stop), End::Stopped),
        (Limits::none().work(1000), End::OutOfWork),
        (Limits::none().solutions(5), End::Cutoff),
    ];
    for engine in BACKTRACKERS {
        let mut solver = problem.solver().engine(engine).unwrap().parallel();
        for (limits, end) in &cases {
            assert_eq!(solver.count_within(limits).end, *end);
            assert_eq!(solver.search(limits, |_| ControlFlow::Continue(())).end, *end);
        }
        assert_eq!(solver.count_within(&Limits::none().work(1000)).work, 1000);
        let stopped = solver.search(&Limits::none(), |_| ControlFlow::Break(()));
        assert_eq!((stopped.solutions, stopped.end), (1, End::Stopped));
        assert_eq!(solver.solutions().take(10).count(), 10);
    }
}

#[test]
fn auto_turns_to_learning_only_when_backtracking_stalls() {
    for (n, engine) in [(8, Engine::Lanes), (100, Engine::Learn)] {
        let problem = parse(queens(n));
        let mut solver = problem.solver();
        assert_eq!(solver.first().unwrap().len(), n);
        assert_eq!(solver.chosen_engine(), engine);
    }
}

#[test]
fn progress_rises_to_the_whole() {
    let problem = parse(queens(11));
    let mut shares = Vec::new();
    let solver = problem.solver().parallel().on_progress(|now| shares.push(now.share.unwrap()));
    on_threads(2, move || assert_eq!({ solver }.count(), 2680));
    assert!(shares.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9), "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
}

#[test]
fn deep_problems_need_no_deep_stack() {
    const DEPTH: u32 = 100_000;
    // One item that takes every option gives a fork at each level.
    for times in [0..=DEPTH, DEPTH..=DEPTH] {
        let mut builder = Builder::new();
        builder.primary_times(times, [()]).unwrap();
        (0..DEPTH).for_each(|label| builder.option(label, [()]).unwrap());
        assert_eq!(builder.build().solver().parallel().first().unwrap().len(), DEPTH as usize);
    }
}

#[test]
fn a_refused_option_leaves_no_trace() {
    let mut builder = Builder::new();
    builder.primary(['a', 'b']).unwrap();
    assert_eq!(builder.option(1, ['a', 'z']), Err(BuildError::UnknownItem("'z'".into())));
    builder.option(2, ['a', 'b']).unwrap();
    assert_eq!(builder.build().solver().solutions().collect::<Vec<_>>(), [[&2]]);
}

/// With so many items, dancing links keep a ranking of them in place of a scan.
#[test]
fn long_strips_give_the_same_solutions_on_both_backtrackers() {
    let limits = Limits::none().solutions(200);
    for text in [dominoes(2, 400), dominoes(400, 3), dominoes(1, 2000)] {
        let problem = parse(text);
        let [dlx, lanes] =
            BACKTRACKERS.map(|e| list(&mut problem.solver().engine(e).unwrap(), &limits));
        assert!(dlx == lanes && !dlx.is_empty());
    }
    // The last 24 squares may be covered twice, which gives a Fibonacci number of ways.
    let loose = dominoes(1, 624).replacen("0.", "1:2|0.", 624).replacen("1:2|", "", 600);
    for engine in BACKTRACKERS {
        let problem = parse(&loose);
        assert_eq!(problem.solver().engine(engine).unwrap().count(), 28_657);
    }
}
