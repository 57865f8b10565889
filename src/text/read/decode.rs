//! A 9x9 in exactly 81 digits and dots.

use super::{ReadOptions, item::Item};
use crate::grid::Board;

pub const CELLS: usize = 81;

pub type Values = [u8; CELLS];

/// The board that `text` spells in exactly 81 digits and dots.
pub fn board(text: &[u8]) -> Option<Board> {
    let mut values = [0; CELLS];
    decode(text.try_into().ok()?, &mut values).then(|| Board::classic(values))
}

/// The same as an item, if the text can mean nothing else.
pub fn item(text: &[u8], options: &ReadOptions) -> Option<Item> {
    let mut values = [0; CELLS];
    decode_ordinary(text, &mut values).filter(|()| options.allows_classic())?;
    Some(Item::of_cells(Ok(Board::classic(values).into()), text))
}

#[inline]
pub fn decode_ordinary(text: &[u8], values: &mut Values) -> Option<()> {
    let text = text.try_into().ok()?;
    (decode(text, values) && is_ordinary(text)).then_some(())
}

/// Returns whether `text` is such a board. With no early exit, this is a few vector instructions.
#[inline]
fn decode(text: &Values, values: &mut Values) -> bool {
    let value_of = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    // The odd cell is kept out of the loop, which then fills whole vectors.
    let [others @ .., last] = values;
    *last = value_of(text[CELLS - 1]);
    let mut is_bad = false;
    for (value, &byte) in others.iter_mut().zip(text) {
        *value = value_of(byte);
        is_bad |= *value > 9;
    }
    !is_bad & (*last <= 9)
}

/// Whether the board in `text` can be neither a map, which has equal neighbours from the first row
/// on, nor a row of a Sukaku, which starts with digits in their own positions. Nearly every puzzle
/// shows that in its first rows.
#[inline]
fn is_ordinary(text: &Values) -> bool {
    const SEEN: usize = 32;
    let (mut has_twins, mut has_misfit) = (false, false);
    for index in 0..SEEN {
        let (byte, is_given) = (text[index], text[index] > b'0');
        has_twins |= is_given & (byte == text[index + 1]) & (index % 9 < 8);
        has_misfit |= is_given & (byte != b'1' + index as u8 % 9);
    }
    let has_empty_row = || text.chunks(9).any(|row| row.iter().all(|&byte| byte <= b'0'));
    !has_twins && (has_misfit || has_empty_row())
}
