//! Boards whose cells are objects, or lists of candidates.
//!
//! ```text
//! [{"value": 5}, {"value": null, "candidates": [1, 2]}, ...]
//! [[[5], [1, 2], ...], ...]
//! ```

use super::tree::Node;
use crate::{
    grid::{Digit, DigitSet, Shape},
    sort,
    text::{
        error::ReadError,
        read::{
            ReadOptions,
            cells::{self, FEWEST, MOST_IN_ROW, size_of},
            chars::*,
            column::{Column, Kind},
            item::Item,
            label::Role,
            line,
        },
    },
};

/// The board that `list` holds in such cells, directly or in rows.
pub fn read(list: &Node, options: &ReadOptions) -> Option<Item> {
    let count =
        Some(list.items.len()).filter(|&own| own >= Shape::MIN_SIZE && !list.is_object())?;
    // Lists that are all as long as the board is high are its rows, or whole boards.
    let is_flat = count >= FEWEST
        && !most(&list.items, |row| !row.is_object() && row.items.len().abs_diff(count) <= 1);
    let size = if is_flat { size_of(count).unwrap_or(cells::nearest_size(count)) } else { count };
    let mut cells = Vec::from_iter(
        list.items
            .iter()
            .flat_map(|own| if is_flat { std::slice::from_ref(own) } else { &own.items }),
    );
    if is_flat && are_scattered(&cells, size) && are_rich(&cells, size) {
        let cause = "the rows and columns of these cells make no whole board; list each cell once";
        return Some(Item::bad(fault!("{cause}, holes too"), list.raw));
    }
    (cells.len().abs_diff(size * size) <= size
        && size <= Shape::MAX_SIZE
        && are_rich(&cells, size))
    .then_some(())?;
    sort::by_key(&mut cells, |cell| {
        ["row r", "column col c"].map(|names| cell.member(names).and_then(digit))
    });
    let puzzle = match list.items.iter().find(|row| !is_flat && row.items.len() != size) {
        Some(row) => Err(cells::bad_width(row.items.len(), size).at(row.raw)),
        None if cells.len() != size * size => Err(cells::bad_count(cells.len(), size).at(list.raw)),
        None => options.shape_of(size, None).map_err(|own| own.at(list.raw)).and_then(|shape| {
            let sets = cells.iter().enumerate().map(|(at, cell)| allowed(cell, at, shape, options));
            Ok(cells::marked(shape, &sets.collect::<Result<Vec<_>, _>>()?))
        }),
    };
    Some(Item::of_cells(puzzle, list.raw))
}

/// Whether `cells` all state their places, and those are not the places of a board of this `size`.
/// A list of the givens alone may be as long as a smaller board.
fn are_scattered(cells: &[&Node], size: usize) -> bool {
    let number = |cell: &Node, names| cell.member(names)?.text?.number();
    let place = |cell: &&Node| number(cell, "row r y").zip(number(cell, "column col c x"));
    cells.iter().map(place).collect::<Option<Vec<_>>>().is_some_and(|places| {
        let (rows, columns) = (places.iter().map(|it| it.0), places.iter().map(|it| it.1));
        [sort::set(rows).len(), sort::set(columns).len()] != [size; 2]
            || sort::set(places).len() != size * size
    })
}

/// Whether `cells` are cells, and not all plain values.
fn are_rich(cells: &[&Node], size: usize) -> bool {
    let is_board = |node: &Node| {
        node.items.len() > MOST_IN_ROW
            || matches!(Role::of_field(node.key), Role::Board | Role::Puzzle)
    };
    let is_plain = |node: &Node| !node.text.map_or_else(|| is_board(node), line::holds_puzzle);
    let is_cell = |cell: &&Node| {
        if cell.is_object() {
            cell.items.iter().all(is_plain)
        } else {
            candidates(cell, size).is_some()
        }
    };
    let is_rich = |cell: &&Node| {
        value(cell).is_some()
            || (!cell.is_object() && candidates(cell, size).is_some_and(|own| !own.is_empty()))
    };
    // The rows of solved grids list distinct digits too, but each lists them all, in any order.
    let is_row = |cell: &&Node| {
        cell.items.len() == size && cell.items.iter().all(|own| digit(own) > Some(0))
    };
    let are_rows = cells.iter().all(is_row)
        && !cells.iter().all(|cell| cell.items.iter().map(digit).is_sorted());
    cells.iter().any(is_rich) && cells.iter().all(is_cell) && !are_rows
}

