//! Clues on a board where digits may repeat in a row. Our own kinds of them rely on it that none does.

use super::{draft::Draft, spelling};
use crate::{grid::Cell, rules::*, text::variant::Result};

/// Adds `rule`, or others that say the same on a raw board.
pub(super) fn add(draft: &mut Draft, rule: Rule) -> Result<()> {
    let shape = draft.shape;
    match rule {
        Rule::AntiKnight(_) => differ(draft, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
        Rule::AntiKing(_) => differ(draft, &[(0, 1), (1, -1), (1, 0), (1, 1)]),
        Rule::Diagonal(_) if shape.rows() == shape.columns() => {
            draft.add(AllDifferent(rule.cells(shape)))
        }
        Rule::LittleKiller(clue) => draft.add(spelling::sum(&rule.cells(shape), clue.total)),
        Rule::XSum(clue) => draft.add(spelling::x_sum(shape, &rule.cells(shape), clue.total)),
        Rule::Skyscraper(Skyscraper { count, .. }) => {
            let line = rule.cells(shape);
            let most = if count as usize <= line.len() { count } else { 0 };
            let step = |_, [tallest, seen]: [u32; 2], digit: u32| {
                let seen = seen + u32::from(digit > tallest);
                (seen <= most).then_some([tallest.max(digit), seen])
            };
            let name = format!("skyscraper {count}");
            draft.add(spelling::machine(shape, name, line, &step, &|[_, seen]| seen == count)?);
        }
        Rule::NumberedRoom(clue) => {
            let line = rule.cells(shape);
            point_at(draft, line[0], &line, clue.digit);
        }
        Rule::Indexing(Indexing { axis, cell }) => {
            let [along, across]: [fn(Cell) -> usize; 2] = match axis {
                Axis::Row => [Cell::row, Cell::column],
                Axis::Column => [Cell::column, Cell::row],
            };
            let line = Vec::from_iter(shape.cells().filter(|&it| across(it) == across(cell)));
            point_at(draft, cell, &line, along(cell) as u32 + 1);
        }
        _ => draft.add(rule),
    }
    Ok(())
}

/// Cells differ that are one of these `moves` apart, each some rows down and some columns right.
fn differ(draft: &mut Draft, moves: &[(isize, isize)]) {
    let shape = draft.shape;
    for cell in shape.cells() {
        let others = moves.iter().filter_map(|&(down, right)| cell.moved(down, right));
        for other in others.filter(|&other| shape.contains(other)) {
            draft.add(spelling::along(shape, &[cell, other], &|a, b| a != b));
        }
    }
}

/// The digit of `pointer` is a place, from 1, at which `digit` stands in `line`.
fn point_at(draft: &mut Draft, pointer: Cell, line: &[Cell], digit: u32) {
    draft.allow(pointer, &|place| (1..=line.len() as u32).contains(&place));
    for (place, &cell) in (1..).zip(line) {
        let allows = |a, b| a != place || b == digit;
        // A pair rule says nothing of a cell and itself.
        match cell == pointer {
            true => draft.allow(cell, &|own| allows(own, own)),
            false => draft.add(spelling::along(draft.shape, &[pointer, cell], &allows)),
        }
    }
}
