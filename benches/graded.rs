//! Creating puzzles to a difficulty, on one thread.

use std::ops::ControlFlow;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_dlx::{
    Generator, Recipe, Shape,
    logic::{Level, Technique},
    rules::Variant,
};

/// Each case, and enough puzzles of it that luck evens out.
fn cases() -> Vec<(String, Recipe, u64)> {
    let mut cases =
        vec![("9x9 x-wing".to_owned(), Recipe::default().technique(Technique::XWing), 20)];
    for (size, counts) in
        [(9, &[2000, 2000, 500, 200, 20][..]), (16, &[200, 200, 20]), (25, &[50, 50, 5])]
    {
        let shape = Shape::of_size(size).expect("a square size");
        for (&level, &count) in Level::ALL.iter().zip(counts) {
            cases.push((format!("{shape} {level}"), Recipe::new(shape).difficulty(level), count));
        }
    }
    let killers = Recipe::default().variants([Variant::Killer]).difficulty(Level::Expert);
    cases.push(("9x9 expert killer".to_owned(), killers, 16));
    cases
}

fn graded(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread");
    let mut group = criterion.benchmark_group("graded");
    group.sample_size(10);
    for (name, recipe, count) in cases() {
        let generator = Generator::new(recipe, 1).expect("a recipe within reach");
        let run = || {
            let made = generator.stream(0..count, |puzzles| {
                assert!(puzzles.iter().all(|made| made.rating.is_some()));
                ControlFlow::Continue(())
            });
            made.expect("a recipe within reach");
        };
        group.throughput(Throughput::Elements(count));
        group.bench_function(name, |bench| bench.iter(|| pool.install(run)));
    }
    group.finish();
}

criterion_group!(benches, graded);
criterion_main!(benches);
