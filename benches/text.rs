//! Reading puzzles in each format.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_dlx::{
    Board,
    text::{Entry, Format, ReadOptions, Reader, Writer},
};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const COUNT: usize = 10_000;

fn read(criterion: &mut Criterion) {
    let board: Board = PUZZLE.parse().unwrap();
    let mut group = criterion.benchmark_group("read");
    group.throughput(Throughput::Elements(COUNT as u64)).sample_size(10);
    for &format in Format::ALL {
        let (mut writer, mut text) = (Writer::new(), Vec::new());
        (0..COUNT).for_each(|_| writer.write(format, &Entry::new(&board), &mut text).unwrap());
        group.bench_function(format.name(), |bencher| {
            bencher.iter(|| {
                let records = Reader::new(&text[..], ReadOptions::default()).flatten();
                assert_eq!(
                    records.filter(|record| record.puzzle.givens() == &board).count(),
                    COUNT
                );
            })
        });
    }
}

criterion_group!(benches, read);
criterion_main!(benches);
