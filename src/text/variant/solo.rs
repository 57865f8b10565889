//! The game ids of Simon Tatham's Solo: `params:givens[,regions][,cages,sums]`.

use super::{
    Document, Result, excerpt,
    tatham::{joined_cells, leading_number, open_edges, stray},
    unknown_rule, with_rules,
};
use crate::{
    grid::{Board, Cell, Digit, PuzzleError, Shape},
    rules::{Cage, Diagonal, Jigsaw, MAX_SIZE, NoBoxes, Rule},
};

/// What stands before the colon.
struct Params<'t> {
    /// The height and the width of a box. Their product is the size.
    sides: (usize, usize),
    flags: &'t str,
}

impl<'t> Params<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let (high, rest) = leading_number(text)?;
        let (wide, flags) = match rest.strip_prefix('x').and_then(leading_number) {
            Some(found) => found,
            None => rest.starts_with('j').then_some((1, rest))?,
        };
        let (high, wide) = (high as usize, wide as usize);
        let is_plain = flags.bytes().all(|own| own.is_ascii_lowercase() || own.is_ascii_digit());
        let size = high.checked_mul(wide)?;
        (is_plain && size <= Shape::MAX_SIZE).then_some(Self { sides: (high, wide), flags })
    }

    /// Whether the puzzle is a jigsaw, has diagonals, and is a killer.
    fn kinds(&self) -> Result<[bool; 3]> {
        let (mut kinds, mut flags) = ([false; 3], self.flags.chars().peekable());
        while let Some(flag) = flags.next() {
            match flag {
                'j' => kinds[0] = true,
                'x' => kinds[1] = true,
                'k' => kinds[2] = true,
                // The difficulty and the symmetry say only how the puzzle was made.
                'd' => _ = flags.next(),
                'm' => _ = flags.next_if_eq(&'d'),
                'a' | 'r' | '0'..='9' => {}
                unknown => return Err(unknown_rule(&unknown.to_string())),
            }
        }
        Ok(kinds)
    }
}

/// A title such as `4x4:easy` starts alike, and so does a size before a plain puzzle.
pub(super) fn recognises(text: &str) -> bool {
    let Some((params, code)) = text.split_once([':', '#']) else { return false };
    let Some(params) = Params::of(params) else { return false };
    let has = |test: fn(&u8) -> bool| code.as_bytes().iter().any(test);
    let is_code = has(u8::is_ascii_digit) && has(|own| matches!(own, b'a'..=b'w' | b'y' | b'z'));
    let is_seed = text.contains('#') && code.len() > 4;
    !has(|own| own.is_ascii_whitespace() || *own == b'.')
        && (!params.flags.is_empty() || is_code || is_seed || read(text).is_ok())
}

pub(super) fn read(text: &str) -> Result<Document> {
    let parts = text.split_once(':').and_then(|(params, code)| Some((Params::of(params)?, code)));
    let (params, code) = parts.ok_or_else(|| {
        fault!("the Solo id is a random seed, and holds no puzzle; copy the game's specific id")
    })?;
    let ([is_jigsaw, has_diagonals, is_killer], (high, wide)) = (params.kinds()?, params.sides);
    let shape =
        if is_jigsaw { Shape::of_variant_size(high * wide) } else { Shape::with_boxes(high, wide) };
    let shape = shape?;
    if shape.size() > MAX_SIZE && (is_jigsaw || is_killer) {
        return Err(PuzzleError::VariantSize(shape).into());
    }
    let mut parts = code.split(',');
    let mut part = |name| parts.next().ok_or_else(|| fault!("the Solo id lacks its {name}"));
    let (board, mut rules) = (givens(part("givens")?, shape)?, Vec::<Rule>::new());
    if is_jigsaw {
        rules.extend([NoBoxes.into(), Jigsaw(walled(part("regions")?, shape)?).into()]);
    }
    if has_diagonals {
        rules.extend([Diagonal::Falling, Diagonal::Rising].map(Rule::from));
    }
    if is_killer {
        let (cages, sums) =
            (walled(part("cages")?, shape)?, numbers(part("sums")?, shape, "sums")?);
        for cells in cages {
            let own: Vec<u32> =
                cells.iter().filter_map(|&cell| sums[shape.index_of(cell)]).collect();
            let [total] = own[..] else {
                return Err(fault!("a cage of the Solo id has {} sums", own.len()));
            };
            rules.push(Cage { total: Some(total), cells }.into());
        }
    }
    match parts.next() {
        Some(extra) => Err(fault!("the Solo id has a part too many: {:?}", excerpt(extra))),
        None => with_rules(board, rules),
    }
}

fn givens(code: &str, shape: Shape) -> Result<Board> {
    let mut board = Board::empty(shape);
    for (cell, number) in shape.cells().zip(numbers(code, shape, "givens")?) {
        let Some(number) = number else { continue };
        if number as usize > shape.size() {
            return Err(fault!("the given {number} is outside 1 to {}", shape.size()));
        }
        board.set(cell, Digit::new(number as u8));
    }
    Ok(board)
}

/// A number fills a cell, `a` to `z` skip 1 to 26 cells, and `_` parts two numbers.
fn numbers(code: &str, shape: Shape, name: &str) -> Result<Vec<Option<u32>>> {
    let (mut cells, needed) = (Vec::new(), shape.cell_count());
    for run in code.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match (run, String::from_utf8_lossy(run).parse()) {
            (b"_", _) => {}
            _ if cells.len() > needed => break,
            (&[skip @ b'a'..=b'z'], _) => cells.extend((b'a'..=skip).map(|_| None)),
            (_, Ok(number @ 1..)) => cells.push(Some(number)),
            _ => return Err(stray(run, name, "Solo")),
        }
    }
    if cells.len() != needed {
        let amount = if cells.len() < needed { "fewer" } else { "more" };
        return Err(fault!("the {name} of the Solo id fill {amount} than {needed} cells"));
    }
    Ok(cells)
}

/// The groups of cells that a list of walls leaves joined.
fn walled(code: &str, shape: Shape) -> Result<Vec<Vec<Cell>>> {
    // Solo writes `z` for 25 open edges, but reads it as 26.
    let (short, long) = (open_edges(code, 25, "Solo")?, open_edges(code, 26, "Solo")?);
    let groups = joined_cells(&short, shape).or_else(|| joined_cells(&long, shape));
    groups.ok_or_else(|| fault!("the walls of the Solo id do not fit a {shape} board"))
}
