//! The rules that an editor's clues stand for, where a clue has no rule of its own kind.

use std::collections::BTreeSet;

use super::clue::Clue;
use crate::{
    grid::{Cell, Shape},
    rules::*,
    sort,
    text::variant::Result,
};

/// `allows` holds for each of `cells` and the next.
pub fn along(shape: Shape, cells: &[Cell], allows: &dyn Fn(u32, u32) -> bool) -> Rule {
    Pair::new(shape, cells.into(), allows).into()
}

/// The state of a small machine. It starts with zeros.
type Memory = [u32; 2];

/// A machine whose `step` is also told whether it has read no digit yet, one, or more (2).
pub fn machine(
    shape: Shape,
    name: String,
    cells: Vec<Cell>,
    step: &dyn Fn(u32, Memory, u32) -> Option<Memory>,
    accepts: &dyn Fn(Memory) -> bool,
) -> Result<Machine> {
    let next = |&(read, memory): &(u32, Memory), digit| {
        Some(((read + 1).min(2), step(read, memory, digit)?))
    };
    Ok(Machine { name, ..Machine::new(shape, cells, (0, [0; 2]), next, |end| accepts(end.1))? })
}

/// What a sign asks of two cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Difference(u32),
    Ratio(u32),
    Sum(u32),
}

impl Relation {
    pub const WHITE: Self = Self::Difference(1);
    pub const BLACK: Self = Self::Ratio(2);
    pub const X: Self = Self::Sum(10);
    pub const V: Self = Self::Sum(5);

    pub fn allows(self, a: u32, b: u32) -> bool {
        match self {
            Self::Difference(gap) => a.abs_diff(b) == gap,
            Self::Ratio(times) => a.min(b).saturating_mul(times) == a.max(b),
            Self::Sum(total) => a + b == total,
        }
    }

    pub fn rule(self, shape: Shape, cells: [Cell; 2]) -> Rule {
        let kind = match self {
            Self::WHITE => Some(DotKind::White),
            Self::BLACK => Some(DotKind::Black),
            Self::X => Some(DotKind::X),
            Self::V => Some(DotKind::V),
            _ => None,
        };
        match kind {
            Some(kind) if cells[0].touches(cells[1]) => Dot { kind, cells }.into(),
            _ => along(shape, &cells, &|a, b| self.allows(a, b)),
        }
    }
}

