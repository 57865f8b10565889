//! Vast counts, random draws, estimates, least costs and parts of exact-cover problems.

use std::{collections::HashMap, ops::ControlFlow, time::Duration};

use dlx_cover::{End, Engine, Limits, OptionLine, Part, Problem, Solver, Stop};

use crate::{
    problems::{colourings, dominating_queens, dominoes, queens},
    search::{on_threads, parse},
    turns::stop_after,
};

/// The same problem with its items and its options in another order.
fn shuffled(text: &str) -> String {
    fn mix<'t>(words: impl Iterator<Item = &'t str>, between: &str) -> String {
        let mut words = Vec::from_iter((1_u64..).zip(words));
        words.sort_by_key(|(at, _)| (at * at).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        Vec::from_iter(words.into_iter().map(|(_, word)| word)).join(between)
    }
    let (items, options) = text.split_once('\n').unwrap();
    let items = Vec::from_iter(items.split(" | ").map(|items| mix(items.split_whitespace(), " ")));
    format!("{}\n{}", items.join(" | "), mix(options.lines(), "\n"))
}

#[test]
fn published_counts_take_little_work_in_any_order() {
    let cases = [
        (dominoes(14, 14), "112202208776036178000000"),
        (colourings(8, 3), "40724629633188"),
        (dominoes(2, 200), "453973694165307953197296969697410619233826"),
    ];
    for (text, expected) in cases {
        for text in [shuffled(&text), text] {
            let count = parse(text).solver().big_count_within(&Limits::none());
            assert_eq!((&*count.solutions.to_string(), count.end), (expected, End::Exhausted));
            assert!(count.is_remembered && count.work < 500_000, "{count:?}");
        }
    }
}

#[test]
fn a_count_past_64_bits_is_a_cutoff_in_an_outcome() {
    let outcome = parse(dominoes(14, 14)).solver().count_within(&Limits::none());
    assert_eq!((outcome.solutions, outcome.end), (u64::MAX, End::Cutoff));
}

#[test]
fn too_little_memory_changes_no_count() {
    let problem = parse(dominoes(6, 8));
    let counts =
        (0..16).map(|power| problem.solver().memory(1 << power).big_count_within(&Limits::none()));
    let works = Vec::from_iter(counts.map(|count| {
        assert_eq!(count.solutions, 167_089_u32.into());
        count.is_remembered.then_some(count.work)
    }));
    assert!(works.iter().flatten().max() > works[15].map(|ample| 2 * ample).as_ref(), "{works:?}");
}

#[test]
fn auto_searches_where_nothing_recurs() {
    let count = parse(queens(12)).solver().big_count_within(&Limits::none());
    assert_eq!((count.solutions, count.is_remembered), (14_200_u32.into(), false));
}

#[test]
fn limits_end_every_question() {
    let problem = parse(dominoes(40, 40));
    let stop = Stop::default();
    stop.raise();
    let timeout = || Limits::none().timeout(Duration::from_millis(30));
    let stopped = || Limits::none().stop_on(stop.clone());
    for (limits, end) in
        [(&timeout as &dyn Fn() -> Limits, End::TimedOut), (&stopped, End::Stopped)]
    {
        let mut solver = problem.solver();
        assert_eq!(solver.big_count_within(&limits()).end, end);
        assert_eq!(solver.sample(1, &limits(), |_| ControlFlow::Continue(())).end, end);
    }
    assert_eq!(problem.solver().estimate(1, &stopped()), Err(End::Stopped));
    assert_eq!(problem.solver().cheapest_within(&stopped(), OptionLine::number).end, End::Stopped);
}

fn draws(solver: &mut Solver<OptionLine>, count: u64) -> Vec<Vec<u64>> {
    let mut drawn = Vec::new();
    solver.sample(15, &Limits::none().solutions(count), |options| {
        drawn.push(options.iter().map(|option| option.number()).collect());
        ControlFlow::Continue(())
    });
    assert_eq!(drawn.len() as u64, count);
    drawn
}

