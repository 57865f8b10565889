//! Rules that say nothing: whatever keeps the houses and the peers keeps them too.

use std::collections::HashSet;

use super::{
    Geometry, HouseKind, Rules,
    constraint::{Connected, Constraint, Diagram, Index, Mask},
    innies::house_total,
};
use crate::bits::members;

/// The most states and edges that a search for digits that a diagram refuses looks at. A whole house
/// of 12 cells is within it.
const MOST_WORK: usize = 1 << 15;

impl Rules {
    /// Whether these rules amount to the classic ones: they have every box, and nothing that rows,
    /// columns and boxes do not imply.
    pub(crate) fn amount_to_classic(&self) -> bool {
        if !self.shape().is_classic() || self.layers().cell_count() > self.shape().cell_count() {
            return false;
        }
        let classic = Self::classic(self.shape());
        let geometry = classic.geometry();
        let is_stated =
            |cells| self.constraints().any(|it| it.cells() == cells && it.is_distinct());
        let mut boxes = geometry.houses().iter().zip(geometry.house_cells());
        self.constraints().all(|constraint| constraint.follows_from(geometry))
            && (self.has_boxes()
                || boxes.all(|(house, cells)| house.kind() != HouseKind::Box || is_stated(cells)))
    }
}

impl Constraint {
    /// Whether the houses and the peers of `geometry` plainly imply this.
    pub fn follows_from(&self, geometry: &Geometry) -> bool {
        let size = geometry.digit_count();
        let all = ((1_u32 << size) - 1) as Mask;
        match self {
            &Self::Allowed(_, digits) => digits == all,
            Self::Distinct(cells) => geometry.are_distinct(cells),
            Self::Sets { cells, sets } => {
                let choices =
                    (0..cells.len().min(size)).fold(1, |n, at| n * (size - at) / (at + 1));
                sets.len() == choices && geometry.are_distinct(cells)
            }
            &Self::Pair([a, b], table) => {
                let barred = |digit: usize| Mask::from(geometry.sees(a, b)) << digit;
                (0..size).all(|digit| table.partners(1 << digit) | barred(digit) == all)
            }
            Self::Sum { cells, weights, total } => is_of_houses(cells, weights, *total, geometry),
            Self::Diagram(diagram) => {
                refuses_nothing(diagram, all, 0)
                    || geometry.are_distinct(&diagram.cells) && refuses_nothing(diagram, all, all)
            }
            Self::Any { branches, .. } => {
                branches.iter().any(|parts| parts.iter().all(|it| it.follows_from(geometry)))
            }
            Self::Connected(Connected { digits, size, .. }) => *digits == all && size.is_none(),
            Self::Regions(_) => false,
        }
    }
}

/// Whether a sum only adds and subtracts whole houses, and has the total that those make.
fn is_of_houses(cells: &[Index], weights: &[i32], total: i32, geometry: &Geometry) -> bool {
    let size = geometry.digit_count();
    let weight: i64 = weights.iter().map(|&weight| i64::from(weight)).sum();
    if weight * i64::from(house_total(geometry)) != i64::from(total) * size as i64 {
        return false;
    }
    let mut left = vec![0; geometry.cell_count()];
    cells.iter().zip(weights).for_each(|(&cell, &weight)| left[usize::from(cell)] = weight);
    // Rows and columns can cut across a sum of boxes, and the other way round: try both orders.
    let mut houses = Vec::from_iter(geometry.house_cells());
    (0..2).any(|_| {
        let mut left = left.clone();
        houses.reverse();
        for house in &houses {
            let weights = house.iter().map(|&cell| left[usize::from(cell)]);
            let (least, most) = (weights.clone().min().unwrap_or(0), weights.max().unwrap_or(0));
            let times = least.max(0) + most.min(0);
            house.iter().for_each(|&cell| left[usize::from(cell)] -= times);
        }
        left.iter().all(|&weight| weight == 0)
    })
}

/// Whether `diagram` has a path for any of `all` the digits, of which those that are `kept` come once.
fn refuses_nothing(diagram: &Diagram, all: Mask, kept: Mask) -> bool {
    // Each state is a layer, a node, and the digits that cannot come again.
    let (mut states, mut seen, mut tried) = (vec![(0, 0, 0)], HashSet::new(), 0);
    while let Some((layer, node, used)) = states.pop() {
        let Some(edges) = diagram.layers().get(layer) else { continue };
        let mut refused = all & !used;
        for edge in edges.iter().filter(|edge| edge.from == node) {
            refused &= !edge.digits;
            let next = |digit: usize| (layer + 1, edge.to, (used | 1 << digit) & kept);
            states.extend(members(edge.digits & !used).map(next).filter(|&it| seen.insert(it)));
        }
        tried += edges.len();
        if refused != 0 || tried + seen.len() > MOST_WORK {
            return false;
        }
    }
    // With no cells it has no paths to show what it accepts.
    !diagram.cells.is_empty()
}
