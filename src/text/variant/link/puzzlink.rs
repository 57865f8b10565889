//! The links of puzz.link: `p?sudoku/9/9/givens`.

use super::packing;
use crate::{
    grid::{Board, Shape},
    text::variant::{Document, Result, excerpt, with_rules},
};

/// The sizes at which the site draws boxes that hold each digit once. They are the usual ones.
const SIZES: [usize; 5] = [4, 6, 9, 16, 25];

pub(super) fn read(rest: &str) -> Result<Document> {
    let query =
        rest.split_once('?').unwrap_or_default().1.split(['#', '&']).next().unwrap_or_default();
    let parts: Vec<&str> = query.trim_end_matches('/').split('/').collect();
    // A suffix opens the same puzzle in another mode.
    let kind = parts[0].trim_end_matches("_edit").trim_end_matches("_play");
    let (wide, high, code) = match parts[1..] {
        _ if kind != "sudoku" => {
            return Err(fault!("links to puzz.link's {:?} are not read", excerpt(kind)));
        }
        [flag, ..] if flag.starts_with("v:") => {
            return Err(
                fault!("the link to puzz.link is marked as a variant, and holds no rules",),
            );
        }
        [wide, high, code] => (wide, high, code),
        _ => return Err(fault!("the link to puzz.link is not of the form sudoku/9/9/givens")),
    };
    let size = wide.parse().ok().filter(|size| wide == high && SIZES.contains(size));
    let shape = size.and_then(|size| Shape::of_size(size).ok());
    let shape =
        shape.ok_or_else(|| fault!("a Sudoku of puzz.link is a square of 4, 6, 9, 16 or 25"))?;
    let givens = values(code).and_then(|values| Board::from_values(shape, &values).ok());
    with_rules(givens.ok_or_else(packing::broken)?, [])
}

/// A given is one hexadecimal figure, or `-` and two. `g` to `z` are 1 to 20 holes, and `.` is a
/// question mark, which says no more than a hole does.
fn values(code: &str) -> Option<Vec<u8>> {
    let (mut values, mut symbols) = (Vec::new(), code.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '.' => values.push(0),
            'g'..='z' => values.extend(('g'..=symbol).map(|_| 0)),
            '-' => values
                .push((16 * symbols.next()?.to_digit(16)? + symbols.next()?.to_digit(16)?) as u8),
            _ => values.push(symbol.to_digit(16).filter(|&value| value > 0)? as u8),
        }
    }
    Some(values)
}
