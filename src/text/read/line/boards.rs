//! All that one line holds: its boards in any format, with their roles and the rules named beside them.

use super::{is_placeholder, is_spaced_board, known, plain, read_run, separated};
use crate::text::{
    error::{address, quoted},
    read::{
        ReadOptions, beside,
        item::{Item, MOST_CLAIMS},
        label::Role,
    },
};

/// The boards on a folded `line`.
pub fn read(line: &[u8], options: &ReadOptions) -> Vec<Item> {
    let text = line.trim_ascii();
    if is_placeholder(text) {
        return vec![Item::bad(fault!("'{}' stands in place of a puzzle", quoted(text)), line)];
    }
    let known = known::read(line, options)
        .or_else(|| is_spaced_board(line).then(|| read_run(line, line, options)));
    let mut items = known.map_or_else(|| plain(line, options), |item| vec![item]);
    if let [first, others @ ..] = &mut items[..] {
        first.beside.claims.extend(beside::rules_beside(line, options).take(MOST_CLAIMS + 1));
        others.iter_mut().for_each(|item| item.beside.claims.clone_from(&first.beside.claims));
        first.role =
            Role::of_title(line.get(..first.start.wrapping_sub(address(line))).unwrap_or(b""));
    }
    items
}

/// The board on a `line` that is short enough to be a row, and has these `cells`.
pub fn read_short(line: &[u8], cells: &[u8], options: &ReadOptions) -> Item {
    read(line, options).pop().unwrap_or_else(|| separated::read(line, cells, options))
}