pub fn value<'n, 't>(cell: &'n Node<'t>) -> Option<&'n Node<'t>> {
    cell.member("value val v digit number num").filter(|value| !value.is_list())
}

/// A number, with 0 for a hole or for `false`.
fn digit(node: &Node) -> Option<usize> {
    let word = node.text?.trim_ascii();
    let is_zero = word.is_empty() || word.is_null() || word.is_among(". false");
    word.number().or(word.whole()).or(is_zero.then_some(0)).or(word.is_among("true").then_some(1))
}

/// The digits that `list` names: one by one, perhaps with holes for the others, or by a flag for
/// each. A flag for 0 may come first.
fn candidates(list: &Node, size: usize) -> Option<DigitSet> {
    let values: Vec<usize> = list.items.iter().map(digit).collect::<Option<_>>()?;
    let is_by_position = values.len() >= size;
    let are_flags = is_by_position
        && values.iter().all(|&own| own <= 1)
        && !list.items.iter().any(|own| own.raw.is_null());
    let is_padded = is_by_position
        && (0..2).any(|first| values.iter().zip(first..).all(|(&own, at)| own == 0 || own == at));
    let digits = values
        .iter()
        .zip((size + 1).saturating_sub(values.len())..)
        .filter(|own| *own.0 > 0 || !(are_flags || is_padded));
    digits.map(|(&own, at)| if are_flags { at } else { own }).try_fold(
        DigitSet::EMPTY,
        |set, own| {
            let digit = (1..=size).contains(&own).then(|| Digit::from_index(own - 1))?;
            (!set.contains(digit)).then(|| set | DigitSet::only(digit))
        },
    )
}

/// The digits that `cell` allows, which is cell `at` of its board. One that a player has entered is
/// no given.
fn allowed(
    cell: &Node,
    at: usize,
    shape: Shape,
    options: &ReadOptions,
) -> Result<DigitSet, ReadError> {
    let (size, flag) = (shape.size(), |names| cell.member(names).and_then(digit));
    let own_box = shape.box_of(shape.cell_at(at));
    let is_rule = |node: &&Node| match node.key {
        b"region" => !digit(node).is_some_and(|own| own == own_box || own == own_box + 1),
        key => {
            !key.is_empty()
                && digit(node) != Some(0)
                && node.raw != b"[]"
                && Column::of(key).kind == Kind::Rule
        }
    };
    if let Some(rule) = cell.items.iter().find(is_rule) {
        return Err(ReadError::rule(rule.key).at(rule.key));
    }
    let fault = |node: &Node| cells::bad_cell(node.raw, at % size + 1, size, options);
    let is_entered = flag("given isgiven is_given fixed isfixed is_fixed readonly") == Some(0)
        || flag("editable iseditable") == Some(1);
    let value = if cell.is_list() { value(cell).filter(|_| !is_entered) } else { Some(cell) };
    if let Some(node) = value.filter(|node| digit(node) != Some(0)) {
        let digit = digit(node).filter(|&own| own <= size).ok_or_else(|| fault(node))?;
        return Ok(DigitSet::only(Digit::from_index(digit - 1)));
    }
    let list = if cell.is_object() { cell.member("candidates") } else { Some(cell) };
    let marks = list.map(|list| candidates(list, size).ok_or_else(|| fault(list))).transpose()?;
    Ok(marks.filter(|set| !set.is_empty()).unwrap_or(shape.digits()))
}
