//! What those keys stand for that only f-puzzles has, and that have no rule of their own kind.

use crate::{
    grid::{Cell, Shape},
    rules::*,
    sort,
    text::variant::editor::spelling::{Relation, along, edges},
};

/// The ways that a little killer can point, each with its step down and right.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UL", (-1, -1)), ("UR", (-1, 1))];

pub(super) fn nabner(shape: Shape, cells: &[Cell]) -> Rule {
    let table = PairTable::new(shape.size(), |a, b| a.abs_diff(b) >= 2);
    Pair { table, is_all_pairs: cells.len() > 2, cells: cells.into() }.into()
}

/// The difference or the ratio between two neighbours that `rule` is.
pub(super) fn sign(rule: &Rule, shape: Shape) -> Option<([Cell; 2], Relation)> {
    let (a, b) = match rule {
        &Rule::Dot(Dot { kind: DotKind::White, cells }) => return Some((cells, Relation::WHITE)),
        &Rule::Dot(Dot { kind: DotKind::Black, cells }) => return Some((cells, Relation::BLACK)),
        Rule::Pair(Pair { cells, .. }) if cells.len() == 2 => (cells[0], cells[1]),
        _ => return None,
    };
    let mut relations = (1..=shape.size() as u32)
        .flat_map(|own| [Relation::Difference(own), Relation::Ratio(own + 1)]);
    let relation = relations.find(|own| a.touches(b) && own.rule(shape, [a, b]) == *rule)?;
    Some(([a.min(b), a.max(b)], relation))
}

/// Neighbours differ anyway, so a slow thermometer on two of them is an inequality. That is the one
/// way to type an inequality that SudokuPad does not draw as something else.
pub(super) fn slow_thermo(shape: Shape, cells: &[Cell]) -> Rule {
    match *cells {
        [low, high] if low.touches(high) && shape.has_lines() => {
            Dot { kind: DotKind::Greater, cells: [high, low] }.into()
        }
        _ => along(shape, cells, &|a, b| a <= b),
    }
}

/// An arrow's `line`, from the nearest cell of its `bulb`.
pub(super) fn arrow_line(bulb: &[Cell], line: &[Cell]) -> Vec<Cell> {
    let distance = |cell: &&Cell| {
        cell.row().abs_diff(line[0].row()) + cell.column().abs_diff(line[0].column())
    };
    bulb.iter().min_by_key(distance).into_iter().chain(line).copied().collect()
}

/// What is asked of the neighbours that have none of the `signs` between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Negatives {
    pub bars_consecutive: bool,
    pub bars_ratios: bool,
}

impl Negatives {
    pub fn rules(self, shape: Shape, signs: &[([Cell; 2], Relation)]) -> Vec<Rule> {
        let in_use = sort::set(signs.iter().map(|&(_, relation)| relation));
        let are_dots = in_use.iter().all(|own| [Relation::WHITE, Relation::BLACK].contains(own));
        match (self.bars_consecutive, self.bars_ratios) {
            (false, false) => return Vec::new(),
            (true, false) if signs.is_empty() => return vec![NonConsecutive.into()],
            (true, true) if are_dots => return vec![StrictKropki.into()],
            _ => {}
        }
        let mut barred: Vec<Relation> = in_use.range(Relation::Ratio(0)..).copied().collect();
        barred.extend(barred.is_empty().then_some(Relation::BLACK));
        barred.retain(|_| self.bars_ratios);
        barred.extend(self.bars_consecutive.then_some(Relation::WHITE));
        let allows = |a, b| !barred.iter().any(|own| own.allows(a, b));
        let unmarked = edges(shape).filter(|pair| signs.iter().all(|(own, _)| own != pair));
        unmarked.map(|cells| along(shape, &cells, &allows)).collect()
    }
}

/// A `v` in `cell`, at place `p` of its region, puts `p` at place `v`.
pub(super) fn box_indexer(shape: Shape, cell: Cell, regions: &[Vec<Cell>]) -> Option<Vec<Rule>> {
    let region = regions.iter().find(|region| region.contains(&cell))?;
    let (p, _) = (1..).zip(region).find(|&(_, &own)| own == cell)?;
    let rule = |(v, &other)| along(shape, &[cell, other], &|a, b| (a == v) == (b == p));
    Some((1..).zip(region).filter(|&(v, _)| v != p).map(rule).collect())
}

/// The low, the middle and the high digits, each as a bit. The first and the last are equally many.
pub(super) fn thirds(shape: Shape) -> [u32; 3] {
    let (size, outer) = (shape.size(), (shape.size() + 1) / 3);
    let up_to = |number: usize| (2 << number) - 2;
    [up_to(outer), up_to(size - outer) - up_to(outer), up_to(size) - up_to(size - outer)]
}
