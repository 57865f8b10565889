//! Makes a million puzzles on every core, and shows how many clues they have.
//!
//! `cargo run --release --example create`

use std::{collections::BTreeMap, ops::ControlFlow};

use sudoku_dlx::{Generator, Recipe, create::CreateError};

fn main() -> Result<(), CreateError> {
    let mut by_clues = BTreeMap::<usize, u64>::new();
    Generator::new(Recipe::default(), 2024)?.stream(0..1_000_000, |puzzles| {
        for made in puzzles {
            *by_clues.entry(made.puzzle.clue_count()).or_default() += 1;
        }
        ControlFlow::Continue(())
    })?;
    for (clues, count) in by_clues {
        println!("{clues} clues: {count:>7}");
    }
    Ok(())
}
