//! Reading and counting classic exact-cover problems.

#[path = "../tests/engine/problems.rs"]
mod problems;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use dlx_cover::Engine;

fn count(criterion: &mut Criterion) {
    let cases = [
        ("queens-11", problems::queens(11), 2680),
        ("dominoes-6x8", problems::dominoes(6, 8), 167_089),
        ("colourings-4x4", problems::colourings(4, 3), 7812),
        ("dominating-queens-7", problems::dominating_queens(7, 4), 86),
    ];
    let mut group = criterion.benchmark_group("cover/count");
    group.sample_size(20);
    for (name, text, count) in cases {
        let problem = dlx_cover::read(text.as_bytes(), |_| ()).unwrap();
        for engine in Engine::ALL.iter().copied() {
            let mut solver = problem.solver().engine(engine).unwrap();
            group.bench_function(BenchmarkId::new(name, engine), |bencher| {
                bencher.iter(|| assert_eq!(solver.count(), count));
            });
        }
    }
    group.finish();
}

fn read(criterion: &mut Criterion) {
    let text = problems::queens(100);
    criterion.bench_function("cover/read/queens-100", |bencher| {
        bencher.iter(|| dlx_cover::read(text.as_bytes(), |_| ()).unwrap());
    });
}

criterion_group!(benches, count, read);
criterion_main!(benches);
