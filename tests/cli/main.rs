//! Tests that drive the `sudoku` binary.

#[path = "../common/mod.rs"]
mod common;
mod run;

mod banks;
mod boards;
mod canon;
mod cases;
mod check;
mod convert;
mod count;
mod cover;
mod create;
mod endings;
mod explain;
mod files;
mod graded;
mod inspect;
mod large;
mod latin;
mod links;
mod losses;
mod manual;
mod outputs;
mod play;
mod print;
mod rate;
mod reading;
mod setting;
mod shuffle;
mod solve;
mod tables;
mod usage;
mod variant_option;
