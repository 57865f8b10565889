//! The game ids of Simon Tatham's Keen: `size:walls,clues`.

use super::{
    Document, Result, excerpt,
    tatham::{Id, joined_cells, leading_number, open_edges, stray},
    with_rules,
};
use crate::{
    grid::{Board, Shape},
    rules::{ArithmeticCage, NoBoxes, Operation, Rule},
};

/// The letter of each of [`Operation::ALL`].
const LETTERS: [char; 4] = ['a', 's', 'm', 'd'];

/// It has a clue after a comma or, if it is cut short, walls that no title looks like.
pub(super) fn recognises(text: &str) -> bool {
    let Some(Id { code, .. }) = Id::of(text) else { return false };
    let (walls, clues) = code.split_once(',').unwrap_or((code, ""));
    let has_clue = clues.strip_prefix(LETTERS).and_then(leading_number).is_some();
    let is_wall = |own: u8| matches!(own, b'_' | b'a'..=b'e' | b'0'..=b'9');
    let are_walls = walls.len() > 4 && walls.contains('_') && walls.bytes().all(is_wall);
    (has_clue || are_walls) && !walls.starts_with(|own: char| own.is_ascii_digit() || own == '.')
}

pub(super) fn read(text: &str) -> Result<Document> {
    let id = Id::of(text).ok_or_else(|| fault!("a Keen id starts with its size and a colon"))?;
    // `m` says only that the game chose to multiply in every cage.
    let (shape, _) = id.board("Keen", 'm')?;
    let (walls, mut clues) = id.code.split_once(',').unwrap_or((id.code, ""));
    let open = open_edges(&spelt_out(walls, shape)?, 25, "Keen")?;
    let cages = joined_cells(&open, shape)
        .ok_or_else(|| fault!("the walls of the Keen id do not fit a {shape} board"))?;
    let (count, mut rules) = (cages.len(), vec![Rule::from(NoBoxes)]);
    for (done, cells) in cages.into_iter().enumerate() {
        if clues.is_empty() {
            return Err(fault!("the Keen id has {count} cages, but clues for {done}"));
        }
        let letter = LETTERS.iter().position(|&letter| clues.starts_with(letter));
        let clue = letter.and_then(|at| Some((Operation::ALL[at], leading_number(&clues[1..])?)));
        let Some((operation, (target, rest))) = clue else {
            let (text, cell) = (excerpt(clues), cells[0]);
            return Err(fault!(
                "the clue of the Keen id's cage at {cell} is not a, s, m or d and a number: {text:?}"
            ));
        };
        clues = rest;
        rules.push(ArithmeticCage { cells, operation, target }.into());
    }
    if !clues.is_empty() {
        return Err(fault!("the Keen id has more clues than its {count} cages"));
    }
    with_rules(Board::empty(shape), rules)
}

/// The walls with no repeat counts: `_3` is `___`. A count stops where it is too long for the board.
fn spelt_out(walls: &str, shape: Shape) -> Result<String> {
    let (mut symbols, mut rest, most) = (String::new(), walls, 2 * shape.cell_count());
    while let Some(symbol) = rest.chars().next().filter(|_| symbols.len() <= most) {
        rest = &rest[symbol.len_utf8()..];
        let (count, after) = leading_number(rest).unwrap_or((1, rest));
        if count == 0 {
            return Err(stray(b"0", "walls", "Keen"));
        }
        symbols.extend(std::iter::repeat_n(symbol, most.min(count as usize)));
        rest = after;
    }
    Ok(symbols)
}
