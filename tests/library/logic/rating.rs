//! The rater against reference ratings, and under caps and limits.

use std::time::Duration;

use sudoku_dlx::{
    Board, Puzzle, Shape,
    cover::{End, Limits, Stop},
    logic::{Position, Rater, Rating, Stall, Technique},
};

use super::{puzzle, rows, solution};

fn references() -> impl Iterator<Item = (Puzzle, Rating)> {
    let rows = rows(include_str!("../../fixtures/logic/rated.txt"));
    rows.map(|row| (puzzle(row[0]), row[1].parse().unwrap()))
}

#[test]
fn ratings_are_those_of_sudoku_explainer() {
    let mut rater = Rater::new();
    assert_eq!(references().count(), 2000);
    for (puzzle, rating) in references() {
        assert_eq!(rater.rate(&puzzle).rating, rating, "{}", puzzle.givens());
    }
}

#[test]
fn a_cap_refuses_exactly_what_is_rated_above_it() {
    let (mut rater, limits) = (Rater::new(), Limits::none());
    for (puzzle, rating) in references().take(100) {
        let just_below = Rating::from_tenths(rating.tenths() - 1);
        assert_eq!(rater.rate_within(&puzzle, rating, &limits), Ok(rater.rate(&puzzle)));
        assert_eq!(rater.rate_within(&puzzle, just_below, &limits), Err(Stall::Stuck));
    }
}

#[test]
fn limits_end_a_rating() {
    let (puzzle, stop) = (references().next().unwrap().0, Stop::default());
    stop.raise();
    let cases = [
        (Limits::none().stop_on(stop), End::Stopped),
        (Limits::none().timeout(Duration::ZERO), End::TimedOut),
    ];
    for (limits, end) in cases {
        let rated = Rater::new().rate_within(&puzzle, Rating::BEYOND, &limits);
        assert_eq!(rated, Err(Stall::Interrupted(end)));
    }
}

#[test]
fn a_full_board_is_rated_zero_unless_it_breaks_the_rules() {
    let full = solution(&references().next().unwrap().0);
    let grade = Rater::new().rate(&full.into());
    assert_eq!((grade.rating, grade.hardest), (Rating::ZERO, None));
    assert!(!Position::new(&puzzle(&"1".repeat(81))).is_solved());
}

#[test]
fn one_rater_serves_every_shape() {
    let mut rater = Rater::new();
    for (high, wide) in [(7, 7), (2, 2), (2, 24), (5, 3), (24, 2), (3, 3)] {
        let (shape, size) = (Shape::with_boxes(high, wide).unwrap(), high * wide);
        // A full grid of shifted rows, less its diagonal.
        let value = |cell: sudoku_dlx::Cell| {
            let digit = (cell.row() * wide + cell.row() / high + cell.column()) % size + 1;
            if cell.row() == cell.column() { 0 } else { digit as u8 }
        };
        let board =
            Board::from_values(shape, &shape.cells().map(value).collect::<Vec<_>>()).unwrap();
        assert_eq!(rater.rate(&board.into()).hardest, Some(Technique::LastCell), "{high}x{wide}");
    }
}