/// A ladder of 8 rungs has 34 tilings, and one more option covers it all. A random walk down the tree
/// would take that option a third of the time. A second ladder makes the problem worth remembering.
#[test]
fn draws_are_uniform_on_a_lopsided_tree() {
    let ladder = dominoes(2, 8);
    let (items, options) = ladder.split_once('\n').unwrap();
    let long = dominoes(2, 60).replace('.', "_");
    let (more_items, more_options) = long.split_once('\n').unwrap();
    let alone = format!("{items}\n{options}\n{items}");
    let beside = format!("{items} {more_items}\n{options}\n{items}\n{more_options}");
    let last_line = alone.lines().count() as u64;
    for text in [alone, beside] {
        let mut tally = HashMap::new();
        for mut drawn in draws(&mut parse(text).solver(), 3500) {
            drawn.retain(|&line| line <= last_line);
            *tally.entry(drawn).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 =
            tally.values().map(|&seen: &f64| (seen - 100.0).powi(2) / 100.0).sum();
        // With 34 degrees of freedom, one fair run in a thousand passes 65.
        assert!(tally.len() == 35 && chi_squared < 65.0, "{chi_squared}");
    }
}

#[test]
fn threads_change_no_draw() {
    let problem = parse(queens(10));
    let alone = draws(&mut problem.solver(), 50);
    assert_eq!(on_threads(3, || draws(&mut problem.solver().parallel(), 50)), alone);
    assert_eq!(problem.solver().random(15).unwrap()[0].number(), alone[0][0]);
}

/// Errors, in units of the standard error, should have a root mean square near 1.
#[test]
fn standard_errors_are_honest() {
    let cases =
        [(queens(9), 352.0), (dominoes(8, 8), 12_988_816.0), (dominating_queens(6, 4), 0.0)];
    for (text, known) in cases {
        let problem = parse(text);
        let count = if known > 0.0 { known } else { problem.solver().count() as f64 };
        let squares = (0..30).map(|seed| {
            let estimate = problem.solver().estimate(seed, &Limits::none().work(10_000)).unwrap();
            ((estimate.solutions.to_f64() - count) / estimate.standard_error.to_f64()).powi(2)
        });
        let spread = (squares.sum::<f64>() / 30.0).sqrt();
        assert!((0.6..1.5).contains(&spread), "{count}: {spread}");
    }
}

/// Bounds alone against bounds and remembering, on a problem where they take turns.
#[test]
fn both_ways_find_the_same_least_cost() {
    let problem = parse(colourings(6, 3));
    let cost = |option: &OptionLine| option.number().pow(3) % 101;
    let [auto, dlx] = [Engine::Auto, Engine::Dlx]
        .map(|e| problem.solver().engine(e).unwrap().cheapest(cost).unwrap());
    assert_eq!((auto.0, auto.1.len()), (dlx.0, 60));
    assert_eq!(auto.1.into_iter().map(cost).sum::<u64>(), auto.0 as u64);
}

/// Pairing the cheapest worker with the longest job, and so on, is best. There are 30! ways.
#[test]
fn bounds_prune_an_assignment() {
    let items: String = (0..30).map(|n| format!("w{n} j{n} ")).collect();
    let pairs =
        (0..900).map(|n| format!("\nw{} j{} |{}", n / 30, n % 30, (n / 30 + 1) * (n % 30 + 1)));
    let problem = parse(items + &String::from_iter(pairs));
    let found = problem.solver().cheapest_within(&Limits::none().work(50_000), OptionLine::cost);
    assert_eq!(
        (found.end, found.best.unwrap().0),
        (End::Exhausted, (1..=30).map(|n| n * (31 - n)).sum())
    );
}

fn part_counts(problem: &Problem<OptionLine>, total: u32) -> Vec<u64> {
    (1..=total)
        .map(|n| problem.clone().part(Part::new(n, total).unwrap()).solver().count())
        .collect()
}

#[test]
fn parts_add_up_and_are_of_like_size() {
    assert_eq!(
        part_counts(&parse(dominoes(12, 12)), 3).iter().sum::<u64>(),
        53_060_477_521_960_000
    );
    assert_eq!(part_counts(&parse(dominating_queens(7, 4)), 9).iter().sum::<u64>(), 86);
    let counts = part_counts(&parse(queens(11)), 8);
    assert!(
        counts.iter().sum::<u64>() == 2680 && counts.iter().all(|&n| n < 2680 / 4),
        "{counts:?}"
    );
}

#[test]
fn an_owned_iterator_survives_interruptions() {
    fn owned<T: Send + 'static>(value: T) -> T {
        value
    }
    for engine in [Engine::Auto, Engine::Dlx, Engine::Learn] {
        let solver = || parse(queens(9)).owned_solver().engine(engine).unwrap();
        let (mut solutions, mut found) = (owned(solver().into_iter()), Vec::new());
        loop {
            match solutions.next_within(&Limits::none().timeout(Duration::ZERO)) {
                Ok(solution) => found.push(solution),
                Err(End::Exhausted) => break,
                Err(_) => found.extend(solutions.next()),
            }
        }
        assert_eq!((found.len(), found), (352, Vec::from_iter(solver())), "{engine}");
    }
}

#[test]
fn a_stop_ends_the_division_into_parts_at_any_point() {
    let (problem, part) = (parse(queens(9)), Part::new(3, 40).unwrap());
    let divide = |polls: u32| {
        let divided = problem.clone().part_within(part, &stop_after(polls));
        divided.map(|it| it.options().to_vec())
    };
    (0..20).for_each(|polls| assert_eq!(divide(polls), Err(End::Stopped)));
    assert_eq!(divide(u32::MAX).unwrap(), problem.clone().part(part).options());
}
