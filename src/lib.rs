//! A Sudoku generator, solver and rater on an exact-cover engine, for sizes from 4x4 to 49x49.
//!
//! ```
//! use sudoku_dlx::{Generator, Recipe, Solver, Verdict};
//!
//! let made = Generator::new(Recipe::default(), 42)?.puzzle(0)?;
//! println!("{}", made.puzzle);
//! assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
//! # Ok::<(), sudoku_dlx::create::CreateError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Solve, count, check, rate, explain or inspect, and get a record | [`answer`] |
//! | Solve or count, with nothing around it | [`Solver`] |
//! | Make puzzles | [`Recipe`] and [`Generator`] |
//! | Give a puzzle a variant's rules | [`rules`] |
//! | Read and write puzzle files | [`text`] |
//! | Rate a puzzle, or explain it step by step | [`logic`] |
//! | Lay out a book | [`print`](mod@print) |
//! | Build a game | [`game`] |
//! | Solve any other exact-cover problem | [`cover`] |

mod batches;
pub mod grid;
pub mod rules;
mod sort;

pub mod logic;
pub mod solve;
pub mod text;

pub mod answer;
pub mod create;
#[doc(hidden)]
pub mod options;
pub mod print;

pub mod game;

pub use cover::Engine;
#[doc(hidden)]
pub use cover::pipeline;
use cover::{bits, share};
pub use create::{Generator, Recipe};
/// The exact-cover engine, which is also a crate of its own: `dlx-cover`.
#[doc(inline)]
pub use dlx_cover as cover;
pub use grid::{Board, Cell, Digit, DigitSet, Puzzle, Shape, Symmetry};
pub use solve::{Solver, Verdict};
