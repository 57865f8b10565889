//! Making puzzles: fill a random grid, then dig holes while the solution stays unique.
//!
//! A [`Recipe`] says what kind, and a [`Generator`] makes its run for a seed.

// No module imports from a line below its own. The exception is `kit`, a table of functions from
// `variant`, `general` and `graded` that the last two are handed.
//
//   clues                                                   the kinds of clue, and their places
//   error, created, context, difficulty, pattern, recipe    what is asked for, and what is given
//   classic, fill, singles, full_grid, distinct             the 9x9 lanes; grids; repeats
//   variant                                                 a grid's own cages, lines and regions
//   general                                                 digging at any size
//   graded, patterned                                       to a difficulty; to a pattern
//   finish                                                  the clues that a draft lacks
//   run, generator                                          which of those makes each puzzle

mod classic;
mod clues;
mod context;
mod created;
mod difficulty;
mod distinct;
mod error;
mod fill;
mod finish;
mod full_grid;
mod general;
mod generator;
mod graded;
mod kit;
mod pattern;
mod patterned;
mod recipe;
mod run;
mod singles;
mod variant;

pub use created::Created;
pub use difficulty::Difficulty;
pub use error::CreateError;
pub use generator::Generator;
pub use pattern::Pattern;
pub use recipe::Recipe;

use crate::cover::Random;
use context::Context;
