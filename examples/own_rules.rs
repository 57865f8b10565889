//! Sets a 6x6 with two rules that no editor has, and counts its solutions after each.
//!
//! `cargo run --release --example own_rules`

use std::error::Error;

use sudoku_dlx::{
    Board, Cell, Puzzle, Shape, Solver,
    rules::{Machine, Pair, Rules},
    text::Iss,
};

/// The digits of each of these cages multiply to its number.
const CAGES: [(u32, &str); 9] = [
    (30, "b1 c1 d1"),
    (72, "e1 f1 f2"),
    (10, "a2 a3 b3"),
    (36, "c2 d2 d3"),
    (40, "e2 e3 f3"),
    (120, "a4 b4 a5"),
    (120, "c4 c5 b5"),
    (6, "e4 f4 f5"),
    (6, "a6 b6 c6"),
];
/// Odd and even digits take turns along this line.
const LINE: &str = "a1 b2 c3 d4 e5 f6";

fn main() -> Result<(), Box<dyn Error>> {
    let shape = Shape::of_size(6)?;
    let cells = |names: &str| names.split(' ').map(str::parse).collect::<Result<Vec<Cell>, _>>();
    let with = |rules: &Rules| Puzzle::from(Board::empty(shape)).with_rules(rules.clone());
    let mut rules = Rules::classic(shape);

    // A rule of many cells is a state machine. This one's state is the product so far, and it
    // gives up as soon as that cannot grow into the total.
    for (total, names) in CAGES {
        let step = |&product: &u32, digit| Some(product * digit).filter(|own| total % own == 0);
        let machine = Machine::new(shape, cells(names)?, 1, step, |&product| product == total)?;
        rules = rules.with(Machine { name: format!("product {total}"), ..machine })?;
    }
    println!("with the cages: {}", Solver::new().count(&with(&rules), Some(100)).outcome.solutions);

    // A rule of two digits holds for each cell and the next.
    rules = rules.with(Pair::new(shape, cells(LINE)?, |a, b| a % 2 != b % 2))?;
    let found = Solver::new().count(&with(&rules), Some(100));
    println!("with the line too: {}", found.outcome.solutions);

    // Every command reads the last line, which holds the rules as data.
    println!("{}\n{}", found.solution.ok_or("there is no solution")?, Iss(&with(&rules)));
    Ok(())
}
