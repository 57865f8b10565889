//! `inspect` against brute force.

use std::{
    sync::atomic::{AtomicI64, Ordering},
    time::Duration,
};

use proptest::{collection::btree_set, prelude::*};
use sudoku_dlx::{
    Board, Cell, Digit, Generator, Puzzle, Recipe, Shape, Solver, Symmetry,
    answer::{Answer, Failure, Inspect, Inspected, Question, Rate, Solutions},
    cover::Stop,
    text::Iss,
};

use crate::common::{on_threads, oracle, property::seeded, random_variant::Mixer, variant::Judge};

fn inspect(puzzle: &Puzzle) -> Inspected<'_> {
    Inspect::new().up_to(None).ask(puzzle, &Solver::new())
}

fn candidates(inspected: &Inspected<'_>) -> Vec<Vec<u8>> {
    let sets = inspected.candidates.as_ref().unwrap();
    sets.iter().map(|set| set.iter().map(Digit::get).collect()).collect()
}

/// The ISS string of `rules` with the digits of `grid` given in `cells`.
fn with_givens(rules: &str, grid: &[u8], cells: &[usize]) -> String {
    let size = grid.len().isqrt();
    let given = |&at: &usize| format!(".~R{}C{}_{}", at / size + 1, at % size + 1, grid[at]);
    rules.to_owned() + &cells.iter().map(given).collect::<String>()
}

/// Compares all that a list of solutions can tell, and returns their number.
fn agrees_with_the_judge(rules: &str, grid: &[u8], cells: &[usize]) -> usize {
    let text = with_givens(rules, grid, cells);
    let (puzzle, solutions) = (Iss::parse(&text).unwrap(), Judge::new(&text).solutions(usize::MAX));
    let inspected = inspect(&puzzle);
    assert_eq!(inspected.solutions, Some(Solutions::Exact(solutions.len() as u64)), "{text}");
    let is_seen = |at: usize, digit| solutions.iter().any(|solution| solution[at] == digit);
    let seen = |at| Vec::from_iter((1..=9).filter(|&digit| is_seen(at, digit)));
    assert_eq!(candidates(&inspected), Vec::from_iter((0..grid.len()).map(seen)), "{text}");
    for cutoff in [None, Some(1), Some(3), Some(20), Some(400)] {
        let count = |at: usize, digit| {
            let count = solutions.iter().filter(|solution| solution[at] == digit).count() as u64;
            cutoff.filter(|&it| count >= it).map_or(Solutions::Exact(count), Solutions::AtLeast)
        };
        let of_cell = |at| Vec::from_iter((1..=grid.len().isqrt() as u8).map(|it| count(at, it)));
        let counted = Inspect::new().up_to(cutoff).counts(true).ask(&puzzle, &Solver::new());
        assert_eq!(
            counted.candidate_counts,
            Some((0..grid.len()).map(of_cell).collect()),
            "{text}"
        );
    }

    let can_go = |&&cell: &&usize| {
        let others = Vec::from_iter(cells.iter().copied().filter(|&other| other != cell));
        Judge::new(&with_givens(rules, grid, &others)).count(2) == 1
    };
    let expected = (solutions.len() == 1).then(|| cells.iter().filter(can_go).copied().collect());
    let index = |&cell: &Cell| puzzle.shape().index_of(cell);
    let redundant = inspected.redundant.as_ref().map(|it| Vec::from_iter(it.iter().map(index)));
    assert_eq!(redundant, expected, "{text}");
    let grade = Rate::new().ask(&puzzle, &Solver::new()).result.ok();
    assert_eq!(inspected.rating, grade.map(|grade| grade.rating), "{text}");
    solutions.len()
}

proptest! {
    #![proptest_config(seeded(16, 60))]

    #[test]
    fn classic_findings_are_those_of_brute_force(cells in btree_set(0..36_usize, 9..20)) {
        let grid = oracle::values("123456456123231564564231312645645312");
        agrees_with_the_judge(".Shape~6x6", &grid, &Vec::from_iter(cells));
    }

    #[test]
    fn so_are_those_of_variants(seed in 0..1000_u64, cells in btree_set(0..16_usize, 0..6)) {
        let rules = Mixer::new(4, seed).puzzle(0, 1 + seed as usize % 4);
        let grid = Judge::new(&rules).solutions(1).pop().unwrap_or(vec![1; 16]);
        agrees_with_the_judge(&rules, &grid, &Vec::from_iter(cells));
    }
}

#[test]
fn candidates_are_exact_where_solutions_are_too_many_to_list() {
    let grid = oracle::values("123456456123231564564231312645645312");
    for rules in [".Shape~6x6", ".Shape~6x6.Thermo~R3C1~R4C1.Cage~7~R6C5~R6C6~R5C6"] {
        let cells: &[usize] = if rules.contains("Cage") { &[0, 1, 8] } else { &[0, 1, 2, 3, 4, 6] };
        assert!(on_threads(3, || agrees_with_the_judge(rules, &grid, cells)) > 1000);
    }
}

