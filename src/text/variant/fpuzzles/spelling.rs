//! The rules that the keys stand for, where a key has no rule of its own kind.

use std::collections::BTreeSet;

use crate::{
    grid::{Cell, Shape},
    rules::*,
    sort,
};

/// The ways that a little killer can point, each with its step down and right.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UL", (-1, -1)), ("UR", (-1, 1))];

/// `allows` holds for each of `cells` and the next.
pub(super) fn along(shape: Shape, cells: &[Cell], allows: impl Fn(u32, u32) -> bool) -> Rule {
    let table = PairTable::new(shape.size(), allows);
    Pair { table, is_all_pairs: false, cells: cells.into() }.into()
}

pub(super) fn nabner(shape: Shape, cells: &[Cell]) -> Rule {
    let table = PairTable::new(shape.size(), |a, b| a.abs_diff(b) >= 2);
    Pair { table, is_all_pairs: cells.len() > 2, cells: cells.into() }.into()
}

/// What a `difference` or a `ratio` asks of two cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Relation {
    Difference(u32),
    Ratio(u32),
}

impl Relation {
    pub const WHITE: Self = Self::Difference(1);
    pub const BLACK: Self = Self::Ratio(2);

    pub fn allows(self, a: u32, b: u32) -> bool {
        match self {
            Self::Difference(gap) => a.abs_diff(b) == gap,
            Self::Ratio(times) => a.min(b).saturating_mul(times) == a.max(b),
        }
    }

    pub fn rule(self, shape: Shape, cells: [Cell; 2]) -> Rule {
        match self {
            Self::WHITE if cells[0].touches(cells[1]) => Dot { kind: DotKind::White, cells }.into(),
            Self::BLACK if cells[0].touches(cells[1]) => Dot { kind: DotKind::Black, cells }.into(),
            _ => along(shape, &cells, |a, b| self.allows(a, b)),
        }
    }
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
        let table = PairTable::new(shape.size(), |a, b| !barred.iter().any(|own| own.allows(a, b)));
        let pairs =
            shape.cells().flat_map(|cell| neighbours(shape, cell).map(move |other| [cell, other]));
        let unmarked =
            pairs.filter(|pair| pair[0] < pair[1] && signs.iter().all(|(own, _)| own != pair));
        unmarked
            .map(|cells| Pair { table, is_all_pairs: false, cells: cells.into() }.into())
            .collect()
    }
}

fn neighbours(shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> {
    shape.cells().filter(move |&other| cell.touches(other))
}

/// One of the `marked` cells is above, or else below, each neighbour that is not marked.
pub(super) fn extreme(
    shape: Shape,
    cell: Cell,
    marked: &BTreeSet<Cell>,
    is_above: bool,
) -> Vec<Rule> {
    let others = neighbours(shape, cell).filter(|other| !marked.contains(other));
    let pairs = others.map(|other| if is_above { [cell, other] } else { [other, cell] });
    pairs.map(|cells| Dot { kind: DotKind::Greater, cells }.into()).collect()
}

/// A `v` in `cell`, at place `p` of its region, puts `p` at place `v`.
pub(super) fn box_indexer(shape: Shape, cell: Cell, regions: &[Vec<Cell>]) -> Option<Vec<Rule>> {
    let region = regions.iter().find(|region| region.contains(&cell))?;
    let (p, _) = (1..).zip(region).find(|&(_, &own)| own == cell)?;
    let rule = |(v, &other)| along(shape, &[cell, other], |a, b| (a == v) == (b == p));
    Some((1..).zip(region).filter(|&(v, _)| v != p).map(rule).collect())
}

/// The sum of a whole diagonal, as a little killer if one can start at either end.
pub(super) fn diagonal_sum(shape: Shape, mut cells: Vec<Cell>, total: u32) -> Rule {
    for _ in 0..2 {
        let clue = LittleKiller { start: cells[0], total };
        if clue.step(shape).is_some() && Rule::from(clue).cells(shape) == cells {
            return clue.into();
        }
        cells.reverse();
    }
    let terms = cells.into_iter().map(|cell| (cell, 1)).collect();
    Sum { total: total.try_into().unwrap_or(i32::MAX), terms }.into()
}

/// The cells at the same place, in reading order, of each of the `regions`.
pub(super) fn disjoint_groups(shape: Shape, regions: &[Vec<Cell>]) -> Vec<Rule> {
    let group = |at| regions.iter().filter_map(|region| region.get(at).copied()).collect();
    (0..shape.size()).map(|at| AllDifferent(group(at)).into()).collect()
}

/// Whether `cells`, in reading order, are the four around one corner. A quadruple is drawn there.
pub(super) fn is_square(cells: &[Cell]) -> bool {
    let &[corner, right, below, last] = cells else { return false };
    right != below && [right, below].iter().all(|own| own.touches(corner) && own.touches(last))
}
