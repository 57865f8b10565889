//! The canonical form, against an oracle that tries every disguise.

use std::{collections::HashSet, sync::LazyLock};

use proptest::{prelude::*, sample::select};
use sudoku_dlx::{Board, Generator, Recipe, Shape, cover::Random, grid::Classes};

use crate::common::{oracle::values, property::seeded};

/// The grid with the most automorphisms, 648.
const MOST_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
/// A rare grid, no disguise of which has a second row that starts with `456` or `4571`.
const LATE_GRID: &str =
    "123456789457893612986217354274538196531964827698721435342685971715349268869172543";

/// The 1,296 orders of nine lines that keep each three together.
static LINE_ORDERS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| {
        let three = |place: usize| threes[code / 6_usize.pow(place as u32) % 6];
        (0..9).map(|at| 3 * three(3)[at / 3] + three(at / 3)[at % 3]).collect()
    };
    (0..1296).map(order).collect()
});

fn cell(board: &[u8], transposed: bool, row: usize, column: usize) -> u8 {
    board[if transposed { column * 9 + row } else { row * 9 + column }]
}

/// The smallest of all disguises. It skips only row orders that start as one that already lost.
fn oracle(board: &[u8]) -> Vec<u8> {
    let mut row_orders = LINE_ORDERS.clone();
    row_orders.sort();
    let mut best = [u8::MAX; 81];
    for (transposed, columns) in
        LINE_ORDERS.iter().flat_map(|order| [(false, order), (true, order)])
    {
        let mut rest = &row_orders[..];
        while let Some(rows) = rest.first() {
            let (mut labels, mut used, mut spelled, mut is_smaller) = ([0; 10], 0, [0; 81], false);
            let lost_at = (0..81).find(|&at| {
                let digit = usize::from(cell(board, transposed, rows[at / 9], columns[at % 9]));
                if digit != 0 && labels[digit] == 0 {
                    used += 1;
                    labels[digit] = used;
                }
                spelled[at] = labels[digit];
                is_smaller |= spelled[at] < best[at];
                !is_smaller && spelled[at] > best[at]
            });
            if lost_at.is_none() {
                best = spelled;
            }
            let start = &rows[..=lost_at.unwrap_or(80) / 9];
            rest = &rest[rest.partition_point(|rows| rows.starts_with(start))..];
        }
    }
    best.to_vec()
}

fn board(values: &[u8]) -> Board {
    Board::from_values(Shape::CLASSIC, values).unwrap()
}

fn form(values: &[u8]) -> Vec<u8> {
    board(values).canonical().unwrap().to_board().values().to_vec()
}

fn full_grid() -> impl Strategy<Value = Vec<u8>> {
    let random = any::<u64>().prop_map(|seed| {
        let generator = Generator::new(Recipe::new(Shape::CLASSIC), seed).unwrap();
        generator.puzzle(0).unwrap().solution.values().to_vec()
    });
    prop_oneof![4 => random, 1 => select(&[MOST_SYMMETRIC, LATE_GRID]).prop_map(values)]
}

/// Full grids and puzzles of every density, some of them spoiled with stray digits.
fn any_board() -> impl Strategy<Value = Vec<u8>> {
    let cells = Just((0..81).collect::<Vec<usize>>()).prop_shuffle();
    let holes = prop_oneof![Just(0), 1..4_usize, 4..50_usize, 50..66_usize, 66..77_usize];
    let strays = |count| prop::collection::vec((0..81_usize, 1..=9_u8), count);
    let strays = prop_oneof![4 => strays(0..1), 1 => strays(1..3), 1 => strays(3..90)];
    (full_grid(), cells, holes, strays).prop_map(|(mut board, cells, holes, strays)| {
        cells[..holes].iter().for_each(|&at| board[at] = 0);
        strays.into_iter().for_each(|(at, digit)| board[at] = digit);
        board
    })
}

fn disguise_of(board: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let labels = Just((1..=9).collect::<Vec<u8>>()).prop_shuffle();
    let order = || select(&LINE_ORDERS[..]);
    (labels, order(), order(), any::<bool>()).prop_map(move |(labels, rows, columns, turned)| {
        let digits = (0..81).map(|at| cell(&board, turned, rows[at / 9], columns[at % 9]));
        digits.map(|digit| if digit == 0 { 0 } else { labels[usize::from(digit) - 1] }).collect()
    })
}

proptest! {
    #![proptest_config(seeded(9, 150))]

    #[test]
    fn the_form_is_the_smallest_disguise(board in any_board().prop_flat_map(disguise_of)) {
        prop_assert_eq!(form(&board), oracle(&board));
    }

    #[test]
    fn any_disguise_keeps_the_form(
        (board, disguises) in any_board().prop_flat_map(|board| {
            (Just(board.clone()), prop::collection::vec(disguise_of(board), 8))
        })
    ) {
        for disguise in disguises {
            prop_assert_eq!(form(&disguise), form(&board));
        }
    }
}

