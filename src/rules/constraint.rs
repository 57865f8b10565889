//! The few kinds of constraint that every rule compiles to.

use super::{MAX_SIZE, PairTable};
pub(crate) use super::{
    connected::{Connected, Regions, neighbours},
    diagram::{Diagram, Edge, MAX_STEPS},
    layers::Index,
};

/// A set of digits up to 16: bit `i` stands for digit `i + 1`.
pub(crate) type Mask = u16;

/// The digits in `mask`, smallest first.
#[inline]
pub(crate) fn digits(mask: Mask) -> impl Iterator<Item = u32> + Clone {
    crate::bits::members(mask).map(|bit| bit as u32 + 1)
}

/// What the digits in `mask` add up to.
pub(crate) fn total_of(mask: Mask) -> i32 {
    digits(mask).sum::<u32>() as i32
}

/// The digits from 1 to `size` for which `holds` does.
pub(crate) fn mask_of(size: usize, holds: impl Fn(u32) -> bool) -> Mask {
    (0..size as u32).fold(0, |mask, bit| mask | Mask::from(holds(bit + 1)) << bit)
}

/// Every set of `count` digits up to `size` that add up to `total`.
pub(crate) fn digit_sets(size: usize, count: usize, total: i64) -> Vec<Mask> {
    fn extend(top: i64, count: i64, total: i64, set: Mask, sets: &mut Vec<Mask>) {
        let least = count * (count + 1) / 2;
        if count > top || total < least || total > least + count * (top - count) {
            return;
        } else if count == 0 {
            return sets.push(set);
        }
        extend(top - 1, count, total, set, sets);
        extend(top - 1, count - 1, total - top, set | 1 << (top - 1), sets);
    }
    let mut sets = Vec::new();
    extend(size as i64, count as i64, total, 0, &mut sets);
    sets
}

/// A demand on some cells. Only a [`Diagram`] may list a cell twice. Digits count from 1 here,
/// whatever a player writes for them.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// The cell holds one of these digits.
    Allowed(Index, Mask),
    /// No digit repeats. With as many cells as there are digits, this is a house.
    Distinct(Vec<Index>),
    /// No digit repeats, and the digits make up one of `sets`, each as large as `cells`.
    Sets {
        cells: Vec<Index>,
        sets: Vec<Mask>,
    },
    /// The table allows the two cells' digits.
    Pair([Index; 2], PairTable),
    /// The digits, each times its weight, add up to `total`. No weight is 0.
    Sum {
        cells: Vec<Index>,
        weights: Vec<i32>,
        total: i32,
    },
    Diagram(Diagram),
    /// All the constraints of some branch hold. `cells` are those that they name, in order.
    Any {
        cells: Vec<Index>,
        branches: Vec<Vec<Constraint>>,
    },
    Connected(Connected),
    Regions(Regions),
}

impl Constraint {
    /// The constraint that no digits keep.
    pub const NEVER: Self = Self::Allowed(0, 0);

    pub fn any(branches: Vec<Vec<Self>>) -> Self {
        let cells = branches.iter().flatten().flat_map(|part| part.cells().iter().copied());
        Self::Any { cells: Vec::from_iter(crate::sort::set(cells)), branches }
    }

    pub fn cells(&self) -> &[Index] {
        match self {
            Self::Allowed(cell, _) => std::slice::from_ref(cell),
            Self::Pair(cells, _) => cells,
            Self::Distinct(cells) | Self::Sets { cells, .. } | Self::Sum { cells, .. } => cells,
            Self::Diagram(diagram) => &diagram.cells,
            Self::Any { cells, .. } => cells,
            Self::Connected(connected) => &connected.cells,
            Self::Regions(regions) => &regions.cells,
        }
    }

    /// Lets `visit` renumber each cell that it names.
    pub fn each_cell(&mut self, visit: &mut dyn FnMut(&mut Index)) {
        let cells = match self {
            Self::Allowed(cell, _) => std::slice::from_mut(cell),
            Self::Pair(cells, _) => cells,
            Self::Distinct(cells) | Self::Sets { cells, .. } | Self::Sum { cells, .. } => cells,
            Self::Diagram(diagram) => &mut diagram.cells,
            Self::Any { cells, branches } => {
                branches.iter_mut().flatten().for_each(|part| part.each_cell(visit));
                cells
            }
            Self::Connected(connected) => &mut connected.cells,
            Self::Regions(regions) => &mut regions.cells,
        };
        cells.iter_mut().for_each(visit);
    }

    /// Whether no two of the cells may hold one digit.
    pub fn is_distinct(&self) -> bool {
        match self {
            Self::Distinct(_) | Self::Sets { .. } => true,
            Self::Pair(_, table) => table.repeats() == 0,
            _ => false,
        }
    }

    /// What the digits add up to, if that is fixed.
    pub fn total(&self) -> Option<i32> {
        match self {
            Self::Sum { weights, total, .. } => weights.iter().all(|&w| w == 1).then_some(*total),
            Self::Sets { sets, .. } => {
                let mut totals = sets.iter().map(|&set| total_of(set));
                totals.next().filter(|&first| totals.all(|total| total == first))
            }
            _ => None,
        }
    }

