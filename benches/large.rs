//! Solving and creating boards other than the classic 9x9: small ones in batches, and large ones.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sudoku_dlx::{
    Board, Generator, Puzzle, Recipe, Shape, Solver, cover::Random, create::Created, rules::Variant,
};

/// Hard boards differ widely, so each measurement covers this many.
const BOARDS: u64 = 20;

fn create(recipe: &Recipe) -> Vec<Created> {
    let generator = Generator::new(recipe.clone(), 1).expect("a plain recipe");
    (0..BOARDS).map(|number| generator.puzzle(number).expect("no limits")).collect()
}

/// The solutions of `created`, with each cell given at a chance of `percent`.
fn partly_filled(created: &[Created], percent: u64) -> Vec<Puzzle> {
    let mut random = Random::new(1, 0);
    let mut thin = |mut board: Board| {
        let holes = board.shape().cells().filter(|_| random.bits() % 100 >= percent);
        holes.for_each(|cell| board.set(cell, None));
        board
    };
    created.iter().map(|made| thin(made.solution.clone()).into()).collect()
}

/// How many of `puzzles` have a solution.
fn solve(puzzles: &[Puzzle]) -> u64 {
    let mut solver = Solver::new();
    puzzles.iter().map(|puzzle| solver.count(puzzle, Some(1)).outcome.solutions).sum()
}

fn large(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("large");
    group.throughput(Throughput::Elements(BOARDS)).sample_size(10);
    for (size, hardest_percent) in [(16, 40), (25, 45)] {
        let recipe = Recipe::new(Shape::of_size(size).expect("a size with boxes"));
        let puzzles = partly_filled(&create(&recipe), hardest_percent);
        assert_eq!(solve(&puzzles), BOARDS);
        let id = |job| BenchmarkId::new(job, size);
        group.bench_function(id("solve"), |bench| bench.iter(|| solve(black_box(&puzzles))));
        group.bench_function(id("create"), |bench| bench.iter(|| create(black_box(&recipe))));
        if size == 16 {
            let minimal = recipe.minimal();
            group.bench_function(id("create minimal"), |bench| bench.iter(|| create(&minimal)));
        }
    }
    group.finish();
}

fn batches(criterion: &mut Criterion) {
    const COUNT: u64 = 512;
    let mut group = criterion.benchmark_group("batches");
    group.throughput(Throughput::Elements(COUNT)).sample_size(10);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let of_size = |size| Recipe::new(Shape::of_size(size).expect("a size with boxes"));
    for (name, recipe) in [
        ("6x6", of_size(6)),
        ("8x8", of_size(8)),
        ("10x10", of_size(10)),
        ("diagonal", of_size(9).variants([Variant::Diagonal])),
        ("anti-knight", of_size(9).variants([Variant::AntiKnight])),
    ] {
        let generator = Generator::new(recipe, 1).expect("a plain recipe");
        let create = || one_thread.install(|| generator.puzzles(0..COUNT)).expect("no limits");
        let puzzles = Vec::from_iter(create().into_iter().map(|made| made.puzzle));
        let solve = || Solver::new().solve_batch(black_box(&puzzles));
        assert!(solve().iter().all(|found| found.outcome.solutions == 1));
        group.bench_function(BenchmarkId::new("solve", name), |bench| bench.iter(solve));
        group.bench_function(BenchmarkId::new("create", name), |bench| bench.iter(create));
    }
    group.finish();
}

criterion_group!(benches, batches, large);
criterion_main!(benches);
