//! Counts and estimates of puzzles with too many solutions to list.

use std::time::Duration;

use proptest::{collection::vec, prelude::*};
use sudoku_dlx::{
    Board, Engine, Puzzle, Shape, Solver, Verdict,
    cover::{Count, End},
    text::Iss,
};

use crate::common::{on_threads, oracle, property::seeded, variant::Judge};

const GRID: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn empty(size: usize) -> Puzzle {
    Board::empty(Shape::of_size(size).unwrap()).into()
}

fn count(puzzle: &Puzzle) -> Count {
    Solver::new().big_count(puzzle, None)
}

/// `grid` with holes in `cells`, and wherever it has one of the first `unused` digits.
fn dug(grid: &str, cells: &[usize], unused: u8) -> String {
    let is_hole = |at, digit: char| cells.contains(&at) || digit as u8 - b'1' < unused;
    grid.char_indices().map(|(at, digit)| if is_hole(at, digit) { '.' } else { digit }).collect()
}

/// `puzzle` with these digits struck from these cells.
fn struck(puzzle: &Puzzle, strikes: impl Fn(usize) -> u64) -> Puzzle {
    Puzzle::with_marks(puzzle.shape(), |cell| {
        let is_kept = |digit: &sudoku_dlx::Digit| {
            puzzle.givens().get(cell).is_some()
                || strikes(puzzle.shape().index_of(cell)) >> digit.index() & 1 == 0
        };
        puzzle.allowed(cell).iter().filter(is_kept).collect()
    })
}

proptest! {
    #![proptest_config(seeded(15, 40))]

    #[test]
    fn sparse_boards_count_as_a_search_does(
        holes in vec(0..81_usize, 70..90),
        unused in 0..4_u8,
        marked in vec(0..81_usize, 0..3),
    ) {
        let puzzle: Puzzle = dug(GRID, &holes, unused).parse().unwrap();
        let puzzle = struck(&puzzle, |at| if marked.contains(&at) { 1 << (at % 9) } else { 0 });
        let listed = Solver::new().engine(Engine::Lanes).big_count(&puzzle, Some(100_000));
        let counted = Solver::new().big_count(&puzzle, Some(100_000));
        prop_assert_eq!((counted.solutions, counted.end), (listed.solutions, listed.end));
    }

    #[test]
    fn small_boards_count_as_the_oracle_does(holes in vec(0..36_usize, 35..50), unused in 2..4_u8) {
        let line = dug("123456456123231564564231312645645312", &holes, unused);
        let expected = oracle::count(&oracle::values(&line), (2, 3), 4_000);
        prop_assume!(expected < 4_000);
        prop_assert_eq!(count(&line.parse().unwrap()).solutions, expected.into());
    }
}

#[test]
fn published_counts_hold() {
    assert_eq!(count(&empty(6)).solutions, 28_200_960_u32.into());
    // The first band that Felgenhauer and Jarvis list, and its completions.
    let band = format!("123456789456789123789123456{}", ".".repeat(54)).parse().unwrap();
    let counted = on_threads(3, || count(&band));
    assert_eq!((counted.solutions, counted.is_remembered), ((72 * 108_374_976_u64).into(), true));
    let cut = Solver::new().count(&band, Some(1 << 32));
    assert_eq!((cut.outcome.solutions, cut.outcome.end), (1 << 32, End::Cutoff));
    assert!(band.is_solved_by(&cut.solution.unwrap()));
}

#[test]
fn a_cutoff_is_met_exactly_on_other_boards() {
    for (cutoff, end) in [(28_200_960, End::Cutoff), (28_200_961, End::Exhausted)] {
        let outcome = Solver::new().count(&empty(6), Some(cutoff)).outcome;
        assert_eq!((outcome.solutions, outcome.end), (28_200_960, end));
    }
}

#[test]
fn a_time_limit_ends_a_vast_count() {
    for size in [9, 12] {
        let mut solver = Solver::new().timeout(Duration::from_millis(30));
        assert_eq!(solver.big_count(&empty(size), None).end, End::TimedOut);
    }
}

#[test]
fn the_empty_board_is_estimated_within_its_error() {
    let estimate = Solver::new().estimate(&empty(9), 1).unwrap();
    let (miss, error) =
        (estimate.solutions.to_f64() - 6.670_903_752e21, estimate.standard_error.to_f64());
    assert!(miss.abs() < 3.0 * error && error < 4e19 && !estimate.is_rough, "{estimate}");
}

#[test]
fn few_solutions_are_counted_in_place_of_an_estimate() {
    for (line, expected) in [(dug(GRID, &[], 1), "1 0"), (format!("11{}", ".".repeat(79)), "0 0")] {
        assert_eq!(
            Solver::new().estimate(&line.parse().unwrap(), 1).unwrap().to_string(),
            expected
        );
    }
}

#[test]
fn pigeonholes_are_seen_at_once() {
    const TWELVE: u64 = (1 << 12) - 1;
    let cases: [&dyn Fn(usize) -> u64; 4] = [
        // Thirteen cells of a row share twelve digits, and then of a column.
        &|at| if at < 13 { !TWELVE } else { 0 },
        &|at| if at % 25 == 7 && at / 25 < 13 { !TWELVE } else { 0 },
        // Thirteen rows have a digit in twelve columns.
        &|at| u64::from(at / 25 < 13 && (at % 25 % 2 == 0)),
        // Twelve cells use up their digits, which leaves seven others with six.
        &|at| match at {
            0..12 => !TWELVE,
            12..19 => !0 << 18,
            _ => 0,
        },
    ];
    for strikes in cases {
        let puzzle = struck(&empty(25), strikes);
        assert_eq!(Solver::new().count(&puzzle, Some(2)).outcome.work, 0);
        assert_eq!(Solver::new().solve(&puzzle), Verdict::NoSolution);
    }
}

#[test]
fn variants_are_estimated_within_their_error() {
    let rules = [".Diagonal~1", ".AntiKing", ".Arrow~R3C3~R4C4~R5C5.Cage~7~R2C1~R3C1"];
    for (rules, seed) in rules.into_iter().zip(1..) {
        let text = format!(".Shape~6x6.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5{rules}");
        let estimate = Solver::new().estimate(&Iss::parse(&text).unwrap(), seed).unwrap();
        let expected = Judge::new(&text).count(u64::MAX) as f64;
        let (miss, error) =
            (estimate.solutions.to_f64() - expected, estimate.standard_error.to_f64());
        assert!(miss.abs() < 3.0 * error && error < expected / 50.0, "{estimate} for {expected}");
    }
}
