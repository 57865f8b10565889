//! Tests of the library through its public interface.

#[path = "../common/mod.rs"]
mod common;

mod answer;
mod canon;
mod cnf;
mod counting;
mod create_variants;
mod finish;
mod game;
mod graded;
mod inspect;
mod kinds;
mod large;
mod latin;
mod logic;
mod packs;
mod patterns;
mod print;
mod runs;
mod samurai;
mod shuffle;
mod solve;
mod text;
mod variants;
