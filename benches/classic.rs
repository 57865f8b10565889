//! Solving, counting and creating 9x9 puzzles, on one thread.

use std::{hint::black_box, ops::ControlFlow};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_dlx::{
    Board, Engine, Generator, Puzzle, Recipe, Shape, Solver, cover::Width, create::Created,
    grid::Cell,
};

const BATCH: u64 = 2048;

fn minimal_puzzles(seed: u64, count: u64) -> Vec<Board> {
    let mut puzzles = Vec::new();
    let streamed = Generator::new(Recipe::default(), seed).unwrap().stream(0..count, |made| {
        puzzles.extend(made.iter().map(|made| made.puzzle.givens().clone()));
        ControlFlow::Continue(())
    });
    streamed.map(|()| puzzles).unwrap()
}

fn solvers() -> impl Iterator<Item = (String, Solver)> {
    let lanes =
        Width::available().map(|width| (format!("lanes, {width}"), Solver::new().width(width)));
    lanes.chain(
        [Engine::Dlx, Engine::Learn]
            .map(|engine| (engine.to_string(), Solver::new().engine(engine))),
    )
}

fn batches(
    criterion: &mut Criterion,
    name: &str,
    puzzles: &[Puzzle],
    cutoff: u64,
    check: fn(u64) -> bool,
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
    for (name, mut solver) in solvers() {
        assert!(
            solver
                .count_batch(puzzles, Some(cutoff))
                .iter()
                .all(|found| check(found.outcome.solutions))
        );
        group.bench_function(name, |bencher| {
            bencher.iter(|| solver.count_batch(puzzles, Some(cutoff)))
        });
    }
}

fn solve(criterion: &mut Criterion) {
    let puzzles = Vec::from_iter(minimal_puzzles(1, BATCH).into_iter().map(Puzzle::from));
    batches(criterion, "solve a batch", &puzzles, 2, |solutions| solutions == 1);
    let (mut solver, mut next) = (Solver::new(), puzzles.iter().cycle());
    criterion.bench_function("solve one", |bencher| {
        bencher.iter(|| next.next().map(|puzzle| solver.solve(puzzle)))
    });
}

/// Puzzles with many solutions, whose holes are the top band and the left stack.
fn solve_loose(criterion: &mut Criterion) {
    let made = Generator::new(Recipe::default(), 5).unwrap().puzzles(0..BATCH).unwrap();
    let loosen = |made: Created| {
        let mut board = made.solution;
        let is_hole = |cell: &Cell| cell.row() < 3 || cell.column() < 3;
        Shape::CLASSIC.cells().filter(is_hole).for_each(|cell| board.set(cell, None));
        Puzzle::from(board)
    };
    let puzzles = Vec::from_iter(made.into_iter().map(loosen));
    batches(criterion, "solve with many solutions", &puzzles, 2, |solutions| solutions == 2);
}

fn count(criterion: &mut Criterion) {
    let loosen = |mut board: Board| {
        let (cell, _) = board.clues().next().unwrap();
        board.set(cell, None);
        Puzzle::from(board)
    };
    let puzzles = Vec::from_iter(minimal_puzzles(2, BATCH / 8).into_iter().map(loosen));
    batches(criterion, "count to 100", &puzzles, 100, |solutions| solutions > 1);
}

fn create(criterion: &mut Criterion) {
    let (generator, mut numbers) = (Generator::new(Recipe::default(), 3).unwrap(), 0..);
    criterion.bench_function("create one", |bencher| {
        bencher.iter(|| numbers.next().map(|number| generator.puzzle(number)))
    });
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    criterion
        .benchmark_group("create a batch")
        .throughput(Throughput::Elements(1000))
        .bench_function("1000", |bencher| {
            bencher.iter(|| one_thread.install(|| minimal_puzzles(black_box(4), 1000)));
        });
}

criterion_group!(benches, solve, solve_loose, count, create);
criterion_main!(benches);