/// Whether naked and hidden singles fill a 9x9 board.
fn singles_fill(mut board: Vec<u8>) -> bool {
    let houses = |at: usize| [at / 9, 9 + at % 9, 18 + at / 27 * 3 + at % 9 / 3];
    loop {
        let mut used = [0_u16; 27];
        (0..81).for_each(|at| houses(at).iter().for_each(|&house| used[house] |= 1 << board[at]));
        let open = |at| houses(at).iter().fold(0x3FE, |digits, &house| digits & !used[house]);
        let holes = Vec::from_iter((0..81).filter(|&at| board[at] == 0));
        let (mut once, mut twice) = ([0_u16; 27], [0_u16; 27]);
        for (at, house) in holes.iter().flat_map(|&at| houses(at).map(|house| (at, house))) {
            twice[house] |= once[house] & open(at);
            once[house] |= open(at);
        }
        let forced = |at: usize| {
            let hidden = houses(at).map(|house| open(at) & !twice[house]);
            hidden.into_iter().chain([open(at)]).find(|digits: &u16| digits.is_power_of_two())
        };
        let singles = Vec::from_iter(holes.iter().filter_map(|&at| Some((at, forced(at)?))));
        if singles.is_empty() {
            return holes.is_empty();
        }
        singles.iter().for_each(|&(at, digit)| board[at] = digit.trailing_zeros() as u8);
    }
}

/// Whether singles fill `board` once some `size` digits of `solution` from `start` on are given.
fn has_backdoor(board: &[u8], solution: &[u8], size: u64, start: usize) -> bool {
    let given = |at: usize| [&board[..at], &solution[at..=at], &board[at + 1..]].concat();
    match size {
        0 => singles_fill(board.to_vec()),
        _ => (start..81)
            .any(|at| board[at] == 0 && has_backdoor(&given(at), solution, size - 1, at + 1)),
    }
}

#[test]
fn no_smaller_backdoor_will_do() {
    let made = Generator::new(Recipe::default(), 16).unwrap().puzzles(0..60).unwrap();
    let hard = [
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
    ];
    let hard = hard.map(|line| line.parse::<Board>().unwrap());
    let mut sizes = std::collections::BTreeSet::new();
    for board in made.into_iter().map(|made| made.puzzle.givens().clone()).chain(hard) {
        let puzzle = Puzzle::from(board.clone());
        let solution = Solver::new().count(&puzzle, Some(1)).solution.unwrap();
        let size = (0..).find(|&size| has_backdoor(board.values(), solution.values(), size, 0));
        let exact = |it: Inspected| it.backdoor.filter(|_| !it.backdoor_is_floor);
        assert_eq!(exact(inspect(&puzzle)), size, "{board}");
        sizes.extend(size);

        // A rule that says nothing new takes the same puzzle down the variants' path.
        if size < Some(3) {
            let text = format!("{}.AllDifferent~R1C1~R1C2", Iss(&puzzle));
            let variant = Iss::parse(&text).unwrap();
            assert!(!variant.is_classic());
            assert_eq!(exact(inspect(&variant)), size, "{text}");
        }
    }
    assert!(sizes.into_iter().eq(0..=3));
}

#[test]
fn every_symmetry_of_the_clues_is_named() {
    let symmetry = |line: &str| inspect(&line.parse().unwrap()).symmetry().unwrap();
    assert_eq!(symmetry(".1.............."), [""; 0]);
    assert_eq!(symmetry("...1............"), ["anti-diagonal"]);
    assert_eq!(symmetry("1..............2"), ["rotate180", "diagonal", "anti-diagonal"]);
    for &wanted in &Symmetry::ALL[1..] {
        let recipe = Recipe::new(Shape::CLASSIC).symmetry(wanted);
        let made = Generator::new(recipe, 1).unwrap().puzzle(0).unwrap();
        assert!(symmetry(&made.puzzle.to_string()).contains(&wanted.name()));
    }
}

#[test]
fn the_rules_have_their_part_in_the_symmetry() {
    let regions = |map| format!(".Shape~4x4.NoBoxes.Jigsaw~{map}");
    for (text, expected) in [
        (".Cage~3~R1C1~R1C2", ""),
        (".Cage~3~R1C1~R1C2.Cage~17~R9C8~R9C9", "rotate180"),
        (".Cage~3~R1C1~R1C2.Cage~17~R9C8~R9C9.~R1C5_5", ""),
        (".Cage~3~R1C1~R1C2.Thermo~R9C8~R9C9", ""),
        // The same cells, but cut up or joined in other ways.
        (".Cage~3~R1C1~R1C2.Cage~7~R2C1~R2C2", ""),
        (".Renban~R1C1~R1C2~R2C2~R2C1", ""),
        (".Renban~R1C1~R1C2~R2C2~R2C1~R1C1", "diagonal"),
        (".Thermo~R1C1~R1C2~R2C3.Thermo~R2C7~R1C8~R1C9", "mirror"),
        (".Arrow~R1C1~R1C2~R2C3.Arrow~R9C1~R9C2~R8C3", "flip"),
        (".WhiteDot~R1C1~R1C2.BlackDot~R1C1~R2C1", "diagonal"),
        (".WhiteDot~R1C1~R1C2.X~R1C1~R2C1", ""),
        (".Sandwich~10~R1.Sandwich~5~R9", "rotate180 mirror flip"),
        (".Skyscraper~R1~3~.Skyscraper~R9~2~", "flip"),
        (".Diagonal~1", "rotate180 diagonal anti-diagonal"),
        (".AntiKnight.~R1C5_1", "mirror"),
        (".~R1C1_1_3_5_7_9~R9C1_2_4_6_8", "flip"),
        (&regions("0001011122332233"), ""),
        (&regions("0001201122312333"), "rotate180 rotate90"),
    ] {
        let puzzle = Iss::parse(text).unwrap();
        let found = Inspect::new().ask(&puzzle, &Solver::new().timeout(Duration::ZERO)).symmetry();
        assert_eq!(found.unwrap().join(" "), expected, "{text}");
    }
}

