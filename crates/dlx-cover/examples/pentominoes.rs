//! Packs the twelve pentominoes into a 6 by 10 rectangle, draws two packings, and counts them all.
//!
//!     cargo run --release --example pentominoes

use std::{collections::HashMap, error::Error};

use dlx_cover::{Builder, Figure, Moves};

const ROWS: i32 = 6;
const COLUMNS: i32 = 10;

const PIECES: [(char, &str); 12] = [
    ('F', ".## ##. .#."),
    ('I', "#####"),
    ('L', "#### #..."),
    ('N', "##.. .###"),
    ('P', "### ##."),
    ('T', "### .#. .#."),
    ('U', "#.# ###"),
    ('V', "#.. #.. ###"),
    ('W', "#.. ##. .##"),
    ('X', ".#. ### .#."),
    ('Y', "#### .#.."),
    ('Z', "##. .#. .##"),
];

/// A row and a column.
type Square = (i32, i32);

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Square(usize),
}

struct Placement {
    piece: char,
    squares: Vec<Square>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let board = Figure::block([ROWS, COLUMNS, 1])?;
    let mut builder = Builder::new();
    builder.primary(PIECES.map(|(piece, _)| Item::Piece(piece)))?;
    builder.primary((0..board.cells().len()).map(Item::Square))?;
    for (piece, picture) in PIECES {
        for cells in board.placements(&picture.parse()?, Moves::Reflect)? {
            let points = cells.iter().map(|&cell| board.cells()[cell]);
            let squares = points.map(|[row, column, _]| (row, column)).collect();
            let items = cells.into_iter().map(Item::Square).chain([Item::Piece(piece)]);
            builder.option(Placement { piece, squares }, items)?;
        }
    }
    let problem = builder.build();
    let mut solver = problem.solver().parallel();

    for packing in solver.solutions().take(2) {
        println!("{}", draw(&packing));
    }
    println!("{} packings, counting turns and reflections", solver.count());
    Ok(())
}

/// Draws a wall wherever two pieces meet.
fn draw(packing: &[&Placement]) -> String {
    // By walls that leave a corner: up 1, down 2, left 4, right 8.
    let corners: Vec<char> = " ╵╷│╴┘┐┤╶└┌├─┴┬┼".chars().collect();
    let mut pieces = HashMap::new();
    for placement in packing {
        pieces.extend(placement.squares.iter().map(|&square| (square, placement.piece)));
    }
    let wall = |a: Square, b: Square| pieces.get(&a) != pieces.get(&b);

    let mut lines = Vec::new();
    for row in 0..=ROWS {
        let (mut edge, mut middle) = (String::new(), String::new());
        for column in 0..=COLUMNS {
            let (here, above) = ((row, column), (row - 1, column));
            let (left, above_left) = ((row, column - 1), (row - 1, column - 1));
            let (down, right) = (wall(left, here), wall(above, here));
            let walls = [wall(above_left, above), down, wall(above_left, left), right];
            edge.push(corners[walls.iter().rev().fold(0, |bits, &on| 2 * bits + usize::from(on))]);
            edge += if right { "───" } else { "   " };
            middle.extend([
                if down { '│' } else { ' ' },
                ' ',
                *pieces.get(&here).unwrap_or(&' '),
                ' ',
            ]);
        }
        lines.extend([edge, middle].map(|line| line.trim_end().to_owned()));
    }
    lines.join("\n")
}