    /// A measure of the memory that this takes, and of the time to narrow it.
    pub fn bulk(&self) -> usize {
        MAX_SIZE
            + self.cells().len()
            + match self {
                Self::Sets { sets, .. } => sets.len(),
                Self::Diagram(diagram) => diagram.edge_count(),
                Self::Any { branches, .. } => branches.iter().flatten().map(Self::bulk).sum(),
                Self::Regions(regions) => MAX_SIZE * regions.cells.len(),
                _ => 0,
            }
    }

    /// Removes from `candidates`, a mask for each cell, digits that this constraint rules out by the
    /// plainest reasoning. Returns whether each of its cells has one left. Once every cell is down to
    /// one digit, that is whether the constraint holds.
    pub fn narrow(&self, candidates: &mut [Mask]) -> bool {
        let at = usize::from;
        match self {
            &Self::Allowed(cell, digits) => candidates[at(cell)] &= digits,
            Self::Distinct(cells) => strike_repeats(cells, candidates),
            Self::Sets { cells, sets } => {
                strike_repeats(cells, candidates);
                let masks = || cells.iter().map(|&cell| candidates[at(cell)]);
                let seen = masks().fold(0, |all, mask| all | mask);
                let fits = |&&set: &&Mask| set & !seen == 0 && masks().all(|mask| mask & set != 0);
                let possible = sets.iter().filter(fits).fold(0, |all, set| all | set);
                cells.iter().for_each(|&cell| candidates[at(cell)] &= possible);
            }
            &Self::Pair([first, second], ref table) => {
                candidates[at(second)] &= table.partners(candidates[at(first)]);
                candidates[at(first)] &= table.reversed().partners(candidates[at(second)]);
            }
            Self::Sum { cells, weights, total } => {
                let Some(slack) = sum_bounds(cells, weights, *total, candidates) else {
                    return false;
                };
                for (&cell, &weight) in cells.iter().zip(weights) {
                    candidates[at(cell)] = slack.keep(candidates[at(cell)], weight);
                }
            }
            Self::Diagram(diagram) => diagram.narrow(candidates, &mut Vec::new()),
            Self::Any { cells, branches } => return narrow_to_any(cells, branches, candidates),
            Self::Connected(connected) => return connected.narrow(candidates),
            Self::Regions(regions) => return regions.narrow(candidates),
        }
        self.cells().iter().all(|&cell| candidates[at(cell)] != 0)
    }
}

/// Keeps the digits that some branch keeps. Returns whether any can hold.
fn narrow_to_any(cells: &[Index], branches: &[Vec<Constraint>], candidates: &mut [Mask]) -> bool {
    let before = Vec::from_iter(cells.iter().map(|&cell| candidates[usize::from(cell)]));
    let (mut kept, mut holds) = (vec![0; cells.len()], false);
    for branch in branches {
        let is_possible = branch.iter().all(|part| part.narrow(candidates));
        for ((&cell, kept), &before) in cells.iter().zip(&mut kept).zip(&before) {
            let left = std::mem::replace(&mut candidates[usize::from(cell)], before);
            *kept |= if is_possible { left } else { 0 };
        }
        holds |= is_possible;
        if holds && kept == before {
            break;
        }
    }
    cells.iter().zip(kept).for_each(|(&cell, kept)| candidates[usize::from(cell)] = kept);
    holds
}

/// Takes each digit that one of `cells` must hold from the others.
fn strike_repeats(cells: &[Index], candidates: &mut [Mask]) {
    for &cell in cells {
        let digit = candidates[usize::from(cell)];
        for &other in cells.iter().filter(|&&other| digit.is_power_of_two() && other != cell) {
            candidates[usize::from(other)] &= !digit;
        }
    }
}

/// How far a sum's terms can move from their least and from their most, and still reach the total.
#[derive(Clone, Copy)]
pub(crate) struct Slack {
    above_least: i32,
    below_most: i32,
}

/// The slack of a sum, or `None` if its total is out of reach.
#[inline]
pub(crate) fn sum_bounds(
    cells: &[Index],
    weights: &[i32],
    total: i32,
    candidates: &[Mask],
) -> Option<Slack> {
    let (mut least, mut most) = (0, 0);
    for (&cell, &weight) in cells.iter().zip(weights) {
        let (low, high) = ends(candidates[usize::from(cell)]);
        least += (weight * low).min(weight * high);
        most += (weight * low).max(weight * high);
    }
    (least..=most)
        .contains(&total)
        .then_some(Slack { above_least: total - least, below_most: most - total })
}

impl Slack {
    /// Those of a term's `digits` that stay within the slack.
    #[inline]
    pub fn keep(self, digits: Mask, weight: i32) -> Mask {
        let (low, high) = ends(digits);
        let (up, down) = if weight > 0 {
            (self.above_least, self.below_most)
        } else {
            (self.below_most, self.above_least)
        };
        if up.min(down) >= (high - low) * weight.abs() {
            return digits;
        }
        let (top, bottom) =
            ((low + up / weight.abs()).min(high), (high - down / weight.abs()).max(low));
        digits & (((1_u32 << top) - 1) >> (bottom - 1) << (bottom - 1)) as Mask
    }
}

/// The least and the greatest digit of a mask.
#[inline]
fn ends(digits: Mask) -> (i32, i32) {
    (digits.trailing_zeros() as i32 + 1, (Mask::BITS - digits.leading_zeros()) as i32)
}
