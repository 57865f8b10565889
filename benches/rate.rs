//! Rating the reference puzzles: all of them, each level, and under the caps that creation uses.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_dlx::{
    Board, Puzzle, Shape,
    cover::Limits,
    logic::{Level, Rater, Rating},
};

fn references() -> Vec<(Puzzle, Rating)> {
    let lines = include_str!("../tests/fixtures/logic/rated.txt").lines();
    let reference = |(line, rating): (&str, &str)| {
        let values: Vec<u8> = line.bytes().map(|byte| byte.saturating_sub(b'0')).collect();
        let board = Board::from_values(Shape::CLASSIC, &values).expect("a 9x9 board");
        (board.into(), rating.parse().expect("a rating"))
    };
    lines
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(' '))
        .map(reference)
        .collect()
}

/// Rates `references` up to `cap`, and checks each answer.
fn rate_all(rater: &mut Rater, references: &[(Puzzle, Rating)], cap: Rating) {
    for (puzzle, rating) in references {
        let grade = rater.rate_within(black_box(puzzle), cap, &Limits::none());
        assert_eq!(grade.ok().map(|grade| grade.rating), Some(*rating).filter(|&it| it <= cap));
    }
}

fn rate(criterion: &mut Criterion) {
    let (all, mut rater) = (references(), Rater::new());
    let mut group = criterion.benchmark_group("rate");
    group.sample_size(10);
    let mut measure = |name: String, references: &[(Puzzle, Rating)], cap| {
        group.throughput(Throughput::Elements(references.len() as u64));
        group.bench_function(name, |bench| bench.iter(|| rate_all(&mut rater, references, cap)));
    };
    measure("all".into(), &all, Rating::BEYOND);
    for &level in Level::ALL {
        let of_level: Vec<_> = all.iter().filter(|it| it.1.level() == level).cloned().collect();
        measure(format!("{level} puzzles"), &of_level, Rating::BEYOND);
    }
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        measure(format!("all, capped at {level}"), &all, *level.ratings().end());
    }
    group.finish();
}

criterion_group!(benches, rate);
criterion_main!(benches);
