//! Making puzzles: fill a random grid, then dig holes while the solution stays unique.

mod classic;
mod error;
mod fill;
mod general;
mod generator;
mod graded;
mod random;
mod recipe;

pub use error::CreateError;
pub use generator::{Created, Generator};
pub use graded::{Difficulty, ParseDifficultyError};
pub use recipe::Recipe;

use generator::Context;
use random::Random;
