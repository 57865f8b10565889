//! Tests that drive the `sudoku` binary.

#[path = "../common/mod.rs"]
mod common;
mod run;

mod canon;
mod cover;
mod create;
mod print;