#[test]
fn counts_beyond_any_listing_add_up_to_the_total() {
    let puzzle: Puzzle = Iss::parse(".Shape~6x6.~R1C1_1").unwrap();
    let counted = Inspect::new().up_to(None).counts(true).ask(&puzzle, &Solver::new());
    let (counts, total) = (counted.candidate_counts.unwrap(), 28_200_960 / 6);
    let exact = |counts: [u64; 6]| counts.map(Solutions::Exact);
    assert_eq!(counts[0], exact([total, 0, 0, 0, 0, 0]));
    assert_eq!(counts[1], exact([0, 1, 1, 1, 1, 1].map(|it| it * total / 5)));
    // The second row has its 1 in one of three cells.
    assert_eq!(counts[9], exact([5, 2, 2, 2, 2, 2].map(|it| it * total / 15)));
}

#[test]
fn rules_that_time_leaves_untried_are_not_called_needed() {
    let killer = ".Shape~4x4.Cage~4~R3C3~R4C3.Cage~5~R4C1~R4C2.Cage~7~R1C3~R1C4~R2C3\
        .Cage~7~R2C2~R3C1~R3C2.Cage~8~R1C1~R1C2~R2C1.Cage~9~R2C4~R3C4~R4C4";
    let puzzle = Iss::parse(killer).unwrap();
    let (whole, mut has_undecided) = (inspect(&puzzle), false);
    let spare = &whole.spare_rules.as_ref().unwrap().proved;
    for polls in (0..400).step_by(3) {
        let left = AtomicI64::new(polls);
        let stop = Stop::when(move || left.fetch_sub(1, Ordering::Relaxed) <= 0);
        let cut = Inspect::new().ask(&puzzle, &Solver::new().stop_on(stop));
        assert!(cut.is_minimal().is_none() || cut.is_minimal() == whole.is_minimal());
        let Some(rules) = &cut.spare_rules else { continue };
        assert!(rules.proved.iter().all(|rule| spare.contains(rule)));
        assert!(spare.iter().all(|it| rules.proved.contains(it) || rules.undecided.contains(it)));
        assert_eq!(rules.undecided.is_empty(), cut.failure().is_none());
        has_undecided |= !rules.undecided.is_empty();
    }
    assert!(has_undecided && !spare.is_empty());
}

#[test]
fn a_time_limit_covers_all_the_searches() {
    let puzzle = Board::empty(Shape::of_size(25).unwrap()).into();
    let inspected = Inspect::new().ask(&puzzle, &Solver::new().timeout(Duration::from_millis(5)));
    assert!(
        matches!(inspected.failure(), Some(Failure::CutShort(sudoku_dlx::cover::End::TimedOut, _))),
        "{inspected}"
    );
}

#[test]
fn a_stop_leaves_counts_and_conflicts_true_or_absent() {
    let draft = ".Shape~6x6.Thermo~R1C2~R1C3~R1C4.Cage~4~R1C4~R2C4.Renban~R5C4~R5C5~R5C6";
    for text in [draft.to_owned(), format!("{draft}.~R1C6_1~R4C1_5")] {
        let (puzzle, question) =
            (Iss::parse(&text).unwrap(), Inspect::new().up_to(20).counts(true));
        let (whole, mut is_cut_late) = (question.ask(&puzzle, &Solver::new()), false);
        for polls in (0..12).map(|power| 1 << power) {
            let left = AtomicI64::new(polls);
            let stop = Stop::when(move || left.fetch_sub(1, Ordering::Relaxed) <= 0);
            let cut = question.ask(&puzzle, &Solver::new().stop_on(stop));
            assert_eq!(cut.failure().is_none(), cut == whole, "{cut}");
            assert!(
                cut.candidate_counts.is_none() || cut.candidate_counts == whole.candidate_counts
            );
            if let Some(conflict) = &cut.conflict {
                assert_eq!(Solver::new().count(conflict.puzzle(), Some(1)).solution, None);
                assert_eq!(conflict.is_minimal(), cut.failure().is_none());
            }
            is_cut_late |= cut.failure().is_some() && cut.candidates.is_some();
        }
        assert!(is_cut_late, "{text}");
    }
}