proptest! {
    #![proptest_config(seeded(9, 3))]

    #[test]
    fn classes_agree_with_a_plain_set(boards in prop::collection::vec(any_board(), 150)) {
        let (mut classes, mut plain) = (Classes::new(), HashSet::new());
        for values in boards.iter().chain(&boards) {
            let form = board(values).canonical().unwrap();
            prop_assert_eq!(classes.insert(&form), plain.insert(form));
        }
        prop_assert_eq!(classes.len(), plain.len());
    }
}

#[test]
fn the_rare_grids_are_their_own_forms() {
    for grid in [MOST_SYMMETRIC, LATE_GRID].map(values) {
        assert!(board(&grid).is_solved());
        assert_eq!(form(&grid), grid);
    }
}

#[test]
fn very_regular_boards_get_the_smallest_form() {
    let patterns: [fn(usize, usize) -> usize; 6] = [
        |_, _| 0,
        |_, _| 7,
        |row, column| if row == 4 { column + 1 } else { 0 },
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| if row == column { 5 } else { 0 },
        // A Latin square whose boxes repeat digits.
        |row, column| (row + column) % 9 + 1,
    ];
    for pattern in patterns {
        let board: Vec<u8> = (0..81).map(|at| pattern(at / 9, at % 9) as u8).collect();
        assert_eq!(form(&board), oracle(&board));
    }
}

#[test]
fn classes_tell_apart_boards_that_differ_in_one_cell() {
    let (mut classes, grid) = (Classes::new(), values(LATE_GRID));
    for clues in 0..=81 {
        let form = board(&[&grid[..clues], &vec![0; 81 - clues]].concat()).canonical().unwrap();
        assert!(classes.insert(&form));
        assert!(!classes.insert(&form));
    }
}

/// The orders of `size` lines that keep each `width` together.
fn small_orders(size: usize, width: usize) -> Vec<Vec<usize>> {
    let order = |code: usize| (0..size).map(move |at| code / size.pow(at as u32) % size).collect();
    let is_sound = |order: &Vec<usize>| {
        (0..size).all(|line| order.contains(&line))
            && order
                .chunks(width)
                .all(|group| group.iter().all(|it| it / width == group[0] / width))
    };
    (0..size.pow(size as u32)).map(order).filter(is_sound).collect()
}

/// The digits renamed in the order in which they are met.
fn relabelled(digits: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut met = vec![0];
    let label = |digit| {
        if !met.contains(&digit) {
            met.push(digit);
        }
        met.iter().position(|&it| it == digit).unwrap() as u8
    };
    digits.map(label).collect()
}

#[test]
fn small_boards_get_the_smallest_disguise() {
    let (mut classes, mut plain) = (Classes::new(), HashSet::new());
    for (high, wide) in [(2, 2), (2, 3), (3, 2)] {
        let (shape, size) = (Shape::with_boxes(high, wide).unwrap(), high * wide);
        let (rows, columns) = (small_orders(size, high), small_orders(size, wide));
        let grids = Generator::new(Recipe::new(shape), 4).unwrap().puzzles(0..111).unwrap();
        for (number, made) in grids.iter().enumerate() {
            let (mut random, mut values) = (Random::new(4, number as u64), vec![0; size * size]);
            for (value, &digit) in values.iter_mut().zip(made.solution.values()) {
                let digit = if number % 3 == 0 { 1 + random.below(size) as u8 } else { digit };
                *value = digit * u8::from(random.below(size * size) < number / 3);
            }
            let mut disguises = Vec::new();
            for (down, across) in
                [(size, 1), (1, size)].into_iter().take(1 + usize::from(high == wide))
            {
                for (rows, columns) in
                    rows.iter().flat_map(|it| columns.iter().map(move |c| (it, c)))
                {
                    let source = |at: usize| rows[at / size] * down + columns[at % size] * across;
                    disguises.push(relabelled((0..size * size).map(|at| values[source(at)])));
                }
            }
            let smallest = Board::from_values(shape, disguises.iter().min().unwrap()).unwrap();
            let form = Board::from_values(shape, &values).unwrap().canonical().unwrap();
            assert_eq!(form.to_board(), smallest, "{values:?}");
            assert_eq!(classes.insert(&form), plain.insert(smallest));
        }
    }
}

#[test]
fn other_sizes_are_refused() {
    let error = Board::empty(Shape::of_size(16).unwrap()).canonical().unwrap_err();
    assert_eq!(
        error.to_string(),
        "only 4x4, 6x6 and 9x9 boards have a canonical form, and this one is 16x16"
    );
}