fn neighbours(shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> {
    shape.cells().filter(move |&other| cell.touches(other))
}

/// Every two neighbours, in reading order.
pub fn edges(shape: Shape) -> impl Iterator<Item = [Cell; 2]> {
    let pairs = move |cell| neighbours(shape, cell).map(move |other| [cell, other]);
    shape.cells().flat_map(pairs).filter(|pair| pair[0] < pair[1])
}

/// One of the `marked` cells is above, or else below, each neighbour that is not marked.
pub fn extreme(shape: Shape, cell: Cell, marked: &BTreeSet<Cell>, is_above: bool) -> Vec<Rule> {
    let others = neighbours(shape, cell).filter(|other| !marked.contains(other));
    let pairs = others.map(|other| if is_above { [cell, other] } else { [other, cell] });
    pairs.map(|cells| Dot { kind: DotKind::Greater, cells }.into()).collect()
}

/// The sum of a whole diagonal, as a little killer if one can start at either end.
pub fn diagonal_sum(shape: Shape, mut cells: Vec<Cell>, total: u32) -> Rule {
    for _ in 0..2 {
        let clue = LittleKiller { start: cells[0], total };
        if clue.step(shape).is_some() && Rule::from(clue).cells(shape) == cells {
            return clue.into();
        }
        cells.reverse();
    }
    sum(&cells, total)
}

/// The digits may repeat.
pub fn sum(cells: &[Cell], total: u32) -> Rule {
    let terms = cells.iter().map(|&cell| (cell, 1)).collect();
    Sum { total: total.try_into().unwrap_or(i32::MAX), terms }.into()
}

/// An X-sum along any `line`, whose digits may repeat.
pub fn x_sum(shape: Shape, line: &[Cell], total: u32) -> Rule {
    let choice = |count: u32| {
        let mut rules = vec![Given { cell: line[0], digits: vec![count] }.into()];
        rules.extend((count > 0).then_some(sum(line.get(..count as usize)?, total)));
        (count > 0 || total == 0).then_some(rules)
    };
    Or(shape.numbers().filter_map(choice).collect()).into()
}

/// The arrows of a clue that has the fields `bulb` and `lines`. Each line starts in the bulb, whose
/// digits are read as a player reads them.
pub fn arrows(clue: Clue<'_>, bulb: &str, lines: &str) -> Result<Vec<Rule>> {
    let (mut bulb, lines) = (clue.cells_of(bulb)?, clue.lines_of(lines)?);
    sort::ascending(&mut bulb);
    // There is no telling whether such a line's first cell is to be added up.
    if let Some(stray) = lines.iter().map(|line| line[0]).find(|start| !bulb.contains(start)) {
        let (row, column) = (stray.row() + 1, stray.column() + 1);
        return Err(clue.error(format_args!("a line starts in R{row}C{column}, outside its bulb")));
    }
    let lines = lines.into_iter().filter(|line| line.len() > 1);
    Ok(lines.map(|line| Arrow { bulb: bulb.clone(), line: line[1..].into() }.into()).collect())
}

/// These `cells` hold these `digits`.
pub fn quadruple(mut cells: Vec<Cell>, digits: Vec<u32>) -> Option<Rule> {
    sort::ascending(&mut cells);
    match cells[..] {
        _ if digits.is_empty() => None,
        [corner, ..] if is_square(&cells) => Some(Quad { corner, digits }.into()),
        _ => Some(Contains { digits, is_exact: false, cells }.into()),
    }
}

pub fn region_of(regions: &[Vec<Cell>], cell: Cell) -> Option<usize> {
    regions.iter().position(|region| region.contains(&cell))
}

/// The stretches into which the walls of `regions` cut `line`.
pub fn cut(line: &[Cell], regions: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    let is_joined = |&a: &Cell, &b: &Cell| region_of(regions, a) == region_of(regions, b);
    line.chunk_by(is_joined).map(Vec::from).collect()
}

/// Which of the `groups` has `number`. A group has a bit for each of its numbers.
pub fn group_of(groups: &[u32], number: u32) -> Option<usize> {
    groups.iter().position(|group| group >> number & 1 == 1)
}

/// The pairs of digits that are in two of the `groups`.
pub fn apart(shape: Shape, groups: &[u32]) -> PairTable {
    let group = |number| group_of(groups, number);
    table(shape, &|a, b| group(a).zip(group(b)).is_some_and(|(a, b)| a != b))
}

/// Whether the `groups` are 1 to 3, 4 to 6 and 7 to 9, and there are no other digits.
pub fn is_entropic(shape: Shape, groups: &[u32]) -> bool {
    (shape.numbers(), groups.len()) == (1..=9, 3)
        && apart(shape, groups) == table(shape, &|a, b| a.div_ceil(3) != b.div_ceil(3))
}

/// Whether the `groups` sort the digits by their remainders.
pub fn is_modular(shape: Shape, groups: &[u32]) -> bool {
    let modulus = groups.len() as u32;
    apart(shape, groups) == table(shape, &|a, b| a % modulus != b % modulus)
}

fn table(shape: Shape, allows: &dyn Fn(u32, u32) -> bool) -> PairTable {
    PairTable::on(shape, allows)
}

/// Whether `cells`, in reading order, are the four around one corner. A quadruple is drawn there.
pub fn is_square(cells: &[Cell]) -> bool {
    let &[corner, right, below, last] = cells else { return false };
    right != below && [right, below].iter().all(|own| own.touches(corner) && own.touches(last))
}
