//! Puzzles as text: one reader that detects the format, and the writers.

mod read;

pub use read::{Alphabet, AlphabetError, ReadError, ReadOptions, Reader, Record};
