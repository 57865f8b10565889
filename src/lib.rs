//! A Sudoku generator, solver and rater on an exact-cover engine.

pub mod cover;
pub mod grid;
pub mod pipeline;

pub mod logic;
pub mod solve;
pub mod text;

pub mod create;
pub mod print;

pub mod game;

pub use cover::Engine;
pub use create::{Generator, Recipe};
pub use grid::{Board, Cell, Digit, DigitSet, Puzzle, Shape, Symmetry};
pub use solve::{Solver, Verdict};
