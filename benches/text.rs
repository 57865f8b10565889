//! Reading puzzles in each format.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_dlx::{
    Board,
    rules::Variant,
    text::{Entry, Format, ReadOptions, Reader, Writer},
};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const COUNT: usize = 10_000;

fn read(criterion: &mut Criterion) {
    let board: Board = PUZZLE.parse().unwrap();
    let mut group = criterion.benchmark_group("read");
    group.throughput(Throughput::Elements(COUNT as u64)).sample_size(10);
    let plain = ReadOptions::default();
    let formats = Format::ALL.iter().map(|&format| (format.name(), format, plain.clone()));
    let others = [
        ("line, with --variant", Format::Line, plain.clone().variants(&[Variant::Diagonal])),
        ("csv, with its fields", Format::Csv, plain.clone().keep_fields()),
        ("jsonl, with its fields", Format::Jsonl, plain.clone().keep_fields()),
    ];
    for (name, format, options) in formats.chain(others) {
        let (mut writer, mut text) = (Writer::new(), Vec::new());
        (0..COUNT).for_each(|_| writer.write(format, &Entry::new(&board), &mut text).unwrap());
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let records = Reader::new(&text[..], options.clone()).flatten();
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
