//! A jigsaw on one line: a label for each cell's region, perhaps after the givens.

use super::{Document, Result, groups, with_rules};
use crate::{
    grid::{Board, Digit, Shape},
    rules::{Jigsaw, MAX_SIZE, NoBoxes},
};

/// The board, the givens and the labels. The givens may be none.
fn parts(text: &str) -> Option<(Shape, &[u8], &[u8])> {
    let bytes = text.as_bytes();
    (Shape::MIN_SIZE..=MAX_SIZE).find_map(|size| {
        let (before, labels) = bytes.split_at(bytes.len().checked_sub(size * size)?);
        let givens = match before.split_at_checked(size * size) {
            Some((givens, [] | [b' ' | b'\t' | b'\n' | b',' | b';' | b':'] | b"\r\n")) => givens,
            _ => before.is_empty().then_some(before)?,
        };
        Some((Shape::of_variant_size(size).ok()?, givens, labels))
    })
}

/// A full board has each of its digits equally often too, but only labels have equal neighbours.
pub(super) fn recognises(text: &str) -> bool {
    let Some((shape, givens, labels)) = parts(text) else { return false };
    let size = shape.size();
    let twins = |row: &[u8]| row.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let across: usize = labels.chunks(size).map(twins).sum();
    let down = labels.iter().zip(&labels[size..]).filter(|(upper, lower)| upper == lower).count();
    // Regions in one piece have size * (size - 1) such pairs at least. Mere rows or columns are
    // more likely a wrong solution.
    let are_regions = across > 0 && down > 0 && 4 * (across + down) >= 3 * size * (size - 1);
    let is_one_word = !givens.is_empty() && text.len() == 2 * labels.len();
    (are_regions || (is_one_word && across + down > 0))
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && groups(shape, labels).iter().all(|region| region.len() == size)
}

pub(super) fn read(text: &str) -> Result<Document> {
    let (shape, givens, labels) = parts(text).ok_or_else(|| fault!("the jigsaw is no square"))?;
    let mut board = Board::empty(shape);
    for (cell, &symbol) in shape.cells().zip(givens).filter(|(_, own)| !b".0".contains(own)) {
        let first = if shape.size() > 9 { b'A' } else { b'1' };
        let index = usize::from(symbol.to_ascii_uppercase().wrapping_sub(first));
        if index >= shape.size() {
            let (symbol, last) = (symbol.escape_ascii(), first + shape.size() as u8 - 1);
            let (first, last) = (char::from(first), char::from(last));
            return Err(fault!(
                "the jigsaw's given '{symbol}' is neither a hole nor one of {first} to {last}"
            ));
        }
        board.set(cell, Some(Digit::from_index(index)));
    }
    with_rules(board, [NoBoxes.into(), Jigsaw(groups(shape, labels)).into()])
}
