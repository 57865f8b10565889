//! The puzzle reader.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::{
    Puzzle,
    text::{Entry, Format, ReadOptions, Reader, Writer},
};

fn assert_reads_back(puzzle: &Puzzle) {
    let mut text = Vec::new();
    if Writer::new().write(Format::Pretty, &Entry::with_marks(puzzle), &mut text).is_ok() {
        assert_eq!(&String::from_utf8(text).unwrap().parse::<Puzzle>().unwrap(), puzzle);
    }
}

fuzz_target!(|input: &[u8]| {
    let mut outcomes = Reader::new(input, ReadOptions::default()).peekable();
    assert!(outcomes.peek().is_some());
    for outcome in outcomes {
        match outcome {
            Ok(record) => assert_reads_back(&record.puzzle),
            Err(error) => {
                assert!(!error.report("file").chars().any(|own| own.is_control() && own != '\n'))
            }
        }
    }
});
