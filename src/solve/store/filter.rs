//! What one constraint removes from a board.
//!
//! [`Constraint::narrow`] is the plain filter of every constraint. The others here are quicker or
//! remove more, and are tested against it.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Strength, items::Items};
use crate::{
    bits::members,
    rules::{
        MAX_SIZE, PairTable,
        constraint::{Constraint, Diagram, Index, Mask},
    },
};

/// A constraint, in the form in which it is quickest to apply.
#[derive(Clone, Debug)]
pub(crate) enum Filter {
    /// Each cell's table gives the digits that the other may take.
    Pair([Index; 2], [PairTable; 2]),
    /// The cells hold one of these sets of digits, each as large as they are many.
    Cage(SmallVec<[Index; 8]>, Cow<'static, [Mask]>),
    /// A [`Constraint::Sum`], which is worked out exactly once only two of its cells are open.
    Sum(Constraint),
    Diagram(Diagram),
    Plain(Constraint),
}

/// Room for the filters to work in.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    masks: Vec<Mask>,
    marks: Vec<u8>,
}

impl Filter {
    /// The filter of `constraint`, unless the geometry says all that it does.
    pub fn new(constraint: &Constraint, size: usize, strength: Strength) -> Option<Self> {
        let is_strong = strength == Strength::Strong;
        Some(match constraint {
            Constraint::Distinct(cells) if cells.len() > size => {
                Self::Cage(SmallVec::new(), Cow::Borrowed(&[]))
            }
            Constraint::Distinct(_) => return None,
            Constraint::Pair(_, table) if table.says_only_differ(size) => return None,
            &Constraint::Pair(cells, table) => Self::Pair(cells, [table, table.reversed()]),
            Constraint::Sets { cells, sets } if is_strong && cells.len() <= size => {
                Self::Cage(cells[..].into(), sets.clone().into())
            }
            Constraint::Sum { .. } if is_strong => Self::Sum(constraint.clone()),
            Constraint::Diagram(diagram) => Self::Diagram(diagram.clone()),
            _ => Self::Plain(constraint.clone()),
        })
    }

    pub(super) fn cells(&self) -> &[Index] {
        match self {
            Self::Pair(cells, _) => cells,
            Self::Cage(cells, _) => cells,
            Self::Diagram(diagram) => &diagram.cells,
            Self::Sum(constraint) | Self::Plain(constraint) => constraint.cells(),
        }
    }

    /// Removes the digits that this rules out, from cells that each have some. Returns false if it
    /// cannot hold.
    #[inline]
    pub(super) fn apply(&self, items: &mut Items, scratch: &mut Scratch) -> bool {
        match self {
            Self::Pair(cells, tables) => [0, 1].into_iter().all(|at| {
                items.restrict(cells[1 - at], tables[at].partners(items.mask(cells[at])))
            }),
            // With its length known, a short cage is worked out in registers.
            Self::Cage(cells, sets) => match cells.len() {
                2 => cage::<2>(&cells[..2], sets, items),
                3 => cage::<3>(&cells[..3], sets, items),
                4 => cage::<4>(&cells[..4], sets, items),
                5 => cage::<5>(&cells[..5], sets, items),
                _ => cage::<MAX_SIZE>(cells, sets, items),
            },
            Self::Sum(sum) => {
                last_two_terms(sum, items).unwrap_or_else(|| plain(sum, items, scratch))
            }
            Self::Diagram(diagram) => {
                scratch.read(&diagram.cells, items);
                diagram.narrow(&mut scratch.masks, &mut scratch.marks);
                scratch.write(&diagram.cells, items)
            }
            Self::Plain(constraint) => plain(constraint, items, scratch),
        }
    }
}

impl Scratch {
    /// Copies the digits of `cells` to their places among the masks.
    fn read(&mut self, cells: &[Index], items: &Items) {
        self.masks.resize(items.geometry.cell_count(), 0);
        cells.iter().for_each(|&cell| self.masks[usize::from(cell)] = items.mask(cell));
    }

    /// Leaves `cells` the digits that their masks have. Returns whether each has some.
    fn write(&self, cells: &[Index], items: &mut Items) -> bool {
        cells.iter().all(|&cell| items.restrict(cell, self.masks[usize::from(cell)]))
    }
}

fn plain(constraint: &Constraint, items: &mut Items, scratch: &mut Scratch) -> bool {
    let cells = constraint.cells();
    scratch.read(cells, items);
    constraint.narrow(&mut scratch.masks) && scratch.write(cells, items)
}

/// Keeps the digits that some set has room for, and keeps those that all sets need out of the rest
/// of a house. There are `MOST` cells at most.
#[inline(always)]
fn cage<const MOST: usize>(cells: &[Index], sets: &[Mask], items: &mut Items) -> bool {
    let len = cells.len().min(MOST);
    let if_single = |mask: Mask| if mask & mask.wrapping_sub(1) == 0 { mask } else { 0 };
    let mut masks = [0; MOST];
    (0..len).for_each(|at| masks[at] = items.mask(cells[at]));
    let (mut kept, mut needed, mut any_fits) = ([0; MOST], Mask::MAX, false);
    for &set in sets {
        let singles = (0..len).map(|at| if_single(masks[at] & set));
        let (taken, twice) = singles.fold((0, 0), |(all, twice), it| (all | it, twice | all & it));
        let (mut left, mut union, mut fits) = ([0; MOST], 0, twice == 0);
        for at in 0..len {
            left[at] = masks[at] & set & !taken | if_single(masks[at] & set);
            union |= left[at];
            fits &= left[at] != 0;
        }
        // Branch-free, to avoid mispredictions.
        fits &= union == set;
        let if_fits = Mask::from(fits).wrapping_neg();
        (0..len).for_each(|at| kept[at] |= left[at] & if_fits);
        needed &= set | !if_fits;
        any_fits |= fits;
    }
    if !any_fits || !(0..len).all(|at| items.restrict(cells[at], kept[at])) {
        return false;
    }
    let placed = (0..len).fold(0, |all, at| all | if_single(kept[at]));
    members(needed & !placed).all(|digit| {
        let (mut holders, mut count) = ([0; MOST], 0);
        for at in 0..len {
            holders[count] = cells[at];
            count += usize::from(kept[at] >> digit & 1);
        }
        items.confine(digit, &holders[..count]);
        count > 1 || items.restrict(holders[0], 1 << digit)
    })
}

/// Keeps the pairs of digits that make up the total, if just two cells of `sum` are open.
fn last_two_terms(sum: &Constraint, items: &mut Items) -> Option<bool> {
    let Constraint::Sum { cells, weights, total } = sum else { return None };
    let mut open = (0..cells.len()).filter(|&at| !items.mask(cells[at]).is_power_of_two());
    let (Some(a), Some(b), None) = (open.next(), open.next(), open.next()) else { return None };
    let term = |at: usize| weights[at] * (items.mask(cells[at]).trailing_zeros() as i32 + 1);
    let rest = total - (0..cells.len()).filter(|&at| at != a && at != b).map(term).sum::<i32>();
    let (mut firsts, mut seconds) = (0, 0);
    for bit in members(items.mask(cells[a])) {
        let left = rest - weights[a] * (bit as i32 + 1);
        let other = left / weights[b];
        if other * weights[b] == left
            && (1..=MAX_SIZE as i32).contains(&other)
            && items.mask(cells[b]) >> (other - 1) & 1 != 0
        {
            firsts |= 1 << bit;
            seconds |= 1 << (other - 1);
        }
    }
    Some(items.restrict(cells[a], firsts) && items.restrict(cells[b], seconds))
}
