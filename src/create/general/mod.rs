//! Makes puzzles of any shape on the general engines.
//!
//! ```text
//! fill -> give clues -> take out by singles -> by search -> in the clue range? -> puzzle
//!                          ^------------- give a few back <-------' no
//! ```

mod all_grids;
mod all_puzzles;
mod dig;
mod digger;
mod maker;
mod minimal;
mod packed;
mod permutation;
mod quota;

pub(super) use self::{
    all_puzzles::AllPuzzles,
    dig::{Dig, Orbit, board_of},
    digger::dig,
    maker::{FullGrids, Maker},
    minimal::minimise,
    packed::PackDigger,
    quota::{Quota, fewest_clues},
};
