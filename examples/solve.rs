//! Solves the puzzles on standard input, in whatever format they come.
//!
//! `sudoku create --count 3 | cargo run --example solve`

use std::{error::Error, io};

use sudoku_dlx::{
    Solver, Verdict,
    text::{ReadOptions, Reader},
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new();
    for record in Reader::new(io::stdin(), ReadOptions::default()) {
        let record = record?;
        match solver.solve(&record.puzzle) {
            Verdict::Unique(solution) => println!("{solution}"),
            Verdict::Several(solution) => println!("{solution} and others"),
            Verdict::Clash(clash) => println!("line {}: {clash}", record.line),
            Verdict::NoSolution => println!("line {}: no solution", record.line),
            Verdict::GaveUp => unreachable!("this solver has no time limit"),
        }
    }
    Ok(())
}
