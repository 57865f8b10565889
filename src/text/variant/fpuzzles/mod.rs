//! The JSON of f-puzzles, which SudokuPad opens too.
//!
//! Some of its keys stand for many rules. `keys` and the editors' `spelling` spell those out: the
//! reader adds what they give, and the writer uses such a key wherever the puzzle has all of that.
//!
//! Other keys hold words and drawings, which may be rules too. `legend` has ours, and `notes` finds
//! those that belong to no typed rule. `stale` knows our sentences after their rules have gone.

mod export;
mod grid;
mod keys;
mod legend;
mod metadata;
mod notes;
mod outside;
mod read;
mod stale;
mod write;

pub(super) use self::{metadata::add as add_metadata, read::read, write::write};
