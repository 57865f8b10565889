//! The JSON of f-puzzles, which SudokuPad opens too.
//!
//! Some of its keys stand for many rules. `keys` and the editors' `spelling` spell those out: the
//! reader adds what they give, and the writer uses such a key wherever the puzzle has all of that.
//!
//! Other keys hold words and drawings, which may be rules too. `notes` writes ours, and finds those
//! that belong to no typed rule.

mod export;
mod grid;
mod keys;
mod metadata;
mod notes;
mod read;
mod write;

pub(super) use self::{read::read, write::write};
